"""Finds the releases. Each has a folder here, named after its version, with:

    include/       its public headers, which nothing may change
    program/       a C program written against them
    commands.txt   command lines
    inputs.py      what the program and the commands read
    corrections.py its wrong results that were corrected since
    expected/      what the release gave, written by record.py
"""
import contextlib
import os
import pathlib
import runpy
import shutil
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASES = sorted(path.parent for path in HERE.glob("*/include"))
FIRST = HERE / "0.1"
VULKAN_INCLUDE = os.environ.get("VULKAN_INCLUDE", "/usr/include")


def corrections(release):
    """Two functions of a text: one for what the release gave, and one for today's."""
    module = runpy.run_path(str(release / "corrections.py"))
    return module["of_the_release"], module["of_today"]


@contextlib.contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder:
        yield pathlib.Path(folder)


def edit(path, old, new):
    text = path.read_text()
    if text.count(old) != 1:
        raise ValueError(f"{path.name} has {text.count(old)} of {old!r}, not one")
    path.write_text(text.replace(old, new))


def append(header, struct, fields):
    """The edit that adds fields at the end of a struct."""
    return header, f"}} {struct};", f"{fields} }} {struct};"


@contextlib.contextmanager
def edited_headers(*edits):
    """A copy of the first release's headers. An edit is a header's name, old text and new text."""
    with scratch_folder() as folder:
        shutil.copytree(FIRST / "include", folder, dirs_exist_ok=True)
        for header, old, new in edits:
            edit(folder / "vksight" / header, old, new)
        yield folder
