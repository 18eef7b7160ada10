"""Small videos made with the ffmpeg command, and their frames as OpenCV reads them."""
import subprocess

import cv2
import numpy as np

from harness import COLOUR

cv2.setNumThreads(1)
PICTURE = cv2.imread(COLOUR)


def ffmpeg(line, data=b""):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *line.split()], input=data,
                          stdout=subprocess.PIPE, check=True).stdout


def moving(count, width, height):
    """A photograph that slides, so that every frame differs."""
    picture = cv2.resize(PICTURE, (width, height))
    return [np.roll(picture, 3 * i, axis=1) for i in range(count)]


def encode(frames, outputs):
    """`outputs` may hold several files with their options, which saves starting ffmpeg again."""
    height, width = frames[0].shape[:2]
    return ffmpeg(f"-f rawvideo -pix_fmt bgr24 -s {width}x{height} -r 10 -i - {outputs}",
                  np.stack(frames).tobytes())


def capture(path):
    video, frames = cv2.VideoCapture(path, cv2.CAP_FFMPEG), []
    while (frame := video.read()[1]) is not None:
        frames.append(frame)
    return frames
