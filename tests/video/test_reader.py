"""Videos give the frames of cv2.VideoCapture, or say why not. Here $VKSIGHT names print_frames."""
import io
import os
import shutil
import socket
import struct
import tempfile
import unittest

import numpy as np

from clips import capture, encode, ffmpeg, moving
from harness import PROGRAM, ProgramTest, read, write

COUNT = 12
CLIPS = {
    "a.avi": "-c:v mpeg4 -q:v 2",
    "a.mp4": "-c:v libx264 -pix_fmt yuv420p -bf 0 -g 3 -movflags +faststart",
    "a.mkv": "-c:v mjpeg -pix_fmt yuvj420p -q:v 2",
    "a.y4m": "-pix_fmt yuv420p",
    "late.mp4": "-c:v libx264 -pix_fmt yuv420p",
    "narrow.ts": "-c:v mpeg2video -s 50x38",
    "odd.webm": "-c:v libvpx-vp9 -pix_fmt yuv420p -s 51x37",
    "deep.mkv": "-c:v ffv1 -pix_fmt yuv422p10",
    "grey.mkv": "-c:v ffv1 -pix_fmt gray",
}
ONE = 1 << 16


class ReaderTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)
        encode(moving(COUNT, 96, 64), " ".join(f"{how} {name}" for name, how in CLIPS.items()))
        cls.files = {name: read(name) for name in CLIPS}
        cls.expected = {name: capture(name) for name in CLIPS}

    def frames(self, name, **options):
        stream, frames = io.BytesIO(self.run_program(name, **options).stdout), []
        while header := stream.readline():
            width, height, _ = map(int, header.split())
            pixels = np.frombuffer(stream.read(width * height * 3), np.uint8)
            frames.append(pixels.reshape(height, width, 3)[:, :, ::-1])
        return frames

    def test_pixels(self):
        for name, content in self.files.items():
            with self.subTest(name):
                self.assertEqual(len(self.expected[name]), COUNT)
                np.testing.assert_array_equal(self.frames(write(name, content)),
                                              self.expected[name])

    def test_pipes(self):
        for name in "a.avi", "a.mp4", "a.y4m":
            np.testing.assert_array_equal(self.frames("-", input=self.files[name]),
                                          self.expected[name])

    def test_rotation_and_mirroring(self):
        content, stored = self.files["a.mp4"], np.array(self.expected["a.mp4"])
        at = content.index(b"tkhd") + 44
        for (a, b, c, d), upright in {
            (0, 1, -1, 0): np.rot90(stored, -1, (1, 2)),
            (-1, 0, 0, -1): stored[:, ::-1, ::-1],
            (0, -1, 1, 0): np.rot90(stored, 1, (1, 2)),
            (-1, 0, 0, 1): stored[:, :, ::-1],
            (0, 1, 1, 0): stored.swapaxes(1, 2),
        }.items():
            with self.subTest((a, b, c, d)):
                matrix = struct.pack(">5i", a * ONE, b * ONE, 0, c * ONE, d * ONE)
                write("turned.mp4", content[:at] + matrix + content[at + len(matrix):])
                np.testing.assert_array_equal(self.frames("turned.mp4"), upright)

    def check_cut(self, name, size, piped=False):
        content = self.files[name][:size]
        with self.subTest(name, size=size, piped=piped):
            frames = self.frames("-" if piped else write(name, content), input=content * piped,
                                 status=1, says=["the video is cut off"])
            self.assertTrue(0 < len(frames) < COUNT, len(frames))
            np.testing.assert_array_equal(frames, self.expected[name][:len(frames)])
            return len(frames)

    def test_cut_off(self):
        for name in "a.avi", "a.mp4", "a.mkv", "a.y4m":
            self.check_cut(name, len(self.files[name]) * 3 // 4)
            self.check_cut(name, len(self.files[name]) * 3 // 4, piped=True)
        self.frames(write("late.mp4", self.files["late.mp4"][:1000]), status=1,
                    says=["cut off", "lacks its index"])

    def test_cut_between_frames(self):
        avi, mp4, mkv = (self.files[name] for name in ("a.avi", "a.mp4", "a.mkv"))
        last_size, = struct.unpack_from(">I", mp4, mp4.index(b"stsz") + 16 + 4 * (COUNT - 1))
        self.assertEqual(self.check_cut("a.avi", avi.rindex(b"00dc", 0, avi.rindex(b"idx1"))),
                         COUNT - 1)
        self.assertEqual(self.check_cut("a.mp4", len(mp4) - last_size), COUNT - 1)
        self.check_cut("a.mkv", mkv.rindex(b"\x1f\x43\xb6\x75"))

    def test_damage_is_reported_and_passed(self):
        content = bytearray(self.files["a.mp4"])
        at = content.index(b"mdat") + 1500
        content[at:at + 200] = bytes(200)
        frames = self.frames(write("a.mp4", content), status=1, says=["the video is damaged"])
        np.testing.assert_array_equal(frames[-3:], self.expected["a.mp4"][-3:])

    def test_other_files(self):
        for name, content, words in (
            ("notes.txt", b"Some notes.\n" * 400, "not a video"),
            ("empty.mp4", b"", "empty"),
            ("a.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\0\x08mdat", "HEIC"),
            ("sound.wav", ffmpeg("-f lavfi -i sine=d=0.1 -f wav -"), "holds no video"),
        ):
            self.frames(write(name, content), status=1, says=[f"{name}: ", words])

    def test_local_playlists(self):
        write("in/a.ts", self.files["narrow.ts"])
        playlist = b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\na.ts\n%s#EXT-X-ENDLIST\n"
        self.assertEqual(len(self.frames(write("in/a.m3u8", playlist % b""))), COUNT)
        self.frames(write("in/a.m3u8", playlist % b"#EXTINF:2,\nabsent.ts\n"), status=1)
        write("in/a.avi", self.files["a.avi"])
        np.testing.assert_array_equal(
            self.frames(write("in/list", b"ffconcat version 1.0\nfile a.avi\nfile a.avi\n")),
            self.expected["a.avi"] * 2)
        self.frames(write("loop", b"ffconcat version 1.0\nfile loop\n"), status=1,
                    says=["names itself"], timeout=60)

    def test_nothing_reaches_a_server(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.setblocking(False)
            url = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
            write("a.m3u8", f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{url}\n"
                            "#EXT-X-ENDLIST\n".encode())
            write("a.mpd", '<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011"><Period>'
                           '<AdaptationSet mimeType="video/mp4"><Representation id="1">'
                           f"<BaseURL>{url}</BaseURL></Representation></AdaptationSet>"
                           "</Period></MPD>".encode())
            self.frames(url, status=1, says=["No such file"], timeout=60)
            for name in "a.m3u8", "a.mpd":
                self.frames(name, status=1, says=["only local files"], timeout=60)
            for entry in url, "a.m3u8", "a.mpd":
                self.frames(write("list", f"ffconcat version 1.0\nfile {entry}\n".encode()),
                            status=1, says=["list: "], timeout=60)
            self.assertRaises(BlockingIOError, server.accept)

    def test_a_missing_module_is_named(self):
        write("a.avi", self.files["a.avi"])
        os.mkdir("bin")
        self.frames("a.avi", executable=shutil.copy(PROGRAM, "bin"), status=1,
                    says=["a.avi: ", "vksight-video.so is missing", "libavformat-dev"])


if __name__ == "__main__":
    unittest.main()
