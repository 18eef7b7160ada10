"""The example renderer with no display."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import cv2

from overlay import assert_boxes_on_figures, find_boxes, find_figures

PROGRAM = Path(os.environ["EXAMPLES"], "renderer_offscreen")
TIMES = r"detection: median [\d.]+ ms, 95th percentile [\d.]+ ms\n"


class Offscreen(unittest.TestCase):
    def render(self, *options):
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/frame.png"
            run = subprocess.run([PROGRAM, "--validate", "--width=401", "--height=243", *options,
                                  path], capture_output=True, text=True)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertRegex(run.stdout, rf"\Adevice: .+\nwithout {TIMES}with {TIMES}\Z")
            return cv2.imread(path)

    def test_boxes_arrive_in_their_own_frame_or_with_the_last_part(self):
        first = self.render("--frames=1")
        self.assertEqual(first.shape, (243, 401, 3))
        assert_boxes_on_figures(self, first)

        # The second detection is still a part short, so the boxes are those of the first frame.
        later = self.render("--parts=4", "--frames=7")
        self.assertNotEqual(find_figures(later), find_figures(first))
        self.assertEqual(find_boxes(later), find_boxes(first))

    def test_bad_usage_names_the_option(self):
        for option in "--width=0", "--height=tall", "--frames=-1", "--parts=65":
            run = subprocess.run([PROGRAM, option, "unused.png"], capture_output=True, text=True)
            self.assertEqual(run.returncode, 2)
            self.assertIn(option.split("=")[0], run.stderr)

    def test_needs_no_window_system(self):
        needed = subprocess.check_output(["readelf", "--dynamic", PROGRAM], text=True)
        self.assertIn("libvulkan", needed)
        self.assertNotRegex(needed, "glfw|X11|xcb|wayland|vksight_runner")


unittest.main()
