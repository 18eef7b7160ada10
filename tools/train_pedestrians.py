#!/usr/bin/python3
"""Trains the built-in pedestrians model. tools/export_model.py then turns it into C.

Each FOLDER holds boxes.csv and images/. docs/pedestrians.md names the data that ships.
"""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path

Box = tuple[float, float, float, float]

SETTINGS = ["--refine", "--name", "pedestrians", "--window", "32x64", "--margin", "6",
            "--scale", "1.19", "--min-size", "52", "--height-share", "0.1", "--rounds", "2",
            "--cache", "2048"]
SCOUT_STEPS = 2000

# A scout's box with no label is learned as a person from SURE_SCORE and SURE_HEIGHT. From
# DOUBTFUL_SCORE it is no longer learned as background. A lower one keeps more people out of the
# background, and with them its hardest parts.
DOUBTFUL_SCORE, SURE_SCORE, SURE_HEIGHT = 0, 3, 60
LABELLED_OVERLAP = 0.3


def overlap(a: Box, b: Box) -> float:
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    common = max(width, 0) * max(height, 0)
    return common / (a[2] * a[3] + b[2] * b[3] - common)


def train(vksight: str, labels: dict[Path, Path], steps: int, model: Path) -> None:
    """`labels` gives each folder's file of boxes."""
    data = [str(word) for folder, boxes in labels.items()
            for word in ("--boxes", boxes, "--images", folder / "images")]
    subprocess.run([vksight, "train", *data, *SETTINGS, "--refine-steps", str(steps),
                    "-o", str(model)], check=True)


def complete_labels(vksight: str, scout: Path, folder: Path, completed: Path) -> None:
    """Writes the folder's boxes, and model-labelled ones for the people whom they leave out."""
    with open(folder / "boxes.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    known: dict[str, list[Box]] = {row["image"]: [] for row in rows}
    for row in rows:
        if row["x"]:
            known[row["image"]].append(
                (float(row["x"]), float(row["y"]), float(row["w"]), float(row["h"])))
    found = subprocess.run(
        [vksight, "detect", "--model", str(scout), "--threshold", str(DOUBTFUL_SCORE),
         "--list", "-"], input="".join(f"{folder / 'images' / name}\n" for name in known),
        stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    for name, line in zip(known, found, strict=True):
        for box in json.loads(line)["detections"]:
            place = (box["x"], box["y"], box["w"], box["h"])
            if all(overlap(place, label) < LABELLED_OVERLAP for label in known[name]):
                sure = box["score"] >= SURE_SCORE and box["h"] >= SURE_HEIGHT
                rows.append({**box, "image": name, "difficult": int(not sure)})
    with open(completed, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["image", "x", "y", "w", "h", "difficult"],
                                extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", type=Path, action="append", default=[], metavar="FOLDER",
                        help="pictures in which every person has a box")
    parser.add_argument("--partial", type=Path, action="append", default=[], metavar="FOLDER",
                        help="pictures in which some have none; a first model labels those")
    parser.add_argument("--steps", type=int, default=16000, help="of the final refiner")
    parser.add_argument("--vksight", default="vksight", help="the command")
    parser.add_argument("-o", dest="output", type=Path, required=True, help="the model to write")
    options = parser.parse_args()
    labels = {folder: folder / "boxes.csv" for folder in options.whole + options.partial}
    if not labels:
        parser.error("give a folder, with --whole or --partial")

    with tempfile.TemporaryDirectory() as scratch:
        scout = Path(scratch, "scout.yml")
        if options.partial:
            train(options.vksight, labels, SCOUT_STEPS, scout)
        for number, folder in enumerate(options.partial):
            labels[folder] = Path(scratch, f"boxes{number}.csv")
            complete_labels(options.vksight, scout, folder, labels[folder])
        train(options.vksight, labels, options.steps, options.output)


if __name__ == "__main__":
    main()
