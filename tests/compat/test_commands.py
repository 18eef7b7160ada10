"""The command that $VKSIGHT names gives what each release gave, and opens its models."""
import os
import unittest

import compare
import samples
from releases import RELEASES, corrections, scratch_folder

PROGRAM = os.path.abspath(os.environ["VKSIGHT"])


def read(path):
    return path.read_text(encoding="utf-8")


class Today(unittest.TestCase):
    def check_release(self, release, folder):
        expected = samples.split(read(release / "expected/commands.txt"))
        self.assertEqual(list(expected), samples.command_lines(release))
        samples.prepare(release, folder, release / "expected")
        corrected, today = corrections(release)
        for line, text in expected.items():
            with self.subTest(line):
                compare.assert_same(corrected(text),
                                    today(samples.run_command(PROGRAM, line, folder)))
        for model in (release / "expected").glob("*.yml"):
            with self.subTest(model.name):
                compare.assert_same(corrected(read(model)), read(folder / model.name))
                self.check_whole(model, folder)

    def check_whole(self, model, folder):
        done = samples.run([PROGRAM, "convert", model, "-o", "-"], folder, check=True)
        self.assertEqual(done.stdout, model.read_bytes())

    def test_gives_what_each_release_gave(self):
        for release in RELEASES:
            with self.subTest(release.name), scratch_folder() as folder:
                self.check_release(release, folder)


class TheComparison(unittest.TestCase):
    def test_allows_rounding(self):
        compare.assert_same("a,22,5.106829\n[2, 0.25]", "a,22,5.106833\n[1.99999988, 0.25]")

    def test_refuses_anything_else(self):
        for new in ("b,1000000,5.106829", "a,1000001,5.106829", "a,1000000,5.107029",
                    "a,1000000,5.1068290", "a,1000000.0,5.106829", "a,1000000,5.106829\n"):
            with self.assertRaises(AssertionError, msg=new):
                compare.assert_same("a,1000000,5.106829", new)

    def test_takes_unmarked_numbers_exactly(self):
        compare.assert_same("1e-05 ~0.5000000", "1e-05 ~0.5000001", compare.MARKED_NUMBER)
        with self.assertRaises(AssertionError):
            compare.assert_same("1.5e-05", "1.6e-05", compare.MARKED_NUMBER)


if __name__ == "__main__":
    unittest.main()
