"""`vksight apply` with fast, orb and match, against live OpenCV."""
import json
import unittest

import cv2
import numpy as np

from harness import PHOTOGRAPH, ProgramTest

DATA = "/usr/share/doc/opencv-doc/examples/data/"


def load(name):
    return cv2.cvtColor(cv2.imread(DATA + name), cv2.COLOR_BGR2GRAY)


def descriptors_of(points):
    return np.array([list(bytes.fromhex(point["descriptor"])) for point in points], np.uint8)


def count_correct(pairs):
    """Matches from graf1 to graf3 that the published homography confirms within 3 pixels."""
    storage = cv2.FileStorage(DATA + "H1to3p.xml", cv2.FILE_STORAGE_READ)
    pairs = np.array(pairs)
    mapped = cv2.perspectiveTransform(pairs[None, :, 0], storage.getNode("H13").mat())[0]
    return int(np.sum(np.linalg.norm(mapped - pairs[:, 1], axis=1) < 3))


class Features(ProgramTest):
    def apply(self, stage, *images, says=()):
        names = [f"{i}.pgm" for i in range(len(images))]
        for name, image in zip(names, images):
            cv2.imwrite(name, image)
        return json.loads(self.run_program("apply", stage, *names, "-o", "-", says=says).stdout)

    def test_fast_is_exact(self):
        image = load("graf1.png")[:301, :403]
        for threshold, suppress in (10, True), (0, True), (35, False):
            stage = f"fast:threshold={threshold}:suppress={'on' if suppress else 'off'}"
            ours = self.apply(stage, image)["keypoints"]
            theirs = cv2.FastFeatureDetector_create(threshold, suppress).detect(image)
            self.assertGreater(len(theirs), 100)
            self.assertEqual([tuple(point.values()) for point in ours],
                             [(*p.pt, p.size, p.angle, p.response, p.octave) for p in theirs])

    def check_orb(self, image, count, scale=1.2, levels=8, margin=31, threshold=20):
        stage = (f"orb:max-keypoints={count}:scale={scale}:max-levels={levels}:margin={margin}"
                 f":threshold={threshold}")
        points = self.apply(stage, image)["keypoints"]
        ours = {(p["level"], np.float32(p["x"]), np.float32(p["y"])): p for p in points}
        orb = cv2.ORB_create(count, scale, levels, margin, fastThreshold=threshold)
        theirs, descriptors = orb.detectAndCompute(image, None)
        twins = [ours[(p.octave, *p.pt)] for p in theirs]
        self.assertEqual(len(points), len(theirs))
        np.testing.assert_allclose([(p["size"], p["response"]) for p in twins],
                                   [(p.size, p.response) for p in theirs], rtol=1e-6)
        np.testing.assert_allclose([p["angle"] for p in twins], [p.angle for p in theirs],
                                   atol=1e-4, rtol=0)
        bits = np.unpackbits(descriptors_of(twins) ^ descriptors, axis=1).sum(1)
        print(f"{stage}: all {len(theirs)} keypoints; {np.sum(bits == 0)} equal descriptors; "
              f"at most {bits.max()} bits differ")
        self.assertGreaterEqual(np.mean(bits == 0), 0.98)
        self.assertLessEqual(bits.max(), 4)

    def test_orb_finds_every_keypoint(self):
        image = load("graf1.png")
        self.check_orb(image[:273, :333], 300)
        self.check_orb(image[200:, 500:], 200, scale=2, levels=5, margin=18, threshold=5)
        self.check_orb(image[300:500, :250], 100, scale=1.05, levels=16, margin=24)

    def test_as_many_correct_matches_on_graf(self):
        count, images = 500, (load("graf1.png"), load("graf3.png"))
        matches = self.apply(f"match:cross-check:orb-max-keypoints={count}", *images)["matches"]
        (first, queries), (second, train) = (
            cv2.ORB_create(count).detectAndCompute(image, None) for image in images)
        ours = count_correct([((m["query_x"], m["query_y"]), (m["train_x"], m["train_y"]))
                              for m in matches])
        theirs = count_correct([(first[m.queryIdx].pt, second[m.trainIdx].pt) for m in
                                cv2.BFMatcher(cv2.NORM_HAMMING, True).match(queries, train)])
        print(f"correct matches on graf: {ours}; OpenCV has {theirs}")
        self.assertGreater(theirs, 50)
        self.assertGreaterEqual(ours, 0.95 * theirs)

    def test_hamming_matches_are_exact(self):
        images = load("graf1.png")[200:400, 200:450], load("graf3.png")[200:420, 250:450]
        orb = "max-keypoints=150:max-levels=2"
        sets = [descriptors_of(self.apply(f"orb:{orb}", image)["keypoints"]) for image in images]
        matcher = cv2.BFMatcher(cv2.NORM_HAMMING)
        expected = {
            "k=10": matcher.knnMatch(*sets, 10),
            "ratio=0.875": [[a] for a, b in matcher.knnMatch(*sets, 2)
                            if a.distance < 0.875 * b.distance],
            "cross-check": [cv2.BFMatcher(cv2.NORM_HAMMING, True).match(*sets)],
            "radius=70": [sorted(row, key=lambda m: (m.distance, m.trainIdx))
                          for row in matcher.radiusMatch(*sets, 70)]}
        for option, rows in expected.items():
            ours = self.apply(f"match:orb-max-keypoints=150:orb-max-levels=2:{option}",
                              *images)["matches"]
            self.assertGreater(len(ours), 10)
            self.assertEqual([(m["query"], m["train"], m["distance"]) for m in ours],
                             [(m.queryIdx, m.trainIdx, m.distance) for row in rows for m in row])

    def test_empty_and_full_lists(self):
        blank, image = np.zeros((80, 90), np.uint8), load("graf1.png")[:120, :130]
        self.assertEqual(self.apply("match", image, blank)["matches"], [])
        full = self.apply("fast:max-keypoints=5", image, says=["kept the first 5 of"])
        self.assertEqual((full["truncated"], len(full["keypoints"])), (True, 5))

    def test_arrays_hold_what_json_does(self):
        image = load("graf1.png")[200:320, 200:330]
        for stage, count in ("fast", 1), ("orb:max-levels=2", 1), ("match:orb-max-levels=2", 2):
            *_, records = self.apply(stage, *[image] * count).values()
            self.run_program("apply", stage, *["0.pgm"] * count, "-o", "out.npy")
            rows = [np.hstack([list(bytes.fromhex(value)) if key == "descriptor" else value
                               for key, value in record.items()]) for record in records]
            self.assertGreater(len(rows), 10)
            np.testing.assert_array_equal(np.load("out.npy"), np.float32(rows))

    def test_matches_are_drawn_across_both_pictures(self):
        image = cv2.imread(PHOTOGRAPH, cv2.IMREAD_GRAYSCALE)[40:200, :200]
        cv2.imwrite("a.png", image)
        cv2.imwrite("b.png", image[:140, :190])
        self.run_program("apply", "match:orb-max-keypoints=20", "a.png", "b.png", "-o", "out.png")
        drawn = cv2.imread("out.png")
        self.assertEqual(drawn.shape, (160, 390, 3))
        np.testing.assert_array_equal(drawn[:20, 200:, 0], image[:20, :190])
        self.assertTrue(np.ptp(drawn[:, 200], axis=1).any())


if __name__ == "__main__":
    unittest.main()
