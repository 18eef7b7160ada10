"""Stand-ins for dlib's HOG detectors, with dlib's names."""
import os
import sys

import numpy as np
from numpy.typing import NDArray

from . import _native, _rectangles
from ._images import Image
from ._model import Model, Path, load_model
from ._stand_ins import Searcher


def _rectangles_of(rows: NDArray[np.float64]) -> _rectangles.rectangles:
    # dlib's shape predictor and window take only dlib's own rectangles.
    maker = sys.modules.get("dlib") or _rectangles
    found: _rectangles.rectangles = maker.rectangles()
    for x, y, width, height in rows[:, :4].astype(int).tolist():
        found.append(maker.rectangle(x, y, x + width - 1, y + height - 1))
    return found


class fhog_object_detector:
    """A detector that dlib trained, from its file, on a Vulkan device. Images are grey or RGB.

    Its rectangles are dlib's own if the program has imported dlib, and otherwise look-alikes.
    """

    def __init__(self, filename: Path | Model) -> None:
        model: _native.Model = filename._handle if isinstance(filename, Model) \
            else load_model(filename)
        self._fields = model.fields()
        if not self._fields["dlib"]:
            name = filename if isinstance(filename, Model) else os.fspath(filename)
            raise ValueError(f"{name}: this is no dlib model; give it to vksight.Detector")
        self._searcher = Searcher(model)

    @property
    def detection_window_width(self) -> int:
        return int(self._fields["winSize"][0])

    @property
    def detection_window_height(self) -> int:
        return int(self._fields["winSize"][1])

    @property
    def num_detectors(self) -> int:
        """The number of filters."""
        return int(self._fields["filters"])

    def __call__(self, image: Image, upsample_num_times: int = 0) -> _rectangles.rectangles:
        """The objects, best first. Each upsampling finds ones of half the size."""
        return _rectangles_of(self._searcher.search(image, False, upsample=upsample_num_times,
                                                    threshold=0.0, clip=False))

    def run(self, image: Image, upsample_num_times: int = 0, adjust_threshold: float = 0.0
            ) -> tuple[_rectangles.rectangles, list[float], list[int]]:
        """The objects, their scores, and the index of the filter that found each."""
        rows = self._searcher.search(image, False, upsample=upsample_num_times,
                                     threshold=adjust_threshold, clip=False)
        return _rectangles_of(rows), rows[:, 4].tolist(), (rows[:, 6].astype(int) - 1).tolist()


class simple_object_detector(fhog_object_detector):
    """The same, but by default it upsamples as often as the file's training did."""

    @property
    def upsampling_amount(self) -> int:
        return int(self._fields["upsample"])

    def __call__(self, image: Image, upsample_num_times: int | None = None
                 ) -> _rectangles.rectangles:
        """The objects, best first."""
        times = self.upsampling_amount if upsample_num_times is None else upsample_num_times
        return super().__call__(image, times)


def get_frontal_face_detector() -> fhog_object_detector:
    """dlib's face detector. The smallest faces are 73 pixels high, before any upsampling."""
    return fhog_object_detector(Model("faces"))
