"""Picture files give the pixels of cv2.imread. Here $VKSIGHT names print_pixels."""
import io
import struct
import unittest

import cv2
import numpy as np
from PIL import Image

from harness import COLOUR, ProgramTest, write

BGR = cv2.imread(COLOUR)[:37, :53].copy()
RGB = Image.fromarray(BGR[:, :, ::-1].copy())
DEEP = np.random.default_rng(1).integers(0, 65536, (37, 53, 4), dtype=np.uint16)


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def encoded(extension, pixels, *options):
    return cv2.imencode(extension, pixels, options)[1].tobytes()


def exif(orientation, order):
    return b"Exif\0\0" + {"<": b"II", ">": b"MM"}[order] + struct.pack(
        order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)


def bmp(height, depth, masks=()):
    """Random pixels, 4 in a row."""
    start = 54 + 4 * len(masks)
    pixels = DEEP.tobytes()[:abs(height) * depth // 2]
    return b"BM" + struct.pack(f"<IIIIiiHHI20x{len(masks)}I", start + len(pixels), 0, start, 40, 4,
                               height, 1, depth, 3 if masks else 0, *masks) + pixels


def tiff(samples, bits, tile=None, planar=False):
    """Big-endian and uncompressed, in strips of 5 rows or in square tiles."""
    height, width, count = samples.shape
    across, down = (tile, tile) if tile else (width, 5)
    if tile:
        samples = np.pad(samples, ((0, -height % tile), (0, -width % tile), (0, 0)))
    pieces = [plane[y:y + down, x:x + across]
              for plane in (np.dsplit(samples, count) if planar else [samples])
              for y in range(0, height, down) for x in range(0, width, across)]
    pieces = [np.packbits((piece[..., None] >> np.arange(bits)[::-1] & 1).reshape(len(piece), -1),
                          axis=1).tobytes() for piece in pieces]
    sizes = [len(piece) for piece in pieces]
    starts, lists = 8 + np.cumsum([0] + sizes[:-1]), 8 + sum(sizes)
    places = (324, 325) if tile else (273, 279)
    tags = {256: width, 257: height, 258: bits, 262: 1 + (count == 3), 277: count, 284: 1 + planar,
            **({322: tile, 323: tile} if tile else {278: down}),
            places[0]: lists, places[1]: lists + 4 * len(sizes)}
    return (b"MM\0*" + struct.pack(">I", lists + 8 * len(sizes)) + b"".join(pieces)
            + struct.pack(f">{2 * len(sizes)}IH", *starts, *sizes, len(tags))
            + b"".join(struct.pack(">HHII", tag, 4, len(sizes) if tag in places else 1, tags[tag])
                       for tag in sorted(tags)) + bytes(4))


def with_alpha(image):
    result = image.copy()
    result.putalpha(Image.fromarray(DEEP[:, :, 0].astype(np.uint8)))
    return result


COLOUR_FILES = {
    **{f"JPEG subsampling {n}": saved(RGB, "JPEG", subsampling=n) for n in range(3)},
    "JPEG progressive": saved(RGB, "JPEG", progressive=True),
    "JPEG restarts": encoded(".jpg", BGR, cv2.IMWRITE_JPEG_RST_INTERVAL, 2),
    "JPEG CMYK": saved(Image.frombytes("CMYK", RGB.size, DEEP.astype(np.uint8).tobytes()), "JPEG"),
    "PNG": saved(RGB, "PNG"),
    "PNG alpha": saved(with_alpha(RGB), "PNG"),
    "PNG palette": saved(RGB.quantize(200), "PNG"),
    "PNG small palette": saved(RGB.quantize(16), "PNG", bits=4, transparency=3),
    "PNG 16 bits": encoded(".png", DEEP[:, :, :3]),
    "PNG 16 bits, alpha": encoded(".png", DEEP),
    "BMP": saved(RGB, "BMP"),
    "BMP alpha": saved(with_alpha(RGB), "BMP"),
    "BMP palette": saved(RGB.quantize(200), "BMP"),
    "BMP top down": bmp(-9, 24),
    "BMP 555": bmp(9, 16),
    "BMP 565": bmp(9, 16, (0xF800, 0x7E0, 0x1F)),
    "WebP": saved(RGB, "WEBP"),
    "WebP lossless, alpha": saved(with_alpha(RGB), "WEBP", lossless=True),
    "TIFF": saved(RGB, "TIFF"),
    "TIFF alpha": saved(with_alpha(RGB), "TIFF"),
    "TIFF palette": saved(RGB.quantize(200), "TIFF"),
    "TIFF CMYK": saved(RGB.convert("CMYK"), "TIFF"),
    "TIFF JPEG": saved(RGB, "TIFF", compression="jpeg"),
    "TIFF LZW, 16 bits": encoded(".tiff", DEEP[:, :, :3]),
    "PPM": encoded(".ppm", BGR),
    "PPM 16 bits": encoded(".ppm", DEEP[:, :, :3]),
    "PPM text": encoded(".ppm", BGR, cv2.IMWRITE_PXM_BINARY, 0).rstrip() + b"\n",
}
GREY_FILES = {
    "JPEG grey": saved(RGB.convert("L"), "JPEG"),
    "PNG grey": saved(RGB.convert("L"), "PNG"),
    "PNG grey, alpha": saved(with_alpha(RGB.convert("L")), "PNG"),
    "PNG grey palette": saved(RGB.convert("L").convert("P"), "PNG"),
    "PNG grey, 1 bit": saved(RGB.convert("1"), "PNG"),
    "PNG grey, 16 bits": encoded(".png", DEEP[:, :, 0]),
    "BMP grey": saved(RGB.convert("L"), "BMP"),
    "BMP 1 bit": saved(RGB.convert("1"), "BMP"),
    "TIFF grey": saved(RGB.convert("L"), "TIFF"),
    "TIFF grey, 16 bits": encoded(".tiff", DEEP[:, :, 0]),
    "TIFF 1 bit": saved(RGB.convert("1"), "TIFF"),
    "PBM": saved(RGB.convert("1"), "PPM"),
    "PBM text": b"P1\n3 2\n101\n0 1 1",
    "PGM": encoded(".pgm", BGR[:, :, 0]),
    "PGM 16 bits": encoded(".pgm", DEEP[:, :, 0]),
    "PGM comments": b"P5\n# made by 1 camera\n2 2\n#\n100\n\n #d",
    "PGM text": b"P2\n3 1\n15\n0 7 15\n",
    "PGM text, 16 bits": b"P2\n3 1\n1023\n0 700 1023\n",
}


class PixelTest(ProgramTest):
    def load(self, content, *options, warning=None):
        done = self.run_program(*options, write("file.TXT", content))
        self.assertRegex(done.stderr, f"file.TXT: warning: .*{warning}" if warning else r"\A\Z")
        header, pixels = done.stdout.split(b"\n", 1)
        width, height, channels = map(int, header.split())
        return np.frombuffer(pixels, np.uint8).reshape(height, width, channels)

    def check(self, content, channels, warning=None):
        pixels = self.load(content, warning=warning)
        expected = cv2.imread("file.TXT")[:, :, ::-1]
        self.assertEqual(pixels.shape, (*expected.shape[:2], channels))
        np.testing.assert_array_equal(np.broadcast_to(pixels[:, :, :3], expected.shape), expected)

    def test_formats(self):
        for files, channels in (COLOUR_FILES, 4), (GREY_FILES, 1):
            for name, content in files.items():
                with self.subTest(name):
                    narrow = name == "PGM text, 16 bits"
                    self.check(content, channels, "leaves 4 of 256" if narrow else None)

    def test_exif_orientations(self):
        for orientation in range(10):
            for kind, order in ("JPEG", "<"), ("JPEG", ">"), ("PNG", ">"):
                with self.subTest(orientation=orientation, kind=kind, order=order):
                    self.check(saved(RGB, kind, exif=exif(orientation, order)), 4)
        self.check(saved(RGB.convert("L"), "JPEG", exif=exif(6, "<")), 1)
        for orientation in range(2, 9):
            with self.subTest(orientation=orientation, kind="TIFF"):
                self.check(saved(RGB, "TIFF", tiffinfo={0x112: orientation}), 4)

    def test_damaged_exif_is_ignored(self):
        for size in range(7, 24):
            self.check(saved(RGB, "JPEG", exif=exif(6, "<")[:size]), 4)

    def test_cut_off_files(self):
        for name, content in {**COLOUR_FILES, **GREY_FILES}.items():
            for size in len(content) // 2, len(content) - (3 if name.startswith("JPEG") else 1):
                with self.subTest(name, size=size):
                    self.run_program(write("cut.png", content[:size]), status=1,
                                     says=["cut.png: the", "cut off"])

    def test_jpeg_with_a_part_missing(self):
        content = COLOUR_FILES["JPEG subsampling 0"]
        self.run_program(write("gap.jpg", content[:-200] + content[-2:]), status=1,
                         says=["gap.jpg", "premature end"])

    def test_jpeg_with_no_end_marker(self):
        for name, content in {**COLOUR_FILES, **GREY_FILES}.items():
            for missing in (1, 2) if name.startswith("JPEG") else ():
                with self.subTest(name, missing=missing):
                    np.testing.assert_array_equal(
                        self.load(content[:-missing], warning="lacks its end marker"),
                        self.load(content))
        progressive, plain = COLOUR_FILES["JPEG progressive"], COLOUR_FILES["JPEG subsampling 0"]
        for content in (progressive[:progressive.rindex(b"\xff\xc4")],
                        progressive[:progressive.rindex(b"\xff\xda")], plain[:-200] + bytes(9000)):
            self.run_program(write("cut.jpg", content), status=1, says=["cut off"])

    def test_tiffs_of_10_to_14_bits(self):
        for bits, count, form in ((10, 1, {}), (12, 3, {}), (14, 1, {"tile": 16}),
                                  (12, 3, {"planar": True}), (14, 3, {"tile": 32})):
            with self.subTest(bits=bits, count=count, **form):
                samples = DEEP[:, :, :count]
                content = tiff(samples >> 16 - bits, bits, **form)
                np.testing.assert_array_equal(self.load(content)[:, :, :count], samples >> 8)

    def test_a_narrow_range_is_named_and_can_be_stretched(self):
        for count in 1, 3:
            levels = np.clip(DEEP[:, :, :count] % 300, 20, 275).astype(np.uint16) - 20
            samples = 7000 + 3 * levels
            levels[0, 0], samples[0, 0] = 255, 65535  # A dead pixel.
            for extension in ".png", ".tiff", ".pnm":
                with self.subTest(extension, count=count):
                    content = encoded(extension, samples[:, :, ::-1])
                    self.check(content, 4 if count == 3 else 1, "7000 and 7765.* 4 of .*--stretch")
                    np.testing.assert_array_equal(self.load(content, "--stretch")[:, :, :count],
                                                  levels)

    def test_colour_beyond_128_mib_is_rgb(self):
        large = np.zeros((4097, 8192, 3), np.uint8)
        large[-37:, -53:] = BGR
        content = encoded(".jpg", large)
        np.testing.assert_array_equal(self.load(content)[-40:],
                                      cv2.imread("file.TXT")[-40:, :, ::-1])


if __name__ == "__main__":
    unittest.main()
