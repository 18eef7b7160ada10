"""The detector and the tracker."""
import collections
import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, overload

from . import _native
from ._images import Image, is_image, pixels_of
from ._model import Model, ModelSource
from ._results import Box, Detections, Track, Tracks, warn_of

Size: TypeAlias = int | tuple[int, int]
Models: TypeAlias = ModelSource | Sequence[ModelSource]


def device_name(device: str | int | None) -> str | None:
    return (os.environ.get("VKSIGHT_DEVICE") or None) if device is None else str(device)


def _open_models(models: Models) -> tuple[Model, ...]:
    if isinstance(models, (str, bytes)) or not isinstance(models, Sequence):
        return (Model(models),)
    if not models:
        raise ValueError("the list of models is empty")
    return tuple(Model(model) for model in models)


class Setup(NamedTuple):
    search: _native.Search
    device: str | None


def setup_of(detector: "Detector | Models") -> Setup:
    """A detector's settings, or a model's own."""
    if isinstance(detector, Detector):
        return detector._setup
    handles = [model._handle for model in _open_models(detector)]
    return Setup(_native.make_search(handles, {}), device_name(None))


class Detector:
    """Finds objects in images of any size. Threads may share one, and then take turns.

    model          "pedestrians", "faces", "people", a file or a Model; or a list of up to 8.
    device         An index, or part of a name. Default: $VKSIGHT_DEVICE, or else the best GPU.

    The rest default to what suits the model:

    threshold      The lowest score of a box.
    min_height, max_height
                   The range of box heights to search. A small min_height enlarges the image.
    upsample       For faces and other dlib models: how often the image is doubled first.
    roi            (x, y, width, height) of the only part to search.
    scale, stride, padding, max_levels
                   The steps between pyramid levels and between windows, the mirrored border, and
                   the most levels.
    nms_overlap    A box goes if its intersection over union with a better one is more: 0.4.
    drop_nested    A box also goes if it lies inside a much taller one: True.
    max_hits       The most windows that go on to suppression: 4096.
    max_proposals  The most boxes that a refiner judges: 128. More suits a crowd.

    Raises DeviceError if there is no such device, and ValueError for a bad model or setting.
    """

    def __init__(self, model: Models, *, device: str | int | None = None,
                 threshold: float | None = None, min_height: int | None = None,
                 max_height: int | None = None, upsample: int | None = None,
                 roi: tuple[int, int, int, int] | None = None, scale: float | None = None,
                 stride: Size | None = None, padding: Size | None = None,
                 max_levels: int | None = None, nms_overlap: float | None = None,
                 drop_nested: bool | None = None, max_hits: int | None = None,
                 max_proposals: int | None = None) -> None:
        self._settings = {name: value for name, value in locals().items()
                          if name not in ("self", "model")}
        self._models = _open_models(model)
        search = _native.make_search([each._handle for each in self._models], self._settings)
        self._setup = Setup(search, device_name(device))
        self._device = _native.Device(self._setup.device)
        self._detector = _native.Detector(self._device, search)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy, as for another process, opens a device of its own."""
        return functools.partial(Detector, **self._settings), (self._models,)

    @property
    def models(self) -> tuple[Model, ...]:
        """The models, in the order that a box's class_id counts."""
        return self._models

    @property
    def device(self) -> str:
        """The name of the device in use."""
        return self._device.name()

    @overload
    def detect(self, image: Image, *, bgr: bool = False) -> Detections: ...
    @overload
    def detect(self, image: Sequence[Image], *, bgr: bool = False) -> list[Detections]: ...
    @overload
    def detect(self, image: Iterator[Image], *, bgr: bool = False) -> Iterator[Detections]: ...

    def detect(self, image: Image | Iterable[Image], *,
               bgr: bool = False) -> Detections | list[Detections] | Iterator[Detections]:
        """The boxes in a uint8 array (grey, RGB or RGBA) or a PIL image.

        With bgr, an array has blue first, as OpenCV's do.

        A list of images gives a list, and an iterator gives an iterator. Both are pipelined: an
        iterator is read two images ahead, and may reuse one array for them.
        """
        if is_image(image) or isinstance(image, (str, bytes, bytearray)) \
                or not isinstance(image, Iterable):
            return self._collect(self._detector.submit(*pixels_of(image, bgr)), callers=2)
        if isinstance(image, Sequence):
            return list(self._stream(image, bgr, callers=3))
        return self._stream(image, bgr, callers=2)

    def _collect(self, ticket: _native.Ticket, callers: int) -> Detections:
        rows, limits = self._detector.collect(ticket)
        warn_of(limits, callers)
        return Detections(Box(*row[:6]) for row in rows)

    def _stream(self, images: Iterable[Image], bgr: bool, callers: int) -> Iterator[Detections]:
        tickets: collections.deque[_native.Ticket] = collections.deque()
        submissions = (self._detector.submit(*pixels_of(image, bgr)) for image in images)
        while True:
            try:
                tickets.append(next(submissions))
            except Exception as ending:
                # The images before a bad one still get their results.
                while tickets:
                    yield self._collect(tickets.popleft(), callers)
                if isinstance(ending, StopIteration):
                    return
                raise
            if len(tickets) == self._detector.room:
                yield self._collect(tickets.popleft(), callers)


class Tracker:
    """Gives the objects in a video's frames an id that lasts. It ends all tracks at a cut.

    detector    A model as for Detector; or a Detector, to copy its settings and choice of device.
    every       Search only every Nth frame: 1.
    max_unseen  The seconds for which an undetected object keeps its id: 3.
    max_tracks  The most objects at once: 256.
    """

    def __init__(self, detector: Detector | Models, *, every: int | None = None,
                 max_unseen: float | None = None, max_tracks: int | None = None) -> None:
        settings = dict(locals())
        search, device = setup_of(detector)
        self._follower = _native.Follower(_native.Device(device), search, settings)

    def update(self, image: Image, time: float, *, bgr: bool = False) -> Tracks:
        """The tracks in the next frame, whose time is in seconds and must not go back."""
        rows, limits = self._follower.run(*pixels_of(image, bgr), float(time))
        warn_of(limits, callers=1)
        return Tracks(Track(*row) for row in rows)

    def cut(self) -> None:
        """The next frame begins a new scene: it has new tracks, and may have any time."""
        self._follower.cut()
