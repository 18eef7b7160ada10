"""OpenCV's values for src/ops/histogram/selftest.c."""
import cv2

from trial import picture


def cases():
    grey = picture(149, 97)
    yield "float", cv2.calcHist([grey.astype("float32")], [0], None, [30], [20, 200])
    yield "equalize", cv2.equalizeHist(grey)
    yield "clahe", cv2.createCLAHE(2, (4, 3)).apply(grey)
