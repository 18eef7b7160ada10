"""`vksight convert` against live OpenCV, LIBLINEAR and LIBSVM. $VKSIGHT names the program."""
import gzip
import itertools
import os
import pathlib
import pickle
import subprocess
import tempfile
import unittest

import cv2
import numpy as np

VKSIGHT = os.path.abspath(os.environ["VKSIGHT"])
CONTAINERS = ("xml", "yml", "json", "xml.gz", "yml.gz", "json.gz")
GEOMETRY = ("winSize", "blockSize", "blockStride", "cellSize", "nbins", "L2HysThreshold",
            "gammaCorrection", "nlevels", "signedGradient")
LENGTH = 36
SMALL = ("--window", "16")


def samples():
    """Two classes off the origin, so that the bias matters. The first sample is an object."""
    is_object = np.arange(40) % 2 == 0
    noise = np.random.default_rng(7).normal(0, 0.05, (40, LENGTH))
    direction = np.random.default_rng(8).normal(0, 0.1, LENGTH)
    return (0.2 + noise + np.outer(is_object, direction)).astype(np.float32), is_object


def scores(hog, features):
    weights = hog.svmDetector.ravel().astype(float)
    return features @ weights[:-1] + weights[-1]


def train_svm(name, svm_type, targets, kernel=cv2.ml.SVM_LINEAR):
    svm = cv2.ml.SVM_create()
    svm.setKernel(kernel)
    svm.setType(svm_type)
    svm.setC(10)
    svm.setNu(0.3)
    svm.setP(0.1)
    svm.train(samples()[0], cv2.ml.ROW_SAMPLE, targets)
    svm.save(name)
    return svm


def train_sparse(program, features, labels, *options, first_index=1):
    """Writes the file `model`, and returns what the program predicts for the samples."""
    with open("samples", "w", encoding="ascii") as file:
        for label, row in zip(labels, features):
            print(label, *(f"{i}:{x}" for i, x in enumerate(row, first_index) if x), file=file)
    subprocess.run([f"{program}-train", "-q", "-c", "10", *options, "samples", "model"], check=True)
    subprocess.run([f"{program}-predict", "-q", "samples", "model", "predicted"], check=True)
    return np.loadtxt("predicted")


def train_liblinear(*arguments):
    return train_sparse("liblinear", *arguments)


def svmlight(kernel=0, vectors=("2 qid:0 1:0.5 36:1 #a 1:9", "-1 1:0.25 2:3 #")):
    return "\r\n".join(("SVM-light Version V6.02", f"{kernel} # kernel type", "3 # -d", "1 # -g",
                        "1 # -s", "1 # -r", "# -u", "38 # highest feature index", "9 # documents",
                        "3 # support vectors plus 1", "0.5 # threshold b", *vectors)).encode()


def as_opencv_2(text):
    """CvSVM::save differs in these."""
    for new, old in (("<opencv_ml_svm>", '<my_svm type_id="opencv-ml-svm">'),
                     ("opencv_ml_svm:", "my_svm: !!opencv-ml-svm"), ("opencv_ml_svm", "my_svm"),
                     ("svmType", "svm_type"), ("---\n", ""), ("   format: 3\n", ""),
                     ("kernel:\n      type: LINEAR", "kernel: { type:LINEAR }")):
        text = text.replace(new, old)
    return text


