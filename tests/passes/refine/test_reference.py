"""The pedestrians model gives what reference.py makes of its first stage's hits."""
import os
import re
import subprocess
import unittest

import cv2
import numpy as np

import reference
from harness import COLOUR, PHOTOGRAPH, ProgramTest, read, write

TOLERANCE = 1e-3


def whole_numbers(node):
    return tuple(int(node.at(i).real()) for i in range(node.size()))


def half_weights(text):
    """OpenCV's reader walks the whole list for each value, which takes minutes."""
    values = re.search(rb"halfWeights: \[(.*?)]", text, re.DOTALL)[1].split(b",")
    return np.array(list(map(int, values)), np.uint16).view(np.float16)


class Pedestrians(ProgramTest):
    def setUp(self):
        super().setUp()
        subprocess.run([os.environ["SAVE_PEDESTRIANS"], "both.yml"], check=True)
        storage = cv2.FileStorage("both.yml", cv2.FILE_STORAGE_READ)
        model = storage.getFirstTopLevelNode().getNode
        own = model("refiner").getNode
        self.proposal_threshold = own("proposalThreshold").real()
        self.refiner = reference.Refiner(
            whole_numbers(own("crop")), np.float32(own("context").real()),
            list(zip(whole_numbers(own("channels")), whole_numbers(own("strides")))),
            int(own("hidden").real()), own("svmWeight").real(),
            half_weights(read("both.yml")), whole_numbers(model("trim"))[2:])
        write("first.yml", re.sub(rb"   refiner:\n(      .*\n)+", b"", read("both.yml")))

    def boxes(self, model, *options):
        # With no padding, no hit is clipped to the picture.
        found, = self.detect("--model", model, "--padding", "0", *options, "picture.png")
        return [(tuple(box[key] for key in "xywh"), box["score"]) for box in found["detections"]]

    def check(self, picture, proposals, *options):
        cv2.imwrite("picture.png", picture)
        hits = self.boxes("first.yml", "--group", "none", "--threshold",
                          str(self.proposal_threshold))
        rgb = np.dstack([picture] * 3) if picture.ndim == 2 else picture[:, :, ::-1]
        judged = self.refiner.refine(rgb, hits, proposals)
        expected = reference.clip(reference.group(judged), *picture.shape[1::-1])
        found = self.boxes("pedestrians", "--threshold", "-100", "--proposals", str(proposals),
                           *options)
        self.assertGreater(len(expected), 4)
        self.assertEqual([box for box, _ in found], [box for box, _ in expected])
        np.testing.assert_allclose([score for _, score in found],
                                   [score for _, score in expected], rtol=0, atol=TOLERANCE)

    def test_grey(self):
        self.check(cv2.imread(PHOTOGRAPH, cv2.IMREAD_GRAYSCALE), 128)

    def test_colour(self):
        self.check(cv2.imread(COLOUR), 32)

    def test_colour_on_the_portable_floor(self):
        self.check(cv2.imread(COLOUR), 32, "--portable-floor")


if __name__ == "__main__":
    unittest.main()
