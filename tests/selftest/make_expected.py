"""Writes src/FAMILY/expected.inc from the cases() of tests/FAMILY/expected.py."""
import argparse
import importlib
import pathlib
import re
import sys
import textwrap

import numpy as np

from trial import digest

TESTS = pathlib.Path(__file__).resolve().parents[1]
SOURCE = TESTS.parent / "src"
NUMBER = re.compile(r"(?<![\w.])-?\d[\d.e+-]*")


def literal(value):
    return f"{value:.0f}" if value == round(value) else f"{value:.10g}"


def source(family):
    text = f"/* Made by tests/selftest/make_expected.py from tests/{family}/expected.py. */\n"
    for name, values in importlib.import_module(f"{family.replace('/', '.')}.expected").cases():
        count, sums = digest(values)
        rows = textwrap.fill(", ".join(map(literal, sums)), 96, initial_indent="    ",
                             subsequent_indent="    ", break_on_hyphens=False)
        text += f"static const vks_digest expected_{name} = {{{count}, {{\n{rows}}}}};\n"
    return text


def agree(old, new):
    """OpenCV's last digits vary with the processor."""
    if NUMBER.sub("", old).split() != NUMBER.sub("", new).split():
        return False
    numbers = [np.array(NUMBER.findall(text), float) for text in (old, new)]
    return np.allclose(*numbers, rtol=1e-6, atol=1e-4)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help="such as ops/hog; all of them by default")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    arguments = parser.parse_args()
    sys.path.append(str(TESTS))
    found = [str(path.parent.relative_to(SOURCE)) for path in SOURCE.glob("*/*/selftest.c")]
    for family in arguments.families or sorted(found):
        path, text = SOURCE / family / "expected.inc", source(family)
        if not arguments.check:
            path.write_text(text)
        elif not agree(path.read_text(), text):
            sys.exit(f"{path} is not what tests/{family}/expected.py gives")


if __name__ == "__main__":
    main()
