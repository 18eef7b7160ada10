"""Values for src/ops/orb/selftest.c, from cv::ORB."""
import cv2
import numpy as np

from ops.corners.expected import fields
from trial import picture


def check_stable(orb, image, points, descriptors):
    for turn in -1e-4, 1e-4:
        turned = [cv2.KeyPoint(*p.pt, p.size, p.angle + turn, p.response, p.octave) for p in points]
        if not np.array_equal(orb.compute(image, turned)[1], descriptors):
            raise ValueError("a descriptor hangs on the last digits of its angle")


def cases():
    orb, image = cv2.ORB_create(24, nlevels=3), picture(221, 150)
    points, descriptors = orb.detectAndCompute(image, None)
    check_stable(orb, image, points, descriptors)
    order = np.lexsort(([-p.response for p in points], [p.octave for p in points]))
    yield "features", [fields(points, 10000)[order], len(points), descriptors[order]]
