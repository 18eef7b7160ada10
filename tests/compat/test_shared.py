"""Each release's program runs on today's shared libraries, whose ABI is still the release's."""
import pathlib
import tempfile
import unittest

import abi
import libraries
from releases import HERE, RELEASES, ROOT
from test_program import check_program

REUSE_SPIRV = (f"-DVKSIGHT_GLSLANG={HERE}/reuse_spirv.sh", "-DVKSIGHT_SPIRV_VAL=OFF")


class SharedLibraries(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.today = libraries.build(ROOT, folder / "compat-build", *REUSE_SPIRV)
        cls.programs = {release: libraries.link_release_program(release, cls.today, folder)
                        for release in RELEASES}

    def check_abi(self, folder):
        for release in RELEASES:
            for name in libraries.NAMES:
                with self.subTest(release=release.name, library=name):
                    self.assertEqual(abi.changes(release / f"expected/{name}.abi",
                                                 libraries.path_of(folder, name),
                                                 release / "include"), "")

    def check_programs(self, folder):
        for release, program in self.programs.items():
            with self.subTest(release=release.name):
                check_program(release, program, {"LD_LIBRARY_PATH": str(folder)})

    def test_keep_the_abi(self):
        self.check_abi(self.today)

    def test_run_old_programs(self):
        self.check_programs(self.today)


if __name__ == "__main__":
    unittest.main()