class Convert(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def run_convert(self, *arguments, status=0):
        result = subprocess.run([VKSIGHT, "convert", *arguments], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        return result.stderr

    def convert(self, *arguments):
        """Returns the output as OpenCV loads it."""
        self.messages = self.run_convert(*arguments, "-o", "out.yml")
        hog = cv2.HOGDescriptor()
        self.assertTrue(hog.load("out.yml"))
        return hog

    def refuse(self, message, *arguments):
        self.assertIn(message, self.run_convert(*arguments, "-o", "refused.yml", status=1))
        self.assertFalse(os.path.exists("refused.yml"))

    def assert_same(self, got, expected):
        for name in GEOMETRY:
            self.assertEqual(getattr(got, name), getattr(expected, name), name)
        self.assertEqual(got.getWinSigma(), expected.getWinSigma())
        self.assertEqual(np.float32(got.svmDetector).tobytes(),
                         np.float32(expected.svmDetector).tobytes())

    def test_round_trip_keeps_every_bit(self):
        people = cv2.HOGDescriptor()
        people.setSVMDetector(cv2.HOGDescriptor_getDefaultPeopleDetector())
        daimler = cv2.HOGDescriptor((48, 96), (16, 16), (8, 8), (8, 8), 9)
        daimler.setSVMDetector(cv2.HOGDescriptor_getDaimlerPeopleDetector())
        odd = cv2.HOGDescriptor((45, 42), (15, 14), (5, 7), (5, 7), 11, 1, 10 / 3, 0, 1 / 7, True,
                                20, True)
        rng, count = np.random.default_rng(1), odd.getDescriptorSize()
        odd.setSVMDetector(np.float32(rng.normal(size=count) * 10 ** rng.uniform(-44, 9, count)))
        for hog, container in itertools.product((people, daimler, odd), CONTAINERS):
            with self.subTest(window=hog.winSize, container=container):
                hog.save(f"in.{container}")
                self.assert_same(self.convert(f"in.{container}"), hog)
        self.assertIn("no bias", self.messages)

    def test_opencv_reads_our_settings(self):
        cv2.HOGDescriptor().save("in.xml")
        name = "行人 \"a\" \\ 'b' #: [c]"
        self.convert("in.xml", "--name", name, "--padding", "8x16", "--threshold", "-0.25",
                     "--trim", "1,2,30,40")
        self.assertIn("not detect", self.messages)
        self.convert("out.yml")
        storage = cv2.FileStorage("out.yml", cv2.FILE_STORAGE_READ)
        node = storage.getFirstTopLevelNode().getNode
        self.assertEqual(node("name").string(), name)
        self.assertEqual((node("vksightVersion").real(), node("threshold").real()), (1, -0.25))
        self.assertEqual([node("padding").at(i).real() for i in range(2)], [8, 16])
        self.assertEqual([node("trim").at(i).real() for i in range(4)], [1, 2, 30, 40])

    def test_svm_classifiers_score_objects_positive(self):
        features, is_object = samples()
        pairs = ((1, -1, ()), (1, 0, ()), (0, 1, ("--object-label", "0")),
                 (5, 2, ("--object-label", "5")), (-1, 1, ("--object-label", "-1")))
        for svm_type, (label, other, options), container in itertools.product(
                (cv2.ml.SVM_C_SVC, cv2.ml.SVM_NU_SVC), pairs, CONTAINERS[:4]):
            with self.subTest(type=svm_type, label=label, container=container):
                name = f"svm.{container}"
                svm = train_svm(name, svm_type, np.int32(np.where(is_object, label, other)))
                got = scores(self.convert(name, *SMALL, *options), features)
                np.testing.assert_array_equal(got > 0, is_object)
                np.testing.assert_array_equal(got > 0, svm.predict(features)[1].ravel() == label)
                raw = svm.predict(features, flags=cv2.ml.STAT_MODEL_RAW_OUTPUT)[1].ravel()
                np.testing.assert_allclose(abs(got), abs(raw), atol=1e-5)

    def test_svm_regressors_and_one_class_keep_their_values(self):
        features, is_object = samples()
        for svm_type, container in itertools.product(
                (cv2.ml.SVM_EPS_SVR, cv2.ml.SVM_NU_SVR, cv2.ml.SVM_ONE_CLASS), CONTAINERS[:3]):
            with self.subTest(type=svm_type, container=container):
                svm = train_svm(f"svm.{container}", svm_type, np.float32(is_object * 2 - 1))
                got = scores(self.convert(f"svm.{container}", *SMALL), features)
                raw = svm.predict(features, flags=cv2.ml.STAT_MODEL_RAW_OUTPUT)[1].ravel()
                np.testing.assert_allclose(got, raw, atol=1e-5)
                clear = abs(got) > 1e-4  # Support vectors of one class lie on the boundary.
                predicted = svm.predict(features)[1].ravel()
                np.testing.assert_array_equal(got[clear] > 0, predicted[clear] > 0)

    def test_svm_refusals(self):
        is_object = samples()[1]
        train_svm("svm.xml", cv2.ml.SVM_C_SVC, np.int32(is_object + 1))
        self.refuse("the labels are 1 and 2", "svm.xml", *SMALL)
        self.refuse("the labels are 1 and 2", "svm.xml", *SMALL, "--object-label", "3")
        self.refuse("not --negate", "svm.xml", *SMALL, "--negate")
        self.refuse("needs 3780", "svm.xml", "--object-label", "2")
        train_svm("svm.xml", cv2.ml.SVM_C_SVC, np.int32(is_object), cv2.ml.SVM_RBF)
        self.refuse("the kernel is RBF", "svm.xml", *SMALL)
        train_svm("svm.xml", cv2.ml.SVM_C_SVC, np.int32(np.arange(40) % 3))
        self.refuse("class_count is 3", "svm.xml", *SMALL)

    def test_opencv_2(self):
        features, is_object = samples()
        for path in map(pathlib.Path, ("svm.xml", "svm.yml")):
            train_svm(path.name, cv2.ml.SVM_C_SVC, np.int32(is_object * 2 - 1))
            expected = self.convert(path, *SMALL)
            path.write_text(as_opencv_2(path.read_text()))
            self.assert_same(self.convert(path, *SMALL), expected)
            np.testing.assert_array_equal(scores(expected, features) > 0, is_object)
        path.write_text(path.read_text().replace("var_count:", "var_idx: [ 1 ]\n   var_count:"))
        self.refuse("var_idx picks some", path, *SMALL)

    def test_libsvm(self):
        features, is_object = samples()
        for kind, sign, first_index in itertools.product("01234", (1, -1), (0, 1)):
            with self.subTest(kind=kind, sign=sign, first_index=first_index):
                predicted = train_sparse("svm", features, sign * (is_object * 2 - 1), "-t", "0",
                                         "-s", kind, "-b", str(int(kind == "1")),
                                         first_index=first_index)
                got = scores(self.convert("model", *SMALL), features)
                if kind in "34":
                    np.testing.assert_allclose(got, predicted, atol=1e-5)
                clear = abs(got) > 1e-4
                np.testing.assert_array_equal(got[clear] > 0, predicted[clear] > 0)
                self.assertGreater(clear.sum(), 30)
        train_sparse("svm", features, np.arange(40) % 3, "-t", "0")
        self.refuse("nr_class is 3", "model", *SMALL)

    def test_svmlight(self):
        path = pathlib.Path("model")
        path.write_bytes(svmlight())
        self.assertEqual(list(self.convert(path, *SMALL).svmDetector.ravel()),
                         [0.75, -3] + [0] * 33 + [2, -0.5])
        for vectors, cause in ((["1 1:1"], "cut short"), (["1 1:1"] * 3, "no more support vectors"),
                               (["1 2:1 1:1"], "line 12: an index is 1"), (["1 1:"], "'1:'"),
                               (["1 131073:1"], "to 131072"), (["1", "1"], "no features")):
            path.write_bytes(svmlight(vectors=vectors))
            self.refuse(cause, path, *SMALL)

    def test_other_models_are_refused_by_name(self):
        features, is_object = samples()
        train_svm("rbf.yml", cv2.ml.SVM_C_SVC, np.int32(is_object), cv2.ml.SVM_RBF)
        train_sparse("svm", features, is_object * 1, "-t", "1")
        cascade = ('<?xml version="1.0"?><opencv_storage><cascade><stageType>BOOST</stageType>'
                   "<stages><_><stageThreshold>1</stageThreshold></_></stages></cascade>"
                   "</opencv_storage>")
        files = [(pathlib.Path("rbf.yml").read_bytes(), "the kernel is RBF"),
                 (pathlib.Path("model").read_bytes(), "the kernel is polynomial"),
                 (svmlight(2), "the kernel is rbf"), (cascade.encode(), "Haar"),
                 *((pickle.dumps(features, protocol), "pickle") for protocol in range(6))]
        for content, cause in files:
            pathlib.Path("other").write_bytes(content)
            self.refuse(cause, "other", *SMALL)
            loaded = subprocess.run([VKSIGHT, "detect", "--model", "other", "no.png"],
                                    capture_output=True, text=True)
            self.assertIn(cause, loaded.stderr)

    def test_liblinear_of_one_class(self):
        pathlib.Path("model").write_text("solver_type ONECLASS_SVM\nnr_class 2\nnr_feature 36\n"
                                         "bias -1\nrho 1.5\nw\n" + "2\n" * LENGTH)
        self.assertEqual(list(self.convert("model", *SMALL).svmDetector.ravel()),
                         [2] * LENGTH + [-1.5])

    def test_liblinear_classifiers_score_objects_positive(self):
        features, is_object = samples()
        for solver, bias, (first, second) in itertools.product(
                "01234567", ("-1", "2.5"), ((1, -1), (-1, 1), (1, 0), (0, 1))):
            with self.subTest(solver=solver, bias=bias, first=first):
                labels = np.where(is_object, first, second)
                predicted = train_liblinear(features, labels, "-s", solver, "-B", bias)
                got = scores(self.convert("model", *SMALL), features)
                np.testing.assert_array_equal(got > 0, predicted == 1)
                np.testing.assert_array_equal(got > 0, labels == 1)

    def test_liblinear_regressors_keep_their_values(self):
        features, is_object = samples()
        for solver, bias in itertools.product(("11", "12", "13"), ("-1", "0", "2.5")):
            with self.subTest(solver=solver, bias=bias):
                predicted = train_liblinear(features, is_object * 2 - 1, "-s", solver, "-B", bias)
                got = scores(self.convert("model", *SMALL), features)
                np.testing.assert_allclose(got, predicted, atol=1e-5)

    def test_liblinear_drops_features_that_were_always_zero(self):
        features, is_object = samples()
        features[:, -3:] = 0
        predicted = train_liblinear(features, is_object * 2 - 1, "-s", "11", "-B", "1")
        hog = self.convert("model", *SMALL)
        self.assertIn("the rest are set to 0", self.messages)
        np.testing.assert_array_equal(hog.svmDetector.ravel()[-4:-1], 0)
        np.testing.assert_allclose(scores(hog, features), predicted, atol=1e-5)
        self.refuse("needs 3780", "model")

    def test_list_takes_its_geometry_from_options(self):
        hog = cv2.HOGDescriptor((24, 20), (12, 10), (6, 5), (4, 5), 7, 1, 1.5, 0, 0.3, False, 9,
                                True)
        weights = np.float32(np.random.default_rng(2).normal(size=hog.getDescriptorSize() + 1))
        np.savetxt("list.txt", weights)
        options = ("--window 24x20 --block 12x10 --block-stride 6x5 --cell 4x5 --bins 7 --signed "
                   "--sigma 1.5 --l2hys 0.3 --gamma off --max-levels 9").split()
        hog.setSVMDetector(weights)
        self.assert_same(self.convert("list.txt", *options), hog)
        hog.setSVMDetector(-weights)
        self.assert_same(self.convert("list.txt", *options, "--negate"), hog)
        self.refuse("no labels", "list.txt", *options, "--object-label", "1")
        self.refuse("tile it exactly", "list.txt", "--window", "65x128")
        pathlib.Path("list.txt").write_text("0,5\n" * (LENGTH + 1))
        self.refuse("write decimals with a point", "list.txt", *SMALL)

    def test_options_replace_the_values_of_a_hog_file(self):
        weights = cv2.HOGDescriptor_getDefaultPeopleDetector()
        wrong = cv2.HOGDescriptor((128, 64), (16, 16), (8, 8), (8, 8), 9)
        right = cv2.HOGDescriptor()
        wrong.setSVMDetector(weights)
        right.setSVMDetector(weights)
        wrong.save("in.xml")
        self.assert_same(self.convert("in.xml", "--window", "64x128", "--gamma", "on"), right)

    def test_streams_and_joined_gzip_members(self):
        members = gzip.compress(b"1.5\n" * LENGTH) + gzip.compress(b"-2\n")
        pathlib.Path("out.yml").write_text("# Kept.\n")
        with open("out.yml", "ab") as appended:
            subprocess.run([VKSIGHT, "convert", "-", *SMALL, "-o", "-"], input=members,
                           stdout=appended, stderr=subprocess.DEVNULL, check=True)
        self.assertTrue(pathlib.Path("out.yml").read_text().startswith("# Kept.\n%YAML"))
        self.assertEqual(list(self.convert("out.yml").svmDetector.ravel()), [1.5] * LENGTH + [-2])

    def test_usage_and_missing_files(self):
        self.assertIn("-o OUT", self.run_convert("in.xml", status=2))
        self.assertIn("one file", self.run_convert("a", "b", "-o", "out.yml", status=2))
        self.assertIn("is YAML", self.run_convert("in.xml", "-o", "out.XML", status=2))
        self.refuse("absent.xml: cannot open the file", "absent.xml")


if __name__ == "__main__":
    unittest.main()
