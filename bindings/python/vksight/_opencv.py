"""A stand-in for cv2.HOGDescriptor, with OpenCV's names."""
import math
import os
import pathlib
import re
import tempfile
from collections.abc import Sequence
from typing import Any, Generic, TypeAlias, TypeVar, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._images import Image, pixels_of
from ._model import Model, Path, load_model, read_model_file
from ._stand_ins import Recent, Searcher, key_of, shared_device

_Size: TypeAlias = Sequence[int] | None
_Found: TypeAlias = tuple[NDArray[np.int32], NDArray[np.float64]] | tuple[tuple[()], tuple[()]]
_Value = TypeVar("_Value")


class _Field(Generic[_Value]):
    """An attribute that only a constructor or a file sets, as in OpenCV."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, hog: "HOGDescriptor | None", owner: type) -> _Value:
        return cast(_Value, self if hog is None else hog._fields[self._name])

    def __set__(self, hog: "HOGDescriptor", value: object) -> None:
        raise AttributeError(f"{self._name} is read-only; give it to the constructor")


def _is_unset(size: _Size) -> bool:
    return size is None or np.size(size) == 0 or np.array_equal(size, (0, 0))


def _corners_of(locations: ArrayLike | None) -> NDArray[np.int32]:
    given = np.asarray(() if locations is None else locations)
    if given.size and (given.dtype.kind not in "iu" or given.shape[-1:] != (2,)):
        raise TypeError("the locations must be (x, y) pairs of integers")
    corners = np.ascontiguousarray(given.reshape(-1, 2), np.int32)
    if not np.array_equal(corners, given.reshape(-1, 2)):
        raise ValueError("a location lies far outside any image")
    return corners


def _found(places: NDArray[Any], scores: NDArray[Any]) -> _Found:
    return (places.astype(np.int32), scores.astype(np.float64)) if len(places) else ((), ())


def _weights_of(model: _native.Model) -> NDArray[np.float32]:
    return np.frombuffer(model.weights(), np.float32).copy()


def HOGDescriptor_getDefaultPeopleDetector() -> NDArray[np.float32]:
    """OpenCV's weights for people in a 64 x 128 window, and last the bias."""
    return _weights_of(Model("people")._handle)


