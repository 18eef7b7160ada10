"""Values for src/passes/refine/selftest.c: OpenCV's hits, refined by reference.py."""
import numpy as np

from ops.hog.expected import best_first, check_apart, make_hog, weights
from passes.refine.reference import Refiner, clip, group
from trial import noise, picture

PROPOSALS = 8


def halves(count):
    bits = noise(np.arange(count) + 77)
    return (bits & 0x8000 | 0x2800 + bits % 0xc00).astype(np.uint16).view(np.float16)


def refine(channels, crop_height):
    image = picture(120, 104, channels)
    hog = make_hog((16, 32), (16, 16), (8, 8), levels=2)
    hog.setSVMDetector(weights(108, 3))
    searched = image if channels == 1 else np.ascontiguousarray(image[:, :, 2::-1])
    hits = best_first(*hog.detectMultiScale(searched, -100, (8, 8), (0, 0), 2, 0))
    check_apart(hits[:8 * PROPOSALS + 1, 4])
    count = 109 * 16 + 145 * 16 + 145 * 8 + (2 * crop_height + 1) * 16 + 17 * 5
    refiner = Refiner((64, crop_height), 1.25, [(16, 1), (16, 2), (8, 2)], 16, 0.5, halves(count),
                      (16, 32))
    rgb = np.dstack([image] * 3) if channels == 1 else image[:, :, :3]
    proposals = [(hit[:4].astype(int).tolist(), hit[4]) for hit in hits]
    results = refiner.refine(rgb, proposals, PROPOSALS)
    if refiner.margin < 2e-3:
        raise ValueError("a box hangs on the last digits of the network's outputs")
    return [[(*box, score) for box, score in clip(group(results), 120, 104)], len(results)]


def cases():
    yield "colour", refine(4, 128)
    yield "grey", refine(1, 96)
