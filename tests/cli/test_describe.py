"""`vksight describe` writes what cv2.HOGDescriptor.compute gives."""
import io
import os
import unittest

import cv2
import numpy as np

from harness import COLOUR, PHOTOGRAPH, ProgramTest, grey, write


class DescribeTest(ProgramTest):
    def describe(self, *arguments, **options):
        self.run_program("describe", *arguments, "-o", "out.npy", **options)
        return np.load("out.npy")

    def check(self, rows, expected, length):
        self.assertEqual(rows.dtype, np.float32)
        self.assertEqual(rows.shape, (expected.size // length, length))
        self.assertLessEqual(np.abs(rows.ravel() - expected.ravel()).max(), 1e-5)

    def test_output_larger_than_a_band(self):
        expected = cv2.HOGDescriptor().compute(cv2.imread(PHOTOGRAPH, 0), (8, 8), (48, 56))
        self.assertGreater(expected.nbytes, 64 << 20)
        self.check(self.describe(PHOTOGRAPH, "--padding", "48x56"), expected, 3780)

    def test_model_stride_and_order(self):
        hog = cv2.HOGDescriptor((32, 24), (16, 16), (8, 8), (8, 8), 9)
        hog.save("hog.yml")
        expected = hog.compute(cv2.imread(COLOUR), (16, 8), (8, 8))
        arguments = (COLOUR, "--model", "hog.yml", "--stride", "16x8", "--padding", "3")
        self.check(self.describe(*arguments), expected, 216)
        piped = self.run_program("describe", *arguments, "--order", "row", "-o", "-").stdout
        self.check(np.load(io.BytesIO(piped)), expected.reshape(-1, 3, 2, 36).swapaxes(1, 2), 216)

    def test_no_window_fits(self):
        self.assertEqual(self.describe("-", input=grey(63, 200)).shape, (0, 3780))
        self.run_program("describe", write("small", grey(63, 20)), "-o", "-",
                         says=["the picture is 63 x 20, and the window 64 x 128"])

    def test_failed_writing(self):
        write("a", grey(64, 128))
        self.run_program("describe", "a", "-o", "/dev/full", status=1, says=["/dev/full: "])
        self.run_program("describe", "a", "-o", "./a", status=1, says=["not overwritten"])
        self.assertEqual(sorted(os.listdir()), [".cache", "a"])

    def test_glyphs_run_along_the_edges(self):
        y, x = np.mgrid[:64, :64]
        for name, image in ("falling", x > y), ("rising", x + y > 63):
            cv2.imwrite("edge.png", image.astype(np.uint8) * 255)
            self.run_program("describe", "edge.png", "--draw", "glyphs.bmp")
            glyphs = cv2.imread("glyphs.bmp", 0)
            self.assertEqual(glyphs.shape, (128, 128))
            if name == "rising":
                glyphs = glyphs[:, ::-1]
            cell = glyphs[48:64, 48:64]
            self.assertGreater(cell.diagonal()[4:12].min(), 100, name)
            self.assertEqual(cell[:4, -4:].max() + glyphs[:32, -32:].max(), 0, name)


if __name__ == "__main__":
    unittest.main()
