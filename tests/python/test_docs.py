"""Runs the Python excerpts of the README and of docs/python.md, one after another."""
import contextlib
import io
import re
from pathlib import Path

import cv2
import numpy as np
from support import MEADOW, Case, rings


class Docs(Case):
    def test_the_excerpts_run(self):
        pages = Path("README.md").read_text() + Path("docs/python.md").read_text()
        excerpts = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
        for name in "examples", "tests":
            (self.folder / name).symlink_to(Path(name).resolve())
        frames = [cv2.cvtColor(np.roll(MEADOW, i, axis=1), cv2.COLOR_RGB2BGR) for i in range(2)]
        names = {"frames": frames, "examples": rings(1), "held_out": rings(100, 2)}
        with contextlib.chdir(self.folder), contextlib.redirect_stdout(io.StringIO()):
            for excerpt in excerpts:
                exec(excerpt, names)
        for name in "found", "tracks", "rects", "faces":
            self.assertGreater(len(names[name]), 0, name)
        self.assertEqual(names["result"].average_precision, 1)
        self.assertTrue((self.folder / "signs.yml").exists())
