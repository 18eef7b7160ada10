"""dlib's face detector, through the program print_dlib."""
import os
import subprocess

import numpy as np

PROGRAM = os.environ.get("PRINT_DLIB", "build/tests/print_dlib")


def find_faces(image, upsample=0, threshold=0, every_hit=False):
    """Rows of x, y, width, height, score and filter for a grey or RGB array, best first."""
    numbers = [image.shape[1], image.shape[0], image[0, 0].size, upsample, threshold, every_hit]
    text = subprocess.check_output([PROGRAM, *(str(float(number)) for number in numbers)],
                                   input=image.tobytes())
    rows = np.array(text.split(), float).reshape(-1, 6)
    return rows[np.argsort(-rows[:, 4], kind="stable")]
