"""Sparse flow against live OpenCV on its own sample pairs, and the flow stages of `apply`."""
import json
import unittest

import cv2
import numpy as np

from harness import COLOUR, PHOTOGRAPH, ProgramTest, read

SAMPLES = "/usr/share/doc/opencv-doc/examples/data/"


def sample_pair(name):
    return [cv2.cvtColor(cv2.imread(f"{SAMPLES}{name}{i}.png"), cv2.COLOR_BGR2GRAY) for i in (1, 2)]


class Flow(ProgramTest):
    def apply(self, stages, pair, output="out.npy", **options):
        for name, image in zip(("a.png", "b.png"), pair):
            cv2.imwrite(name, image)
        self.run_program("apply", stages, "a.png", "b.png", "-o", output, **options)

    def compare(self, name, parameters="", **options):
        pair = sample_pair(name)
        self.apply("sparse-flow:orb-max-keypoints=1000:orb-threshold=5" + parameters, pair)
        ours = np.load("out.npy")
        moved, status, error = cv2.calcOpticalFlowPyrLK(*pair, ours[:, :2].copy(), None, **options)
        tracked = status.ravel() == 1
        # A point that only we lose is NaN, and counts as far off.
        distance = np.nan_to_num(np.hypot(*(ours[:, 2:4] - moved).T), nan=np.inf)[tracked]
        print(f"{name}{parameters}: {tracked.sum()} of {len(ours)} tracked, "
              f"{np.mean(distance <= 0.1):.2%} within 0.1 px, largest {distance.max():.2g}")
        self.assertGreater(tracked.sum(), 800)
        self.assertGreaterEqual(np.mean(distance <= 0.01), 0.99)
        self.assertGreaterEqual(np.mean(ours[:, 4] == tracked), 0.995)
        self.assertLess(np.nanpercentile(abs(ours[:, 5] - error.ravel())[tracked], 99), 0.02)

    def test_rubberwhale(self):
        self.compare("rubberwhale")

    def test_basketball(self):
        self.compare("basketball")

    def test_other_settings(self):
        self.compare("basketball", ":window=8x11:max-levels=8:max-iterations=5:epsilon=0.1"
                     ":min-eigenvalue=0.005", winSize=(8, 11), maxLevel=7, criteria=(3, 5, 0.1),
                     minEigThreshold=0.005)

    def test_a_shift_in_every_form(self):
        photograph = cv2.imread(PHOTOGRAPH)
        # One grey and one colour file, of a width that gives them different strides.
        pair = (cv2.cvtColor(photograph[100:196, 100:229], cv2.COLOR_BGR2GRAY),
                photograph[98:194, 103:232])
        self.apply("dense-flow", pair)
        np.testing.assert_allclose(np.median(np.load("out.npy"), (0, 1)), (-3, 2), atol=0.01)
        self.apply("dense-flow,needles", pair, "out.json")
        vertices = np.array([list(vertex.values())
                             for vertex in json.loads(read("out.json"))["vertices"]])
        self.assertEqual(vertices.shape, (9 * 9 * 6, 4))
        np.testing.assert_allclose(np.median(vertices[:, 2:], 0), (-3, 2), atol=0.01)
        self.apply("sparse-flow:orb-threshold=5", pair, "out.json")
        point = json.loads(read("out.json"))["points"][0]
        self.assertAlmostEqual(point["next_x"] - point["x"], -3, delta=0.05)
        for stages in ("sparse-flow:orb-threshold=5", "dense-flow", "dense-flow,pyrdown",
                       "dense-flow,needles:scale=4"):
            self.apply(stages, pair, "out.png")
            drawn = cv2.imread("out.png").astype(int)
            self.assertGreater((drawn[..., 1] - drawn[..., 2] > 100).sum(), 20, stages)

    def test_arrows_too_short_to_see_get_a_hint(self):
        self.apply("dense-flow,convert:scale=0.1,needles",
                   [cv2.imread(PHOTOGRAPH)[100:196, 100 + shift:200 + shift] for shift in (0, 2)],
                   "out.png", says=["try needles:scale="])

    def test_blank_pictures_have_no_points(self):
        self.apply("sparse-flow", [np.zeros((90, 90), np.uint8)] * 2, "out.json")
        self.assertEqual(json.loads(read("out.json")), {"points": []})

    def test_refusals(self):
        self.run_program("apply", "dense-flow", PHOTOGRAPH, COLOUR, "-o", "out.npy", status=1,
                         says=["must have one size"])
        self.run_program("apply", "needles", COLOUR, "-o", "out.npy", status=1,
                         says=["a flow field has 2"])


if __name__ == "__main__":
    unittest.main()
