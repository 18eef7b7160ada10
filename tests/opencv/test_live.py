"""Compares vksight with the OpenCV that is installed, on full-size photographs.

Usage: test_live.py CASE_CHECKER VKSIGHT [unittest arguments]
"""
import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

import cv2
import numpy as np

from cases import SCORE_TOLERANCE, write_folder
from write_cases import live_cases

DESCRIPTOR_TOLERANCE = 1e-5
CHECKER, VKSIGHT = sys.argv[1:3]


def by_place(rows):
    return np.array(sorted(map(tuple, rows))).reshape(-1, 5)


class LiveComparison(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = pathlib.Path(temporary.name)
        write_folder(live_cases(cls.folder), cls.folder)

    def vksight(self, subcommand, *arguments):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder),
                       "VKSIGHT_VALIDATE": os.environ.get("VKSIGHT_TEST_VALIDATE", "1")}
        device = os.environ.get("VKSIGHT_TEST_DEVICE", "llvmpipe")
        result = subprocess.run([VKSIGHT, subcommand, "--device", device, *arguments], text=True,
                                cwd=self.folder, env=environment, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("validation: ", result.stderr)
        return result.stdout

    def opencv(self, model):
        if model:
            return cv2.HOGDescriptor(str(self.folder / model))
        hog = cv2.HOGDescriptor()
        hog.setSVMDetector(hog.getDefaultPeopleDetector())
        return hog

    def read(self, image):
        return cv2.imread(str(self.folder / image))

    def check_detect(self, image, flags, model=None, **settings):
        boxes, scores = self.opencv(model).detectMultiScale(self.read(image), **settings)
        self.assertGreater(len(boxes), 0)
        expected = by_place(np.column_stack([boxes, np.ravel(scores)]))
        options = flags.split() + (["--model", model] if model else [])
        result = json.loads(self.vksight("detect", "--opencv", *options, image))
        self.assertFalse(result["truncated"])
        found = by_place([box[key] for key in ("x", "y", "w", "h", "score")]
                         for box in result["detections"])
        np.testing.assert_array_equal(found[:, :4], expected[:, :4])
        np.testing.assert_allclose(found[:, 4], expected[:, 4], rtol=0, atol=SCORE_TOLERANCE)

    def check_describe(self, image, flags, model=None, **settings):
        hog = self.opencv(model)
        expected = hog.compute(self.read(image), **settings).reshape(-1, hog.getDescriptorSize())
        options = flags.split() + (["--model", model] if model else [])
        self.vksight("describe", *options, image, "-o", "descriptors.npy")
        found = np.load(self.folder / "descriptors.npy")
        self.assertEqual((found.dtype, found.shape), (expected.dtype, expected.shape))
        self.assertLessEqual(np.abs(found - expected).max(), DESCRIPTOR_TOLERANCE)

    def test_library(self):
        self.assertEqual(subprocess.run([CHECKER, self.folder]).returncode, 0)

    def test_detect_with_no_other_flag(self):
        self.check_detect("street.png", "")

    def test_detect_ungrouped(self):
        self.check_detect("street.png", "--group none", groupThreshold=0)

    def test_detect_with_meanshift(self):
        self.check_detect("street.png", "--group meanshift", useMeanshiftGrouping=True)

    def test_detect_with_every_setting(self):
        self.check_detect("court.png", "--threshold -0.5 --stride 4 --padding 30 --scale 1.2",
                          hitThreshold=-0.5, winStride=(4, 4), padding=(30, 30), scale=1.2)

    def test_detect_with_daimler_model(self):
        self.check_detect("football.png", "", "daimler.yml")

    def test_describe(self):
        self.check_describe("football.png", "")

    def test_describe_with_every_setting(self):
        self.check_describe("court.png", "--stride 12x20 --padding 5", "daimler.yml",
                            winStride=(12, 20), padding=(5, 5))


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], "--verbose", *sys.argv[3:]])
