"""`vksight detect` on several threads, on lists and pipes, and as another program's helper."""
import io
import json
import os
import signal
import struct
import unittest

from PIL import Image

from harness import COLOUR, ProgramTest, read, write

ONE_WINDOW = ("--threshold=-100", "--group=none", "--padding=0", "--roi=0,0,64,128")


def picture(number, kind="JPEG", size=(72, 136), **options):
    stream = io.BytesIO()
    Image.open(COLOUR).convert("RGB").rotate(7 * number).resize(size).save(stream, kind, **options)
    return stream.getvalue()


def scores(results):
    return [result["detections"][0]["score"] for result in results]


def phone_photo(main, attached):
    """With an index of CIPA DC-007 that points to a second picture behind it."""
    length = 4 + 4 + 8 + 2 + 12 + 4 + 32
    index = struct.pack(">HH4s4sIHHHIII", 0xFFE2, length - 2, b"MPF\0", b"MM\0*", 8, 1, 0xB002, 7,
                        32, 26, 0) + struct.pack(">8I", 0, len(main) + length, 0, 0,
                                                 0, len(attached), len(main) + length - 10, 0)
    return main[:2] + index + main[2:] + attached


class ThreadTest(ProgramTest):
    def test_threads_change_no_byte(self):
        kinds = "JPEG", "PNG", "WEBP", "JPEG", "PPM"
        for i in range(40):
            content = picture(i, kinds[i % 5], (64 + i % 3 * i, 128 + i % 2))
            write(f"in/{i:02}.jpg", {3: content[:-99], 15: content[:-2], 16: b"",
                                     21: picture(i, size=(9, 9))}.get(i % 23, content))
        runs = [self.run_program("detect", *ONE_WINDOW, threads, "in", "absent", status=1)
                for threads in ("--threads=1", "--threads=12")]
        self.assertEqual((runs[0].stdout, runs[0].stderr), (runs[1].stdout, runs[1].stderr))
        self.assertEqual([line.split(": ")[1] for line in runs[1].stderr.splitlines()[1:]],
                         [f"in/{i:02}.jpg" for i in (3, 15, 16, 21, 26, 38, 39)] + ["absent"])
        results = [json.loads(line) for line in runs[1].stdout.splitlines()]
        self.assertEqual(len(set(scores(results))), 35)
        self.assertEqual(results[-2:-1], self.detect(*ONE_WINDOW, "in/37.jpg"))

    def test_a_photo_too_large_for_the_device_is_reduced(self):
        write("large.ppm", b"P6 8000 6000 255\n")
        os.truncate("large.ppm", 17 + 8000 * 6000 * 3)
        result, = self.detect("--portable-floor", "--roi=0,0,200,200", "large.ppm",
                              says=["large.ppm: too large for this device", "6688 x 5016"])
        self.assertEqual((result["width"], result["height"]), (8000, 6000))


