"""examples/track.c and examples/train.c."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from overlay import PERSON, overlap

PHOTO = "tests/data/hog/grey.png"  # basketball.png at 0.45 of its size.


def run(example, *arguments):
    return subprocess.run([Path(os.environ["EXAMPLES"], example), *arguments], check=True,
                          stdout=subprocess.PIPE, text=True).stdout


class Examples(unittest.TestCase):
    def test_track_follows_a_sliding_person(self):
        """He moves by more than his width, and 0.7 is the overlap asked of any track."""
        shifts = range(0, 70, 10)
        with tempfile.TemporaryDirectory() as folder, Image.open(PHOTO) as photo:
            frames = [Path(folder, f"{shift}.png") for shift in shifts]
            for shift, path in zip(shifts, frames):
                photo.crop((-shift, 0, photo.width - shift, photo.height)).save(path)
            lines = run("track", *frames).splitlines()
        self.assertEqual(len(lines), len(frames), lines)
        left, *rest = (0.45 * side for side in PERSON)
        for number, (shift, line) in enumerate(zip(shifts, lines), 1):
            frame, track, width, height, x, y = map(int, re.findall(r"\d+", line))
            self.assertEqual((frame, track), (number, 1))
            self.assertGreater(overlap((x, y, width, height), (left + shift, *rest)), 0.7, line)

    def test_train_finds_new_rings(self):
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "rings.yml")
            self.assertEqual(run("train", model), "AP 1.000 on 8 new pictures\n")
            self.assertIn("SVMDetector", model.read_text())


unittest.main()
