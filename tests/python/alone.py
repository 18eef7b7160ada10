"""Usage: alone.py PICTURES.npz. The wheel finds people and faces with only NumPy beside it."""
import importlib.metadata
import pathlib
import re
import sys

import numpy as np
import vksight


def covers(box, x, y):
    return box.x < x < box.x + box.width and box.y < y < box.y + box.height


pictures = np.load(sys.argv[1])
assert covers(vksight.Detector("pedestrians").detect(pictures["people"])[0], 232, 230)
assert covers(vksight.Detector("faces").detect(pictures["faces"])[0], 95, 95)
assert vksight.HOGDescriptor().compute(pictures["people"][:128, :64]).shape == (3780,)

assert {each.name for each in importlib.metadata.distributions()} == {"numpy", "vksight"}
assert importlib.metadata.version("vksight") == vksight.__version__
loaded = re.findall(r"/\S*/lib(?:linear|blas|openblas)[^/\n]*$",
                    pathlib.Path("/proc/self/maps").read_text(), re.MULTILINE)
assert loaded and all(path.startswith(sys.prefix) for path in loaded), loaded
