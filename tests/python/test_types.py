"""The installed stub against the extension, and the types that a user's checker sees."""
import ast
import re
import subprocess
import sys
from pathlib import Path

from support import Case
from vksight import _native

PROGRAM = """
import numpy, vksight
detector, image = vksight.Detector("faces"), numpy.zeros((9, 9), numpy.uint8)
reveal_type(detector.detect(image))
reveal_type(detector.detect([image]))
reveal_type(detector.detect(iter([image])))
reveal_type(vksight.HOGDescriptor().nbins)
vksight.Detector("faces", threshold="low")
"""


def name_of(node):
    return node.target.id if isinstance(node, ast.AnnAssign) else getattr(node, "name", "_")


def shape_of(function):
    """How many parameters go by position alone, and the names of the others."""
    return len(function.args.posonlyargs), [each.arg for each in function.args.args]


class Types(Case):
    def compare(self, body, owner):
        """mypy's stubtest cannot read nanobind's functions."""
        nodes = {name_of(node): node for node in body if not re.match("_[^_]|_$", name_of(node))}
        self.assertEqual(set(nodes) - {"__init__"}, {n for n in vars(owner) if n[0] != "_"}, owner)
        for name, node in nodes.items():
            real = getattr(owner, name)
            if isinstance(node, ast.ClassDef):
                self.compare(node.body, real)
            elif isinstance(node, ast.AnnAssign):
                self.assertEqual(type(real).__name__, node.annotation.id, name)
            elif not node.decorator_list:
                text = re.sub(r"ndarray\[.*?\]", "ndarray", real.__nb_signature__[0][0])
                signature = ast.parse(text + ": ...").body[0]
                self.assertEqual(shape_of(node), shape_of(signature), name)

    def test_the_stub_has_the_extensions_names_and_parameters(self):
        stub = Path(_native.__file__).with_name("_native.pyi")
        self.compare(ast.parse(stub.read_text()).body, _native)

    def test_mypy_knows_the_results(self):
        report = subprocess.run([sys.executable, "-m", "mypy", "--strict", "-c", PROGRAM],
                                cwd=self.folder, stdout=subprocess.PIPE, text=True).stdout
        self.assertEqual(re.findall('Revealed type is "(.*)"', re.sub(r"\w+\.", "", report)),
                         ["Detections", "list[Detections]", "Iterator[Detections]", "int"], report)
        self.assertRegex(report, '"threshold" .* incompatible type "str".*\nFound 1 error')
