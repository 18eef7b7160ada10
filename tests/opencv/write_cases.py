"""Writes a folder of OpenCV's results, which `build/tests/test_hog_cases FOLDER` checks.

The folder is complete in itself, so it can be checked on a machine that has no OpenCV.
"""
import argparse
import pathlib

import cv2
import numpy as np

from cases import STANDARD, Case, write_folder

SAMPLES = pathlib.Path("/usr/share/doc/opencv-doc/examples/data")
DAIMLER = (48, 96, 16, 16, 8, 8, 8, 8, 9)

# A name; window, block, block stride, cell and bins; and the other settings.
GEOMETRIES = [
    ("standard", STANDARD, {}),
    ("narrow", DAIMLER, {"gamma": 0}),
    ("wide", (40, 24, 16, 16, 8, 8, 8, 8, 9), {"sigma": 2.5, "l2hys": 0.05, "stride": (4, 4)}),
    ("signed", (32, 32, 16, 16, 8, 8, 8, 8, 18), {"signed": 1, "padding": (3, 9)}),
    ("signed_9", (24, 32, 16, 16, 8, 8, 8, 8, 9), {"signed": 1, "gamma": 0, "stride": (7, 5)}),
    ("small_cells", (24, 24, 8, 8, 4, 4, 4, 4, 9), {"stride": (8, 12), "padding": (4, 8)}),
    ("large_cells", (64, 48, 32, 32, 16, 16, 16, 16, 12), {"l2hys": 0.3, "stride": (8, 8)}),
    ("nine_cells", (30, 36, 18, 18, 6, 6, 6, 6, 9), {"padding": (13, 0)}),
    ("one_cell", (24, 32, 8, 8, 8, 8, 8, 8, 4), {"gamma": 0, "l2hys": 1.0}),
    ("oblong", (28, 36, 12, 20, 4, 8, 6, 10, 7), {"stride": (12, 8), "padding": (8, 8)}),
    ("odd", (25, 23, 15, 9, 5, 7, 5, 3, 5), {"signed": 1, "gamma": 0}),
    ("gaps", (32, 28, 8, 8, 12, 10, 4, 4, 6), {"stride": (8, 6), "padding": (4, 2)}),
    ("two_bins", (20, 20, 12, 12, 4, 4, 6, 6, 2), {"sigma": 100, "stride": (6, 6)}),
    ("many_bins", (24, 16, 16, 8, 8, 8, 8, 8, 36), {"signed": 1}),
    ("one_block", (40, 56, 40, 56, 8, 8, 8, 8, 9), {}),
]


def geometry_cases(grey, colour, crop, margin):
    """Scores over `crop`, and descriptors over a part `margin` larger than the window."""
    for index, (name, geometry, settings) in enumerate(GEOMETRIES):
        image = grey if index % 3 == 1 else colour
        common = {"weights": "random", "geometry": geometry, **settings}
        yield Case(f"scores_{name}", "scores", image, crop, scale=1.3, **common)
        part = (crop[0], crop[1], geometry[0] + margin[0], geometry[1] + margin[1])
        yield Case(f"describe_{name}", "describe", image, part, **common)


