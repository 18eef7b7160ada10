"""Makes one Markdown table of the outputs of vksight-pipelines, each named after its GPU.

A shader with several pipelines shows the worst figures among them.
"""
import collections
import json
import pathlib
import re
import sys

Statistics = dict[str, int]

SHARED = ("LDS size", "Workgroup Memory Size")
REGISTERS = ("VGPRs", "Registers used")
SPILLS = {"Spilled VGPRs": "spilled VGPRs", "Spilled SGPRs": "spilled SGPRs",
          "Scratch size": "B scratch", "Spill Count": "spills", "Scratch Memory Size": "B scratch",
          "STP Count": "private stores"}


def mali_statistics(line: str) -> Statistics:
    figures = re.search(r"(\d+) threads, .* (\d+):\d+ spills:fills", line)
    if not figures:
        return {}
    # A lane that needs more than 32 registers takes 64, which halves the threads.
    return {"Registers used": 64 // int(figures[1]), "Spill Count": int(figures[2])}


def read(path: pathlib.Path) -> dict[str, list[Statistics]]:
    shaders = collections.defaultdict(list)
    printed: Statistics = {}
    for line in path.read_text().splitlines():
        if not line.startswith("{"):
            printed = mali_statistics(line)
            continue
        pipeline = json.loads(line)
        pipeline["statistics"].update(printed, Detector=pipeline["detector"])
        printed = {}
        if not SPILLS.keys() & pipeline["statistics"].keys():
            sys.exit(f"{path.name} gave no figure for the spills of {pipeline['shader']}")
        shaders[pipeline["shader"]].append(pipeline["statistics"])
    if not shaders:
        sys.exit(f"{path.name} compiled no pipeline")
    return shaders


def largest(pipelines: list[Statistics], *names: str) -> int:
    return max((pipeline.get(name, 0) for pipeline in pipelines for name in names), default=0)


def spills(pipelines: list[Statistics]) -> list[str]:
    return [f"**{largest(pipelines, name)} {unit}**" for name, unit in SPILLS.items()
            if largest(pipelines, name)]


def cell(pipelines: list[Statistics]) -> str:
    if not pipelines:
        return "unused"
    # Intel's registers are fixed in number: its compiler narrows the vectors instead.
    width = min(pipeline["Subgroup size"] for pipeline in pipelines)
    return ", ".join([str(largest(pipelines, *REGISTERS) or f"SIMD{width}"), *spills(pipelines)])


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def main() -> None:
    gpus = {path.name: read(path) for path in map(pathlib.Path, sys.argv[1:])}
    print_row("Shader", "Shared bytes", *gpus)
    print("|---" * (len(gpus) + 2) + "|")
    for shader in sorted({shader for shaders in gpus.values() for shader in shaders}):
        columns = [shaders[shader] for shaders in gpus.values()]
        print_row(shader, max(largest(column, *SHARED) for column in columns), *map(cell, columns))
    faults = [f"{shader} on {gpu}" for gpu, shaders in gpus.items() for shader in shaders
              if spills([pipeline for pipeline in shaders[shader] if pipeline["Detector"]])]
    if faults:
        sys.exit("These kernels of the detectors spill: " + ", ".join(faults))


if __name__ == "__main__":
    main()
