"""Values for src/ops/match/selftest.c, from cv::BFMatcher."""
import cv2
import numpy as np

from trial import noise, picture

QUERIES, TRAIN = 140, 300


def descriptors(words, floats):
    for count, seed in (QUERIES, 0), (TRAIN, 1 << 20):
        bits = noise(seed + np.arange(count * words)).reshape(count, words)
        yield (bits % 64).astype(np.float32) if floats else bits.astype("<u4").view(np.uint8)


def table(rows, k):
    ordered = (sorted(row, key=lambda m: (m.distance, m.trainIdx))[:k] for row in rows)
    return np.array([(m.queryIdx, m.trainIdx, m.distance) for row in ordered for m in row])


def cases():
    bits = list(descriptors(8, False))
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(*bits, 2)
    yield "best", table([[m] for m in cv2.BFMatcher(cv2.NORM_HAMMING, True).match(*bits)
                         if m.distance < 0.96875 * pairs[m.queryIdx][1].distance], 1)
    yield "nearest", table(cv2.BFMatcher(cv2.NORM_L2).knnMatch(*descriptors(128, True), 2), 2)
    mask = picture(TRAIN, QUERIES) & 3
    within = cv2.BFMatcher(cv2.NORM_L1).radiusMatch(*descriptors(5, True), 50, mask)
    yield "radius", table(within, 12)
