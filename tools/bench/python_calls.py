"""Times whole Python calls on a 1080p colour array: vksight's beside cv2's and dlib's.

Needs vksight, Pillow, dlib, and a cv2 that has HOGDescriptor. A call includes the copy to the
device and the making of Python's results. Calls take turns on several copies of the array, which
together are larger than most caches.
"""
import argparse
import importlib
import itertools
import statistics
import time
from collections.abc import Callable, Iterator, Sized
from typing import Any

import cv2
import numpy as np
import vksight
from numpy.typing import NDArray
from PIL import Image

COPIES, LEAST_CALLS = 16, 3
Array = NDArray[np.uint8]


def measure(name: str, call: Callable[[Array], Sized], image: Array, seconds: float) -> None:
    frames = itertools.cycle([image.copy() for _ in range(COPIES)])
    for _ in range(LEAST_CALLS):  # The first calls make plans and compile shaders.
        count = len(call(next(frames)))
    times: list[float] = []
    end = time.perf_counter() + seconds
    while len(times) < LEAST_CALLS or time.perf_counter() < end:
        start = time.perf_counter()
        call(next(frames))
        times.append(1000 * (time.perf_counter() - start))
    print(f"{name:44} {statistics.median(times):9.3f} {np.percentile(times, 95):9.3f} "
          f"{len(times):6} {count:6}", flush=True)


def pipelined(detector: vksight.Detector) -> Callable[[Array], Sized]:
    latest: list[Array] = []
    frames: Iterator[Array] = (latest[0] for _ in itertools.count())
    results = detector.detect(frames)

    def call(frame: Array) -> Sized:
        latest[:] = [frame]
        return next(results)
    return call


def people(module: Any) -> Callable[[Array], Sized]:
    hog = module.HOGDescriptor()
    hog.setSVMDetector(module.HOGDescriptor_getDefaultPeopleDetector())
    return lambda frame: list(hog.detectMultiScale(frame)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="it is resized to 1920 x 1080")
    parser.add_argument("--seconds", type=float, default=1, help="for each row (default 1)")
    arguments = parser.parse_args()
    dlib = importlib.import_module("dlib")  # mypy would take the folder tools/dlib for it.
    rgb = np.array(Image.open(arguments.picture).convert("RGB").resize((1920, 1080)))
    bgr = rgb[..., ::-1].copy()
    detector = vksight.Detector("pedestrians")
    print(f"vksight {vksight.__version__} on {detector.device}; cv2 {cv2.__version__} with "
          f"{cv2.getNumThreads()} threads; dlib {dlib.__version__}")
    print(f"{'call':44} median ms    95% ms  calls  boxes")
    rows: list[tuple[str, Callable[[Array], Sized], Array]] = [
        ('vksight Detector("pedestrians").detect', detector.detect, rgb),
        ("  the same, for each frame of an iterator", pipelined(detector), rgb),
        ("vksight HOGDescriptor.detectMultiScale", people(vksight), bgr),
        ("cv2     HOGDescriptor.detectMultiScale", people(cv2), bgr),
        ("vksight get_frontal_face_detector()", vksight.get_frontal_face_detector(), rgb),
        ("dlib    get_frontal_face_detector()", dlib.get_frontal_face_detector(), rgb)]
    for name, call, image in rows:
        measure(name, call, image, arguments.seconds)


if __name__ == "__main__":
    main()
