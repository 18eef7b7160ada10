"""Detector and Tracker: what they take, give and refuse."""
import gzip
import itertools
import re

import numpy as np
import vksight
from PIL import Image
from support import FACES, MEADOW, PERSON, Case, quick_detector


class Images(Case):
    def test_every_layout_of_the_same_pixels_gives_the_same_boxes(self):
        detect = quick_detector().detect
        rgb = np.ascontiguousarray(MEADOW[20:200, 60:181])
        bgr, rgba = rgb[..., ::-1].copy(), np.dstack([rgb, 255 - rgb[..., 0]])
        expected = detect(rgb)
        self.assertGreater(len(expected), 0)
        self.assertNotEqual(detect(bgr), expected)
        layouts = {
            "crop": MEADOW[20:200, 60:181], "columns first": np.asfortranarray(rgb),
            "reversed channels": bgr[..., ::-1], "upside down": rgb[::-1].copy()[::-1],
            "mirrored": rgb[:, ::-1].copy()[:, ::-1], "every other": rgb.repeat(2, 1)[:, ::2],
            "planes": rgb.transpose(2, 0, 1).copy().transpose(1, 2, 0), "rgba": rgba,
            "rgb of rgba": rgba[..., :3], "pillow": Image.fromarray(rgb),
            "pillow rgba": Image.fromarray(rgba),
            "pillow cmyk": Image.fromarray(rgb).convert("CMYK"),
            "read-only": np.frombuffer(rgb.tobytes(), np.uint8).reshape(rgb.shape)}
        for name, image in layouts.items():
            with self.subTest(name):
                self.assertEqual(detect(image), expected)
        for image in bgr, rgb[..., ::-1], rgba[..., [2, 1, 0, 3]], Image.fromarray(rgb):
            self.assertEqual(detect(image, bgr=True), expected)
        for image in PERSON[..., None], Image.fromarray(PERSON).convert("LA"):
            self.assertEqual(detect(image), detect(PERSON))

    def test_a_palette_is_looked_up(self):
        image = Image.fromarray(MEADOW[20:200, 60:181]).quantize()
        detect = quick_detector().detect
        self.assertEqual(detect(image), detect(np.array(image.convert("RGB"))))

    def test_bad_images_are_named(self):
        for kind, message, image in [
                (TypeError, "dtype is float64", PERSON / 255),
                (TypeError, "dtype is uint16", PERSON.astype(np.uint16)),
                (TypeError, "mode is I", Image.new("I;16", (9, 9))),
                (TypeError, "image is None", None), (TypeError, "type str", "photo.jpg"),
                (TypeError, "type bytes", PERSON.tobytes()),
                (ValueError, r"shape is \(100,\)", memoryview(bytes(100))),
                (ValueError, r"shape is \(3, 212, 320\)", MEADOW.transpose(2, 0, 1)),
                (ValueError, r"shape is \(1, 212, 320, 3\)", MEADOW[None]),
                (ValueError, "empty", MEADOW[:0]),
                (ValueError, "at most 16384", np.broadcast_to(np.uint8(0), (10**6, 10**6)))]:
            self.refuses(kind, message, quick_detector().detect, image)


class Results(Case):
    def test_arrays_agree_with_boxes(self):
        found = vksight.Detections([vksight.Box(1, 2, 30, 40, 2.5, 1),
                                    vksight.Box(5, 6, 7, 8, 1, 0)])
        self.assertEqual(found.xyxy.tolist(), [[1, 2, 31, 42], [5, 6, 12, 14]])
        self.assertEqual(found.xywh.tolist(), [[1, 2, 30, 40], [5, 6, 7, 8]])
        self.assertEqual(found.class_ids.tolist(), [1, 0])
        self.assertEqual(found[found.scores < 2], found[1:])
        self.assertEqual(list(found[1:]), [found[-1]])

    def test_nothing_found_keeps_the_shapes(self):
        found = quick_detector().detect(PERSON[:1, :1])
        self.assertEqual((len(found), found.xyxy.shape, found.scores.shape), (0, (0, 4), (0,)))

    def test_class_id_is_the_models_index(self):
        detector = vksight.Detector(["pedestrians", vksight.Model("faces")])
        self.assertEqual([model.name for model in detector.models], ["pedestrians", "faces"])
        self.assertEqual(detector.detect(MEADOW)[0].class_id, 0)
        self.assertIn(1, detector.detect(FACES).class_ids)

    def test_a_limit_warns_at_the_callers_line(self):
        detector = vksight.Detector("people", scale=1.3, threshold=-9, max_hits=5)
        for detect in (lambda: detector.detect(PERSON), lambda: detector.detect([PERSON]),
                       lambda: next(detector.detect(iter([PERSON])))):
            with self.assertWarnsRegex(vksight.LimitWarning, "strongest 5 hits") as caught:
                detect()
            self.assertEqual(caught.filename, __file__)