class ListTest(ProgramTest):
    def test_names_as_people_save_them(self):
        names = ["in/a.jpg", "in/b c.jpg", "in/e\u0301.jpg", "#1.jpg", "in\\x.jpg", "in/a.jpg"]
        for name in names:
            write(name, picture(0))
        write("list", '\ufeffin\\a.jpg \r\n"in/b c.jpg"\r\n \r\n# notes\rin/\xe9.jpg\n#1.jpg\n'
                      "in\\x.jpg\n\t'in/a.jpg'".encode())
        self.assertEqual([result["image"] for result in self.detect("--list=list")], names)
        self.detect("--list", write("wide", "in/a.jpg\n".encode("utf-16")), status=1,
                    says=["wide: ", "UTF-16"])
        self.detect("--list=-", input=b"a" * 99999, status=1, says=["longer than any name"])

    def test_each_name_is_answered_at_once(self):
        names = [write(f"{i}", picture(i)) for i in range(3)]
        with self.helper("detect", *ONE_WINDOW, "--threads=4", "--list=-") as ask:
            results = [ask(f"absent\n{name}\n".encode()) for name in names]
        self.assertEqual(results, self.detect(*ONE_WINDOW, *names))

    def test_a_copy_spares_an_input_that_is_named_later(self):
        old = picture(1)
        for name in "a/x.jpg", "a/y.jpg", "b/x.jpg", "b/y.jpg":
            write(name, old)
        for end in "interrupt", "close":
            with self.helper("detect", *ONE_WINDOW, "--list=-", "--draw=b") as ask:
                for name in b"a/x.jpg\n", b"a/y.jpg\n", b"b/x.jpg\n":
                    ask(name)
                self.assertEqual((read("b/x.jpg"), read("b/y.jpg")), (old, old))
                if end == "interrupt":
                    ask.process.send_signal(signal.SIGINT)
                    ask.process.wait()
            self.assertEqual(read("b/x.jpg"), old)
            self.assertEqual(read("b/y.jpg") == old, end == "interrupt")
            self.assertLessEqual(set(os.listdir("b")), {"x.jpg", "x-3.jpg", "y.jpg"})

    def test_a_closed_output_ends_a_waiting_list(self):
        with self.helper("detect", "--list=-") as ask:
            ask.process.stdout.close()
            ask.send(write("a", picture(0)).encode() + b"\n")
            self.assertEqual(ask.process.wait(60), 1)


class PipeTest(ProgramTest):
    def stills(self, files):
        names = [write(str(i), file) for i, file in enumerate(files)]
        return scores(self.detect(*ONE_WINDOW, *names))

    def test_pictures_in_a_row_are_frames(self):
        thumbnail = b"Exif\0\0" + picture(9, size=(8, 8))
        files = [picture(0, exif=thumbnail), picture(1, progressive=True), picture(2, "PPM"),
                 picture(3, "PNG"), picture(4)[:-2], picture(5)]
        expected = self.stills(files)
        for content in b"".join(files), b"".join(file + b"\0\r\n--frame\r\n\r\n" * (i != 4)
                                                 for i, file in enumerate(files)):
            with open(write("all", content), "rb") as file:
                for options in {"input": content}, {"stdin": file}:
                    results = self.detect(*ONE_WINDOW, "-", **options)
                    self.assertEqual(scores(results), expected)
                    self.assertEqual([result["frame"] for result in results], [*range(6)])
        rows = self.run_program("detect", *ONE_WINDOW, "--format=csv", "--every=4", "-",
                                input=content).stdout.splitlines()
        self.assertEqual([row.split(b",")[1:3] for row in rows],
                         [[b"frame", b"time"], [b"0", b"0.000000"], [b"4", b"0.160000"]])

    def test_a_bad_frame_does_not_stop_the_others(self):
        content = picture(0) + picture(1)[:-300] + picture(2) + b"x" * 9000 + picture(3)
        results = self.detect(*ONE_WINDOW, "-", input=content, status=1,
                              says=["frame 1: the JPEG file is cut off", "damaged after frame 2"])
        self.assertEqual([result["frame"] for result in results], [0, 2, 3])

    def test_what_a_phone_appends_is_no_frame(self):
        photo = phone_photo(picture(0), picture(1))
        for content in photo, photo + b"clip" * 9000 + picture(2):
            result, = self.detect(*ONE_WINDOW, "-", input=content)
            self.assertNotIn("frame", result)
        self.assertEqual(scores(self.detect(*ONE_WINDOW, "-", input=photo * 2)),
                         scores([result]) * 2)

    def test_each_picture_is_answered_at_once(self):
        files = [picture(i, kind) for i, kind in enumerate(("JPEG", "PPM", "PNG", "JPEG"))]
        with self.helper("detect", *ONE_WINDOW, "--threads=4", "-") as ask:
            results = [ask(file) for file in files]
        self.assertEqual(scores(results), self.stills(files))
        self.assertEqual([result.get("frame") for result in results], [None, 1, 2, 3])


if __name__ == "__main__":
    unittest.main()
