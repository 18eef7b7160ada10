"""Holds the C reference to live OpenCV, on the cases that the device runs. Takes print_cases."""
import collections
import json
import subprocess
import sys

import cv2
import numpy as np


def read_image(stream, width, height, channels, element_size, stride, size):
    view = np.ndarray((height, width, channels), np.uint8 if element_size == 1 else np.float32,
                      stream.read(size), strides=(stride, channels * element_size, element_size))
    return view.copy()


def grey(image, _mask, case):
    if image.shape[2] == 1:
        return image
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY if case["blue_first"] else cv2.COLOR_RGB2GRAY)


def convert(image, _mask, case):
    # Python has no convertTo; this is the same arithmetic.
    rows = image.reshape(len(image), -1).astype(np.float32)
    return cv2.addWeighted(rows, case["scale"], rows, 0, case["delta"],
                           dtype=cv2.CV_8U if case["to_bytes"] else cv2.CV_32F)


def reduction(statistic):
    def run(image, mask, case):
        parts = [[np.s_[:, :]], [np.s_[:, x:x + 1] for x in range(image.shape[1])],
                 [np.s_[y:y + 1, :] for y in range(image.shape[0])]][case["to"]]
        return [statistic(image[part], None if mask is None else mask[part],
                          (part[1].start or 0, part[0].start or 0)) for part in parts]
    return run


def total(image, mask, _corner):
    return cv2.sumElems(image if mask is None else np.where(mask, image, 0))[:image.shape[2]]


def mean(image, mask, _corner):
    return cv2.mean(image, mask)[:image.shape[2]]


def extremes(image, mask, corner):
    def place(x, y):
        return (-1, -1) if x < 0 else (x + corner[0], y + corner[1])
    found = (cv2.minMaxLoc(plane, mask) for plane in cv2.split(image))
    return [(least, most, *place(*low), *place(*high)) for least, most, low, high in found]


def histogram(image, mask, case):
    return np.hstack([cv2.calcHist([plane], [0], mask, [case["bins"]], case["range"])
                      for plane in cv2.split(image)])


def pyramid(step):
    # OpenCV's own float sums round too, so they are made in doubles.
    return lambda image, *_: step(image if image.dtype == np.uint8 else image.astype(np.float64))


OPERATORS = {
    "grey": grey,
    "convert": convert,
    "transpose": lambda image, *_: cv2.transpose(image),
    "integral": lambda image, *_: cv2.integral(image, sdepth=cv2.CV_64F),
    "sum": reduction(total),
    "mean": reduction(mean),
    "minmax": reduction(extremes),
    "histogram": histogram,
    "equalize": lambda image, *_: cv2.equalizeHist(image),
    "clahe": lambda image, _, case: cv2.createCLAHE(case["clip_limit"], case["tiles"]).apply(image),
    "pyrdown": pyramid(cv2.pyrDown),
    "pyrup": pyramid(cv2.pyrUp),
}


def agrees(stream, case):
    image = read_image(stream, *case["input"])
    mask = read_image(stream, *case["mask"]) if "mask" in case else None
    values, bounds = np.frombuffer(stream.read(16 * case["count"])).reshape(2, -1)
    expected = np.asarray(OPERATORS[case["op"]](image, mask, case), np.float64).ravel()
    return expected.shape == values.shape and (abs(values - expected) <= bounds).all()


def main():
    cv2.setNumThreads(1)
    passed, failed = collections.Counter(), 0
    with subprocess.Popen([sys.argv[1]], stdout=subprocess.PIPE) as program:
        for line in iter(program.stdout.readline, b""):
            case = json.loads(line)
            if agrees(program.stdout, case):
                passed[case["op"]] += 1
            else:
                failed += 1
                print("differs from OpenCV:", case)
    print("cases that agree with OpenCV", cv2.__version__, dict(passed))
    return program.returncode or failed > 0 or set(passed) != set(OPERATORS)


if __name__ == "__main__":
    sys.exit(main())
