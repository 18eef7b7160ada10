"""What the stand-ins for OpenCV and dlib share.

Scripts make them at import, before they fork, or anew for each frame. So they have one device,
which the first search opens. Their settings come with each call, so each keeps a few detectors.
"""
import functools
import pickle
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._detector import device_name
from ._images import pixels_of
from ._results import warn_of

_KEPT = 4
_Task = TypeVar("_Task")


@functools.cache
def shared_device() -> _native.Device:
    return _native.Device(device_name(None))


class Recent(Generic[_Task]):
    """The tasks that were used last, by their settings."""

    def __init__(self) -> None:
        self._entries: list[tuple[bytes, _Task]] = []

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """A copy starts empty, since tasks belong to this process's device."""
        return Recent, ()

    def get(self, key: bytes, make: Callable[[], _Task]) -> _Task:
        # The list is replaced and never changed, so threads need no lock.
        entries = self._entries
        task = next((task for known, task in entries if known == key), None) or make()
        self._entries = [(key, task), *(entry for entry in entries if entry[0] != key)][:_KEPT]
        return task


def key_of(settings: Mapping[str, object]) -> bytes:
    """Arrays can be neither hashed nor compared, and their repr is rounded."""
    return pickle.dumps(settings)


class Searcher:
    """Searches with one model, and loses no hit."""

    def __init__(self, model: _native.Model) -> None:
        self.model = model
        self._detectors: Recent[_native.Detector] = Recent()

    def search(self, image: object, bgr: bool, **settings: object) -> NDArray[np.float64]:
        """Rows of x, y, width, height, score, model and members, best first."""
        pixels = pixels_of(image, bgr)
        settings.setdefault("retry_hits", _native.MAX_HITS)
        detector = self._detectors.get(key_of(settings), lambda: _native.Detector(
            shared_device(), _native.make_search([self.model], settings)))
        rows, limits = detector.collect(detector.submit(*pixels))
        limits.pop("levels", None)  # OpenCV and dlib stop there too.
        warn_of(limits, callers=2)
        return np.array(rows, np.float64).reshape(-1, 7)
