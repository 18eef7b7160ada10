"""OpenCV's values for src/ops/edges/selftest.c."""
import cv2

from trial import picture


def cases():
    yield "canny_l1", cv2.Canny(picture(151, 83), 60, 650)
    yield "canny_l2", cv2.Canny(picture(151, 83), 60, 650, L2gradient=True)
