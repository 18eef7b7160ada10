#!/usr/bin/python3
"""Prints src/model/people_weights.inc from Debian's python3-opencv."""

import cv2

PER_LINE = 6


def main() -> None:
    weights = cv2.HOGDescriptor_getDefaultPeopleDetector().ravel()
    print("/* cv::HOGDescriptor::getDefaultPeopleDetector(): 3780 weights, then the bias. */")
    for start in range(0, len(weights), PER_LINE):
        print(" ".join(f"{float(value):#.9g}f," for value in weights[start:start + PER_LINE]))


if __name__ == "__main__":
    main()
