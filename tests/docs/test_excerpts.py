"""Runs each page's shell blocks in order, as a reader would, and compiles its C."""
import gzip
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from manual import PAGES, ROOT, excerpts_of

BUILD = Path(os.environ["BUILD"])
ENVIRONMENT = dict(os.environ, PATH=f"{BUILD}:{os.environ['PATH']}")
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-Wno-unused-variable",
          "-Wno-missing-field-initializers", f"-I{ROOT}/include", f"-I{Path(__file__).parent}",
          "-idirafter", os.environ["VULKAN_INCLUDE"]]
# What a page says that its commands find.
A_BOX = r'"detections": \[\{"x"'
PROMISED = {"README.md": A_BOX, "files.md": A_BOX, "opencv.md": A_BOX, "dlib.md": '"filter"',
            "pedestrians.md": A_BOX, "training.md": "40 found, 0 missed, 0 false"}


def write_own_files(folder):
    """Stand-ins for the files that the pages leave to the reader."""
    def ffmpeg(name, *options):
        subprocess.run(["ffmpeg", "-loglevel", "error", "-loop", "1", "-i",
                        ROOT / "examples/meadow.jpg", *options, folder / name], check=True)

    def numbers(count, separator):
        return separator.join(str(i % 7 / 100) for i in range(count)) + "\n"

    ffmpeg("street.mp4", "-vf", "crop=240:400:100+4*n:0", "-frames:v", "3")
    ffmpeg("first.png", "-vf", "crop=320:240:100:80", "-frames:v", "1")
    ffmpeg("second.png", "-vf", "crop=320:240:104:82", "-frames:v", "1")
    hog = (ROOT / "tests/model/data/hog.xml").read_bytes()
    (folder / "hog.xml.gz").write_bytes(gzip.compress(hog))
    # A window of 48 x 96 has 1980 values, and one of 64 x 64 has 1764.
    (folder / "weights.txt").write_text(numbers(1764 + 1, " "))
    (folder / "cars.liblinear").write_text(
        "solver_type L2R_L2LOSS_SVC\nnr_class 2\nlabel 1 -1\nnr_feature 1980\nbias -1\nw\n"
        + numbers(1980, "\n"))
    subprocess.run(["/usr/bin/python3", "-c", """if True:
        import cv2, numpy
        svm = cv2.ml.SVM_create()
        svm.setKernel(cv2.ml.SVM_LINEAR)
        svm.train(numpy.eye(2, 1980, dtype="f"), cv2.ml.ROW_SAMPLE, numpy.int32([1, -1]))
        svm.save("svm.xml")"""], cwd=folder, check=True)


def make_checkout(folder, own_files):
    """A built checkout in which a page can write without touching the real one."""
    (folder / "build").mkdir()
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "tests").symlink_to(ROOT / "tests")
    for name in "vksight", "examples", "tests":
        (folder / "build" / name).symlink_to(BUILD / name)
    for file in own_files.iterdir():
        (folder / file.name).symlink_to(file)


class Excerpts(unittest.TestCase):
    def succeed(self, command, **options):
        run = subprocess.run(command, capture_output=True, text=True, **options)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotIn("warning", run.stderr)
        return run.stdout

    def compile(self, code, as_cpp):
        if "#include" not in code:
            code = f'#include "names.h"\nvks_status excerpt(void) {{\n{code}return VKS_OK;\n}}\n'
        self.succeed([os.environ["CC"], "-xc", "-std=c11", *STRICT, "-"], input=code)
        if as_cpp:
            self.succeed([os.environ["CXX"], "-xc++", "-std=c++17", *STRICT, "-"], input=code)

    def follow(self, page, folder):
        printed = ""
        for excerpt in (excerpt for excerpt in excerpts_of(page) if excerpt.is_ours):
            with self.subTest(excerpt.place):
                if excerpt.language == "sh":
                    printed += self.succeed(["bash", "-eo", "pipefail", "-c", excerpt.code],
                                            cwd=folder, stdin=subprocess.DEVNULL, env=ENVIRONMENT)
                elif excerpt.language == "c":
                    self.compile(excerpt.code, as_cpp=page.name == "README.md")
                else:
                    self.fail(f"nothing tests this block of '{excerpt.language}'")
        with self.subTest(page.name):
            self.assertRegex(printed, PROMISED.get(page.name, "^"))

    def test_every_page(self):
        only = os.environ.get("VKSIGHT_TEST_FILTER", "*")
        with tempfile.TemporaryDirectory() as own_files:
            write_own_files(Path(own_files))
            for page in (page for page in PAGES if page.match(only)):
                with tempfile.TemporaryDirectory() as folder:
                    make_checkout(Path(folder), Path(own_files))
                    self.follow(page, folder)


unittest.main()
