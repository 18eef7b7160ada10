"""The example with Dear ImGui and VMA."""
import unittest

import screen
from overlay import FIGURE_COUNT, find_boxes

SIZE = (480, 300)
AROUND_THE_MOUSE = ("110", "20")  # Its checkbox, which lies above the left figure.


def has_all_boxes(test, picture):
    test.assertEqual(len(find_boxes(picture)), FIGURE_COUNT)


def has_only_the_left_box(test, picture):
    boxes = find_boxes(picture)
    test.assertEqual(len(boxes), 1)
    test.assertLess(boxes[0][0] + boxes[0][2], SIZE[0] / 3)


class Interface(screen.OnScreen):
    def test_the_search_can_follow_the_mouse(self):
        self.open_window("imgui_window", *SIZE)
        self.wait_until(has_all_boxes, *SIZE)
        self.xdotool("windowfocus", "--sync", "mousemove", "--sync", *AROUND_THE_MOUSE,
                     "click", "--window", "0", "1")
        self.wait_until(has_only_the_left_box, *SIZE)
        self.close_window()


unittest.main()
