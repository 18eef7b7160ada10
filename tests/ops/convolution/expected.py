"""NumPy's and OpenCV's values for src/ops/convolution/selftest.c."""
import cv2
import numpy as np

from trial import noise, picture

WEIGHTS = noise(np.arange(400)) % 4 / 4 - 0.375


def tensor(depth, height, width, taps):
    planes = picture(width, height * depth).reshape(depth, height, width)
    windows = np.lib.stride_tricks.sliding_window_view(planes, taps)
    return np.tensordot(windows, WEIGHTS[:np.prod(taps)].reshape(taps), 3)


def cases():
    yield "volume", tensor(5, 37, 71, (3, 3, 3))
    yield "pieces", tensor(2, 45, 105, (1, 9, 35))
    yield "filter", cv2.filter2D(picture(45, 37, 3), -1, WEIGHTS[:9].reshape(3, 3), delta=100)
    yield "separable", cv2.sepFilter2D(np.float32(picture(71, 37)), -1, WEIGHTS[:15],
                                       WEIGHTS[15:28], borderType=cv2.BORDER_CONSTANT)
