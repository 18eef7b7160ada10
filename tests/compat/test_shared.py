"""Old programs on today's shared libraries, and on libraries whose descriptions have grown."""
import os
import pathlib
import shutil
import tempfile
import unittest

import abi
import libraries
import samples
from releases import FIRST, HERE, RELEASES, ROOT, append, edit
from test_program import FENCED, check_program

REUSE_SHADERS = f"-DVKSIGHT_SHADERS_FROM={os.environ['VKSIGHT_BUILD']}"
DESCRIPTIONS = ["vks_canny_desc", "vks_hog_desc", "vks_model_desc", "vks_context_desc"]


def copy_source(folder):
    def unneeded(parent, names):
        return [name for name in names if name in (".git", "tests", "docs", "shared")
                or pathlib.Path(parent, name, "CMakeCache.txt").exists()]

    return shutil.copytree(ROOT, folder, ignore=unneeded)


def grow(include):
    for struct in [*DESCRIPTIONS, "vks_plan_info"]:
        [header] = [path for path in include.glob("vksight/*.h")
                    if f"}} {struct};" in path.read_text()]
        edit(*append(header, struct, "uint64_t added_later;"))


class SharedLibraries(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        """One build folder serves twice, so that only what the headers affect is compiled again."""
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = folder = pathlib.Path(temporary.name)
        source, build = copy_source(folder / "source"), folder / "build"
        cls.today = shutil.copytree(libraries.build(source, build, REUSE_SHADERS), folder / "today")
        grow(source / "include")
        cls.grown = libraries.build(source, build, REUSE_SHADERS)

        cls.programs = {release: libraries.link_release_program(release, cls.today, folder)
                        for release in RELEASES}
        cls.newer_program = libraries.link(
            folder / "newer", [HERE / "newer_program.c", FIRST / "program/host.c"],
            source / "include", cls.grown, f"-I{FIRST}/program")

    def check_abi(self, shared):
        for release in RELEASES:
            for name in libraries.NAMES:
                with self.subTest(release=release.name, library=name):
                    self.assertEqual(abi.changes(release / f"expected/{name}.abi",
                                                 libraries.path_of(shared, name),
                                                 release / "include"), "")

    def check_programs(self, shared):
        for release, program in self.programs.items():
            with self.subTest(release=release.name):
                check_program(release, program, {"LD_LIBRARY_PATH": str(shared), **FENCED})

    def run_newer_program(self, shared):
        """Each line has a description whose added field was set, the status and the message."""
        output = samples.run_program(self.newer_program, self.folder,
                                     {"LD_LIBRARY_PATH": str(shared), **FENCED})
        lines = [line.split("\t") for line in output.splitlines()]
        self.assertEqual([line[0] for line in lines], DESCRIPTIONS)
        return lines

    def test_today_keeps_the_abi(self):
        self.check_abi(self.today)

    def test_today_runs_old_programs(self):
        self.check_programs(self.today)

    def test_today_refuses_a_field_that_it_lacks(self):
        for struct, status, message in self.run_newer_program(self.today):
            self.assertEqual(status, "unsupported", struct)
            self.assertRegex(message, f"{struct} sets a field .* newer than this library")

    def test_grown_keeps_the_abi(self):
        self.check_abi(self.grown)

    def test_grown_runs_old_programs(self):
        self.check_programs(self.grown)

    def test_grown_takes_the_field(self):
        for struct, status, message in self.run_newer_program(self.grown):
            self.assertEqual((status, message), ("success", ""), struct)


if __name__ == "__main__":
    unittest.main()
