"""The pages of the manual, parsed."""
import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [*MANUAL, ROOT / "CONTRIBUTING.md"]
HEADERS = sorted((ROOT / "include/vksight").glob("*.h"))
SHOWN_ONLY = {"text", "json", "yaml"}  # Output and file formats, which are no commands.


@dataclass
class Excerpt:
    place: str
    language: str  # Empty for a block that names none.
    code: str
    tested_by: str | None

    @property
    def is_ours(self):
        """Whether it is for test_excerpts.py to run or compile."""
        untested = re.search(r"(#|//|/\*) Untested", self.code)
        return not (self.tested_by or untested or self.language in SHOWN_ONLY)


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def spans_of(page):
    return [span for token in tokens_of(page) for span in token.children or []]


def excerpts_of(page):
    tested_by = None
    for token in tokens_of(page):
        if token.type in ("fence", "code_block"):
            yield Excerpt(f"{page.name}:{token.map[0] + 1}", token.info, token.content, tested_by)
        marker = re.fullmatch(r"<!-- tested by (\S+) -->\n", token.content)
        tested_by = marker and marker[1]


def links_of(page):
    return [span.attrs["href" if span.type == "link_open" else "src"] for span in spans_of(page)
            if span.type in ("link_open", "image")]


def anchors_of(page):
    """As GitHub names them."""
    tokens = tokens_of(page)
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-")
            for token, title in zip(tokens, tokens[1:]) if token.type == "heading_open"}
