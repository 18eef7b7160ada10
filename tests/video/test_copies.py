"""--blur on videos, and what --draw and --blur leave of other files."""
import json
import os
import subprocess
import unittest

import cv2
import numpy as np

from clips import capture, encode, ffmpeg, moving
from harness import PHOTOGRAPH, ProgramTest, read, write

ONE_WINDOW = ("--threshold=-100", "--padding=0", "--roi=0,0,64,128")
SOUND = "-f lavfi -i sine=d=1.5"


def probe(name, stream, entries):
    return json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-of", "json", "-show_data_hash", "md5", "-select_streams",
         stream, "-show_entries", entries, name]))


def packets(name, stream):
    return probe(name, stream, "packet=pts_time,data_hash")["packets"]


def times(name):
    """Of the frames and then of the sound, from the first frame on."""
    frames, sound = ([float(packet["pts_time"]) for packet in packets(name, kind)] for kind in "va")
    return np.array(sorted(frames) + sound) - min(frames)


class CopyTest(ProgramTest):
    def test_blur_keeps_sound_and_timing(self):
        uneven = "-vf setpts=(N+N*N/4+3)/10/TB -fps_mode passthrough -metadata location=+48+002/"
        encode(moving(5, 64, 128), f"{SOUND} {uneven} a.mp4 {uneven} -deadline realtime a.webm "
                                   f"{uneven} -c:a pcm_s16le b.mov -c:v mpeg2video -r 25 a.ts")
        self.detect(*ONE_WINDOW, "--blur=out", "--draw=drawn", "a.mp4", "a.webm", "b.mov", "a.ts")
        for name, copy in (("a.mp4",) * 2, ("a.webm",) * 2, ("b.mov",) * 2, ("a.ts", "a.ts.mkv")):
            with self.subTest(name):
                # Matroska counts in milliseconds.
                np.testing.assert_allclose(times(f"out/{copy}"), times(name), atol=0.0011)
                self.assertEqual(ffmpeg(f"-i out/{copy} -vn -f md5 -"),
                                 ffmpeg(f"-i {name} -vn -f md5 -"))
                self.assertNotIn("+48", str(probe(f"out/{copy}", "v", "format_tags")))
        self.assertEqual(packets("drawn/a.mp4", "a"), [])
        results = self.detect(*ONE_WINDOW, "--blur=c.webm", "a.mp4", status=1,
                              says=["c.webm: ", "cannot hold the video's sound (aac)"])
        self.assertEqual((len(results), os.path.exists("c.webm")), (5, False))

    def test_blur_holds_where_the_tracker_shows_nothing(self):
        person = cv2.resize(cv2.imread(PHOTOGRAPH), (200, 150), interpolation=cv2.INTER_AREA)
        person = cv2.copyMakeBorder(person[:, :110], 0, 26, 18, 192, cv2.BORDER_REPLICATE)
        # The rest of the scene stays, so that there is no cut.
        person[:, 128:] = moving(1, 192, 176)[0]
        stripes = person.copy()
        stripes[::2, :80], stripes[1::2, :80] = 40, 160
        encode([stripes] + [person] * 3 + [stripes] * 12, "-c:v ffv1 a.mkv")
        output = self.run_program("track", "--every=1", "--min-size=104", "--max-unseen=6",
                                  "--roi=0,0,128,176", "--blur=out.mkv", "a.mkv").stdout
        tracks = [json.loads(line)["detections"] for line in output.splitlines()]
        shown = [i for i, boxes in enumerate(tracks) if boxes]
        self.assertEqual(shown[0], 2)
        self.assertLess(shown[-1], 9)
        box = tracks[2][0]
        x, y = box["x"] + box["w"] // 2, box["y"] + box["h"] // 2
        frames = np.array(capture("out.mkv"), int)[:, y - 30:y + 30, x - 15:x + 15]
        sharp = np.abs(np.diff(frames, axis=1)).max(axis=(1, 2, 3)) > 12
        self.assertGreater(np.abs(np.diff(person[y - 30:y + 30, x - 15:x + 15].astype(int),
                                          axis=0)).max(), 24)
        self.assertEqual(list(np.flatnonzero(~sharp)), [*range(1, shown[-1] + 7)])

    def test_a_file_that_a_list_names_is_an_input(self):
        encode(moving(2, 32, 32), "-c:v mpeg4 a.mp4")
        clip = read("a.mp4")
        write("out/a.mp4", clip)
        write("out/inner", b"ffconcat version 1.0\nfile a.mp4\n")
        write("list", b"ffconcat version 1.0\n" + b"file a.mp4\n" * 8 + b"file out/inner\n")
        write("a.m3u8",
              b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nout/a.mp4\n#EXT-X-ENDLIST\n")
        for line in ("detect --draw out/a.mp4 out/inner", "track --blur out/a.mp4 list",
                     "detect --draw out/a.mp4 a.m3u8", "detect --blur out a.mp4 list"):
            with self.subTest(line):
                self.run_program(*line.split(), status=1, says=["out/a.mp4: this is an input"])
                self.assertEqual(read("out/a.mp4"), clip)
        self.assertEqual(sorted(os.listdir("out")), ["a.mp4", "inner", "list.mkv"])

    def test_a_cut_off_video_replaces_no_file(self):
        write("cut.y4m", encode(moving(4, 32, 32), "-pix_fmt yuv420p -f yuv4mpegpipe -")[:-9])
        write("old.mp4", b"old")
        for command, partial in ("detect", "old.partial.mp4"), ("track", "old.partial-2.mp4"):
            self.run_program(command, "--draw=old.mp4", "cut.y4m", status=1, says=[partial])
            self.assertEqual((read("old.mp4"), len(capture(partial))), (b"old", 3))


if __name__ == "__main__":
    unittest.main()
