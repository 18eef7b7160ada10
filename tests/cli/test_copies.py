"""--blur on pictures, and outputs that would replace each other."""
import os
import unittest

import numpy as np
from PIL import Image

from harness import ProgramTest, grey, read, write

NOISE = np.random.default_rng(2).integers(0, 256, (260, 200, 3), dtype=np.uint8)
ONE_BOX = ("--threshold=-100", "--padding=0", "--no-trim", "--roi=60,50,64,128")


class CopyTest(ProgramTest):
    def test_blur_leaves_nothing_of_a_box_and_its_margin(self):
        Image.fromarray(NOISE).save("a.png")
        self.detect(*ONE_BOX, "--blur=blurred.png", "--draw=drawn.png", "a.png")
        blurred = np.array(Image.open("blurred.png"), int)
        hidden = np.zeros(NOISE.shape[:2], bool)
        hidden[50 - 23:178 + 23, 60 - 23:124 + 23] = True  # 35% of the width, rounded up.
        np.testing.assert_array_equal(blurred[~hidden], NOISE[~hidden])
        # The mean of 700 such samples deviates by 2.8.
        self.assertLess(np.abs(blurred[hidden] - 127.5).max(), 14)
        np.testing.assert_array_equal(np.array(Image.open("drawn.png"))[90:140, 80:100],
                                      NOISE[90:140, 80:100])

    def test_a_blurred_photo_is_upright_and_has_no_metadata(self):
        exif = Image.Exif()
        exif.update({0x112: 6, 0x10E: "secret", 0x8825: {1: "N", 2: (48.0, 51.0, 30.0)}})
        os.mkdir("in")
        Image.fromarray(NOISE).rotate(90, expand=True).save("in/a.jpg", exif=exif)
        self.assertIn(b"secret", read("in/a.jpg"))
        self.detect(*ONE_BOX, "--blur=out", "in")
        with Image.open("out/a.jpg") as copy:
            self.assertEqual(copy.size, (200, 260))
            self.assertEqual([name for name, _ in copy.applist], ["APP0"])
        self.assertIn("stays visible", self.run_program("detect", "--help").stdout.decode())

    def test_no_output_replaces_another(self):
        write("a", grey(64, 128))
        write("boxes.csv", b"image,x,y,w,h\na,8,8,40,100\n")
        os.symlink("p.png", "link.png")
        os.symlink("p.png", "link.yml")
        for line in ("eval --boxes boxes.csv --plot p.png --mistakes ./p.png",
                     "train --boxes boxes.csv -o link.yml --draw p.png",
                     "describe a -o link.yml --draw link.png",
                     "detect a --draw p.png --blur link.png",
                     "detect a a --draw out --blur out/",
                     "track a --draw p.mp4 --blur p.mp4"):
            with self.subTest(line):
                self.run_program(*line.split(), status=2, says=["both name"])
        self.assertFalse(os.path.exists("p.png"))
        self.detect("a", "--blur=a/../a.png", status=1)
        with open("p.png", "wb") as results:
            self.run_program("detect", "a", "--draw=p.png", stdout=results, status=1,
                             says=["standard output"])

    def test_a_failed_run_keeps_the_old_files(self):
        write("a", grey(64, 128))
        write("cut", grey(64, 128)[:-1])
        write("boxes.csv", b"image,x,y,w,h\na,8,8,40,100\ncut,8,8,40,100\n")
        for name in "p.png", "p.partial.png", "old.npy":
            write(name, b"old")
        self.run_program("eval", "--boxes=boxes.csv", "--scale=1", "--plot=p.png", status=1,
                         says=["p.png is left as it was", "p.partial-2.png"])
        self.assertEqual(read("p.partial-2.png")[:4], b"\x89PNG")
        self.run_program("describe", "a", "-o", "old.npy", "--draw=absent/a.png", status=1)
        self.assertEqual({read(name) for name in ("p.png", "p.partial.png", "old.npy")}, {b"old"})


if __name__ == "__main__":
    unittest.main()
