"""What `vksight bench` reports. It checks the form of the times, never their values."""
import json
import os
import subprocess
import sys
import unittest

PROGRAM = sys.argv.pop(1)
PICTURE = "examples/basketball.png"


def bench(*arguments):
    environment = {**os.environ, "VKSIGHT_VALIDATE": "1", "XDG_CACHE_HOME": os.devnull}
    return subprocess.run([PROGRAM, "bench", "--runs", "1", *arguments], capture_output=True,
                          text=True, env=environment, check=False)


class Bench(unittest.TestCase):
    def test_json_has_the_work_and_its_times(self):
        # One level of 72 x 136 holds 2 x 2 windows, and all of them reach this threshold.
        done = bench("--json", "--size", "72x136", "--scale", "1", "--threshold", "-99", "--batch",
                     "2", PICTURE)
        self.assertEqual(done.returncode, 0, done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual([result[key] for key in ("width", "height", "batch", "windows", "hits")],
                         [72, 136, 2, 4, 4])
        self.assertIn(result["device"], done.stderr)
        for key in ("device_ms", "wall_ms"):
            self.assertEqual(result[key + "_spread"], [result[key]] * 2)
        self.assertIn("boxes_emit", result["passes_ms"])
        self.assertGreater(result["memory_bytes"], 2 * 72 * 136 * 4)

    def test_text_uses_the_built_in_picture(self):
        done = bench("--size", "64x128")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"(?s)hog, 64 x 128.*device time.*wall time.*windows +1\n")

    def test_mistakes_are_named(self):
        for arguments, status, words in [(["--op", "fly"], 2, "'fly'"),
                                         (["--op", "canny", "--threshold", "3"], 2, "--threshold"),
                                         (["none.png"], 1, "none.png"),
                                         (["--group", "meanshift"], 2, "mean-shift")]:
            done = bench(*arguments)
            self.assertEqual(done.returncode, status)
            self.assertIn(words, done.stderr)


if __name__ == "__main__":
    unittest.main()
