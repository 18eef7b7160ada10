"""The commands with a refined model."""
import json
import os
import pty
import subprocess
import sys
import unittest

from harness import PHOTOGRAPH, PROGRAM, ROOT, ProgramTest, grey, read, write


class BuiltIn(ProgramTest):
    def errors_on_a_terminal(self, *arguments):
        reader, terminal = pty.openpty()
        subprocess.run([PROGRAM, "detect", *arguments, write("a.pgm", grey(8, 8))], check=True,
                       stdout=subprocess.DEVNULL, stderr=terminal, env=self.environment)
        os.close(terminal)
        text = os.read(reader, 4096).decode()
        os.close(reader)
        return text

    def test_only_a_terminal_hears_of_it(self):
        self.assertEqual(self.errors_on_a_terminal().count("--model pedestrians"), 1)
        self.assertNotIn("pedestrians", self.errors_on_a_terminal("--model", "people"))
        self.assertNotIn("pedestrians", self.run_program("detect", "a.pgm").stderr)

    def test_its_file_gives_the_same(self):
        subprocess.run([os.environ["SAVE_PEDESTRIANS"], "saved.yml"], check=True)
        self.run_program("convert", "saved.yml", "-o", "copy.yml")
        self.assertEqual(read("copy.yml"), read("saved.yml"))
        self.assertLess(len(read("saved.yml")), 1e6)
        self.assertEqual(self.detect("--model", "copy.yml", PHOTOGRAPH),
                         self.detect("--model", "pedestrians", PHOTOGRAPH))

    def test_a_file_of_its_name_comes_first(self):
        self.run_program("detect", "--model", write("pedestrians", b"damaged"), PHOTOGRAPH,
                         status=1, says=["pedestrians: "])

    def test_a_stored_file_of_format_2_opens(self):
        """On a flat picture its SVM gives the bias, 0.5, and its network a logit of 1."""
        flat = write("flat.pgm", b"P5 16 16 255\n" + bytes(256))
        found, = self.detect("--model", ROOT / "tests/model/data/version2.yml", flat)
        self.assertEqual(found["detections"], [{"x": 0, "y": 0, "w": 16, "h": 16, "score": 1.25}])

    def test_a_tiny_picture_has_no_boxes(self):
        found, = self.detect("--model", "pedestrians", write("a.pgm", grey(1, 1)))
        self.assertEqual(found["detections"], [])


class Training(ProgramTest):
    def make_scenes(self, folder, count, seed):
        subprocess.run([sys.executable, ROOT / "examples/make_scenes.py", folder, "--count",
                        str(count), "--seed", str(seed), "--size", "120", "96", "--sides", "32",
                        "60"], check=True)

    def train(self, output, *more, **options):
        self.run_program("train", "--boxes", "train/boxes.csv", "--window", "40x40", "--jitter",
                         "0", "--rounds", "0", "--refine", "-o", output, *more, **options)
        return read(output)

    def precision(self, model):
        return json.loads(self.run_program("eval", "--boxes", "test/boxes.csv", "--model", model,
                                           "--format", "json").stdout)["ap"]

    def test_it_mends_a_weak_first_stage_whatever_the_threads(self):
        self.make_scenes("train", 12, 0)
        self.make_scenes("test", 8, 1)
        weak = ("--bins", "2", "--cell", "20", "--margin", "4", "--refine-steps", "40")
        model = self.train("one.yml", *weak, "--threads", "1", says=["with the refiner, held out"])
        self.assertEqual(self.train("three.yml", *weak, "--threads", "3"), model)
        self.assertGreater(self.precision("one.yml"), 0.5)

    def test_a_refiner_that_does_not_help_is_left_out(self):
        self.make_scenes("train", 8, 0)
        model = self.train("model.yml", "--refine-steps", "2", says=["does not help"])
        self.assertNotIn(b"refiner", model)


if __name__ == "__main__":
    unittest.main()
