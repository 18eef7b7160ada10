"""Runs the program that $VKSIGHT names, in a scratch folder and under the validation layer."""
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

PROGRAM = os.path.abspath(os.environ["VKSIGHT"])
ROOT = pathlib.Path(__file__).resolve().parents[2]
PHOTOGRAPH = str(ROOT / "examples/basketball.png")
COLOUR = str(ROOT / "tests/data/hog/colour.png")
# Each test has its own $XDG_CACHE_HOME, but Mesa keeps its usual cache, which all the test programs
# share: compiling a pipeline costs lavapipe more than running it.
MESA_CACHE = (os.environ.get("MESA_SHADER_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
              or os.path.expanduser("~/.cache"))


def write(name, content):
    path = pathlib.Path(os.fsdecode(name))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return name


def read(name):
    return pathlib.Path(name).read_bytes()


def grey(width, height):
    """A PGM file with some texture."""
    pixels = bytes(i * i % 251 for i in range(width * height))
    return b"P5 %d %d 255\n" % (width, height) + pixels


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)
        self.environment = dict(os.environ, VKSIGHT_VALIDATE="1",
                                XDG_CACHE_HOME=os.path.abspath(".cache"),
                                MESA_SHADER_CACHE_DIR=MESA_CACHE)

    def run_program(self, *arguments, status=0, says=(), **options):
        """Checks the exit status, and that standard error has each of `says`."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([PROGRAM, *arguments], stderr=subprocess.PIPE, check=False,
                              env=self.environment, **options)
        done.stderr = os.fsdecode(done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        # These end in status 1 too, which some tests expect for another reason.
        self.assertNotRegex(done.stderr, "validation: |Sanitizer|runtime error")
        for words in says:
            self.assertIn(words, done.stderr)
        return done

    def detect(self, *arguments, **options):
        output = self.run_program("detect", *arguments, **options).stdout
        return [json.loads(line) for line in output.decode("utf-8").splitlines()]
