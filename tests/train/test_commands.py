"""train and eval, on a few tiny scenes."""
import csv
import json
import os
import re
import signal
import subprocess
import sys
import unittest

import cv2
import numpy

import formats
from harness import PROGRAM, ROOT, ProgramTest, read, write

SIZE = (88, 56)
# Smaller than the window's object, so that only an enlarged picture shows them.
SIDES = ("20", "26")
QUICK = ("--window", "40x40", "--jitter", "2", "--cache", "4")


def make_scenes(folder, count, seed):
    subprocess.run([sys.executable, ROOT / "examples/make_scenes.py", folder, "--count", str(count),
                    "--seed", str(seed), "--size", *map(str, SIZE), "--sides", *SIDES], check=True)
    labels = {}
    with open(f"{folder}/boxes.csv", newline="") as table:
        for name, *box in list(csv.reader(table))[1:]:
            labels.setdefault(name, []).append(tuple(map(int, box)))
    return labels


def overlap(a, b):
    width, height = (max(0, min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]))
                     for i in (0, 1))
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


def measure(results, labels, least_overlap):
    """AP, log-average miss rate, precision and recall, from the papers' definitions."""
    found = [(box["score"], os.path.basename(result["image"]), [box[key] for key in "xywh"])
             for result in results for box in result["detections"]]
    taken, correct = set(), []
    for _, name, box in sorted(found, key=lambda item: -item[0]):
        best, nearest = max((overlap(box, label), label) for label in labels[name])
        correct.append(best >= least_overlap and (name, nearest) not in taken)
        if correct[-1]:
            taken.add((name, nearest))
    hits, ranks = numpy.cumsum(correct), numpy.arange(1, len(correct) + 1)
    recall, precision = hits / sum(map(len, labels.values())), hits / ranks
    envelope = numpy.maximum.accumulate(precision[::-1])[::-1]
    misses = [1 - recall[(ranks - hits) / len(labels) <= rate].max(initial=0)
              for rate in numpy.logspace(-2, 0, 9)]
    return {"ap": numpy.diff(recall, prepend=0) @ envelope,
            "log_average_miss_rate": numpy.exp(numpy.log(numpy.maximum(misses, 1e-10)).mean()),
            "precision": precision[-1], "recall": recall[-1]}


class TrainingTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.labels = make_scenes("train", 4, 0)

    def train(self, *more, boxes="train/boxes.csv", **options):
        return self.run_program("train", "--boxes", boxes, "--images", "train", *more, **options)

    def evaluate(self, *more):
        return json.loads(self.run_program("eval", "--boxes", "test/boxes.csv", "--model",
                                           "model.yml", "--format", "json", *more).stdout)

    def check_eval_against_detect(self, labels):
        # A strict overlap and a low floor give the curve some mistakes.
        got = self.evaluate("--iou", "0.8", "--min-score", "-1.5", "--plot", "plot.png",
                            "--mistakes", "mistakes.png")
        deep = measure(self.detect("--model", "model.yml", "--threshold", "-1.5", "test"), labels,
                       0.8)
        operating = measure(self.detect("--model", "model.yml", "test"), labels, 0.8)
        self.assertTrue(0.05 < deep["ap"] < 0.99, deep)
        for expected, key in ((deep, "ap"), (deep, "log_average_miss_rate"),
                              (operating, "precision"), (operating, "recall")):
            self.assertAlmostEqual(got[key], expected[key], delta=1e-6, msg=key)
        for name in ("plot.png", "mistakes.png", "weights.png"):
            self.assertGreater(cv2.imread(name).std(), 10, name)

    def check_scores_against_opencv(self):
        hog = cv2.HOGDescriptor()
        self.assertTrue(hog.load("model.yml"))
        corners, scores = hog.detect(cv2.imread("test/scene000.png"), hitThreshold=-100,
                                     winStride=(8, 8), padding=(0, 0))
        ours = self.detect("--model", "model.yml", "--opencv", "--scale", "1", "--group", "none",
                           "--threshold", "-100", "test/scene000.png")[0]["detections"]
        self.assertEqual(len(ours), len(corners))
        by_corner = {(box["x"], box["y"]): box["score"] for box in ours}
        numpy.testing.assert_allclose([by_corner[tuple(at)] for at in corners], scores.ravel(),
                                      atol=1e-4)

    def check_example_against_detect(self):
        files = ("model.yml", "test/scene000.png")
        rows = self.run_program("detect", "--format", "csv", "--model", *files).stdout.split()[1:]
        printed = subprocess.check_output([os.environ["OWN_MODEL"], *files], env=self.environment)
        self.assertEqual(len(rows), 2)
        self.assertEqual(printed.split(), [row.split(b",", 1)[1] for row in rows])

    def check_large_objects(self):
        cv2.imwrite("large.png", cv2.resize(cv2.imread("test/scene000.png"), None, fx=4, fy=4))
        search = ("--min-size", "40", "large.png")
        boxes = self.detect("--model", "model.yml", *search)[0]["detections"]
        self.assertGreater(boxes[0]["h"], 2 * int(SIDES[1]))
        write("capped.yml", re.sub(rb"(heights: \[ \d+), 0", rb"\1, 52", read("model.yml")))
        self.detect("--model", "capped.yml", *search, says=["52 pixels, left larger", "--max-size"])

    def test_from_boxes_to_detections(self):
        self.train("-o", "model.yml", "--draw", "weights.png", "--rounds", "1", *QUICK,
                   says=["8 objects", "round 1 of 1", "held out in 4 folds"])
        labels = make_scenes("test", 4, 1)
        result = self.evaluate()
        self.assertGreaterEqual(result["ap"], 0.95)
        self.assertGreaterEqual(result["f1"], 0.8)
        self.check_eval_against_detect(labels)
        self.check_scores_against_opencv()
        self.check_example_against_detect()
        self.check_large_objects()

    def test_only_the_boxes_and_the_seed_matter(self):
        def model(boxes, *more):
            self.train("-o", "model.yml", "--rounds", "0", "--threshold", "0", "--window", "32x32",
                       "--margin", "4", "--cache", "1", *more, boxes=boxes)
            return read("model.yml")

        def measured(boxes):
            return self.run_program("eval", "--boxes", boxes, "--images", "train", "--model",
                                    "first.yml", "--scale", "1.3", "--format", "json").stdout

        first = model("train/boxes.csv")
        write("first.yml", first)
        result = measured("train/boxes.csv")
        self.assertGreater(json.loads(result)["ap"], 0)
        for boxes in formats.write_all(self.labels, SIZE):
            with self.subTest(boxes):
                self.assertEqual(model(boxes), first)
                self.assertEqual(measured(boxes), result)
        self.assertNotEqual(model("train/boxes.csv", "--seed", "1"), first)

    def test_an_interruption_keeps_the_old_model(self):
        write("out/model.yml", b"old")
        with subprocess.Popen([PROGRAM, "train", "--boxes", "train/boxes.csv", "-o",
                               "out/model.yml"], stderr=subprocess.PIPE,
                              env=self.environment) as process:
            next(line for line in process.stderr if b"objects; window" in line)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual((os.listdir("out"), read("out/model.yml")), (["model.yml"], b"old"))

    def test_mistakes_are_refused_before_the_work(self):
        for arguments, status, cause in (
                ((), 2, "-o OUT"), (("-o", "m.xml"), 2, "YAML"), (("-o", "no/m.yml"), 1, "no/m"),
                (("-o", "train/boxes.csv"), 1, "is an input"),
                (("-o", "m.yml", "--draw", "train/scene000.png"), 1, "is an input"),
                (("-o", "m.yml", "--draw", "w.gif"), 2, ".png"),
                (("-o", "m.yml", "--window", "16x16"), 2, "--margin"),
                (("-o", "m.yml", "--window", "41x40"), 2, "tile"),
                (("-o", "m.yml", "--min-size", "1"), 2, "enlarge"),
                (("-o", "m.yml", "--min-size", "99", "--max-size", "200"), 1, "scene003.png: w")):
            with self.subTest(arguments=arguments):
                self.train(*arguments, status=status, says=[cause])
                self.assertFalse(os.path.exists("m.yml"))


if __name__ == "__main__":
    unittest.main()
