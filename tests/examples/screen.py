"""An example in a window of its own X server, seen through that server's screen."""
import contextlib
import os
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np

PATIENCE_SECONDS = 120


def read_screen(path):
    """The pixels of an XWD file of 32-bit pixels, as BGR."""
    data = path.read_bytes()
    header = struct.unpack_from(">25I", data)
    header_size, width, height, colour_count = header[0], header[4], header[5], header[19]
    pixels = np.frombuffer(data, np.uint8, height * width * 4, header_size + 12 * colour_count)
    return pixels.reshape(height, width, 4)[:, :, :3].copy()


class OnScreen(unittest.TestCase):
    def start(self, command, **options):
        process = self.resources.enter_context(subprocess.Popen(command, text=True, **options))
        self.resources.callback(process.terminate)
        return process

    def setUp(self):
        self.resources = contextlib.ExitStack()
        self.addCleanup(self.resources.close)
        folder = self.resources.enter_context(tempfile.TemporaryDirectory())
        server = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
                             "-screen", "0", "512x320x24", "-fbdir", folder],
                            stdout=subprocess.PIPE)
        self.environment = dict(os.environ, DISPLAY=f":{int(server.stdout.readline())}")
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.screen = Path(folder, "Xvfb_screen0")

    def xdotool(self, *command):
        subprocess.run(["xdotool", "search", "--name", "^vksight$", *command], env=self.environment,
                       check=True)

    def open_window(self, program, width, height):
        self.game = self.start([Path(os.environ["EXAMPLES"], program), "--validate",
                                f"--width={width}", f"--height={height}"], env=self.environment)

    def wait_until(self, check, width, height):
        """The screen may hold no frame yet, or parts of two, so this looks until one is right."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self.assertIsNone(self.game.poll())
            picture = read_screen(self.screen)[:height, :width]
            try:
                self.assertTrue(picture[-1, -1].any(), "the window's last pixel is not drawn")
                return check(self, picture)
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
            time.sleep(0.2)

    def close_window(self):
        self.xdotool("windowfocus", "--sync", "keydown", "--window", "0", "Escape")
        self.assertEqual(self.game.wait(PATIENCE_SECONDS), 0)
