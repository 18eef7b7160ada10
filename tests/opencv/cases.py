"""Asks OpenCV for expected values, and writes them as a folder of cases.

The folder's cases.txt has a line of key=value words for each case, and NAME.f32 holds the case's
values as little-endian floats. tests/reference/cases.c reads both.
"""
import dataclasses
import multiprocessing

import cv2
import numpy as np

STANDARD = (64, 128, 16, 16, 8, 8, 8, 8, 9)
SCORE_TOLERANCE = 1e-4
EVERY_WINDOW = -1e30

# More threads shuffle the order of the levels, and do not survive a fork.
cv2.setNumThreads(1)


@dataclasses.dataclass
class Case:
    name: str
    kind: str  # scores, describe, gradients, boxes or meanshift
    image: str
    crop: tuple = ()
    weights: str = "people"  # Or "random", or a model file, which overrides the next six.
    geometry: tuple = STANDARD  # Window, block, block stride, cell, bins.
    signed: int = 0
    gamma: int = 1
    sigma: float = -1
    l2hys: float = 0.2
    levels: int = 64
    stride: tuple = (0, 0)
    padding: tuple = (0, 0)
    scale: float = 1.05
    threshold: float = 0
    group: float = 2
    locations: tuple = ()  # x, y, x, y, ...

    def line(self):
        return " ".join(
            f"{key}={','.join(map(str, value)) if isinstance(value, tuple) else value}"
            for key, value in dataclasses.asdict(self).items() if value != ())


def random_weights(count):
    """The numbers of random_model in tests/reference/cases.c, so that none need be stored."""
    mixed = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9e3779b97f4a7c15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xbf58476d1ce4e5b9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94d049bb133111eb)
    bits = (mixed ^ (mixed >> np.uint64(31))) >> np.uint64(40)
    return ((bits * 2.0 ** -23 - 1) / 4).astype(np.float32)


def make_hog(case, folder):
    if case.weights not in ("people", "random"):
        return cv2.HOGDescriptor(str(folder / case.weights))
    sizes = [case.geometry[at:at + 2] for at in range(0, 8, 2)]
    hog = cv2.HOGDescriptor(*sizes, case.geometry[8], 1, case.sigma, 0, case.l2hys,
                            bool(case.gamma), case.levels, bool(case.signed))
    hog.setSVMDetector(hog.getDefaultPeopleDetector() if case.weights == "people"
                       else random_weights(hog.getDescriptorSize() + 1))
    return hog


def detect(hog, image, case, threshold, group, meanshift=False):
    """Rows of x, y, width, height and score."""
    boxes, scores = hog.detectMultiScale(image, threshold, case.stride, case.padding, case.scale,
                                         group, meanshift)
    return np.column_stack([np.reshape(boxes, (-1, 4)), np.ravel(scores)])


def gradients(hog, image, padding):
    shape = (image.shape[0] + 2 * padding[1], image.shape[1] + 2 * padding[0], 2)
    votes, bins = hog.computeGradient(image, np.zeros(shape, np.float32),
                                      np.zeros(shape, np.uint8), padding, padding)
    return np.dstack([votes, bins])


def expected_values(case, folder):
    hog = make_hog(case, folder)
    image = cv2.imread(str(folder / case.image), cv2.IMREAD_UNCHANGED)
    if case.crop:
        x, y, width, height = case.crop
        image = image[y:y + height, x:x + width].copy()
    if case.kind == "gradients":
        return gradients(hog, image, case.padding)
    if case.kind == "describe":
        corners = list(zip(case.locations[::2], case.locations[1::2]))
        return hog.compute(image, case.stride, case.padding, corners)
    scores = detect(hog, image, case, EVERY_WINDOW, 0)[:, 4]
    if case.kind == "scores":
        return scores
    if np.abs(scores - case.threshold).min() <= SCORE_TOLERANCE:
        raise ValueError(f"{case.name}: a score is too near the threshold for exact boxes")
    return detect(hog, image, case, case.threshold, case.group, case.kind == "meanshift")


def write_case(case, folder):
    values = np.asarray(expected_values(case, folder), "<f4")
    if values.size == 0:
        raise ValueError(f"{case.name}: OpenCV returned nothing")
    values.tofile(folder / f"{case.name}.f32")


def write_folder(cases, folder):
    # OpenCV keeps the first L2-Hys threshold that it sees, so each case gets a fresh process.
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        pool.starmap(write_case, [(case, folder) for case in cases], chunksize=1)
    (folder / "cases.txt").write_text("".join(case.line() + "\n" for case in cases))
