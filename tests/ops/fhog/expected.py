"""dlib's values for src/ops/fhog/selftest.c."""
from ops.fhog.live import find_faces
from ops.hog.expected import check_apart
from trial import picture

THRESHOLD = -2


def faces(image, upsample, every_hit):
    rows = find_faces(image, upsample, THRESHOLD, every_hit)
    rows = rows[rows[:, 0] + 1.4 * rows[:, 2] < image.shape[1]]
    check_apart([*rows[:, 4], THRESHOLD])
    return rows + [0, 0, 0, 0, 0, 1]


def cases():
    yield "hits_grey", faces(picture(251, 131), 0, True)
    yield "hits_colour", faces(picture(243, 127, 3), 0, True)
    yield "upsampled", faces(picture(157, 83, 3), 1, False)
