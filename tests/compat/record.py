#!/usr/bin/python3
"""Writes a release's expected/ folder from that release's own command and shared libraries.

Run it on lavapipe. The libraries need debugging information.
"""
import argparse
import pathlib
import re
import shutil

import abi
import libraries
import samples
from releases import HERE, scratch_folder


def unused_options(program, lines, folder):
    """The options, operators, parameters and choices in --help that no command line has."""
    def help_of(*command):
        return samples.run([program, *command, "--help"], folder, text=True, check=True).stdout

    def words(lines):
        return set(re.findall(r"[\w-]+", " ".join(lines)))

    for command in re.findall(r"^  (\w+)  ", help_of(), re.MULTILINE):
        text = re.sub(r"Examples:\n(.+\n)+", "", help_of(command))
        names = re.findall(r"^(?:  (?:-\w, )?(?!--help)|    :)((?!-\w,)[\w-]+)", text, re.MULTILINE)
        choices = words(re.findall(r"[ =]([a-z0-9]+(?:\|[a-z0-9]+)+)\b", text))
        own = [line for line in lines if line.startswith(command)]
        for name in sorted(set(names) - words(own) | choices - words(lines)):
            yield f"{command} {name}"


def record_commands(release, program, folder):
    lines = samples.command_lines(release)
    if unused := list(unused_options(program, lines, folder)):
        raise SystemExit("commands.txt does not use: " + ", ".join(unused))
    results = {line: samples.run_command(program, line, folder) for line in lines}
    (release / "expected/commands.txt").write_text(samples.join(results), encoding="utf-8")
    for model in folder.glob("*.yml"):
        shutil.copy(model, release / "expected")


def record_libraries(release, shared, folder):
    program = libraries.link_release_program(release, shared, folder)
    output = samples.run_program(program, folder, {"LD_LIBRARY_PATH": str(shared)})
    (release / "expected/program.txt").write_text(output)
    for name in libraries.NAMES:
        description = abi.describe(libraries.path_of(shared, name), release / "include")
        abi.save(description, release / f"expected/{name}.abi")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="such as 0.1")
    parser.add_argument("command", type=pathlib.Path, help="its vksight")
    parser.add_argument("libraries", type=pathlib.Path, help="the folder of its shared libraries")
    options = parser.parse_args()
    release, program = HERE / options.release, options.command.resolve()
    with scratch_folder() as folder:
        version = samples.run([program, "--version"], folder, text=True).stdout.strip()
        if not version.startswith(f"vksight {options.release}."):
            parser.error(f"that is {version}, and only a release is its own reference")
        (release / "expected").mkdir(exist_ok=True)
        samples.prepare(release, folder, folder)
        record_commands(release, program, folder)
        record_libraries(release, options.libraries.resolve(), folder)


if __name__ == "__main__":
    main()
