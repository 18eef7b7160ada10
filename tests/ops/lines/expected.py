"""OpenCV's values for src/ops/lines/selftest.c."""
import cv2
import numpy as np

from trial import picture


def cases():
    bright = np.uint8(picture(151, 83) > 200)
    yield "nonzero", cv2.findNonZero(bright)
    lines = cv2.HoughLinesWithAccumulator(bright, 1, np.pi / 180, 10).reshape(-1, 3)
    lines[:, 1] = np.rint(np.degrees(lines[:, 1]))
    yield "hough", [len(lines), lines[:200]]
