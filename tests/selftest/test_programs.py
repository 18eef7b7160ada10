"""`vksight selftest` and the stand-alone vksight-selftest."""
import os
import subprocess
import tempfile
import unittest

PROGRAMS = [[os.environ["VKSIGHT"], "selftest"], [os.environ["VKSIGHT_SELFTEST"]]]
# Mesa's shader cache stays where it is, for the other tests to share.
MESA_CACHE = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")


def run(*command):
    with tempfile.TemporaryDirectory() as cache:
        return subprocess.run(command, capture_output=True, text=True, check=False,
                              env={"MESA_SHADER_CACHE_DIR": MESA_CACHE, **os.environ,
                                   "XDG_CACHE_HOME": cache})


class Programs(unittest.TestCase):
    def test_both_print_the_same_report(self):
        results = [run(*program, "--portable-floor", "--only", "frame.bgr")
                   for program in PROGRAMS]
        self.assertEqual([result.returncode for result in results], [0, 0])
        self.assertEqual(results[0].stdout, results[1].stdout)
        self.assertIn("variant  portable floor: 128 invocations", results[0].stdout)
        self.assertTrue(results[0].stdout.endswith("PASSED   1 of 1 cases passed\n"))

    def test_mistakes(self):
        for program in PROGRAMS:
            for arguments, status, words in [(["--only", "nothing"], 2, "'nothing'"),
                                             (["--only"], 2, "--only"),
                                             (["--device", "no such"], 3, "no such")]:
                result = run(*program, *arguments)
                self.assertEqual((result.returncode, result.stdout), (status, ""))
                self.assertIn(words, result.stderr)


unittest.main()
