"""abi.py tells allowed changes from others, in libraries of empty functions.

test_shared.py applies it to the real ones.
"""
import re
import unittest

import abi
import layouts
import libraries
from releases import FIRST, VULKAN_INCLUDE, append, edited_headers, scratch_folder

CANNY_FIELD = append("edges.h", "vks_canny_desc", "double added;")


def build_stub(folder, include, soname="libvksight_core.so.0"):
    """Defines the functions of the release's core that the headers declare, and any named _new."""
    core = (FIRST / "expected/core.abi").read_text()
    declarations = re.findall(r"^(VKS_API [^(]*?(\w+)\([^;]*);", layouts.text_of(include), re.M)
    source = "#include <vksight/vksight.h>\nstruct vks_plan { int private; };\n" + "".join(
        f"{text} {{}}\n" for text, name in declarations if f'"{name}"' in core or "_new" in name)
    libraries.quietly("gcc", "-g", "-shared", "-fPIC", f"-Wl,-soname,{soname}", f"-I{include}",
                      f"-I{VULKAN_INCLUDE}", "-o", folder / "stub.so", "-xc", "-",
                      input=source)
    return folder / "stub.so"


def changes(*edits, **options):
    with edited_headers(*edits) as include, scratch_folder() as folder:
        stub = build_stub(folder, include, **options)
        return abi.changes(FIRST / "expected/core.abi", stub, FIRST / "include")


class TheCheck(unittest.TestCase):
    maxDiff = None

    def test_allows_additions(self):
        self.assertEqual(changes(
            CANNY_FIELD, append("plan.h", "vks_plan_info", "double added;"),
            ("frame.h", "uint32_t reserved[4];", "float gain; uint32_t reserved[3];"),
            ("image.h", "VKS_TYPE_U32 = 3,", "VKS_TYPE_U32 = 3, VKS_TYPE_F16 = 5,"),
            ("orb.h", "VKS_API void", "VKS_API void vks_orb_new(void);\nVKS_API void")), "")

    def test_refuses_other_changes_even_beside_an_addition(self):
        for words, edit in {
                "middle": ("edges.h", "double low, high;", "double middle, low, high;"),
                "in_padding": ("edges.h", "bool l2_gradient;", "bool l2_gradient, in_padding;"),
                "low": ("edges.h", "double low, high;", "int64_t low, high;"),
                "vks_flow_search": append("flow.h", "vks_flow_search", "float a, b;"),
                "vks_plan_desc": append("plan.h", "vks_plan_desc", "double a;"),
                "VKS_NORM_L1": ("match.h", "L1 = 2", "L1 = 3"),
                "vks_clahe_set_clip_limit": ("histogram.h", "double clip_limit,", "float limit,"),
                "vks_orb_defaults": ("orb.h", "VKS_API void", "void")}.items():
            with self.subTest(words):
                self.assertIn(words, changes(edit, CANNY_FIELD))

    def test_refuses_another_soname(self):
        self.assertIn("SONAME", changes(soname="libvksight_core.so.1"))


if __name__ == "__main__":
    unittest.main()
