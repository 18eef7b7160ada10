#!/usr/bin/python3
"""Copies the manual into a folder for MkDocs: gather_pages.py FOLDER

The pages link to files all over the repository. In the site, a link to a public header leads to its
API reference, and each other file or folder becomes a page.
"""
import os
import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = Path("include/vksight")
LINK = re.compile(r"(?<=\]\()(?!\w+:)[^)#\s]+")


def place_of(path: Path) -> Path:
    """Where a file or folder of the repository lies in the site."""
    if path == Path("README.md"):
        return Path("index.md")
    if path == HEADERS:
        return Path("api/files.html")
    if path.parent == HEADERS and path.suffix == ".h":
        return Path(f"api/{path.stem}_8h.html")
    if path.suffix in (".md", ".png", ".jpg", ".svg"):
        return path
    # MkDocs leaves out names that begin with a dot.
    return Path("source", str(path).lstrip(".") + ".md")


def page_for(path: Path) -> str:
    source = ROOT / path
    if path.suffix == ".md":
        return source.read_text("utf-8")
    if source.is_dir():
        files = sorted(file.name for file in source.iterdir() if file.is_file())
        return f"# {path}\n\n" + "".join(f"- [{name}]({name})\n" for name in files)
    language = path.suffix[1:] or "text"
    return f"# {path}\n\n````{language}\n{source.read_text('utf-8')}````\n"


def gather(path: Path, site: Path) -> None:
    """Writes the file, and all that it links to."""
    place = site / place_of(path)
    if place.exists() or place.suffix == ".html":
        return
    place.parent.mkdir(parents=True, exist_ok=True)
    if place.suffix != ".md":
        shutil.copyfile(ROOT / path, place)
        return
    folder = path if (ROOT / path).is_dir() else path.parent
    linked = []

    def relink(link: re.Match[str]) -> str:
        linked.append(Path(os.path.normpath(folder / link[0])))
        return os.path.relpath(site / place_of(linked[-1]), place.parent)

    text = page_for(path)
    has_links = path.suffix == ".md" or folder == path
    place.write_text(LINK.sub(relink, text) if has_links else text, "utf-8")
    for target in linked:
        gather(target, site)


if __name__ == "__main__":
    gather(Path("README.md"), Path(sys.argv[1]))
