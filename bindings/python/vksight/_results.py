"""Boxes and tracks, one by one and as arrays."""
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import NDArray


class Box(NamedTuple):
    """One object, in pixels from the image's top left. class_id is its model's index."""
    x: int
    y: int
    width: int
    height: int
    score: float
    class_id: int


class Track(NamedTuple):
    """One object at one moment. Its id counts from 1, and is never used again.

    velocity is in pixels a second, and unseen the seconds since it was last detected.
    """
    x: int
    y: int
    width: int
    height: int
    score: float
    class_id: int
    id: int
    velocity: tuple[float, float]
    unseen: float


_Item = TypeVar("_Item", Box, Track)
_Self = TypeVar("_Self", bound="_Boxes[Any]")


class _Boxes(Sequence[_Item]):
    def __init__(self, items: Iterable[_Item] = ()) -> None:
        self._items: tuple[_Item, ...] = tuple(items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[_Item]:
        return iter(self._items)

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self: _Self, index: slice | NDArray[Any]) -> _Self: ...

    def __getitem__(self, index: int | slice | NDArray[Any]) -> Any:
        """One item; or the part that a slice, a mask or an array of indices picks."""
        if isinstance(index, (slice, np.ndarray)):
            return type(self)(self._items[i] for i in np.arange(len(self))[index])
        return self._items[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Boxes) and self._items == other._items

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self._items)})"

    @property
    def xywh(self) -> NDArray[np.int32]:
        """A row of x, y, width and height for each box."""
        return np.array([item[:4] for item in self._items], np.int32).reshape(-1, 4)

    @property
    def xyxy(self) -> NDArray[np.float32]:
        """A row of left, top, right and bottom for each box, where right is x + width."""
        corners = self.xywh.astype(np.float32)
        corners[:, 2:] += corners[:, :2]
        return corners

    @property
    def scores(self) -> NDArray[np.float32]:
        """Higher is surer. They are no probabilities, and may be below 0 or above 1."""
        return np.array([item.score for item in self._items], np.float32)

    @property
    def class_ids(self) -> NDArray[np.int64]:
        """The index of the model that found each box."""
        return np.array([item.class_id for item in self._items], np.int64)


class Detections(_Boxes[Box]):
    """The boxes of one image, best score first."""


class Tracks(_Boxes[Track]):
    """The tracks of one frame, oldest first."""

    @property
    def ids(self) -> NDArray[np.int64]:
        """Each track's id."""
        return np.array([track.id for track in self._items], np.int64)


class LimitWarning(UserWarning):
    """A limit left part of an image unsearched, or some objects out."""


_LIMITS = {
    "hits": "only the strongest {} hits counted; raise the threshold",
    "levels": "max_levels left larger objects unsearched; raise it, or scale",
    "height": "the model's greatest height, {} pixels, left larger objects unsearched; raise "
              "max_height",
    "size": "the image is too large for this device, so it was searched at {}; the smallest "
            "objects may be missed",
    "tracks": "there are more objects than max_tracks",
}


def warn_of(limits: Mapping[str, object], callers: int) -> None:
    """`callers` counts the package's own functions between this one and the user's code."""
    for limit, value in limits.items():
        warnings.warn(_LIMITS[limit].format(value), LimitWarning, stacklevel=callers + 2)
