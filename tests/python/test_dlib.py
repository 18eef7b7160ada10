"""The stand-ins for dlib, beside Debian's C++ dlib and figures from Python's dlib 20.0.1."""
import sys
import types
from unittest import mock

import numpy as np
import vksight
from live import find_faces
from PIL import Image
from support import FACES, Case

SIGNS = Image.open("tests/data/dlib/signs.jpg")


class Detectors(Case):
    def test_faces_are_dlibs(self):
        detector = vksight.get_frontal_face_detector()
        for image, upsample, threshold in (FACES, 0, 0), (FACES, 1, -0.3), (FACES[..., 1], 1, 0):
            rows = find_faces(np.ascontiguousarray(image), upsample, threshold)
            boxes, scores, filters = detector.run(image, upsample, adjust_threshold=threshold)
            self.assertGreater(len(rows), 0)
            self.assertEqual([[box.left(), box.top(), box.width(), box.height()] for box in boxes],
                             rows[:, :4].tolist())
            np.testing.assert_allclose(scores, rows[:, 4], rtol=0, atol=1e-4)
            self.assertEqual(filters, rows[:, 5].tolist())
        self.assertEqual(detector(image, upsample_num_times=1), boxes)
        self.assertEqual(detector.run(np.zeros((90, 90), np.uint8)), ([], [], []))

    def test_files_are_searched_as_in_dlib(self):
        detector = vksight.fhog_object_detector("tests/data/dlib/low_rank.svm")
        boxes, scores, _ = detector.run(SIGNS)
        self.assertEqual(str(boxes), "rectangles[[(160, 83) (227, 112)], [(19, 77) (100, 112)]]")
        np.testing.assert_allclose(scores, [0.9024873, 0.8084183], rtol=0, atol=1e-4)
        self.assertEqual((detector.detection_window_width, detector.num_detectors), (64, 1))
        self.assertEqual(vksight.fhog_object_detector("tests/data/dlib/python.svm")(SIGNS), [])
        self.assertEqual(str(vksight.simple_object_detector("tests/data/dlib/python.svm")(SIGNS)),
                         "rectangles[[(17, 80) (100, 122)], [(164, 84) (233, 118)]]")

    def test_a_program_with_dlib_gets_dlibs_own_rectangles(self):
        dlib = types.SimpleNamespace(rectangles=list, rectangle=lambda *edges: edges)
        with mock.patch.dict(sys.modules, dlib=dlib):
            boxes = vksight.fhog_object_detector("tests/data/dlib/low_rank.svm")(SIGNS)
        self.assertEqual(boxes, [(160, 83, 227, 112), (19, 77, 100, 112)])

    def test_mistakes_are_named(self):
        self.refuses(ValueError, "no dlib model", vksight.fhog_object_detector,
                     "tests/model/data/hog.xml")
        self.refuses(ValueError, "upsample", vksight.get_frontal_face_detector(), FACES, -1)
        self.refuses(ValueError, "upsample", vksight.get_frontal_face_detector(), FACES, 9)

    def test_rectangles_measure_as_dlibs(self):
        for edges, expected in [
                ((1, 2, 10, 21), "point(6, 12) 10 200 True True [(1, 2) (4, 4)] (1, 21)"),
                ((-3, -4, 2, 1), "point(0, -1) 6 36 False False [(0, 0) (2, 1)] (-3, 1)"),
                ((5, 5, 2, 2), "point(4, 4) 0 0 False False [(5, 5) (2, 2)] (5, 2)")]:
            box = vksight.rectangle(*edges)
            measures = (repr(box.center()), box.width(), box.area(), box.contains(1, 2),
                        box.contains(vksight.rectangle(2, 3, 4, 5)),
                        box.intersect(vksight.rectangle(0, 0, 4, 4)), box.bl_corner())
            self.assertEqual(" ".join(map(str, measures)), expected)
