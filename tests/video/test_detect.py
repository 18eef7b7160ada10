"""`vksight detect` on videos, and on a list that GNU parallel splits."""
import csv
import json
import os
import re
import signal
import subprocess
import unittest

import cv2
import numpy as np

from clips import capture, encode, ffmpeg, moving
from harness import PHOTOGRAPH, PROGRAM, ROOT, ProgramTest, read, write

EVERY_WINDOW = ("--threshold=-100", "--group=none", "--padding=0", "--scale=1")
FRAMES = moving(7, 80, 128)


def y4m(count):
    """Frames too small to search."""
    return b"YUV4MPEG2 W32 H32 F10:1 Cmono\n" + (b"FRAME\n" + bytes(range(256)) * 4) * count


def findings(results):
    return [(result["width"], result["height"], result["detections"]) for result in results]


def save(frames):
    names = [f"{i}.png" for i in range(len(frames))]
    for name, frame in zip(names, frames):
        cv2.imwrite(name, frame)
    return names


class VideoTest(ProgramTest):
    def test_frames_equal_stills_through_rotation_and_a_change_of_size(self):
        wide = encode(FRAMES, "-c:v mjpeg -f mjpeg - -c:v mpeg4 -vf transpose=clock side.mp4")
        narrow = encode(moving(2, 72, 136), "-c:v mjpeg -f mjpeg -")
        write("joined.mjpeg", wide + narrow + wide)
        ffmpeg("-i side.mp4 -c copy -metadata:s:v rotate=90 turned.mp4")
        parts = [capture(write("part.mjpeg", part)) for part in (wide, narrow, wide)]
        turned = [np.rot90(frame) for frame in capture("side.mp4")]
        stills = save(sum(parts, []) + turned)
        results = self.detect(*EVERY_WINDOW, "--draw", "out", "joined.mjpeg", *stills, "turned.mp4")
        video = [result for result in results if "frame" in result]
        self.assertEqual([result["frame"] for result in video], [*range(16), *range(7)])
        self.assertEqual(len({str(result["detections"]) for result in video[:9]}), 9)
        self.assertEqual(findings(video), findings(results[16:-7]))
        for name, count in ("out/joined.mjpeg.mp4", 16), ("out/turned.mp4", 7):
            self.assertEqual(np.shape(capture(name)), (count, 128, 80, 3))

    def test_room_for_hits_grows_with_frames_in_flight(self):
        # One model, given 8 times, fills the first room for hits in a small frame.
        frames = moving(4, 240, 304)
        encode(frames, "-c:v ffv1 a.mkv")
        results = self.detect("--opencv", *EVERY_WINDOW, *["--model=people"] * 8, "a.mkv",
                              *save(frames))
        self.assertGreater(len(results[0]["detections"]), 4096)
        self.assertEqual(findings(results[:4]), findings(results[4:]))
        done = self.run_program("detect", *EVERY_WINDOW, "--max-hits=2", "a.mkv")
        self.assertEqual(done.stdout.count(b'"truncated": true'), 4)
        self.assertEqual(done.stderr.count("truncated"), 1)

    def test_csv_has_a_frame_column_only_with_video(self):
        def rows(*inputs, **options):
            output = self.run_program("detect", "--format=csv", *EVERY_WINDOW, *inputs, **options)
            return [row[:2] for row in csv.reader(output.stdout.decode().splitlines())]
        clip = encode(FRAMES[:2], "-c:v ffv1 -f matroska -")
        write("in/a.png", read(save(FRAMES[:1])[0]))
        write("in/b.mkv", clip)
        self.assertEqual(rows("in"), [["image", "frame"], *[["in/a.png", ""]] * 3,
                                      *[["in/b.mkv", "0"]] * 3, *[["in/b.mkv", "1"]] * 3])
        self.assertEqual(rows("0.png", "-", input=clip)[-1], ["-", "1"])
        stills = rows(write("text", b"text"), "-", input=read("0.png"), status=1)
        self.assertEqual((stills[0], len(stills)), (["image", "x"], 4))

    def test_drawn_videos(self):
        encode([np.full((131, 75, 3), 90 + 20 * i, np.uint8) for i in range(4)], "-c:v ffv1 a.mkv")
        names = [write("in/a." + kind, read("a.mkv")) for kind in "avi mkv mov mp4 webm".split()]
        box = self.detect(*EVERY_WINDOW, "--roi=0,0,64,128", "--draw=out", "in")[0]["detections"][0]
        for name in names:
            with self.subTest(name):
                drawn = name.replace("in/", "out/")
                frames = np.array(capture(drawn), int)
                self.assertEqual(frames.shape, (4, 130, 74, 3))
                self.assertAlmostEqual(cv2.VideoCapture(drawn).get(cv2.CAP_PROP_FPS), 10, 3)
                np.testing.assert_allclose(frames[:, 64, 32, 1], [90, 110, 130, 150], atol=6)
                edge = frames[:, 64, box["x"]]
                self.assertGreater((edge[:, 1] - edge[:, 2]).min(), 100)
        self.detect("--draw", "a.mkv", "a.mkv", status=1, says=["not overwritten"])
        self.detect("--draw", "a.png", "a.mkv", status=1, says=["must end in .mp4"])

    def test_a_cut_off_video_gives_its_frames(self):
        results = self.detect("--draw=out", write("cut.y4m", y4m(5)[:-9]), write("b.y4m", y4m(1)),
                              status=1, says=["cut.y4m: the video is cut off; frames read: 4"])
        self.assertEqual([result["frame"] for result in results], [0, 1, 2, 3, 0])
        self.assertEqual(len(capture("out/cut.y4m.mp4")), 4)

    def test_a_failed_drawing_keeps_the_results(self):
        os.symlink("/dev/full", "full.mkv")
        results = self.detect("--draw=full.mkv", write("a.y4m", y4m(5)), status=1,
                              says=["full.mkv: ", "No space"])
        self.assertEqual(len(results), 5)

    def test_pixels_that_are_not_square(self):
        shown = cv2.resize(cv2.imread(PHOTOGRAPH), (256, 192), interpolation=cv2.INTER_AREA)
        encode([shown[:, :128]],
               "-c:v ffv1 square.mkv -c:v ffv1 -vf scale=64:192,setsar=2 wide.mkv "
               "-c:v ffv1 -vf scale=128:96,setsar=1/2 tall.mkv")
        square, *others = self.detect("square.mkv", "wide.mkv", "tall.mkv")
        others += [json.loads(self.run_program("track", "--min-size=104", "wide.mkv").stdout)]
        expected = square["detections"][0]
        for result, (across, down) in zip(others, [(2, 1), (1, 2), (2, 1)]):
            self.assertEqual((result["width"] * across, result["height"] * down), (128, 192))
            box = result["detections"][0]
            found = np.multiply([box[key] for key in "xywh"], [across, down] * 2)
            np.testing.assert_allclose(found, [expected[key] for key in "xywh"], atol=10)  # A step.

    def test_range_and_matrix(self):
        tags = "-vf scale=out_range=pc:out_color_matrix=bt709 -color_range pc -colorspace bt709"
        flat = [np.full((128, 64, 3), colour, np.uint8) for colour in (8, 16, (30, 200, 60))]
        encode([FRAMES[0]], f"-c:v ffv1 -pix_fmt yuv420p {tags} a.mkv")
        encode(flat, f"-c:v ffv1 -pix_fmt yuv444p {tags} flat.mkv")
        shown = np.frombuffer(ffmpeg("-i a.mkv -pix_fmt bgr24 -f rawvideo -"), np.uint8)
        stills = save([shown.reshape(FRAMES[0].shape), *capture("a.mkv")])
        for options, still in zip(([], ["--opencv"]), stills):
            video, *pictures = findings(self.detect(*EVERY_WINDOW, *options, "a.mkv", *stills))
            self.assertEqual([video == picture for picture in pictures],
                             [name == still for name in stills])
        self.detect("--threshold=100", "--draw=out.mkv", "flat.mkv")
        drawn = np.frombuffer(ffmpeg("-i out.mkv -pix_fmt bgr24 -f rawvideo -"), np.uint8)
        np.testing.assert_allclose(drawn.reshape(3, 128, 64, 3), np.array(flat, int), atol=4)

    def test_grey_and_narrow_video(self):
        levels = cv2.cvtColor(FRAMES[0], cv2.COLOR_BGR2GRAY)
        levels[0, :40], levels[1, :40] = 0, 255
        cv2.imwrite("deep.png", 7000 + 3 * levels.astype(np.uint16))
        save([levels])
        ffmpeg("-i deep.png -i 0.png -map 0 -c:v ffv1 deep.mkv -map 1 -c:v ffv1 a.mkv")
        self.detect("deep.mkv", says=["deep.mkv: warning: ", "--stretch"])
        still, *videos = findings(
            self.detect(*EVERY_WINDOW, "--stretch", "0.png", "a.mkv", "deep.mkv"))
        self.assertEqual(videos, [still] * 2)

    def test_every_nth_frame(self):
        encode(FRAMES, "-c:v ffv1 a.mkv")
        results = self.detect(*EVERY_WINDOW, "--every=3", "--draw=out.mkv", "a.mkv")
        self.assertEqual([(result["frame"], result["time"]) for result in results],
                         [(0, 0), (3, 0.3), (6, 0.6)])
        self.assertEqual(findings(results), findings(self.detect(*EVERY_WINDOW, "a.mkv"))[::3])
        self.assertEqual(len(capture("out.mkv")), 3)

    def test_each_piped_frame_is_answered_at_once(self):
        stream = encode(FRAMES[:3], "-c:v libx264 -tune zerolatency -pix_fmt yuv420p -f nut a.nut "
                                    "-f image2 %d.jpg -pix_fmt yuv420p -f yuv4mpegpipe -")
        first, *rest = stream.split(b"FRAME\n")
        ends = [0] + [int(line.split(b",")[0]) + int(line.split(b",")[1])
                      for line in subprocess.check_output(
                          "ffprobe -v error -show_entries packet=pos,size -of csv=p=0 a.nut".split()
                      ).split()]
        for name, parts in (("a.y4m", [first * (i == 0) + b"FRAME\n" + rest[i] for i in range(3)]),
                            ("a.nut", [read("a.nut")[a:b] for a, b in zip(ends, ends[1:])]),
                            ("a.mjpeg", [read(f"{i}.jpg") for i in (1, 2, 3)])):
            for command in ["track"] if name == "a.mjpeg" else ["detect", "track"]:
                line = command, *EVERY_WINDOW, "--threads=4"
                with self.subTest(name, command=command), self.helper(*line, "-") as ask:
                    whole = self.run_program(*line, write(f"all.{name}", b"".join(parts))).stdout
                    self.assertEqual(findings(map(ask, parts)),
                                     findings(map(json.loads, whole.splitlines())))

    def test_a_live_pipe_stays_current(self):
        # Until the results are read, their pipe is full and the search stands still.
        frame, count = b"FRAME\n" + bytes(range(256)) * 4, 3000
        for command in "detect", "track":
            with self.subTest(command), self.helper(command, "--live", "-") as ask:
                ask.send(y4m(0) + frame * count)
                ask.process.stdin.close()
                results = [json.loads(line) for line in ask.process.stdout.read().splitlines()]
                numbers = [result["frame"] for result in results]
                self.assertEqual((numbers, numbers[-1]), (sorted(set(numbers)), count - 1))
                self.assertEqual([round(result["time"] * 10) for result in results], numbers)
                self.assertIn(b"dropped to stay current: %d\n" % (count - len(numbers)),
                              ask.process.stderr.read())
        self.assertEqual(len(self.detect("--live", write("a.y4m", y4m(50)))), 50)

    def test_results_stream_and_an_interrupt_damages_nothing(self):
        write("out.mp4", b"old")
        with subprocess.Popen([PROGRAM, "detect", "--draw=out.mp4", "-"], env=self.environment,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
                              ) as process:
            process.stdin.write(y4m(50))
            process.stdin.flush()
            self.assertIn(b'"frame": 0,', process.stdout.readline())
            self.assertEqual(len(os.listdir()), 3)
            process.send_signal(signal.SIGINT)
            self.assertRegex(process.stdout.read(), rb"\A(\{.*\}\n)*\Z")
            self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual((sorted(os.listdir()), read("out.mp4")), ([".cache", "out.mp4"], b"old"))

    def test_only_a_terminal_gets_the_progress_bar(self):
        self.assertEqual(self.run_program("detect", write("a.y4m", y4m(4))).stderr.count("\n"), 1)
        screen, terminal = os.openpty()
        subprocess.run([PROGRAM, "detect", "a.y4m"], stdout=subprocess.DEVNULL, stderr=terminal,
                       env=self.environment, check=True)
        os.close(terminal)
        text = b""
        while not text.endswith(b" \r"):
            text += os.read(screen, 4096)
        os.close(screen)
        self.assertRegex(text, rb"\r\[#{5} {15}\] 1 of 4 frames, .*\r +\r\Z")

    def test_the_documented_parallel_commands_equal_a_single_run(self):
        encode(FRAMES[:2], "-c:v ffv1 a.mkv")
        names = [write(f"{i} 'copy'.png", read(name)) for i, name in enumerate(save(FRAMES[:4]))]
        page = (ROOT / "docs/video.md").read_text()
        commands = dict(re.findall(r"\n(parallel .*(?:\n {4}.*)*> boxes\.(\w+))\n", page))
        self.assertEqual(sorted(commands.values()), ["csv", "jsonl"])
        # The page's commands run as they stand; this stand-in gives both jobs the one device.
        write("bin/vksight", f'#!/bin/sh\necho "$3" >> devices\nshift 3\n'
                             f'exec "{PROGRAM}" detect {" ".join(EVERY_WINDOW)} "$@"\n'.encode())
        os.chmod("bin/vksight", 0o755)
        self.environment.update(PATH=f"{os.getcwd()}/bin:{os.environ['PATH']}", HOME=os.getcwd())
        for command, kind in commands.items():
            write("files.txt", "\n".join(names + ["a.mkv"] * (kind == "jsonl") + [""]).encode())
            subprocess.run(command.replace("-N 500", "-N 2"), shell=True, check=True,
                           env=self.environment, stderr=subprocess.DEVNULL)
            single = self.run_program("detect", *EVERY_WINDOW, "--format", kind, "--list=files.txt")
            self.assertGreater(single.stdout.count(b"\n"), 5)
            self.assertEqual(read(f"boxes.{kind}"), single.stdout)
        self.assertEqual(set(read("devices").split()), {b"0", b"1"})


if __name__ == "__main__":
    unittest.main()
