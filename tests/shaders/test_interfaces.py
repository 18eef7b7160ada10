"""Checks the structs that the host and the shaders share, by compiling static assertions."""
import os
import pathlib
import subprocess
import unittest

from claims import claims
from spirv import compile_glsl, load_shader

ROOT = pathlib.Path(__file__).resolve().parents[2]
HEADERS = sorted([*ROOT.glob("include/vksight/*.h"), *ROOT.glob("src/**/interface.h")])
INCLUDES = "".join(f'#include "{header}"\n' for header in HEADERS)


def faults(modules, declarations=INCLUDES):
    """The C compiler's complaints. `modules` maps each shader's name to its module."""
    lines = [f'_Static_assert({condition}, "{shader}: {fault}");\n'
             for shader, module in modules.items() for condition, fault in claims(module)]
    folders = [ROOT / "include", ROOT / "src", os.environ["VULKAN_INCLUDE"]]
    result = subprocess.run(
        [os.environ["CC"], "-std=c11", "-fsyntax-only", *(f"-I{folder}" for folder in folders),
         "-x", "c", "-"], input="#include <stddef.h>\n" + declarations + "\n" + "".join(lines),
        text=True, stderr=subprocess.PIPE, check=False)
    return f"status {result.returncode}: {result.stderr}" if result.returncode else ""


class Interfaces(unittest.TestCase):
    def test_every_shader(self):
        modules = {shader: load_shader(shader) for shader in os.environ["SHADERS"].split()}
        self.assertIn("vks_hog_band.strip_rows", str(list(claims(modules["hog_blocks_cpu"]))))
        found = faults(modules)
        self.assertTrue(not found, found)

    def test_the_public_glsl(self):
        module = compile_glsl((ROOT / "include/vksight/boxes.glsl").read_text() + """
            layout(std430, binding = 0) buffer Boxes { vks_box_list list; vks_box boxes[]; };""")
        self.assertIn("vks_box.members", str(list(claims(module))))
        found = faults({"boxes.glsl": module})
        self.assertTrue(not found, found)


class TheCheckCanFail(unittest.TestCase):
    GLSL = """
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const bool WIDE = false;
        layout(push_constant) uniform vks_a_push { uint count; float scale; uvec2 size; };
        layout(std140, binding = 0) uniform vks_a_values { uint limit; };
        struct vks_element { uvec2 place; uint kind; };
        layout(std430, binding = 1) buffer Table { vks_element elements[]; };
        struct vks_record { uint first, second; };"""
    BODY = "vks_record record = vks_record(count, limit);"
    C = """
        typedef struct { int local_size_x, wide; } vks_a_constants;
        typedef struct { int count; float scale; int size[2]; } vks_a_push;
        typedef struct { int limit, padding[3]; } vks_a_values;
        typedef struct { int place[2], kind, unused; } vks_element;
        typedef struct { int first, second; } vks_record;"""

    def test_a_change_in_c(self):
        modules = {"a": compile_glsl(self.GLSL, self.BODY)}
        self.assertEqual(faults(modules, self.C), "")
        for old, new, fault in [
                ("int count; float scale;", "float scale; int count;", "count must be at byte 0"),
                ("int count;", "_Bool count;", "count must take 4 bytes"),
                ("float scale", "int scale", "scale must be a float"),
                ("size[2];", "size[2], more;", "vks_a_push must take 16 bytes"),
                ("int count", "int number", "count"),
                ("vks_a_push", "vks_b_push", "vks_a_push"),
                ("local_size_x, wide", "wide, local_size_x", "wide must be at byte 4"),
                (", padding[3]", "", "vks_a_values must take 16 bytes"),
                (", unused", "", "vks_element must take 16 bytes"),
                ("first, second", "second, first", "first must be at byte 0")]:
            with self.subTest(new):
                self.assertIn(fault, faults(modules, self.C.replace(old, new)))

    def test_a_block_without_a_c_name(self):
        for block in "vks_a_push", "vks_a_values":
            module = compile_glsl(self.GLSL.replace(block, "Block"), self.BODY)
            self.assertIn("the block Block must have", faults({"a": module}, self.C))


unittest.main()