def committed_cases(folder):
    grey = cv2.imread(str(SAMPLES / "basketball1.png"), cv2.IMREAD_GRAYSCALE)
    grey = cv2.resize(grey, None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    write_png(folder / "grey.png", grey[:215, :211])
    write_png(folder / "colour.png", read_sample("rubberwhale1.png")[190:347, 150:421])
    planes = np.random.RandomState(1).randint(0, 256, (48, 32), np.uint8)
    write_png(folder / "nv12_planes.png", planes)
    write_png(folder / "nv12_colour.png", cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV12))

    person = {"image": "grey.png", "padding": (16, 16)}
    every_pixel = {"stride": (1, 1), "scale": 1, "threshold": -100}
    patches = {"image": "colour.png", "weights": "random", "scale": 1.2,
               "geometry": (32, 48, 16, 16, 8, 8, 8, 8, 9)}
    return [
        Case("scores_grey", "scores", **person),
        Case("scores_colour", "scores", "colour.png", padding=(8, 24)),
        Case("scores_channel_ties", "scores", "colour.png", (0, 0, 71, 141), gamma=0,
             stride=(1, 8), scale=1.02, levels=4),
        # A level 256 pixels wide puts every resize weight on a rounding tie.
        Case("scores_resize_ties", "scores", "colour.png", scale=271 / 256, levels=2),
        Case("gradients_grey", "gradients", "grey.png", (20, 30, 23, 17), padding=(3, 2)),
        Case("gradients_colour", "gradients", "colour.png", (60, 50, 7, 101), gamma=0, signed=1),
        Case("gradients_one_column", "gradients", "colour.png", (90, 70, 1, 5), padding=(2, 9)),
        Case("describe_locations", "describe", "colour.png", weights="random", padding=(8, 8),
             geometry=(24, 32, 16, 16, 8, 8, 8, 8, 9), locations=(-8, -8, 101, 33, 255, 133)),
        Case("describe_one_pixel", "describe", "grey.png", (40, 40, 1, 1), weights="random",
             geometry=(16, 16, 16, 16, 8, 8, 8, 8, 9), padding=(8, 8)),
        Case("boxes_grouped", "boxes", **person),
        Case("boxes_ungrouped", "boxes", group=0, threshold=-1, **person),
        Case("boxes_of_pairs", "boxes", group=1, threshold=-2.4, **person),
        Case("boxes_of_many", "boxes", threshold=0.45, stride=(4, 4), padding=(8, 8), **patches),
        # One cluster each, with a mean of 6.5 or 13.5 that sum * (1 / m) misses by a last bit.
        Case("boxes_half_up", "boxes", "grey.png", (0, 0, 77, 140), **every_pixel),
        Case("boxes_half_down", "boxes", "grey.png", (0, 0, 70, 155), **every_pixel),
        Case("meanshift_person", "meanshift", group=0.1, **person),
        Case("meanshift_many", "meanshift", threshold=0.3, group=0.2, **patches),
        *geometry_cases("grey.png", "colour.png", (21, 5, 95, 143), (7, 5)),
    ]


def live_cases(folder, full_hd=False):
    street = street_frame()
    write_png(folder / "street.png", street[:575, :767])
    write_png(folder / "court.png", read_sample("basketball1.png", cv2.IMREAD_GRAYSCALE)[1:, 3:])
    write_png(folder / "football.png", read_sample("messi5.jpg")[1:, 1:])
    daimler = cv2.HOGDescriptor(DAIMLER[:2], (16, 16), (8, 8), (8, 8), 9)
    daimler.setSVMDetector(daimler.getDaimlerPeopleDetector())
    daimler.save(str(folder / "daimler.yml"))

    cases = [
        Case("scores_street", "scores", "street.png"),
        Case("scores_court", "scores", "court.png", padding=(16, 16)),
        Case("scores_stride_4", "scores", "football.png", gamma=0, stride=(4, 4), scale=1.2),
        Case("scores_daimler", "scores", "football.png", weights="daimler.yml"),
        Case("describe_daimler", "describe", "football.png", (201, 41, 101, 131), "daimler.yml"),
        Case("boxes_daimler", "boxes", "football.png", weights="daimler.yml"),
        Case("boxes_street", "boxes", "street.png", threshold=-1, padding=(8, 8), scale=1.1),
        Case("meanshift_court", "meanshift", "court.png", padding=(32, 32), group=0.5),
        *geometry_cases("court.png", "football.png", (101, 31, 287, 233), (31, 21)),
    ]
    if full_hd:
        write_png(folder / "hd.png", cv2.resize(street, (1920, 1080), None, 0, 0, cv2.INTER_CUBIC))
        cases += [Case("scores_hd", "scores", "hd.png"), Case("boxes_hd", "boxes", "hd.png"),
                  Case("hits_hd", "boxes", "hd.png", group=0)]
    return cases


def read_sample(name, mode=cv2.IMREAD_COLOR):
    image = cv2.imread(str(SAMPLES / name), mode)
    if image is None:
        raise SystemExit(f"cannot read {SAMPLES / name}: install opencv-doc")
    return image


def street_frame():
    video = cv2.VideoCapture(str(SAMPLES / "vtest.avi"))
    for _ in range(101):
        found, frame = video.read()
        if not found:
            raise SystemExit(f"cannot read {SAMPLES / 'vtest.avi'}: install opencv-doc")
    return frame


def write_png(path, image):
    if not cv2.imwrite(str(path), image, [cv2.IMWRITE_PNG_COMPRESSION, 6]):
        raise SystemExit(f"cannot write {path}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--committed", action="store_true", help="the small set of tests/data/hog")
    choice.add_argument("--full-hd", action="store_true", help="add a 1920 x 1080 frame")
    arguments = parser.parse_args()
    folder = arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    write_folder(committed_cases(folder) if arguments.committed
                 else live_cases(folder, arguments.full_hd), folder)


if __name__ == "__main__":
    main()
