"""Models: built in, from files, or trained."""
import copyreg
import errno
import gzip
import os
import tempfile
import zlib
from typing import Any, TypeAlias

from . import _native

Path: TypeAlias = str | os.PathLike[str]


def read_model_file(path: Path) -> bytes:
    """A file's content, unzipped, and no more of it than the library needs to refuse it."""
    most = _native.MAX_FILE_BYTES + 1
    with open(os.fspath(path), "rb") as file:
        if not file.peek(2).startswith(b"\x1f\x8b"):
            return file.read(most)
        try:
            return gzip.GzipFile(fileobj=file).read(most)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{os.fspath(path)}: the gzip data is damaged: {error}") from None


def load_model(path: Path) -> _native.Model:
    content = read_model_file(path)
    try:
        return _native.parse_model(content)
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def _unpickle(content: bytes) -> _native.Model:
    return _native.parse_model(content)


def _pickle(model: _native.Model) -> Any:
    """As its file, which every later release reads."""
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "model.yml")
        model.save(os.fsencode(path))
        return _unpickle, (read_model_file(path),)


copyreg.pickle(_native.Model, _pickle)


def _open_model(source: Path) -> _native.Model:
    builtin = _native.find_builtin(os.fsencode(source)) if isinstance(source, str) else None
    try:
        return builtin or load_model(source)
    except FileNotFoundError:
        raise FileNotFoundError(
            errno.ENOENT, "No such file, and the built-in models are pedestrians, faces and people",
            os.fspath(source)) from None


class Model:
    """What to look for: "pedestrians", "faces", "people", or a file of vksight, OpenCV or dlib.

    A model never changes, and needs no device. A damaged file raises ValueError.
    """

    def __init__(self, source: "ModelSource | _native.Model") -> None:
        if isinstance(source, Model):
            source = source._handle
        elif isinstance(source, (str, os.PathLike)):
            source = _open_model(source)
        elif not isinstance(source, _native.Model):
            raise TypeError(f"the model is of type {type(source).__name__}; it must be a built-in "
                            "name, a path or a Model")
        self._handle: _native.Model = source

    @property
    def name(self) -> str:
        """The name that it was given, which may be empty."""
        return str(self._handle.fields()["name"])

    @property
    def window(self) -> tuple[int, int]:
        """The width and height of the window that it scores."""
        width, height = self._handle.fields()["winSize"]
        return width, height

    @property
    def threshold(self) -> float:
        """The lowest score of a box, unless a detector is given another."""
        return float(self._handle.fields()["threshold"])

    def save(self, path: Path) -> None:
        """Writes vksight's YAML. A failure leaves an existing file whole."""
        self._handle.save(os.fsencode(path))

    def __repr__(self) -> str:
        return f"<vksight.Model {self.name!r}, window {self.window}>"


ModelSource: TypeAlias = Path | Model
