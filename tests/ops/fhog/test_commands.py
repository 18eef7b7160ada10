"""The command with dlib's models, against live dlib."""
import gzip
import json
import pathlib
import unittest

import cv2
import numpy as np

from clips import encode
from harness import PHOTOGRAPH, ROOT, ProgramTest, read, write
from live import find_faces

DATA = ROOT / "tests/data/dlib"
PYTHON_MODEL = str(DATA / "python.svm")
PICTURE = cv2.imread(str(DATA / "faces.jpg"))
FACES = ("--model", "faces")


def rows_of(result):
    keys = ("x", "y", "w", "h", "score", "filter")
    return np.array([[box[key] for key in keys] for box in result["detections"]])


def dlibs(bgr, *settings):
    """Clipped to the picture, as the command's boxes are."""
    rows = find_faces(bgr[..., ::-1], *settings)
    corners = np.maximum(rows[:, :2], 0)
    rows[:, 2:4] = np.minimum(rows[:, :2] + rows[:, 2:4], bgr.shape[1::-1]) - corners
    rows[:, :2] = corners
    return rows


class Commands(ProgramTest):
    def setUp(self):
        super().setUp()
        cv2.imwrite("faces.png", PICTURE)

    def test_detect(self):
        [result] = self.detect(*FACES, "--upsample", "1", "--threshold", "-0.25", "faces.png")
        expected = dlibs(PICTURE, 1, -0.25)
        self.assertIn(3, expected[:, 5])
        np.testing.assert_allclose(rows_of(result), expected, 0, 1e-4)

    def test_only_a_model_of_several_filters_shows_them(self):
        both = ("--model", "people", *FACES, "--min-size", "36", PHOTOGRAPH, "faces.png")
        header, *lines = self.run_program("detect", "--format", "csv", *both).stdout.splitlines()
        self.assertEqual(header, b"image,x,y,w,h,score,model,filter")
        self.assertLessEqual({b"0,", b"1,0", b"1,3"}, {line.split(b",", 6)[6] for line in lines})
        [result] = self.detect("--model", PYTHON_MODEL, str(DATA / "signs.jpg"))
        self.assertEqual(list(result["detections"][0]), ["x", "y", "w", "h", "score"])

    def test_video_and_tracks(self):
        frames = [np.roll(PICTURE, 2 * i, axis=1) for i in range(6)]
        encode(frames, "-c:v ffv1 -pix_fmt bgr0 clip.mkv")
        last = self.detect(*FACES, "clip.mkv")[-1]
        np.testing.assert_allclose(rows_of(last), dlibs(frames[-1]), 0, 1e-4)
        lines = self.run_program("track", *FACES, "clip.mkv").stdout.splitlines()
        self.assertEqual([[box["id"] for box in json.loads(line)["detections"]] for line in lines],
                         [[1]] * len(frames))

    def test_eval_and_bench(self):
        boxes = "".join("faces.png,%d,%d,%d,%d\n" % tuple(row[:4]) for row in dlibs(PICTURE, 1))
        write("labels.csv", f"image,x,y,w,h\n{boxes}".encode())
        done = self.run_program("eval", *FACES, "--upsample", "1", "--boxes", "labels.csv",
                                "--format", "json")
        self.assertEqual(json.loads(done.stdout)["recall"], 1)
        done = self.run_program("bench", *FACES, "--size", "301x203", "--runs", "1", "--json",
                                "faces.png")
        self.assertEqual(json.loads(done.stdout)["boxes"], len(dlibs(PICTURE)))

    def test_convert(self):
        write("packed.gz", gzip.compress(read(PYTHON_MODEL)))
        self.run_program("convert", "packed.gz", "--name", "signs", "-o", "signs.yml",
                         says=["a dlib model, window 104 x 52, 1 filter"])
        signs = str(DATA / "signs.jpg")
        self.assertEqual(self.detect("--model", "signs.yml", signs),
                         self.detect("--model", PYTHON_MODEL, signs))
        self.run_program("convert", PYTHON_MODEL, "--bins", "9", "-o", "wrong.yml", status=1,
                         says=["--bins does not apply"])
        self.assertFalse(pathlib.Path("wrong.yml").exists())

    def test_mistakes_are_named(self):
        for *options, words in [("--stride", "4", "--stride does not apply to a dlib model"),
                                ("--nms-overlap", "0.3", "--nms-overlap does not apply"),
                                ("--model", "people", "--opencv", "--opencv does not apply"),
                                ("--group", "meanshift", "--group meanshift does not apply")]:
            self.run_program("detect", *FACES, *options, "faces.png", status=2, says=[words])
        self.run_program("detect", "--upsample", "1", "faces.png", status=2,
                         says=["--upsample needs a dlib model"])
        self.run_program("detect", *FACES, "--upsample", "6", "faces.png", status=1,
                         says=["faces.png: upsampling 6 times", "the limit for a side is 16384"])
        self.run_program("detect", "--model", write("cut.svm", read(PYTHON_MODEL)[:9000]),
                         "faces.png", status=1, says=["cut.svm: the dlib detector is cut off"])
        self.run_program("describe", *FACES, "faces.png", "-o", "out.npy", status=2,
                         says=["a dlib model can only detect"])


unittest.main()
