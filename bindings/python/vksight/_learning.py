"""Training a model, and measuring one."""
import dataclasses
import logging
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._detector import Detector, Models, Size, device_name, setup_of
from ._images import Image, pixels_of
from ._model import Model

Example: TypeAlias = tuple[Image, ArrayLike] | tuple[Image, ArrayLike, Sequence[str]]
Progress: TypeAlias = Callable[[str, int, int], object]

_KINDS = ("object", "difficult", "crowd")  # In the order of vks_label_kind.


class Dataset(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Example: ...


def _labels_of(boxes: ArrayLike, kinds: Sequence[str] | None = None) -> NDArray[np.float64]:
    corners = np.asarray(boxes, np.float64)
    if corners.size and (corners.ndim != 2 or corners.shape[1] != 4):
        raise ValueError(f"the boxes' shape is {corners.shape}; each must be a row of left, top, "
                         "right and bottom")
    corners = corners.reshape(-1, 4)
    sizes = corners[:, 2:] - corners[:, :2]
    if (sizes < 0).any():
        raise ValueError("a box ends before it begins; each must be left, top, right and bottom")
    kinds = ["object"] * len(corners) if kinds is None else kinds
    if len(kinds) != len(corners) or not set(kinds) <= set(_KINDS):
        raise ValueError(f"the kinds are {kinds!r}; each box needs one of {_KINDS}")
    codes = [_KINDS.index(kind) for kind in kinds]
    return np.ascontiguousarray(np.column_stack([corners[:, :2], sizes, codes]))


class _Feed:
    """What the extension calls while the library works."""

    def __init__(self, dataset: Dataset, bgr: bool, progress: Progress | None) -> None:
        if not hasattr(dataset, "__len__") or not hasattr(dataset, "__getitem__"):
            raise TypeError(f"the dataset is of type {type(dataset).__name__}; it is read several "
                            "times, so it must have a length and an index, as a list has")
        if progress is not None and not callable(progress):
            raise TypeError(f"progress is {progress!r}; it must be a function, such as print")
        self.count = len(dataset)
        self._dataset, self._bgr, self._progress = dataset, bgr, progress

    def read(self, index: int) -> tuple[NDArray[np.uint8], bool, NDArray[np.float64]]:
        example = self._dataset[index]
        try:
            if not isinstance(example, (tuple, list)) or len(example) not in (2, 3):
                raise TypeError("it must be (image, boxes), or (image, boxes, kinds)")
            return *pixels_of(example[0], self._bgr), _labels_of(*example[1:])
        except (TypeError, ValueError) as error:
            error.args = (f"example {index}: {error}",)
            raise

    def report(self, step: str, done: int, total: int) -> None:
        if self._progress is not None:
            self._progress(step, done, total)

    def note(self, message: str) -> None:
        logging.getLogger("vksight").info("%s", message)

    def warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=3)


def train(dataset: Dataset, *, bgr: bool = False, progress: Progress | None = None,
          device: str | int | None = None, name: str | None = None, refine: bool | None = None,
          flip: bool | None = None, seed: int | None = None, window: Size | None = None,
          margin: int | None = None, min_height: int | None = None, max_height: int | None = None,
          threshold: float | None = None, scale: float | None = None, block: Size | None = None,
          block_stride: Size | None = None, cell: Size | None = None, bins: int | None = None,
          signed_gradients: bool | None = None, gamma: bool | None = None,
          jitter: int | None = None, rounds: int | None = None, cost: float | None = None,
          cache: int | None = None, refine_steps: int | None = None,
          threads: int | None = None) -> Model:
    """Learns one class of object. Label all of them: the rest is learned as background.

    dataset   A list of (image, boxes), or any object that gives those by index, the same each time.
              Each box is left, top, right and bottom. A third item may say of each box whether it
              is an "object", "difficult" or a "crowd"; the last two count neither way.
    progress  Called with a step's name, and how much of how much is done. An exception in it ends
              the training, as does Ctrl-C. Each step's result goes to the logger "vksight".
    refine    Also learn a small network that judges the boxes: False.
    flip      An object's mirror image is one too: True.
    seed      The same seed, images and device give the same model: 0.
    window, margin, min_height, max_height, threshold, scale
              By default they follow the boxes, and the threshold the best F1 on held-out images.
    block, block_stride, cell, bins, signed_gradients, gamma
              The features. The defaults are OpenCV's.
    jitter    Shifted copies of each box: up to 11.
    rounds    The most rounds of mining for hard negatives: 3.
    cost      The SVM's C: 0.02.
    cache     MiB of memory for descriptors: 1024.
    refine_steps, threads
              The length of the refiner's training, and its threads: one for each core.

    A process trains one model at a time; a second call meanwhile raises RuntimeError.
    """
    settings = dict(locals())
    return Model(_native.train(device_name(device), _Feed(dataset, bgr, progress), settings))


class Outcome(NamedTuple):
    """A detection or an object in the example of this index, and whether it was matched."""
    example: int
    x: int
    y: int
    width: int
    height: int
    score: float
    correct: bool


@dataclasses.dataclass(frozen=True)
class Evaluation:
    """Detections matched to objects, as in Pascal VOC.

    average_precision, log_average_miss_rate and detections cover all scores from min_score up.
    The rest are at the threshold. Detections are best first, and missed objects worst first.
    """
    average_precision: float
    log_average_miss_rate: float
    threshold: float
    precision: float
    recall: float
    f1: float
    object_count: int
    detections: list[Outcome] = dataclasses.field(repr=False)
    false_detections: list[Outcome] = dataclasses.field(repr=False)
    missed_objects: list[Outcome] = dataclasses.field(repr=False)


def evaluate(detector: Detector | Models, dataset: Dataset, *, bgr: bool = False,
             progress: Progress | None = None, min_overlap: float | None = None,
             min_score: float | None = None) -> Evaluation:
    """Measures one model, or a Detector with its settings. dataset and progress are as for train.

    min_overlap  The intersection over union of a correct detection: 0.5.
    min_score    Where the curve of precision and recall ends: -1, or -100 with a refiner.
    """
    settings = dict(locals())
    search, device = setup_of(detector)
    figures, outcomes = _native.evaluate(device, search, _Feed(dataset, bgr, progress), settings)
    for name, rows in outcomes.items():
        figures[name] = [Outcome(*row) for row in rows]
    return Evaluation(**figures)
