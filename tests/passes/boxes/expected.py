"""Values for src/passes/boxes/selftest.c: OpenCV's hits and clusters, and suppression by hog.h."""
import numpy as np

from ops.hog.expected import SCORE_ERROR, best_first, check_apart, make_hog, weights
from trial import picture

WEIGHT_SEED = 11


def detect(stride, threshold, group=0):
    hog = make_hog((16, 16), (16, 16), (8, 8), levels=3)
    hog.setSVMDetector(weights(36, WEIGHT_SEED))
    image = picture(144, 108)
    return best_first(*hog.detectMultiScale(image, threshold, stride, (0, 0), 1.5, group))


def overlaps(box, others):
    ends = np.minimum(box[:2] + box[2:4], others[:, :2] + others[:, 2:4])
    return np.maximum(ends - np.maximum(box[:2], others[:, :2]), 0).prod(1)


def suppress(hits, max_hits):
    left, kept = best_first(hits[:, :4], hits[:, 4])[:max_hits], []
    while len(left):
        box, shared = left[0], overlaps(left[0], left)
        kept.append(box)
        left = left[shared <= 0.4 * (box[2] * box[3] + left[:, 2] * left[:, 3] - shared)]
    kept = np.array(kept)
    return np.array([box for box in kept if not np.any(
        (overlaps(box, kept) > 0.6 * box[2] * box[3]) & (kept[:, 3] >= 1.25 * box[3])
        & (kept[:, 4] >= 0))])


def stable_suppression(hits, max_hits):
    boxes = suppress(hits, max_hits)
    random = np.random.RandomState(1)
    for _ in range(16):
        shaken = hits.copy()
        shaken[:, 4] += random.choice([-SCORE_ERROR, SCORE_ERROR], len(hits))
        if not np.array_equal(suppress(shaken, max_hits)[:, :4], boxes[:, :4]):
            raise ValueError("the boxes hang on the last digits of a score")
    return boxes


def cases():
    hits, crowd = detect((4, 4), 0), detect((2, 2), -100)
    clusters = detect((2, 2), 0, 1)
    check_apart(clusters[:, 4])
    check_apart([0, np.abs(crowd[:, 4]).min()])
    yield "suppress", [stable_suppression(hits, 4096), len(hits)]
    yield "crowd", [stable_suppression(crowd, 4400), len(crowd)]
    yield "clusters", [clusters, np.sum(crowd[:, 4] >= 0)]
    yield "parts", [stable_suppression(hits, 4096), len(hits), 0]
