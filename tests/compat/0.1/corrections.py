"""The wrong results of this release that were corrected since. Nothing else may differ."""
import re


def lines(*values):
    return "".join(f"vks_line: rho=~{rho} theta=~{theta} votes={votes}\n"
                   for rho, theta, votes in values)


REPLACEMENTS = (
    # `train` stored a greatest height that nobody had asked for, so larger objects were missed.
    ("heights 21 to 66\n", "heights from 21\n"),
    ("heights: [ 21, 66 ]\n", "heights: [ 21, 0 ]\n"),
    # Hough lost its last angle. The new lines are this release's own, with max_theta a step higher.
    (lines((165, 0.25, 162), (-23, 2.875, 162), (59, 0.25, 158), (171, 0.375, 141)),
     lines((-143, 3, 187), (-37, 3, 186), (165, 0.25, 162), (-27, 2.75, 143))),
    ("vks_line_list: count=8 found=13 ", "vks_line_list: count=8 found=15 "))


def of_the_release(text):
    for wrong, right in REPLACEMENTS:
        text = text.replace(wrong, right)
    return text


def of_today(text):
    """A model's greatest height left larger objects unsearched, and nothing said so."""
    return re.sub(r"vksight: \S+: a model's greatest height, \d+ pixels, left .*\n", "", text)
