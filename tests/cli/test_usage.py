"""Help, exit statuses, devices, file names and the pipeline cache. Needs no OpenCV."""
import concurrent.futures
import os
import pathlib
import re
import unittest

from harness import PHOTOGRAPH, ProgramTest, grey, read, write

TINY = grey(9, 7)


class UsageTest(ProgramTest):
    def test_every_command_has_help_with_examples(self):
        commands = re.findall(r"^  (\w+) ", self.run_program("--help").stdout.decode(), re.M)
        self.assertLessEqual({"detect", "describe", "devices"}, set(commands))
        for command in commands:
            text = self.run_program(command, "--help").stdout.decode()
            self.assertIn(f"vksight {command}", text.split("\nExamples:\n")[1])
            self.assertLessEqual(max(map(len, text.splitlines())), 100, command)
        self.assertRegex(self.run_program("--version").stdout, rb"^vksight \d+\.\d+\.\d+\n$")

    def test_mistakes(self):
        write("a", TINY)
        for line, words in {
            "": "Usage",
            "find": "unknown command 'find'",
            "devices a": "unexpected",
            "detect": "no picture",
            "detect --scale 0.5 a": "--scale is '0.5'",
            "detect --stride 0x8 a": "--stride is '0x8'",
            "detect --threshold nan a": "--threshold is 'nan'",
            "detect --min-size 90 --max-size 80 a": "above --max-size",
            "detect --group-threshold 1 a": "needs --group",
            "detect --opencv --keep-nested a": "need --group nms",
            "detect --padding 1000 a a": "padding is 1000",
            "detect --min-size 1 a": "--min-size is 1;",
            "detect --max-hits 100000 a": "--max-hits is 100000;",
            "detect --list - -": "only once",
            "detect --draw a.gif a": "must end in",
            "detect --draw a.png a a": "must be a folder",
            "describe a": "give -o",
            "describe a a -o b": "one picture",
            "describe a -o b.png": "--draw makes a picture",
        }.items():
            with self.subTest(line):
                self.assertEqual(self.run_program(*line.split(), status=2, says=[words]).stdout,
                                 b"")

    def test_devices(self):
        index, name, *rest = self.run_program("devices").stdout.decode().split("\n")[0].split("\t")
        self.assertEqual((index, len(rest)), ("0", 4))
        for choice in "0", name[:6].upper():
            self.detect("--device", choice, write("a", TINY), says=[f"using {name}"])
        self.detect("--device", "abacus", "a", status=3, says=["abacus"])
        self.environment.update(VK_ICD_FILENAMES="absent.json", VK_DRIVER_FILES="absent.json")
        self.run_program("devices", status=3, says=["mesa-vulkan-drivers"])
        self.detect("a", status=3, says=["mesa-vulkan-drivers"])

    def test_failing_output(self):
        with open("/dev/full", "wb") as full:
            self.run_program("--version", stdout=full, status=1, says=["standard output"])
        reader, writer = os.pipe()
        os.close(reader)
        done = self.run_program("detect", write("a", TINY), "a", stdout=writer, status=1)
        os.close(writer)
        self.assertEqual(done.stderr.count("cannot write to standard output"), 1)


class InputTest(ProgramTest):
    def test_bad_files_do_not_stop_the_others(self):
        bad = ["missing.png", write("empty.png", b""), write("cut.png", read(PHOTOGRAPH)[:9000]),
               write("text.png", b"text"), write("huge.pgm", b"P5 20000 20000 255\n")]
        results = self.detect(write("a", TINY), *bad, "-", input=TINY, status=1,
                              says=[f"vksight: {name}: " for name in bad])
        empty = {"width": 9, "height": 7, "truncated": False, "detections": []}
        self.assertEqual(results, [{"image": "a", **empty}, {"image": "-", **empty}])

    def test_folders_and_lists(self):
        names = ["in/10.PGM", "in/9", "in/B \"'\n.jpg", "in/a.txt", "in/写真.png"]
        for name in *reversed(names), b"in/\xff.png", "in/.hidden.png", "in/deep/a.png", "-x":
            write(name, TINY)
        write("in/notes.txt", b"notes")
        os.mkfifo("in/pipe.png")
        write("list", "\ufeffin/写真.png\r\n\r\nin/deep".encode())
        results = self.detect("--list", "list", "in/", "--", "-x", says=["skipped: 3"])
        self.assertEqual([result["image"] for result in results],
                         [*names, "in/\ufffd.png", "-x", "in/写真.png", "in/deep/a.png"])
        os.mkdir("none")
        results = self.detect("none", "--list", "-", input=b"-x\n", status=1, says=["none: "])
        self.assertEqual([result["image"] for result in results], ["-x"])

    def test_drawing_names_its_files_and_spares_the_inputs(self):
        inputs = [write(name, TINY) for name in ("a/x.png", "b/x.png", "b/y.pgm", "b/z.JPG")]
        self.detect("--draw", "out/new", *inputs)
        self.assertEqual(sorted(os.listdir("out/new")), ["x-2.png", "x.png", "y.pgm.png", "z.JPG"])
        self.assertEqual(read("out/new/z.JPG")[:2], b"\xff\xd8")

        os.symlink("a/x.png", "link.png")
        self.detect("--draw", "link.png", "a/x.png", status=1, says=["not overwritten"])
        self.run_program("describe", "a/x.png", "--draw", "link.png", status=1,
                         says=["not overwritten"])
        self.assertEqual(len(self.detect("--draw", "b", *inputs, status=1)), len(inputs))
        self.assertEqual({read(name) for name in inputs}, {TINY})
        self.detect("--draw", "absent/x.png", "a/x.png", status=1, says=["absent/x.png: "])


class CacheTest(ProgramTest):
    def test_cache(self):
        arguments = ("--threshold", "-100", "--padding", "0", write("a", grey(64, 128)))
        with concurrent.futures.ThreadPoolExecutor() as pool:
            runs = list(pool.map(lambda _: self.detect(*arguments), range(3)))
        self.assertTrue(runs[0][0]["detections"])
        self.assertEqual(runs, [runs[0]] * 3)
        file, = pathlib.Path(".cache/vksight").iterdir()

        inode = file.stat().st_ino
        self.detect(*arguments)
        self.assertEqual(file.stat().st_ino, inode)

        damaged = file.read_bytes()[:-5] + b"wrong"
        file.write_bytes(damaged)
        self.assertEqual(self.detect(*arguments), runs[0])
        self.assertNotEqual(file.read_bytes(), damaged)

        self.environment["XDG_CACHE_HOME"] = os.path.abspath("a")
        self.assertEqual(self.detect(*arguments), runs[0])


if __name__ == "__main__":
    unittest.main()