class HOGDescriptor:
    """cv2.HOGDescriptor on a Vulkan device: the same arguments, BGR order and results.

    As in OpenCV, gamma correction is on with no arguments, and off by default with sizes.
    """

    winSize: _Field[tuple[int, int]] = _Field()
    blockSize: _Field[tuple[int, int]] = _Field()
    blockStride: _Field[tuple[int, int]] = _Field()
    cellSize: _Field[tuple[int, int]] = _Field()
    nbins: _Field[int] = _Field()
    derivAperture: _Field[int] = _Field()
    winSigma: _Field[float] = _Field()
    histogramNormType: _Field[int] = _Field()
    L2HysThreshold: _Field[float] = _Field()
    gammaCorrection: _Field[bool] = _Field()
    nlevels: _Field[int] = _Field()
    signedGradient: _Field[bool] = _Field()

    getDefaultPeopleDetector = staticmethod(HOGDescriptor_getDefaultPeopleDetector)

    @overload
    def __init__(self) -> None: ...
    @overload
    def __init__(self, filename: Path) -> None: ...

    @overload
    def __init__(self, _winSize: Sequence[int], _blockSize: Sequence[int],
                 _blockStride: Sequence[int], _cellSize: Sequence[int], _nbins: int,
                 _derivAperture: int = 1, _winSigma: float = -1, _histogramNormType: int = 0,
                 _L2HysThreshold: float = 0.2, _gammaCorrection: bool = False, _nlevels: int = 64,
                 _signedGradient: bool = False) -> None: ...

    def __init__(self, *arguments: Any, **named: Any) -> None:
        given = [*arguments, *named.values()]
        if not given:
            self._use(_native.model_of_geometry({}), winSigma=-1.0)
        elif len(given) == 1 and isinstance(given[0], (str, os.PathLike)):
            self.load(*arguments, **named)
        else:
            self._set_geometry(*arguments, **named)

    def _set_geometry(self, _winSize: _Size, _blockSize: _Size, _blockStride: _Size,
                      _cellSize: _Size, _nbins: int, _derivAperture: int = 1, _winSigma: float = -1,
                      _histogramNormType: int = 0, _L2HysThreshold: float = 0.2,
                      _gammaCorrection: bool = False, _nlevels: int = 64,
                      _signedGradient: bool = False) -> None:
        settings = {name.lstrip("_"): value for name, value in locals().items()}
        for name, value in settings.items():
            if value is None:
                raise TypeError(f"_{name} is None; it must have a value")
        self._use(_native.model_of_geometry(settings), winSigma=float(_winSigma),
                  derivAperture=_derivAperture, histogramNormType=_histogramNormType)

    def _use(self, model: _native.Model, **as_given: object) -> None:
        self._fields = dict(model.fields(), derivAperture=1, histogramNormType=0)
        self._fields.update(as_given)
        self._search_with(model)

    def _search_with(self, model: _native.Model) -> None:
        self._searcher = Searcher(model)
        self._describers: Recent[_native.Describer] = Recent()

    @property
    def svmDetector(self) -> NDArray[np.float32] | tuple[()]:
        """A copy of the weights."""
        weights = _weights_of(self._searcher.model)
        return weights if weights.size else ()

    def setSVMDetector(self, svmdetector: ArrayLike) -> None:
        """Takes a weight for each value of a descriptor, and then optionally the bias."""
        weights = np.asarray(svmdetector, np.float32)
        if np.squeeze(weights).ndim > 1:
            raise ValueError(f"the weights' shape is {weights.shape}; they must be one vector")
        self._search_with(self._searcher.model.with_weights(weights.ravel()))

    def checkDetectorSize(self) -> bool:
        """Whether the weights fit the geometry. setSVMDetector and load refuse any others."""
        length = self.getDescriptorSize()
        return len(self.svmDetector) in (0, length, length + 1)

    def getDescriptorSize(self) -> int:
        """The number of values for one window."""
        return int(self._fields["length"])

    def getWinSigma(self) -> float:
        """The Gaussian's sigma, as it is used."""
        return float(self._searcher.model.fields()["winSigma"])

    def detectMultiScale(self, img: Image, hitThreshold: float = 0, winStride: _Size = None,
                         padding: _Size = None, scale: float = 1.05,
                         groupThreshold: float = 2.0, useMeanshiftGrouping: bool = False, *,
                         finalThreshold: float | None = None) -> _Found:
        """Rows of x, y, width and height, best first, and their scores; or two empty tuples.

        finalThreshold is the name that older OpenCVs have for groupThreshold.
        """
        least = float(groupThreshold if finalThreshold is None else finalThreshold)
        if not math.isfinite(least):
            raise ValueError(f"groupThreshold is {least}; it must be finite")
        grouping: dict[str, float] = {"group_threshold": max(int(least), 0)}
        if useMeanshiftGrouping:
            grouping = {"meanshift_threshold": least, "retry_hits": 0}
        rows = self._searcher.search(
            img, True, opencv=True, threshold=hitThreshold, scale=scale,
            stride=None if _is_unset(winStride) else winStride,
            padding=None if _is_unset(padding) else padding, **grouping)
        return _found(rows[:, :4], rows[:, 4])

    def detect(self, img: Image, hitThreshold: float = 0, winStride: _Size = None,
               padding: _Size = None, searchLocations: ArrayLike | None = None) -> _Found:
        """The corners of the hits at one scale, row by row, and their scores; or empty tuples."""
        corners = _corners_of(searchLocations)
        if len(corners):
            scores = self._describe(img, winStride, padding, corners, scores=True)
            return _found(corners[scores >= hitThreshold], scores[scores >= hitThreshold])
        rows = self._searcher.search(
            img, True, opencv=True, threshold=hitThreshold, scale=1, group_threshold=0, clip=False,
            stride=self.cellSize if _is_unset(winStride) else winStride,
            padding=None if _is_unset(padding) else padding)
        rows = rows[np.lexsort((rows[:, 0], rows[:, 1]))]
        return _found(rows[:, :2], rows[:, 4])

    def compute(self, img: Image, winStride: _Size = None, padding: _Size = None,
                locations: ArrayLike | None = None) -> NDArray[np.float32]:
        """The descriptors of all windows, or of those at these corners, in one flat array."""
        return self._describe(img, winStride, padding, _corners_of(locations), scores=False)

    def _describe(self, img: Image, stride: _Size, padding: _Size, corners: NDArray[np.int32], *,
                  scores: bool) -> NDArray[np.float32]:
        pixels = pixels_of(img, True)
        settings = {"stride": None if _is_unset(stride) else stride,
                    "padding": None if _is_unset(padding) else padding}
        describer = self._describers.get(
            key_of({**settings, "corners": corners.tobytes(), "scores": scores}),
            lambda: _native.Describer(shared_device(), self._searcher.model, settings, corners,
                                      scores))
        return describer.run(*pixels)

    def load(self, filename: Path, objname: str = "") -> bool:
        """Reads OpenCV's XML, YAML or JSON. Where OpenCV would fail, it raises and changes nothing.

        Only a file's first object can be read, so objname must be its name, or empty.
        """
        model = load_model(filename)
        if model.fields()["dlib"] or model.fields()["refined"]:
            raise ValueError(f"{os.fspath(filename)}: this is a dlib model or a refined one, which "
                             "HOGDescriptor cannot run; give it to vksight.Detector")
        if objname and not re.search(b'[<"\n]%s[ ":>]' % re.escape(objname.encode()),
                                     read_model_file(filename).partition(b"winSize")[0]):
            raise ValueError(f"{os.fspath(filename)}: the first object is not named {objname!r}")
        self._use(model)
        return True

    def save(self, filename: Path, objname: str = "") -> None:
        """Writes YAML under any file name. OpenCV goes by the content, and loads it."""
        if not objname:
            return self._searcher.model.save(os.fsencode(filename))
        if not re.fullmatch(r"[A-Za-z_][\w-]*", objname, re.ASCII):
            raise ValueError(f"objname is {objname!r}; it may have only letters, digits, _ and -")
        target = pathlib.Path(filename).resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = pathlib.Path(folder, "model.yml")
            self._searcher.model.save(os.fsencode(draft))
            draft.write_bytes(draft.read_bytes().replace(b"\nmodel:", f"\n{objname}:".encode(), 1))
            draft.replace(target)
