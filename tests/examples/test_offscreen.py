"""The example renderer with no display."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import cv2

from overlay import assert_boxes_on_figures, find_boxes

PROGRAM = Path(os.environ["EXAMPLES"], "renderer_offscreen")
TIMES = r"detection: median [\d.]+ ms, 95th percentile [\d.]+ ms\n"


class Offscreen(unittest.TestCase):
    def render(self, program, *options):
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/frame.png"
            run = subprocess.run([program, "--validate", "--width=321", "--height=183", *options,
                                  path], capture_output=True, text=True)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertRegex(run.stdout, rf"\Adevice: .+\nwithout {TIMES}with {TIMES}\Z")
            return cv2.imread(path)

    def test_tracks_come_when_the_first_frame_has_finished(self):
        self.assertEqual(find_boxes(self.render(PROGRAM, "--frames=2")), [])
        picture = self.render(PROGRAM, "--frames=3")
        self.assertEqual(picture.shape, (183, 321, 3))
        assert_boxes_on_figures(self, picture)

    def test_parts_and_dynamic_resolution_in_cpp(self):
        picture = self.render(f"{PROGRAM}_cpp", "--parts=4", "--dynamic", "--frames=12")
        assert_boxes_on_figures(self, picture)

    def test_the_page_shows_the_whole_integration(self):
        block = Path("docs/embedding.md").read_text("utf-8").split("```c\n")[1].split("```")[0]
        self.assertEqual(block, Path("examples/renderer/play.c").read_text("utf-8"))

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
