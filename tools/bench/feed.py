"""Measures how fast `vksight detect` gets from files to boxes. Needs NumPy and Pillow.

It makes its inputs from one picture, in a folder that later runs reuse: 1080p JPEGs, JPEGs that
each have a size of their own, and, if the ffmpeg command is there, an H.264 clip. Elsewhere, bring
that clip along. FFmpeg's own speed is that of print_frames, which the tests build beside vksight.
"""
import argparse
import dataclasses
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time

import numpy as np
from PIL import Image

DIFFERENT_PICTURES, CLIP_FRAMES = 50, 240


@dataclasses.dataclass
class Run:
    output: bytes
    messages: bytes
    seconds: float
    first_line: float
    cpu_seconds: float
    mebibytes: float


def run(command: list[str], status: int = 0) -> Run:
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors)
        assert process.stdout
        output = process.stdout.readline()
        first_line = time.perf_counter() - start
        output += process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
        errors.seek(0)
        messages = errors.read()
    if process.returncode != status:
        sys.exit(f"{' '.join(command)}: status {process.returncode}\n{messages.decode()}")
    return Run(output, messages, seconds, first_line, usage.ru_utime + usage.ru_stime,
               usage.ru_maxrss / 1024)


def photograph(picture: Image.Image, number: int) -> Image.Image:
    """With colour and grain, or an enlarged picture would decode faster than a camera's."""
    pixels = np.roll(np.asarray(picture.resize((2100, 1200)), np.int16), 37 * number, axis=1)
    grain = np.random.default_rng(number).integers(-9, 10, pixels.shape, np.int16)
    tint = np.linspace([-20, 0, 20], [20, 0, -20], pixels.shape[1]).astype(np.int16)
    return Image.fromarray((pixels + grain + tint).clip(0, 255).astype(np.uint8))


def make_pictures(picture: Image.Image, folder: pathlib.Path, count: int) -> None:
    for name in "same", "mixed", "bad":
        (folder / name).mkdir(parents=True)
    for number in range(min(DIFFERENT_PICTURES, count)):
        large = photograph(picture, number)
        first = folder / f"same/{number:05}.jpg"
        large.crop((0, 0, 1920, 1080)).save(first, quality=90)
        for copy in range(number + DIFFERENT_PICTURES, count, DIFFERENT_PICTURES):
            os.link(first, folder / f"same/{copy:05}.jpg")
        for place in range(number, count // 2, DIFFERENT_PICTURES):
            size = 1740 + place * 97 % 359, 960 + place * 53 % 241
            large.crop((0, 0, *size)).save(folder / f"mixed/{place:05}.jpg", quality=90)
        content = first.read_bytes()
        ends = len(content), len(content) // 2, len(content) - 2, 0, 300
        (folder / f"bad/{number:05}.jpg").write_bytes(content[:ends[number % len(ends)]])


def make_clip(picture: Image.Image, path: pathlib.Path) -> None:
    """A pan with changing grain, at a camera's 10 Mbit a second."""
    with tempfile.NamedTemporaryFile(suffix=".ppm") as still:
        photograph(picture, 0).save(still.name)
        subprocess.run(["ffmpeg", "-v", "error", "-loop", "1", "-framerate", "30", "-i", still.name,
                        "-vf", "format=yuv420p,crop=1920:1080:n*0.7:n*0.45,noise=alls=6:allf=t",
                        "-frames:v", str(CLIP_FRAMES), "-c:v", "libx264", "-preset", "veryfast",
                        "-b:v", "10M", str(path)], check=True)


def report(name: str, done: Run) -> float:
    count = done.output.count(b"\n")
    print(f"{name:22} {count:5} in {done.seconds:6.2f} s: {count / done.seconds:6.0f} a second, "
          f"{count / (done.seconds - done.first_line):6.0f} after the first; "
          f"{1000 * done.cpu_seconds / count:5.1f} ms of CPU each; {done.mebibytes:4.0f} MiB",
          flush=True)
    return count / done.seconds


def measure_pictures(detect: list[str], folder: pathlib.Path, runs: int) -> bool:
    for name, title in ("same", "1080p JPEGs"), ("mixed", "JPEGs of mixed sizes"):
        for _ in range(runs):
            report(title, run([*detect, str(folder / name)]))
    everything = [str(folder / name) for name in ("bad", "same", "absent", "mixed", "bad")]
    one, many = run([*detect, "--threads=1", *everything], 1), run([*detect, *everything], 1)
    report("all, --threads 1", one)
    equal = (one.output, one.messages) == (many.output, many.messages)
    print(f"results and messages equal those of --threads 1: {'yes' if equal else 'NO'}")
    return equal


def measure_video(detect: list[str], folder: pathlib.Path, repeats: int, runs: int) -> None:
    playlist = folder / "clips.ffconcat"
    playlist.write_text("ffconcat version 1.0\n" + "file clip.mp4\n" * repeats)
    decoder = pathlib.Path(detect[0]).with_name("print_frames")
    for _ in range(runs):
        alone = run([str(decoder), str(playlist), "decode"])
        rate = int(alone.output) / alone.seconds
        share = report("1080p H.264", run([*detect, str(playlist)])) / rate
        print(f"{'':22} {share:.0%} of FFmpeg's {rate:.0f} a second, at "
              f"{1000 * alone.cpu_seconds / int(alone.output):.1f} ms of CPU each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to detect.")
    parser.add_argument("vksight", type=pathlib.Path)
    parser.add_argument("picture")
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--count", type=int, default=2000, help="of 1080p JPEGs, in a new folder")
    parser.add_argument("--clip", help="a clip.mp4 from another machine's folder")
    parser.add_argument("--repeats", type=int, default=30, help="of the clip")
    parser.add_argument("--runs", type=int, default=2)
    arguments, options = parser.parse_known_args()
    folder, picture = arguments.folder, Image.open(arguments.picture).convert("RGB")
    if not (folder / "same").exists():
        make_pictures(picture, folder, arguments.count)
    clip = folder / "clip.mp4"
    if arguments.clip:
        shutil.copy(arguments.clip, clip)
    elif not clip.exists() and shutil.which("ffmpeg"):
        make_clip(picture, clip)

    detect = [str(arguments.vksight.absolute()), "detect", *options]
    # This run also fills the pipeline cache.
    print(run([*detect, str(folder / "same/00000.jpg")]).messages.decode(), end="")
    print(f"{len(os.sched_getaffinity(0))} cores")
    equal = measure_pictures(detect, folder, arguments.runs)
    if clip.exists():
        measure_video(detect, folder, arguments.repeats, arguments.runs)
    else:
        print("no video was measured: give --clip")
    sys.exit(not equal)


if __name__ == "__main__":
    main()
