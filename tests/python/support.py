"""Pictures, detectors and child programs for the tests."""
import functools
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

import numpy as np
import vksight
from PIL import Image

PERSON = np.array(Image.open("tests/data/hog/grey.png"))
MEADOW = np.array(Image.open("examples/meadow.jpg").reduce(2))
FACES = np.array(Image.open("tests/data/dlib/faces.jpg"))


@functools.cache
def quick_detector():
    """Its low threshold gives boxes in any picture."""
    return vksight.Detector("people", scale=1.3, stride=np.int64(8), threshold=-3)


def rings(first, count=8):
    """Examples that each have one ring on noise."""
    examples = []
    for seed in range(first, first + count):
        random = np.random.default_rng(seed)
        size = random.integers(44, 56)
        x, y = random.integers(128 - size, size=2)
        rows, columns = np.indices((128, 128))
        distance = np.hypot(columns - x - size / 2, rows - y - size / 2) / (size / 2)
        image = np.where((distance > 0.7) & (distance < 1), 180, 40) + \
            random.integers(60, size=(128, 128))
        examples.append((image.astype(np.uint8), [(x, y, x + size, y + size)]))
    return examples


class Case(unittest.TestCase):
    @functools.cached_property
    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def refuses(self, kind, message, function, *arguments, **named):
        with self.subTest(message), self.assertRaisesRegex(kind, message):
            function(*arguments, **named)

    def output_of(self, program, **environment):
        """What a program prints in a process of its own, which must end well and in time."""
        done = subprocess.run(
            [sys.executable, "-c", "from support import *\n" + textwrap.dedent(program)],
            env=os.environ | {"PYTHONPATH": "tests/python"} | environment, capture_output=True,
            text=True, timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout
