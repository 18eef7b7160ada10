"""Builds shared libraries, and programs on them."""
import subprocess

import write_fields
from releases import HERE, VULKAN_INCLUDE

NAMES = ("core", "runner")


def quietly(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          **options)
    if done.returncode:
        raise AssertionError(f"{command[0]} ended with status {done.returncode}:\n{done.stdout}")


def build(source, folder, *options):
    """Builds the two libraries in `folder`, unoptimised, and returns where they are."""
    quietly("cmake", "-G", "Ninja", "-S", source, "-B", folder, "-DBUILD_SHARED_LIBS=ON",
            "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS=", "-DVKSIGHT_BUILD_TOOLS=OFF",
            "-DVKSIGHT_INSTALL=OFF", "-DCMAKE_SKIP_RPATH=ON",
            f"-DCMAKE_LIBRARY_OUTPUT_DIRECTORY={folder}/lib", *options)
    quietly("cmake", "--build", folder, "--target", *(f"vksight_{name}" for name in NAMES))
    return folder / "lib"


def path_of(libraries, name):
    """By the soname, which every release keeps."""
    return libraries / f"libvksight_{name}.so.0"


def link(program, sources, include, libraries, *options):
    """Adds structs.c, with the fields of the headers in `include`."""
    fields = program.with_name(program.name + "-fields.c")
    write_fields.main(include, fields)
    quietly("gcc", "-std=c11", f"-I{include}", f"-I{HERE}", f"-I{VULKAN_INCLUDE}", *options,
            *sources, HERE / "structs.c", fields, *(path_of(libraries, name) for name in NAMES),
            "-lvulkan", "-lm", "-o", program)
    return program


def link_release_program(release, libraries, folder):
    return link(folder / f"program-{release.name}", release.glob("program/*.c"),
                release / "include", libraries)
