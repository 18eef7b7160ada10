"""From a caller's image to the pixels that the extension takes."""
from typing import Any, Protocol, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _native


class PillowImage(Protocol):
    @property
    def mode(self) -> str: ...
    def convert(self, mode: str, /) -> Any: ...


Image: TypeAlias = NDArray[Any] | PillowImage


def _is_pillow(image: object) -> TypeGuard[PillowImage]:
    return hasattr(image, "mode") and hasattr(image, "convert")


def is_image(image: object) -> TypeGuard[Image]:
    return hasattr(image, "__array__") or isinstance(image, memoryview) or _is_pillow(image)


def _from_pillow(image: PillowImage) -> NDArray[Any]:
    # Pillow would clip these to 255 rather than scale them.
    if image.mode.startswith(("I", "F")):
        raise TypeError(f"the image's mode is {image.mode}; it must have 8 bits a channel")
    if image.mode in ("L", "RGB", "RGBA"):
        return np.asarray(image)
    return np.asarray(image.convert("L" if image.mode in ("1", "LA") else "RGBA"))


def _check(array: NDArray[Any]) -> None:
    if array.dtype != np.uint8:
        raise TypeError(f"the image's dtype is {array.dtype}; it must be uint8, from 0 to 255")
    if array.ndim != 2 and (array.ndim != 3 or array.shape[2] not in (1, 3, 4)):
        raise ValueError(f"the image's shape is {array.shape}; it must be (height, width), or "
                         "(height, width, channels) with 1, 3 or 4 channels")
    if array.size == 0:
        raise ValueError(f"the image is empty: its shape is {array.shape}")
    if max(array.shape) > _native.MAX_SIDE:
        raise ValueError(f"the image's shape is {array.shape}; a side must be at most "
                         f"{_native.MAX_SIDE} pixels")


def pixels_of(image: object, bgr: bool) -> tuple[NDArray[np.uint8], bool]:
    """An array of rows, columns and channels with no gaps, and whether blue comes first."""
    if not is_image(image):
        kind = "None" if image is None else f"of type {type(image).__name__}"
        raise TypeError(f"the image is {kind}; it must be a NumPy array or a PIL image")
    array, bgr = (_from_pillow(image), False) if _is_pillow(image) else (np.asarray(image), bgr)
    _check(array)
    if array.ndim == 2:
        array = array[:, :, np.newaxis]
    # The usual image[..., ::-1] would take far longer to copy than to search.
    if array.shape[2] == 3 and array.strides[2] == -1:
        array, bgr = array[:, :, ::-1], not bgr
    return np.ascontiguousarray(array), bool(bgr)
