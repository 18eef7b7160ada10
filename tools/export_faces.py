#!/usr/bin/python3
"""Prints src/model/faces_weights.inc from Debian's libdlib-dev."""

import pathlib
import struct
import subprocess
import tempfile

PER_LINE = 6

# The header holds the detector packed, and only dlib's own code unpacks it.
PROGRAM = r"""
#include <cstdio>
#include <dlib/image_processing/frontal_face_detector.h>
int main() {
    const dlib::frontal_face_detector faces = dlib::get_frontal_face_detector();
    for (unsigned long filter = 0; filter < faces.num_detectors(); filter++, std::puts(""))
        for (const double value : faces.get_w(filter))
            std::printf("%.17g ", value);
}
"""


def read_filters() -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        program = pathlib.Path(folder) / "print_faces"
        subprocess.run(["c++", "-x", "c++", "-", "-o", program, "-ldlib", "-llapack", "-lblas"],
                       input=PROGRAM, text=True, check=True)
        lines = subprocess.check_output([program], text=True).splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def literal(value: float) -> str:
    return f"{struct.unpack('f', struct.pack('f', value))[0]:#.9g}f,"


def main() -> None:
    for index, (*weights, threshold) in enumerate(read_filters()):
        print(f"/* Filter {index} of dlib::get_frontal_face_detector(): {len(weights)} weights, "
              "then the bias. */")
        values = [*weights, -threshold]
        for start in range(0, len(values), PER_LINE):
            print(" ".join(map(literal, values[start:start + PER_LINE])))


if __name__ == "__main__":
    main()