class Streams(Case):
    frames = [PERSON[i:i + 150, 5 * i:5 * i + 100 + i % 2] for i in range(7)]

    def setUp(self):
        self.detect = quick_detector().detect
        self.expected = [self.detect(frame) for frame in self.frames]

    def test_a_list_gives_a_list(self):
        self.assertEqual(self.detect(self.frames), self.expected)
        self.assertEqual(self.detect([]), [])

    def test_an_iterator_is_read_two_ahead(self):
        frames = iter(self.frames)
        self.assertEqual(next(self.detect(frames)), self.expected[0])
        self.assertEqual(len(list(frames)), len(self.frames) - 3)

    def test_one_array_may_carry_every_frame(self):
        array = self.frames[0].copy()
        frames = (np.copyto(array, frame) or array for frame in self.frames[::2])
        self.assertEqual(list(self.detect(frames)), self.expected[::2])

    def test_streams_and_single_images_mix(self):
        endless = self.detect(itertools.cycle(self.frames[::-1]))
        for i, (ahead, back) in enumerate(zip(self.detect(iter(self.frames)), endless)):
            self.assertEqual((ahead, back), (self.expected[i], self.expected[-1 - i]))
            self.assertEqual(self.detect(self.frames[3]), self.expected[3])

    def test_the_frames_before_a_bad_one_keep_their_results(self):
        results = self.detect(iter([*self.frames[:4], None]))
        self.assertEqual([next(results) for _ in range(4)], self.expected[:4])
        self.refuses(TypeError, "None", next, results)


class Models(Case):
    def test_a_saved_model_detects_alike(self):
        path = self.folder / "modèle.yml"
        vksight.Model("people").save(path)
        zipped = self.folder / "model.gz"
        zipped.write_bytes(gzip.compress(path.read_bytes()))
        self.assertEqual(vksight.Model(zipped).window, (64, 128))
        self.assertEqual(vksight.Detector(path, scale=1.3, threshold=-3).detect(PERSON),
                         quick_detector().detect(PERSON))

    def test_bad_models_are_named(self):
        path = self.folder / "model.yml"
        vksight.Model("people").save(path)
        whole = path.read_bytes()
        for message, content in [("line", whole[:5000]), ("empty", b""),
                                 ("gzip data is damaged", gzip.compress(whole)[:999]),
                                 ("nbins", whole.replace(b"nbins: 9", b"nbins: \xff"))]:
            path.write_bytes(content)
            self.refuses(ValueError, f"model.yml: .*{message}", vksight.Detector, path)
        self.refuses(FileNotFoundError, "built-in models.*'face'", vksight.Model, "face")
        self.refuses(IsADirectoryError, "tests", vksight.Model, "tests")
        self.refuses(TypeError, "type int", vksight.Detector, 3)
        self.refuses(ValueError, "list of models is empty", vksight.Detector, [])
        self.refuses(ValueError, "already 8 models", vksight.Detector, ["people"] * 9)
        self.refuses(OSError, "nowhere", vksight.Model("people").save, self.folder / "nowhere/a")

    def test_bad_settings_are_named(self):
        for kind, message, settings in [
                (ValueError, "scale is 0.5", {"scale": 0.5}),
                (TypeError, "scale is 'big'", {"scale": "big"}),
                (ValueError, "max_hits is -1", {"max_hits": -1}),
                (TypeError, "min_height is 1.5", {"min_height": 1.5}),
                (TypeError, r"roi is \(1, 2\)", {"roi": (1, 2)}),
                (ValueError, "upsample needs a dlib model", {"upsample": 1}),
                (vksight.DeviceError, "no device matches", {"device": "abacus"})]:
            self.refuses(kind, message, vksight.Detector, "people", **settings)


class Tracking(Case):
    def test_a_sliding_person_keeps_an_id(self):
        tracker = vksight.Tracker(vksight.Detector("pedestrians", min_height=100))
        tracks = [tracker.update(np.roll(MEADOW, 3 * i, axis=1), i / 30) for i in range(4)]
        for i, found in enumerate(tracks):
            self.assertEqual(found.ids.tolist(), [1])
            self.assertAlmostEqual(found[0].x, tracks[0][0].x + 3 * i, delta=2)
        self.refuses(ValueError, "time", tracker.update, MEADOW, 0)
        tracker.cut()
        self.assertEqual(tracker.update(MEADOW, 0).ids.tolist(), [2])
        self.refuses(ValueError, "max_tracks", vksight.Tracker, "people", max_tracks=0)

    def test_a_track_begins_a_little_below_a_refiners_own_threshold(self):
        score = vksight.Detector("pedestrians", min_height=100).detect(MEADOW)[0].score
        path = self.folder / "strict.yml"
        vksight.Model("pedestrians").save(path)
        path.write_text(re.sub(r"\bthreshold: .*", f"threshold: {score + 0.5}", path.read_text()))
        for settings, count in ({}, 1), ({"threshold": score + 0.25}, 0):
            detector = vksight.Detector(path, min_height=100, **settings)
            self.assertEqual(len(detector.detect(MEADOW)), 0)
            self.assertEqual(len(vksight.Tracker(detector).update(MEADOW, 0)), count)
