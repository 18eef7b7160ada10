"""OpenCV's values for src/ops/reduce/selftest.c."""
import cv2

from trial import picture


def cases():
    yield "sum", cv2.sumElems(picture(176, 97, 3))[:3]
    yield "column_sums", cv2.reduce(picture(44, 531), 0, cv2.REDUCE_SUM, dtype=cv2.CV_64F)
    rows = (cv2.minMaxLoc(row[None]) for row in picture(528, 45))
    yield "minmax", [(least, most, low[0], high[0]) for least, most, low, high in rows]
