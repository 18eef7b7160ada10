"""Finds the figures and the boxes in a picture of the example renderer, by their colours alone."""
import cv2
import numpy as np

FIGURE_COUNT = 3
DARKEST_BACKDROP = 150
# The man at the left of basketball.png, from head to shoes; model-labelled.
PERSON = (37, 82, 123, 398)


def rectangles(mask):
    """(x, y, width, height) of each connected part, from left to right."""
    stats = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2]
    return sorted(tuple(map(int, part[:4])) for part in stats[1:])


def has_pure_hue(picture):
    return (picture.min(axis=2) == 0) & (picture.max(axis=2) == 255)


def find_boxes(picture):
    return rectangles(has_pure_hue(picture))


def find_figures(picture):
    dark = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) < DARKEST_BACKDROP
    dark &= ~has_pure_hue(picture)
    # Closing mends a figure that the edge of a box has cut.
    return rectangles(cv2.morphologyEx(dark.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5))))


def overlap(first, second):
    """Intersection over union."""
    sides = [min(first[i] + first[i + 2], second[i] + second[i + 2]) - max(first[i], second[i])
             for i in (0, 1)]
    shared = max(sides[0], 0) * max(sides[1], 0)
    return shared / (first[2] * first[3] + second[2] * second[3] - shared)


def assert_boxes_on_figures(test, picture):
    """One box for each figure, by the PASCAL VOC criterion."""
    boxes, figures = find_boxes(picture), find_figures(picture)
    test.assertEqual(len(figures), FIGURE_COUNT, figures)
    test.assertEqual(len(boxes), FIGURE_COUNT, boxes)
    for box, figure in zip(boxes, figures):
        test.assertGreater(overlap(box, figure), 0.5, (box, figure))
