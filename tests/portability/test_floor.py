"""Holds the SPIR-V to the limits that every Vulkan device guarantees.

No driver at hand is as tight as the floor, so none would refuse a shader that exceeds it.
"""
import json
import math
import os
import pathlib
import subprocess
import unittest

from spirv import EXTENSION, PUSH_CONSTANT, WORKGROUP, compile_glsl, load_shader

BUILD = pathlib.Path(os.environ["VKSIGHT_BUILD"])
# These need no feature: Matrix, Shader, Sampled1D, Image1D, SampledBuffer, ImageBuffer, ImageQuery.
CAPABILITIES = {0, 1, 43, 44, 46, 47, 50}
# What the fast paths' shaders take beyond the floor. The context checks for it.
FAST_PATH = {"hog_screen": ["capabilities [6018, 6019]", "extensions 1"],
             "hog_hits_screened": ["storage_buffers 5"],
             "refine_network": ["version (1, 3)", "capabilities [9, 61, 5345, 5357]",
                                "extensions 2"]}


def exceeded(**figures):
    return [f"{name} {value}" for name, (value, most) in figures.items() if value > most]


def module_faults(module):
    return exceeded(version=(module.version(), (1, 0)),
                    capabilities=(sorted(module.capabilities() - CAPABILITIES), []),
                    extensions=(len(module.all(EXTENSION)), 0),
                    storage_buffers=(module.storage_buffers(), 4),
                    push_bytes=(module.specialize([1] * 12).bytes_in(PUSH_CONSTANT), 128))


def pipeline_faults(module, constants):
    module = module.specialize(constants)
    return exceeded(invocations=(math.prod(module.workgroup()), 128),
                    depth=(module.workgroup()[2], 64),
                    shared_bytes=(module.bytes_in(WORKGROUP), 16384))


class Floor(unittest.TestCase):
    def test_every_shader(self):
        shaders = os.environ["SHADERS"].split()
        self.assertIn("hog_blocks", shaders)
        for shader in shaders:
            with self.subTest(shader):
                self.assertEqual(module_faults(load_shader(shader)), FAST_PATH.get(shader, []))

    def test_every_pipeline_of_real_plans(self):
        lines = subprocess.check_output([BUILD / "vksight-pipelines", "--portable-floor"])
        pipelines = list(map(json.loads, lines.splitlines()))
        self.assertIn("hog_blocks", [pipeline["shader"] for pipeline in pipelines])
        for pipeline in pipelines:
            shader, constants = pipeline["shader"], pipeline["constants"]
            with self.subTest(shader, constants=constants):
                self.assertEqual(pipeline_faults(load_shader(shader), constants), [])


class TheCheckCanFail(unittest.TestCase):
    def test_modules(self):
        buffers = "".join(f"layout(binding = {i % 5}) buffer B{i} {{ uint b{i}; }};"
                          for i in range(6))
        push = "layout(push_constant) uniform P { uint a; vec4 b[7]; uint c; };"
        for fault, module in [
                ("version (1, 3)", compile_glsl("", target="vulkan1.1")),
                ("capabilities [10]", compile_glsl("shared double a;", "a *= 2;")),
                ("storage_buffers 5", compile_glsl(buffers, "b0 = b1 + b2 + b3 + b4 + b5;")),
                ("push_bytes 132", compile_glsl(push + "shared uint d;", "d = c;"))]:
            self.assertEqual(module_faults(module), [fault])

    def test_pipelines(self):
        module = compile_glsl("""layout(local_size_x_id = 0, local_size_y = 2) in;
                                 layout(constant_id = 1) const bool MORE = false;
                                 shared vec3 a[gl_WorkGroupSize.x * 16 + (MORE ? 1 : 0)];""",
                              "a[0].x = 1;")
        self.assertEqual(pipeline_faults(module, [64, 0]), [])
        self.assertEqual(pipeline_faults(module, [64, 1]), ["shared_bytes 16400"])
        self.assertEqual(pipeline_faults(module, [65, 0]),
                         ["invocations 130", "shared_bytes 16640"])


unittest.main()
