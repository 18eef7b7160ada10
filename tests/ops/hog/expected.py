"""OpenCV's values for src/ops/hog/selftest.c."""
import cv2
import numpy as np

from trial import noise, picture

SCORE_ERROR = 2e-5

# More threads shuffle the order of the levels.
cv2.setNumThreads(1)


def make_hog(window, block, cell, bins=9, signed=False, levels=64):
    return cv2.HOGDescriptor(window, block, cell, cell, bins, 1, -1, 0, 0.2, True, levels, signed)


def weights(count, seed):
    return (noise(seed * count + np.arange(count)) % 256 / 128 - 1).astype(np.float32)


def gradients(image):
    shape = (*image.shape[:2], 2)
    votes, bins = cv2.HOGDescriptor().computeGradient(
        np.ascontiguousarray(image), np.zeros(shape, np.float32), np.zeros(shape, np.uint8))
    votes = votes.astype(np.float64)
    return np.dstack([votes.sum(2), (votes * bins).sum(2)])


def best_first(boxes, scores):
    """Rows of x, y, width, height and score."""
    rows = np.column_stack([boxes, np.ravel(scores)])
    return rows[np.argsort(-rows[:, 4], kind="stable")]


def check_apart(scores):
    if np.diff(np.sort(scores)).min() < 2 * SCORE_ERROR:
        raise ValueError("an order hangs on the last digits of a score")


def find_hits(hog, image, threshold, scale):
    hits = best_first(*hog.detectMultiScale(image, threshold, (8, 8), (0, 0), scale, 0))
    check_apart([*hits[:, 4], threshold])
    return [hits, len(hits)]


def cases():
    people = cv2.HOGDescriptor()
    people.setSVMDetector(people.getDefaultPeopleDetector())
    yield "gradients_grey", gradients(picture(37, 19))
    yield "gradients_colour", gradients(picture(36, 19, 3))
    colour = cv2.cvtColor(picture(157, 171, 3), cv2.COLOR_RGB2BGR)
    yield "scores_colour", people.detectMultiScale(colour, -1e30, (8, 8), (16, 16), 1.15, 0)[1]
    yield "detect_people", find_hits(people, picture(112, 176, 3), -4, 1.1)
    yield "detect_large", find_hits(people, picture(960, 720), -2, 1.05)
    yield "describe_grey", people.compute(picture(73, 129))
    general = make_hog((30, 24), (18, 12), (6, 6), 7, True)
    yield "describe_general", general.compute(picture(37, 31))
    tall = make_hog((16, 272), (16, 16), (8, 8))
    tall.setSVMDetector(weights(33 * 36, 0))
    yield "scores_tall", tall.detectMultiScale(picture(49, 299), -100, (8, 8), (0, 0), 1.05, 0)[1]
    yield "detect_tall", find_hits(tall, picture(49, 299), -100, 1.05)
