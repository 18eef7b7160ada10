"""Compares today's text with a release's: the same words and integers, and close real numbers."""
import itertools
import math
import re

# HOG's kernels for processors and for GPUs add in different orders, which moves these samples'
# scores by up to 4e-6. This allows that, and little more.
TOLERANCE = 2e-5
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
ANY_NUMBER = rf"(?<![\w.])({NUMBER})(?![\w.])"
MARKED_NUMBER = rf"~({NUMBER})"


def digits(number):
    return len(re.sub(r"e.*|\D", "", number).lstrip("0"))


def decimals(number):
    return len(number.partition(".")[2])


def differ_by_rounding(old, new):
    """Only the shortest form of a float, which has 8 or 9 digits unless it is round, may differ in
    length. In other numbers that would be a change of format."""
    if decimals(old) == decimals(new) == 0 or float(old) == float(new) != 0:
        return False
    if decimals(old) != decimals(new) and max(digits(old), digits(new)) < 7:
        return False
    return math.isclose(float(old), float(new), rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def same_line(old, new, rounded):
    old_parts, new_parts = re.split(rounded, old), re.split(rounded, new)
    return old_parts[::2] == new_parts[::2] and all(
        a == b or differ_by_rounding(a, b) for a, b in zip(old_parts[1::2], new_parts[1::2]))


def assert_same(old, new, rounded=ANY_NUMBER):
    """`rounded` matches the numbers that may differ by rounding."""
    lines = itertools.zip_longest(old.split("\n"), new.split("\n"), fillvalue="(no more lines)")
    for number, (old_line, new_line) in enumerate(lines, 1):
        if not same_line(old_line, new_line, rounded):
            raise AssertionError(f"line {number} differs\nrelease: {old_line}\ntoday:   {new_line}")
