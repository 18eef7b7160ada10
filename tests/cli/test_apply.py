"""vksight apply: chains, the three forms of output, and mistakes."""
import json
import os
import shutil
import unittest

import cv2
import numpy as np

from harness import COLOUR, ProgramTest, read

RGB = cv2.imread(COLOUR)[:, :, ::-1].copy()
GREY = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)


class ApplyTest(ProgramTest):
    def apply(self, chain, output):
        return self.run_program("apply", chain, COLOUR, "-o", output).stdout

    def test_picture_after_a_chain_that_needs_grey(self):
        self.apply("clahe:clip-limit=2.5:tiles=3x2,pyrdown,transpose", "out.png")
        expected = cv2.pyrDown(cv2.createCLAHE(2.5, (3, 2)).apply(GREY)).T
        np.testing.assert_array_equal(cv2.imread("out.png", cv2.IMREAD_UNCHANGED), expected)

    def test_arrays_keep_their_type_and_channels(self):
        for chain, expected in (("integral", cv2.integral(GREY).astype(np.uint32)),
                                ("convert:scale=0.5:delta=-1", RGB * np.float32(0.5) - 1),
                                ("sum:to=column", RGB.sum(1, np.uint64, keepdims=True))):
            self.apply(chain, "out.npy")
            np.testing.assert_array_equal(np.load("out.npy"), expected, strict=True)

    def test_floats_are_stretched_in_a_picture(self):
        self.apply("grey,convert:scale=0.25:delta=-500", "out.png")
        expected = cv2.normalize(GREY, None, 0, 255, cv2.NORM_MINMAX).astype(int)
        self.assertLessEqual(abs(cv2.imread("out.png")[:, :, 0] - expected).max(), 1)

    def test_grey_levels_in_floats_are_not_stretched(self):
        self.apply("gray,convert:scale=0.5", "out.png")
        np.testing.assert_array_equal(cv2.imread("out.png")[:, :, 0], np.rint(GREY / 2))
        self.apply("convert:scale=0:delta=255", "out.png")
        self.assertEqual(cv2.imread("out.png").min(), 255)
        self.apply("mean", "out.png")
        np.testing.assert_array_equal(cv2.imread("out.png")[0, 0, ::-1], np.rint(RGB.mean((0, 1))))

    def test_json_nests_as_the_array_does(self):
        for chain, key, shape in (("pyrdown,pyrdown", "rows", cv2.pyrDown(cv2.pyrDown(RGB)).shape),
                                  ("histogram:bins=5", "counts", (5, 3)),
                                  ("grey,histogram:bins=5", "counts", (5,))):
            self.apply(chain, "out.npy")
            self.assertEqual(np.load("out.npy").shape, shape)
            self.assertEqual(json.loads(self.apply(chain, "-"))[key], np.load("out.npy").tolist())

    def test_json(self):
        self.assertEqual(json.loads(self.apply("sum", "-")),
                         {"width": 1, "height": 1, "channels": 3, "type": "uint64",
                          "rows": [[RGB.sum((0, 1)).tolist()]]})
        self.apply("grey,histogram:bins=10:low=5:high=250", "out.json")
        expected = cv2.calcHist([GREY], [0], None, [10], [5, 250]).ravel().tolist()
        self.assertEqual(json.loads(read("out.json"))["counts"], expected)

    def test_drawing_follows_the_stages_that_move_pixels(self):
        turned = GREY.T.copy()
        least, most, low, high = cv2.minMaxLoc(turned)
        self.assertEqual(json.loads(self.apply("grey,transpose,minmax", "-"))["extremes"],
                         [{"place": 0, "channel": 0,
                           "min": least, "min_x": low[0], "min_y": low[1],
                           "max": most, "max_x": high[0], "max_y": high[1]}])
        self.apply("grey,transpose,minmax", "out.png")
        drawn = cv2.imread("out.png")
        self.assertEqual(drawn[high[1], high[0]].tolist(), [0x20, 0x40, 0xFF])
        self.assertGreater((drawn[:, :, 1] == turned).mean(), 0.98)

    def test_mistakes_are_named_before_any_work(self):
        for chain, words in (("blurr", "unknown operator 'blurr'"),
                             ("grey,", "unknown operator ''"),
                             ("clahe:limit=2", "clahe has no parameter 'limit'"),
                             ("clahe:clip-limit", "clahe:clip-limit needs a value"),
                             ("clahe:tiles=0", "clahe:tiles is '0'"),
                             ("canny:l2-gradient=2", "one of off|on"),
                             ("histogram:low=9:high=9", "high is 9; it must exceed low"),
                             ("hough:min-theta-degrees=90:max-theta-degrees=10", "is 10, less"),
                             ("match:k=2:ratio=0.8", "leave out k"),
                             ("dense-flow:window=12", "must be odd"),
                             ("sum:to=cell", "one of pixel|row|column"),
                             ("grey," * 16 + "grey", "at most 16")):
            self.run_program("apply", chain, COLOUR, "-o", "out.npy", status=2, says=[words])
        self.run_program("apply", "grey", COLOUR, status=2, says=["give -o"])
        self.run_program("apply", "grey", COLOUR, "-o", "out.txt", status=2, says=["must end in"])
        self.run_program("apply", "grey", COLOUR, COLOUR, "-o", "out.png", status=2,
                         says=["takes one picture, not 2"])
        self.assertEqual(os.listdir(), [])

    def test_stages_that_do_not_fit_together(self):
        for chain, words in (("minmax,pyrdown", "pyrdown: it takes an image, not the extremes"),
                             *((f"convert,{name}", f"{name}: it takes an image of bytes")
                               for name in ("equalize", "clahe", "canny", "hough", "fast", "orb"))):
            self.run_program("apply", chain, COLOUR, "-o", "out.png", status=1, says=[words])
            self.assertFalse(os.path.exists("out.png"))

    def test_the_input_is_not_overwritten(self):
        shutil.copy(COLOUR, "in.png")
        self.run_program("apply", "grey", "in.png", "-o", "./in.png", status=1, says=["an input"])
        self.assertEqual(read("in.png"), read(COLOUR))


if __name__ == "__main__":
    unittest.main()
