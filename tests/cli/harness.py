"""Runs the program that $VKSIGHT names, in a scratch folder and under the validation layer."""
import contextlib
import json
import os
import pathlib
import select
import signal
import subprocess
import tempfile
import unittest

PROGRAM = os.path.abspath(os.environ["VKSIGHT"])
ROOT = pathlib.Path(__file__).resolve().parents[2]
VALIDATE = os.environ.get("VKSIGHT_TEST_VALIDATE", "1")  # As in tests/support/gpu.h.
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


class Conversation:
    """Calling it sends bytes, and gives the one result that they lead to."""

    def __init__(self, process):
        self.process = process

    def send(self, content):
        while content:
            content = content[self.process.stdin.write(content):]

    def __call__(self, content):
        self.send(content)
        if not select.select([self.process.stdout], [], [], 60)[0]:
            raise AssertionError("no answer")
        return json.loads(self.process.stdout.readline())


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)
        self.environment = dict(os.environ, VKSIGHT_VALIDATE=VALIDATE,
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

    @contextlib.contextmanager
    def helper(self, *arguments):
        """Keeps the program's input open, as one that waits for each result does."""
        with subprocess.Popen([PROGRAM, *arguments], env=self.environment, bufsize=0,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
                              ) as process:
            yield Conversation(process)
            process.stdin.close()
            self.assertNotRegex(process.stderr.read(), b"validation: |Sanitizer|runtime error")

    def detect(self, *arguments, **options):
        output = self.run_program("detect", *arguments, **options).stdout
        return [json.loads(line) for line in output.decode("utf-8").splitlines()]
