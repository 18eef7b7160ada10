"""Each option of `vksight detect` has its effect. tests/opencv compares the numbers at length."""
import csv
import unittest

import cv2
import numpy as np

from harness import PHOTOGRAPH, ProgramTest

SMALL = cv2.resize(cv2.imread(PHOTOGRAPH, cv2.IMREAD_GRAYSCALE), (200, 150),
                   interpolation=cv2.INTER_AREA)
SMALL = cv2.copyMakeBorder(SMALL[:, :110], 0, 24, 16, 0, cv2.BORDER_REPLICATE)
PEOPLE = cv2.HOGDescriptor()
PEOPLE.setSVMDetector(cv2.HOGDescriptor_getDefaultPeopleDetector())
cv2.setNumThreads(1)


def rectangles(boxes):
    return sorted((box["x"], box["y"], box["w"], box["h"]) for box in boxes)


class DetectTest(ProgramTest):
    def setUp(self):
        super().setUp()
        cv2.imwrite("small.png", SMALL)

    def boxes(self, line, **options):
        return self.detect(*line.split(), "small.png", **options)[0]["detections"]

    def check_opencv(self, line, image=SMALL, **arguments):
        expected = sorted(map(tuple, PEOPLE.detectMultiScale(image, **arguments)[0]))
        self.assertTrue(expected)
        self.assertEqual(rectangles(self.boxes(line)), expected)

    def test_the_sample_shows_its_person(self):
        result, = self.detect("--draw", "out.png", PHOTOGRAPH)
        (x, y, w, h), = rectangles(result["detections"][:1])
        self.assertTrue(x < 90 < x + w < 250 and y < 110 and y + h > 440, (x, y, w, h))

        drawn = cv2.imread("out.png")
        changed = (drawn != cv2.imread(PHOTOGRAPH)).any(axis=2)
        for edge in drawn[y, x + w - 9], drawn[y + h // 2, x], drawn[y + h // 2, x + w - 1]:
            self.assertEqual(list(edge), [0x30, 0xFF, 0x30])
        self.assertFalse(changed[y + 9:y + h - 9, x + 9:x + w - 9].any())
        self.assertFalse(changed[:, 260:380].any())
        label = drawn[y - 16:y - 2, x + 2:x + 30, 1]
        self.assertEqual(set(label.ravel()), {0, 0xFF})

    def test_options_override_opencv_in_any_order(self):
        options = "--threshold -1 --scale 1.1 --stride 8x16 --padding 8x16 --group-threshold 1"
        for line in f"--opencv {options}", f"{options} --opencv --portable-floor":
            self.check_opencv(line, hitThreshold=-1, scale=1.1, winStride=(8, 16), padding=(8, 16),
                              groupThreshold=1)

    def test_meanshift(self):
        self.check_opencv("--opencv --group meanshift --group-threshold 0.05 --padding 16",
                          padding=(16, 16), groupThreshold=0.05, useMeanshiftGrouping=True)

    def test_opencv_loses_no_hit(self):
        large = cv2.resize(SMALL, (600, 640))
        cv2.imwrite("small.png", large)
        line = "--opencv --group none --threshold -100 --scale 1"
        self.check_opencv(line, large, hitThreshold=-100, scale=1, groupThreshold=0)
        result, = self.detect(*line.split(), "--max-hits", "5", "small.png",
                              says=["small.png: truncated to the strongest 5 of 4420 hits"])
        self.assertEqual((result["truncated"], len(result["detections"])), (True, 5))

    def test_sizes_and_levels(self):
        line = "--group none --threshold -100 --padding 0 --scale 1.2"
        heights = {box["h"] for box in self.boxes(f"{line} --min-size 80 --max-size 110")}
        self.assertEqual(heights, {87, 104})
        capped = self.boxes(f"{line} --no-trim --max-levels 1", says=["raise --max-levels"])
        self.assertEqual({box["h"] for box in capped}, {128})

    def test_roi(self):
        line = "--group none --threshold -100 --padding 0 --no-trim --roi 5,7,72,128"
        self.assertEqual(rectangles(self.boxes(line)), [(5, 7, 64, 128), (13, 7, 64, 128)])
        self.detect("--roi", "300,0,64,128", "small.png", status=1, says=["small.png: roi"])

    def test_suppression_options(self):
        self.assertEqual(rectangles(self.boxes("--threshold -1 --nms-overlap 1 --keep-nested")),
                         rectangles(self.boxes("--threshold -1 --group none")))

    def test_several_models_as_csv(self):
        PEOPLE.save("copy.xml")
        output = self.run_program("detect", "--opencv", "--group=none", "--format=csv",
                                  "--model=copy.xml", "--model=people", "small.png").stdout
        rows = list(csv.DictReader(output.decode().splitlines()))
        expected = sorted(map(tuple, PEOPLE.detectMultiScale(SMALL, groupThreshold=0)[0]))
        self.assertTrue(expected)
        for model in "01":
            self.assertEqual(sorted(tuple(int(row[key]) for key in "xywh")
                                    for row in rows if row["model"] == model), expected)

    def test_bad_models(self):
        cv2.HOGDescriptor().save("empty.xml")
        for name in "empty.xml", "absent.xml", "small.png":
            self.detect("--model", name, "small.png", status=1, says=[f"vksight: {name}: "])

    def test_a_run_of_files_equals_single_runs(self):
        cv2.imwrite("mirrored.png", SMALL[:, ::-1])
        cv2.imwrite("colour.png", np.dstack([SMALL, SMALL // 2, SMALL]))
        cv2.imwrite("narrow.png", SMALL[:, :100])
        names = ["small.png", "mirrored.png", "colour.png", "narrow.png"]
        line = ("--threshold=-1", "--scale=1.2")
        results = self.detect(*line, *names)
        self.assertEqual(len({str(result["detections"]) for result in results[:3]}), 3)
        self.assertEqual(results[1:], [self.detect(*line, name)[0] for name in names[1:]])


if __name__ == "__main__":
    unittest.main()
