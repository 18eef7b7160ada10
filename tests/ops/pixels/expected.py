"""OpenCV's values for src/ops/pixels/selftest.c."""
import cv2

from trial import picture


def cases():
    yield "grey", cv2.cvtColor(picture(67, 41, 4), cv2.COLOR_RGBA2GRAY)
    yield "convert", picture(67, 41) * 2.0 - 100
    yield "copy", picture(61, 41)
    yield "transpose", cv2.transpose(picture(149, 131))
    yield "transpose_rgb", cv2.transpose(picture(149, 131, 3))
    yield "integral", cv2.integral(picture(531, 37))
    yield "rgba", picture(67, 41, 4)
    yield "one_channel", picture(67, 41)
