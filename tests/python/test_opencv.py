"""vksight.HOGDescriptor beside the live cv2.HOGDescriptor."""
import contextlib
import io
import sys
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
import vksight
from support import MEADOW, PERSON, Case

SAMPLE = Path("/usr/share/doc/opencv-doc/examples/python/peopledetect.py")
BGR = cv2.cvtColor(MEADOW[10:210, 50:191], cv2.COLOR_RGB2BGR)
SMALL = ((32, 48), (16, 16), (16, 8), (8, 8), 6)
ATTRIBUTES = """winSize blockSize blockStride cellSize nbins derivAperture winSigma
    histogramNormType L2HysThreshold gammaCorrection nlevels signedGradient svmDetector""".split()


def people(module):
    hog = module.HOGDescriptor()
    hog.setSVMDetector(module.HOGDescriptor_getDefaultPeopleDetector())
    return hog


def small(module):
    hog = module.HOGDescriptor(*SMALL, 1, 3.5, _signedGradient=True, _nlevels=4)
    hog.setSVMDetector(np.random.default_rng(1).normal(0, 0.2, (241, 1)).astype(np.float32))
    return hog


def by_place(found):
    order = np.lexsort((found[1], *found[0].T))
    return found[0][order], found[1][order]


class Comparison(Case):
    def assert_same(self, ours, theirs, tolerance):
        self.assertEqual((type(ours), ours.dtype, ours.shape),
                         (type(theirs), theirs.dtype, theirs.shape))
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance)

    def assert_same_found(self, ours, theirs):
        self.assert_same(ours[0], theirs[0], 0)
        self.assert_same(ours[1], theirs[1], 1e-4)

    def assert_same_attributes(self, ours, theirs):
        for name in ATTRIBUTES:
            np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name), name)
        for name in "getDescriptorSize", "getWinSigma", "checkDetectorSize":
            self.assertEqual(getattr(ours, name)(), getattr(theirs, name)(), name)

    def test_the_constructors(self):
        for make in people, small, lambda m: m.HOGDescriptor(), lambda m: m.HOGDescriptor(*SMALL):
            self.assert_same_attributes(make(vksight), make(cv2))
        self.assert_same(vksight.HOGDescriptor.getDefaultPeopleDetector(),
                         cv2.HOGDescriptor.getDefaultPeopleDetector(), 0)

    def test_detect_multi_scale(self):
        ours, theirs = people(vksight), people(cv2)
        for image, arguments, named in [
                (PERSON, (), {"padding": (32, 32)}), (BGR, (-1, (4, 4), (8, 8), 1.2, 1), {}),
                (BGR, (), {"hitThreshold": -1.5, "padding": (32, 32), "groupThreshold": 0}),
                (PERSON, (0, (0, 0), (16, 16), 1.05, 0.1, True), {})]:
            with self.subTest(arguments=arguments, **named):
                self.assert_same_found(*(by_place(hog.detectMultiScale(image, *arguments, **named))
                                         for hog in (ours, theirs)))

    def test_no_hit_is_lost(self):
        settings = {"hitThreshold": -99, "winStride": (2, 2), "groupThreshold": 0, "scale": 2}
        ours, theirs = (small(each).detectMultiScale(BGR, **settings) for each in (vksight, cv2))
        self.assertGreater(len(ours[0]), 4096)
        self.assert_same_found(by_place(ours), by_place(theirs))

    def test_detect(self):
        ours, theirs = small(vksight), small(cv2)
        for named in ({}, {"hitThreshold": -0.5, "winStride": (16, 8), "padding": (16, 8)},
                      {"hitThreshold": -9, "searchLocations": [(31, 7), (0, 0), (100, 150)]}):
            self.assert_same_found(ours.detect(BGR, **named), theirs.detect(BGR, **named))

    def test_locations_are_scored_with_the_newest_weights(self):
        ours, theirs = small(vksight), small(cv2)
        named = {"hitThreshold": -99, "searchLocations": [(31, 7), (100, 150)]}
        ours.detect(BGR, **named)
        for hog in ours, theirs:
            hog.setSVMDetector(-np.ravel(hog.svmDetector))
        self.assert_same_found(ours.detect(BGR, **named), theirs.detect(BGR, **named))
        self.refuses(ValueError, "no weights", vksight.HOGDescriptor().detect, BGR, **named)

    def test_nothing_found(self):
        for hog in people(vksight), people(cv2):
            self.assertEqual(hog.detectMultiScale(PERSON, 99), ((), ()))
            self.assertEqual(hog.detect(PERSON, 99), ((), ()))
            self.assertEqual(hog.detect(PERSON, 99, searchLocations=[(0, 0)]), ((), ()))
        self.assertEqual(vksight.HOGDescriptor().compute(PERSON[:9]).shape, (0,))

    def test_compute(self):
        ours, theirs = vksight.HOGDescriptor(*SMALL), cv2.HOGDescriptor(*SMALL)
        for image, named in [(PERSON[:48, :32], {}), (PERSON[48:96, :32], {}), (BGR, {}),
                             (BGR, {"winStride": (16, 24), "padding": (16, 8)}),
                             (BGR, {"locations": ((5, 9), (64, 3))})]:
            self.assert_same(ours.compute(image, **named), theirs.compute(image.copy(), **named),
                             1e-5)

    def test_each_loads_what_the_other_saved(self):
        for name in "hog.xml", "hog.yml", "hog.json", "hog.xml.gz":
            for objname in (), ("mine",):
                with self.subTest(name=name, objname=objname):
                    path = str(self.folder / name)
                    ours, theirs = vksight.HOGDescriptor(), cv2.HOGDescriptor()
                    small(cv2).save(path, *objname)
                    self.assertTrue(ours.load(path, *objname))
                    self.assert_same_attributes(vksight.HOGDescriptor(path), small(cv2))
                    ours.save(path, *objname)
                    self.assertTrue(theirs.load(path, *objname))
                    self.assert_same_attributes(theirs, small(cv2))

    def test_mistakes_are_named(self):
        hog = people(vksight)
        self.refuses(ValueError, "3779", hog.setSVMDetector, np.ones(3779))
        self.refuses(ValueError, "one vector", hog.setSVMDetector, np.ones((2, 1890)))
        self.refuses(ValueError, "no weights", vksight.HOGDescriptor().detectMultiScale, PERSON)
        self.refuses(ValueError, "location", hog.compute, PERSON, locations=[(200, 0)])
        self.refuses(TypeError, "pairs of integers", hog.compute, PERSON, locations=[1, 2, 3])
        self.refuses(ValueError, "dlib model", hog.load, "tests/data/dlib/python.svm")
        self.refuses(ValueError, "not named 'x'", hog.load, "tests/model/data/hog.xml", "x")
        self.refuses(TypeError, "_blockSize", vksight.HOGDescriptor, (64, 128))
        self.refuses(TypeError, "_winSize is None", vksight.HOGDescriptor, None, *SMALL[1:])
        self.refuses(AttributeError, "read-only", setattr, hog, "nbins", 3)
        self.assert_same_attributes(hog, people(cv2))

    def run_sample(self, source):
        with mock.patch.multiple(cv2, imshow=mock.DEFAULT, waitKey=mock.DEFAULT,
                                 rectangle=mock.DEFAULT) as calls, \
                mock.patch.object(sys, "argv", ["", "tests/data/hog/grey.png"]), \
                contextlib.redirect_stdout(io.StringIO()):
            names = {"vksight": vksight}
            exec(source, names)
            names["main"]()
        return sorted(call.args[1:] for call in calls["rectangle"].call_args_list)

    def test_opencvs_sample_draws_the_same_boxes(self):
        source = SAMPLE.read_text()
        changed = source.replace("cv.HOGDescriptor()", "vksight.HOGDescriptor()")
        self.assertNotEqual(changed, source)
        drawn = self.run_sample(source)
        self.assertTrue(drawn)
        self.assertEqual(self.run_sample(changed), drawn)
