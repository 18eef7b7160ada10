"""examples/track.c and examples/train.c."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops


def run(example, *arguments):
    return subprocess.run([Path(os.environ["EXAMPLES"], example), *arguments], check=True,
                          stdout=subprocess.PIPE, text=True).stdout


class Examples(unittest.TestCase):
    def test_track_follows_a_sliding_person(self):
        with tempfile.TemporaryDirectory() as folder, Image.open("tests/data/hog/grey.png") as photo:
            frames = [Path(folder, f"{i}.png") for i in range(4)]
            for i, path in enumerate(frames):
                ImageChops.offset(photo, 3 * i, 0).save(path)
            lefts = [int(x) for x in re.findall(r"id 1 at \((\d+),", run("track", *frames))]
        self.assertEqual(len(lefts), 4)
        for i, left in enumerate(lefts):
            self.assertAlmostEqual(left, lefts[0] + 3 * i, delta=1)

    def test_train_finds_new_rings(self):
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "rings.yml")
            self.assertEqual(run("train", model), "AP 1.000 on 8 new pictures\n")
            self.assertIn("SVMDetector", model.read_text())


unittest.main()
