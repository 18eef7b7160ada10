"""OpenCV's values for src/ops/pyramid/selftest.c."""
import cv2

from trial import picture


def cases():
    grey = picture(149, 67)
    for name, step in ("down", cv2.pyrDown), ("up", cv2.pyrUp):
        yield name, step(grey)
        yield name + "_float", step(grey.astype("float32"))
