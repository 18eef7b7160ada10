"""Values for src/ops/corners/selftest.c, from cv::FAST."""
import cv2
import numpy as np

from trial import picture


def fields(points, response_gain=1):
    return np.array([(*p.pt, p.size, p.angle, p.response * response_gain, p.octave)
                     for p in points])


def cases():
    for name, suppress in ("fast", True), ("unsuppressed", False):
        yield name, fields(cv2.FastFeatureDetector_create(10, suppress).detect(picture(253, 61)))
