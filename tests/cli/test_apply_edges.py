"""Convolution, edges and lines through `vksight apply`, against OpenCV itself."""
import json
import unittest

import cv2
import numpy as np

from harness import COLOUR, PHOTOGRAPH, ProgramTest

BUILDING = "/usr/share/doc/opencv-doc/examples/data/building.jpg"


def written(kernel):
    return "/".join("_".join(map(str, row)) for row in np.atleast_2d(kernel))


class ApplyTest(ProgramTest):
    def apply(self, chain, image, **options):
        cv2.imwrite("in.png", image[..., ::-1] if image.ndim == 3 else image)
        self.run_program("apply", chain, "in.png", "-o", "out.npy", **options)
        return np.load("out.npy")

    def check(self, chain, image, expected, **options):
        with self.subTest(chain=chain, shape=image.shape):
            actual = self.apply(chain, image, **options)
            self.assertEqual(actual.dtype, expected.dtype)
            np.testing.assert_array_equal(actual, expected)


class Edges(ApplyTest):
    def test_photographs(self):
        for path in (BUILDING, PHOTOGRAPH):
            grey = cv2.imread(path, cv2.IMREAD_GRAYSCALE)
            self.check("canny", grey, cv2.Canny(grey, 50, 150))
            self.check("canny:low=200.7:high=20.5:l2-gradient", grey,
                       cv2.Canny(grey, 200.7, 20.5, L2gradient=True))

    def test_small_noise(self):
        random = np.random.default_rng(1)
        for shape in ((1, 1), (1, 9), (9, 1), (2, 3), (33, 65)):
            grey = random.integers(0, 3, shape, np.uint8) * 127
            self.check("canny:low=0:high=500", grey, cv2.Canny(grey, 0, 500))


class Lines(ApplyTest):
    def setUp(self):
        super().setUp()
        self.colour = cv2.imread(BUILDING)[100:401, 200:603, ::-1].copy()
        self.edges = cv2.Canny(cv2.cvtColor(self.colour, cv2.COLOR_RGB2GRAY), 50, 150)

    def lines(self, threshold, rho=1, theta=1, start=0, end=180):
        theta, start, end = (degrees * np.pi / 180 for degrees in (theta, start, end))
        return cv2.HoughLinesWithAccumulator(self.edges, rho, theta, threshold, min_theta=start,
                                             max_theta=end).reshape(-1, 3)

    def test_points(self):
        points = cv2.findNonZero(self.edges).reshape(-1, 2)
        self.check("canny,nonzero", self.colour, points)
        self.check("nonzero:max-points=9", self.edges, points[:9],
                   says=[f"first 9 of {len(points)}"])

    def test_lines(self):
        self.check("grey,canny,hough", self.colour, self.lines(100))
        self.check("hough:rho=0.7:theta-degrees=0.5:threshold=70", self.edges,
                   self.lines(70, 0.7, 0.5))
        self.check("hough:rho=3:theta-degrees=7:threshold=0", self.edges, self.lines(0, 3, 7))
        # OpenCV 4.6 leaves out the last angle. An end 0.6 steps on gives 111 in every version.
        self.check("hough:min-theta-degrees=-30:max-theta-degrees=80:threshold=60", self.edges,
                   self.lines(60, start=-30, end=80.6))
        self.check("hough:max-lines=50:threshold=40", self.edges, self.lines(40)[:50],
                   says=["strongest 50"])

    def test_the_last_angle_counts(self):
        image = np.zeros((40, 60), np.uint8)
        image[7] = 255
        for first, step in (80, 1), (0, 3), (90, 1), (45, 0.1):
            lines = self.apply(f"hough:min-theta-degrees={first}:max-theta-degrees=90:"
                               f"theta-degrees={step}:threshold=59", image)
            self.assertEqual(lines[:, ::2].tolist(), [[7, 60]])
            self.assertAlmostEqual(np.degrees(lines[0, 1]), 90, delta=0.5)

    def test_json_and_picture(self):
        image = np.zeros((40, 60), np.uint8)
        image[7, 10:50] = 255
        cv2.imwrite("in.png", image)
        printed = self.run_program("apply", "hough:threshold=39", "in.png", "-o", "-").stdout
        expected = cv2.HoughLinesWithAccumulator(image, 1, np.pi / 180, 39).reshape(-1, 3)
        result = json.loads(printed)
        self.assertEqual((result["found"], result["truncated"]), (len(expected), False))
        np.testing.assert_array_equal(
            np.float32([[line["rho"], line["theta"], line["votes"]] for line in result["lines"]]),
            expected)
        printed = self.run_program("apply", "nonzero:max-points=2", "in.png", "-o", "-").stdout
        self.assertEqual(json.loads(printed),
                         {"found": 40, "truncated": True,
                          "points": [{"x": 10, "y": 7}, {"x": 11, "y": 7}]})
        self.run_program("apply", "hough:threshold=39:min-theta-degrees=90:max-theta-degrees=91",
                         "in.png", "-o", "out.png")
        rows, columns = np.nonzero(cv2.imread("out.png")[..., 2])
        self.assertEqual((set(rows), len(columns)), ({7}, 60))


class Convolution(ApplyTest):
    """The weights are eighths, so that OpenCV's sums and ours are both exact."""
    kernel = np.array([[1, -3, 2], [5, 4, -1]]) / 8

    def setUp(self):
        super().setUp()
        self.colour = cv2.imread(COLOUR)

    def test_borders(self):
        for border, name in enumerate(("constant", "replicate", "reflect", "wrap", "reflect101")):
            # OpenCV's filters cannot wrap, but its borders can.
            padded = cv2.copyMakeBorder(self.colour, 1, 1, 1, 1, border)
            self.check(f"filter:kernel={written(self.kernel)}:border={name}:delta=3", self.colour,
                       cv2.filter2D(padded, -1, self.kernel, delta=3)[1:-1, 1:-1])

    def test_separable(self):
        self.check("filter:kernel-x=1_2_-1:kernel-y=3_1:scale=0.125:output-type=f32", self.colour,
                   cv2.sepFilter2D(self.colour, cv2.CV_32F, np.array([1, 2, -1]) / 8,
                                   np.array([3., 1])))

    def test_valid_region(self):
        self.check(f"convolve:kernel={written(self.kernel)}", self.colour,
                   cv2.filter2D(self.colour, cv2.CV_32F, self.kernel)[1:, 1:-1])

    def test_bad_kernels(self):
        for chain, words in (("filter", "give either"), ("filter:kernel=1_2/3", "row 2"),
                             ("filter:kernel-x=1_a", "kernel-x has 'a'"),
                             ("filter:kernel-y=1/2", "kernel-y has 2 rows")):
            self.run_program("apply", chain, COLOUR, "-o", "out.npy", status=2, says=[words])
        self.run_program("apply", "convolve:kernel=" + written([1] * 999), COLOUR, "-o", "out.npy",
                         status=1, says=["does not fit"])


if __name__ == "__main__":
    unittest.main()
