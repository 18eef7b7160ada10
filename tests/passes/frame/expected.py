"""OpenCV's values for src/passes/frame/selftest.c."""
import cv2

from ops.hog.expected import gradients
from trial import picture


def cases():
    camera = cv2.cvtColor(picture(22, 30), cv2.COLOR_YUV2BGR_NV21)
    yield "nv21_turned", gradients(cv2.flip(cv2.rotate(camera, cv2.ROTATE_90_CLOCKWISE), 1))
    yield "grey_turned", gradients(cv2.rotate(picture(23, 21), cv2.ROTATE_90_COUNTERCLOCKWISE))
    yield "bgr", gradients(picture(23, 17, 3))
    yield "upside_down", gradients(cv2.rotate(picture(23, 17, 3), cv2.ROTATE_180))
    region = picture(69, 51, 3, 7, 4)
    yield "scaled", gradients(cv2.resize(region, (23, 17), interpolation=cv2.INTER_AREA))
