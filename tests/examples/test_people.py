"""examples/people.c, and its copy in the README."""
import os
import re
import subprocess
import unittest
from pathlib import Path

from overlay import PERSON, overlap

BOX_LINE = r"\S+: (\d+) x (\d+) at \((\d+), (\d+)\)\n"

# The layer writes its messages to standard output.
VALIDATED = dict(
    os.environ, VK_INSTANCE_LAYERS="VK_LAYER_KHRONOS_validation",
    VK_LAYER_ENABLES="VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")


def people(*arguments):
    return subprocess.run([Path(os.environ["EXAMPLES"], "people"), *arguments], env=VALIDATED,
                          capture_output=True, text=True)


class People(unittest.TestCase):
    def test_the_best_box_is_the_person(self):
        run = people("examples/basketball.png")
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertRegex(run.stdout, rf"\A({BOX_LINE})+\Z")
        width, height, x, y = map(int, re.match(BOX_LINE, run.stdout).groups())
        self.assertGreater(overlap((x, y, width, height), PERSON), 0.5)

    def test_pictures_of_different_sizes(self):
        pictures = ["tests/data/hog/grey.png", "examples/basketball.png"]
        self.assertEqual(people(*pictures).stdout, "".join(people(one).stdout for one in pictures))

    def test_refuses_what_is_no_picture(self):
        for arguments in [], ["missing.png"], ["LICENSE"]:
            run = people(*arguments)
            self.assertEqual((run.returncode, run.stdout, run.stderr),
                             (1, "", "people: give readable pictures\n"))

    def test_readme_shows_the_program(self):
        program = Path("examples/people.c").read_text("utf-8")
        self.assertIn(f"```c\n{program}```", Path("README.md").read_text("utf-8"))


unittest.main()
