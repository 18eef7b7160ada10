#!/usr/bin/python3
"""Prints a header with its plain comments marked up for Doxygen: mark_comments.py HEADER"""
import re
import sys
from pathlib import Path

COMMENT = re.compile(r"/\*(.*?)\*/", re.DOTALL)
# A heading in a struct, with the fields up to the next one.
SECTION = re.compile(r"^ +/\* ---- (.*) ---- \*/\n((?:(?! +/\* ----|\}).*\n)*)", re.MULTILINE)
DEVICE_ERROR = "a device error (VKS_OUT_OF_MEMORY, VKS_DEVICE_LOST or VKS_VULKAN_ERROR)"
DEFAULTS = "/* Fills `desc` with the defaults. `size` is its sizeof. */\n"
DESTROY = "/* Frees it. NULL is allowed. */\n"


def marked_up(text: str) -> str:
    text = re.sub(r"^ +\*( |$)", "", text, flags=re.MULTILINE).strip()
    # Tables and lists are indented or aligned by spaces, and keep their layout.
    paragraphs = [f"@verbatim\n{paragraph}\n@endverbatim" if re.search(r"(^|\n)  |:  ", paragraph)
                  else prose(paragraph) for paragraph in text.split("\n\n")]
    return "\n\n".join(paragraphs)


def prose(text: str) -> str:
    if "Fails: " in text:
        text = re.sub(r"a\s+device\s+error", DEVICE_ERROR, text)
        text = text.replace("Fails: ", "@return VKS_OK, or: ")
    text = text.replace("cv::", "cv\\::")
    # Doxygen links a constant or a function only if its name is marked.
    return re.sub(r"(?<![`\w])(vks|VKS)_\w+", r"#\g<0>", text)


def convert(comment: re.Match[str]) -> str:
    source = comment.string
    before = source[source.rfind("\n", 0, comment.start()) + 1:comment.start()]
    if comment.start() == 0:
        return f"/** @file\n{marked_up(comment[1])}\n*/"
    if before.strip():
        return f"/**< {prose(' '.join(comment[1].split()))} */"
    if source.startswith("\n\n", comment.end()):
        return ""  # A heading, which belongs to no declaration.
    return f"/** {marked_up(comment[1])}\n*/"


if __name__ == "__main__":
    header = Path(sys.argv[1]).read_text("utf-8")
    # base.h states these two conventions once. A reader of the reference may not have seen it.
    header = re.sub(r"(?<=\n\n)(?=VKS_API void \w+_defaults\()", DEFAULTS, header)
    header = re.sub(r"(?<=\n\n)(?=VKS_API void \w+_destroy\()", DESTROY, header)
    header = SECTION.sub(r"/// @name \1\n/// @{\n\n\2/// @}\n\n", header)
    sys.stdout.write(COMMENT.sub(convert, header))
