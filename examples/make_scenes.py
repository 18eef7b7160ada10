#!/usr/bin/python3
"""Paints cluttered scenes with square badges in them, and a boxes.csv that says where they are."""
import argparse
import pathlib
import random

from PIL import Image, ImageDraw, ImageFilter

Box = tuple[int, int, int]  # Left, top and side.


def colour(least: int = 0, most: int = 255) -> tuple[int, int, int]:
    return random.randint(least, most), random.randint(least, most), random.randint(least, most)


def paint_clutter(width: int, height: int) -> Image.Image:
    """Squares, rings and triangles: the badge's own parts, so that no single one gives it away."""
    scene = Image.new("RGB", (width, height), colour())
    pen = ImageDraw.Draw(scene)
    for _ in range(width * height // 900):
        x, y = random.randint(-30, width), random.randint(-30, height)
        w, h = random.randint(10, 80), random.randint(10, 80)
        shape = random.choice("srtl")
        if shape == "s":
            pen.rectangle((x, y, x + w, y + h), fill=colour())
        elif shape == "r":
            pen.ellipse((x, y, x + w, y + w), outline=colour(), width=random.randint(2, 6))
        elif shape == "t":
            pen.polygon([(x, y + h), (x + w, y + h), (x + w // 2, y)], fill=colour())
        else:
            pen.line((x, y, x + 2 * w - 90, y + h), fill=colour(), width=random.randint(1, 5))
    return scene


def paint_badge(side: int) -> Image.Image:
    dark, light = colour(0, 110), colour(140, 255)
    badge = Image.new("RGBA", (200, 200), light)
    pen = ImageDraw.Draw(badge)
    pen.ellipse((20, 20, 180, 180), outline=dark, width=18)
    pen.polygon([(58, 130), (142, 130), (100, 55)], fill=dark)
    return badge.rotate(random.uniform(-6, 6), Image.BICUBIC).resize((side, side), Image.LANCZOS)


def place_badges(width: int, height: int, sides: list[int]) -> list[Box]:
    """One in each half of the scene."""
    boxes = []
    for left in (0, width // 2):
        side = random.randint(*sides)
        boxes.append((left + random.randint(0, width // 2 - side),
                      random.randint(0, height - side), side))
    return boxes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--count", type=int, default=9, help="scenes, each with two badges")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, nargs=2, default=[320, 240], metavar=("W", "H"))
    parser.add_argument("--sides", type=int, nargs=2, default=[32, 96], metavar=("LEAST", "MOST"))
    options = parser.parse_args()
    width, height = options.size
    if not 0 < options.sides[0] <= options.sides[1] <= min(width // 2, height):
        parser.error("--sides must rise, and a badge must fit in half of a scene")
    random.seed(options.seed)
    options.folder.mkdir(parents=True, exist_ok=True)
    rows = ["image,x,y,w,h\n"]
    for number in range(options.count):
        name, scene = f"scene{number:03}.png", paint_clutter(width, height)
        for x, y, side in place_badges(width, height, options.sides):
            badge = paint_badge(side)
            scene.paste(badge, (x, y), badge)
            rows.append(f"{name},{x},{y},{side},{side}\n")
        scene.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1))).save(options.folder / name)
    (options.folder / "boxes.csv").write_text("".join(rows))


if __name__ == "__main__":
    main()
