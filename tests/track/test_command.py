"""vksight track, on a clip of a person who slides across the frame."""
import csv
import io
import json
import unittest

import cv2
import numpy as np

from harness import ROOT, ProgramTest, read, write

FRAMES, SPEED = 8, 3
PERSON = cv2.imread(str(ROOT / "tests/data/hog/grey.png"), cv2.IMREAD_GRAYSCALE)


def make_clip(name, left=0, width=160, scale=1, person=PERSON):
    """As Y4M in grey, or by a name in .mjpg as JPEGs, which can be joined whatever their size."""
    wide = cv2.copyMakeBorder(person, 0, 0, 64, 128, cv2.BORDER_REPLICATE)
    frames = [wide[:, 64 - left - SPEED * i:][:, :width] for i in range(FRAMES)]
    frames = [cv2.resize(frame, None, None, scale, scale, cv2.INTER_AREA) for frame in frames]
    if name.endswith(".mjpg"):
        return write(name, b"".join(cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames))
    header = b"YUV4MPEG2 W%d H%d F10:1 Cmono XCOLORRANGE=FULL\n" % frames[0].shape[::-1]
    return write(name, header + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames))


class Track(ProgramTest):
    def track(self, *arguments, **options):
        return self.run_program("track", *arguments, **options).stdout.decode()

    def test_formats_and_drawing(self):
        clip = make_clip("clip.y4m")
        lines = self.track("--every", "100", "--draw", "out.avi", clip).splitlines()
        frames = [json.loads(line) for line in lines]
        self.assertEqual([frame["frame"] for frame in frames], list(range(FRAMES)))
        boxes = [box for frame in frames for box in frame["detections"]]
        self.assertEqual([box["id"] for box in boxes], [1] * FRAMES)
        np.testing.assert_allclose([box["x"] - boxes[0]["x"] for box in boxes],
                                   SPEED * np.arange(FRAMES), atol=1)

        rows = self.track("--every", "100", "--format", "mot", "-", input=read(clip)).splitlines()
        self.assertEqual(rows, [
            f"{i + 1},1,{box['x'] + 1},{box['y'] + 1},{box['w']},{box['h']},{box['score']:.6f},"
            "-1,-1,-1" for i, box in enumerate(boxes)])
        table = list(csv.DictReader(io.StringIO(self.track("--format", "csv", clip))))
        self.assertEqual(list(table[0]), ["image", "frame", "x", "y", "w", "h", "score", "id"])
        self.assertEqual([row["id"] for row in table], ["1"] * FRAMES)

        drawn = cv2.VideoCapture("out.avi")
        for box in boxes:
            blue, _, red = drawn.read()[1][box["y"] + box["h"] // 2, box["x"] + 1].astype(int)
            self.assertGreater(red - blue, 40)
        self.assertFalse(drawn.read()[0])

    def test_a_change_of_size_ends_the_tracks(self):
        write("both.mjpg", read(make_clip("a.mjpg")) + read(make_clip("b.mjpg", 8, 176)))
        frames = map(json.loads, self.track("--every", "100", "both.mjpg").splitlines())
        self.assertEqual([(frame["width"], frame["detections"][0]["id"]) for frame in frames],
                         [(160, 1)] * FRAMES + [(176, 2)] * FRAMES)

    def test_a_cut_ends_the_tracks(self):
        other = cv2.imread(str(ROOT / "tests/data/hog/colour.png"), cv2.IMREAD_GRAYSCALE)
        other = cv2.resize(other, PERSON.shape[::-1])
        other[:, :84] = PERSON[:, 83::-1]
        write("both.mjpg", read(make_clip("a.mjpg")) + read(make_clip("b.mjpg", -21, person=other)))
        lines = self.track("--every", "100", "--min-size", "104", "both.mjpg").splitlines()
        self.assertEqual([[box["id"] for box in json.loads(line)["detections"]] for line in lines],
                         [[1]] * FRAMES + [[2]] * FRAMES)

    def test_a_pedestrian_keeps_one_id_through_a_change_of_size_and_on_weak_boxes(self):
        search = "--model", "pedestrians", "--proposals", "8"
        views = []
        for scale in 1, 0.6:
            jpeg = cv2.imencode(".jpg", cv2.resize(PERSON, None, None, scale, scale))[1].tobytes()
            output = self.run_program("detect", *search, write("view.mjpg", jpeg * 2)).stdout
            views.append((json.loads(output.splitlines()[0])["detections"][0], jpeg))
        (weak, weak_jpeg), (sure, sure_jpeg) = sorted(views, key=lambda view: view[0]["score"])
        self.assertLess(weak["score"], sure["score"])
        lines = self.track(f"--threshold={(weak['score'] + sure['score']) / 2}", *search,
                           write("both.mjpg", sure_jpeg * 2 + weak_jpeg * 3)).splitlines()
        for line, expected in zip(lines, [sure] * 2 + [weak] * 3, strict=True):
            [box] = json.loads(line)["detections"]
            self.assertEqual((box["id"], box["score"]), (1, expected["score"]))
            np.testing.assert_allclose([box[key] for key in "xywh"],
                                       [expected[key] for key in "xywh"], atol=0.1 * box["h"])

    def first_boxes(self, *arguments):
        return json.loads(self.track("--every", "100", *arguments).splitlines()[0])["detections"]

    def test_small_people_get_close_boxes(self):
        [whole] = self.first_boxes(make_clip("whole.y4m"))
        clip = make_clip("small.y4m", scale=0.4)
        [small] = self.first_boxes("--sure-score", "0.5", clip)
        self.assertAlmostEqual(small["h"] / whole["h"], 0.4, delta=0.04)
        self.assertEqual(self.first_boxes("--sure-score", "9", clip), [])
        for sizes in ("--min-size", "104"), ("--max-size", "40"):
            self.assertEqual(self.first_boxes("--sure-score", "0.5", *sizes, clip), [])

    def test_a_weak_tall_box_does_not_hide_a_better_one_inside_it(self):
        small = cv2.resize(PERSON[:, :84], None, None, 0.35, 0.35, cv2.INTER_AREA)
        both = PERSON.copy()
        both[20:20 + small.shape[0], :small.shape[1]] = small
        [box] = self.first_boxes("--sure-score", "1", make_clip("both.y4m", width=100, person=both))
        self.assertLess(box["h"], small.shape[0])

    def test_the_benchmarks_keep_every_track(self):
        lines = self.run_program("bench", "--json", "--runs=100", "--size=64x64", "--op=tracker",
                                 "--op=tracker-1000").stdout.splitlines()
        self.assertEqual([json.loads(line)["tracks"] for line in lines], [20, 1000])

    def test_refusals(self):
        clip, before = make_clip("clip.avi"), read("clip.avi")
        self.track(status=2, says=["give one video"])
        self.track("--every", "0", clip, status=2, says=["--every"])
        self.track("--sure-score=1", *["--model=people"] * 2, clip, status=2, says=["built-in"])
        self.track("--memory", "1", clip, status=2, says=["--memory", "refiner"])
        self.track("--model=pedestrians", "--max-unseen=1", clip, status=2, says=["--memory"])
        self.track("--draw", "out.png", clip, status=2, says=["must end in"])
        self.track("--draw", "./clip.avi", clip, status=1, says=["not overwritten"])
        self.assertEqual(read(clip), before)
        self.track("missing.mp4", status=1, says=["missing.mp4"])
        self.track(write("words.mp4", b"not a video at all"), status=1, says=["words.mp4"])


if __name__ == "__main__":
    unittest.main()
