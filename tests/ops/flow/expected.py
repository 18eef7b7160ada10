"""OpenCV's values for src/ops/flow/selftest.c. The arrows come from NumPy."""
import cv2
import numpy as np

from trial import picture

# An arrow's vertices: in lengths along it, and in shaft widths along and across it.
ARROW = np.array([(0, 0, .5), (0, 0, -.5), (1, -4, .5), (0, 0, -.5), (1, -4, -.5), (1, -4, .5),
                  (1, -4, 2), (1, -4, -2), (1, 0, 0)])


def one_step(pair, points, guesses, window, max_level, min_eigenvalue=1e-4):
    return cv2.calcOpticalFlowPyrLK(
        *pair, np.float32(points), np.float32(guesses), winSize=(window, window),
        maxLevel=max_level, criteria=(cv2.TERM_CRITERIA_COUNT, 1, 0),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW, minEigThreshold=min_eigenvalue)


def dense_level(pair, start):
    points = np.indices(pair[0].shape)[::-1].reshape(2, -1).T
    moved = one_step(pair, points, points + start.reshape(-1, 2), 13, 0, 1e-3)[0]
    flow = (moved - points).reshape(start.shape)
    return np.where(abs(flow - start).max(2, keepdims=True) <= 6.5, flow, start)


def dense(pair):
    small = [cv2.pyrDown(image) for image in pair]
    coarse = dense_level(small, np.zeros((*small[0].shape, 2)))
    y, x = np.float32(np.indices(pair[0].shape)) / 2
    return dense_level(pair, 2 * cv2.remap(coarse, x, y, cv2.INTER_LINEAR))


def needles(field, scale):
    for y in range(0, field.shape[0], 16):
        for x in range(0, field.shape[1], 16):
            tile = field[y:y + 16, x:x + 16]
            mean = tile.mean((0, 1))
            along = mean / np.hypot(*mean)
            places = ARROW @ [scale * mean, along, (-along[1], along[0])]
            places += (x + tile.shape[1] / 2, y + tile.shape[0] / 2)
            yield np.hstack([places, np.tile(mean, (9, 1))])


def cases():
    pair = picture(101, 67), picture(101, 67, x=-2, y=1)
    grid = np.array([(13.75 * column, 12.5 * row) for row in range(6) for column in range(8)])
    yield "sparse", np.hstack(one_step(pair, grid + (1, 0), grid + (2, 0), 21, 3))
    yield "dense", dense(pair)
    arrows = np.vstack(list(needles(picture(151, 37, 2), 0.125)))
    yield "needles", [len(arrows), arrows]
