"""Usage: test_program.py RELEASE PROGRAM

A release's program, linked with today's libraries, prints what it printed with the release's.
"""
import re
import sys

import compare
import layouts
import samples
from releases import HERE, corrections, scratch_folder

FENCED = {"VKSIGHT_TEST_FENCED": "1"}  # See structs.h.


def check_program(release, program, *environments):
    corrected, _ = corrections(release)
    expected = corrected((release / "expected/program.txt").read_text())
    with scratch_folder() as folder:
        samples.prepare(release, folder, release / "expected")
        for environment in environments:
            output = samples.run_program(program, folder, environment)
            compare.assert_same(expected, output, compare.MARKED_NUMBER)


def check_coverage(release):
    headers = layouts.text_of(release / "include")
    names = re.findall(r"^(?:VKS_API|static inline) [^(]*?(\w+)\(", headers, re.MULTILINE)
    names += re.findall(r"^typedef struct (\w+) \{", headers, re.MULTILINE)
    used = "".join(path.read_text() for path in [*release.glob("program/*"), HERE / "structs.c"])
    unused = set(names) - set(re.findall(r"\w+", used))
    if unused:
        raise AssertionError(f"the program does not use {sorted(unused)}")


if __name__ == "__main__":
    check_coverage(HERE / sys.argv[1])
    check_program(HERE / sys.argv[1], sys.argv[2], {}, FENCED)
