"""The example renderer in a window."""
import unittest

import screen
from overlay import assert_boxes_on_figures


class Window(screen.OnScreen):
    def test_boxes_follow_the_figures_through_a_resize(self):
        self.open_window("renderer_window", 320, 180)
        self.wait_until(assert_boxes_on_figures, 320, 180)
        self.xdotool("windowsize", "--sync", "471", "313")
        self.wait_until(assert_boxes_on_figures, 471, 313)
        self.close_window()


unittest.main()
