"""Reads the structs and constants of a folder of public headers, as a compiler lays them out."""
import dataclasses
import math
import os
import pathlib
import re
import subprocess
import tempfile

from releases import VULKAN_INCLUDE

# The prefix of each ABI's compiler and objdump.
ABIS = {"native": "", "arm32": "arm-linux-gnueabihf-", "windows": "x86_64-w64-mingw32-"}
QUALIFIERS = ("typedef", "const_type", "volatile_type")


@dataclasses.dataclass(frozen=True)
class Field:
    """A number, a pointer, an array of those, or a Vulkan struct. Ours are taken apart."""
    name: str  # As offsetof takes it, such as "inputs[0].image.width".
    offset: int
    size: int
    type: str
    kind: str  # signed, unsigned, real, text, pointer or other
    count: int

    @property
    def span(self):
        return set(range(self.offset, self.offset + self.size))

    @property
    def reserved(self):
        return self.name.rpartition(".")[2].startswith("reserved")


@dataclasses.dataclass
class Struct:
    size: int
    fields: list[Field]


@dataclasses.dataclass
class Headers:
    files: set[str]
    structs: dict[str, Struct]
    constants: dict[str, int]  # Enumerators and macros.


class Entry(dict):
    """One entry of DWARF, with its attributes as objdump prints them."""

    def __init__(self, tag):
        super().__init__()
        self.tag, self.children, self.type = tag, [], None

    def number(self, attribute):
        return int(self.get(attribute, "0").split()[0], 0)

    def resolved(self):
        return self.type.resolved() if self.tag in QUALIFIERS and self.type is not None else self

    def length(self):
        return math.prod(bound.number("count") or bound.number("upper_bound") + 1
                         for bound in self.children)

    def size(self):
        entry = self.resolved()
        if entry.tag == "array_type":
            return entry.length() * entry.type.size()
        return entry.number("byte_size")

    def spelling(self):
        inner = "void" if self.type is None else self.type.spelling()
        return self.get("name") or inner + {"pointer_type": " *", "const_type": " const",
                                            "array_type": "[]"}.get(self.tag, "")

    def kind(self):
        entry = self.resolved()
        if entry.tag == "pointer_type":
            return "text" if entry.spelling() == "char const *" else "pointer"
        if entry.tag == "base_type":
            return {4: "real", 5: "signed", 6: "signed"}.get(entry.number("encoding"), "unsigned")
        return "unsigned" if entry.tag == "enumeration_type" else "other"

    def is_our_struct(self):
        entry = self.resolved()
        return (entry.tag in ("structure_type", "union_type")
                and not entry.get("name", "").startswith("Vk"))


def parse_dwarf(text):
    entries, parents, entry = {}, {}, Entry("")
    for line in text.splitlines():
        if start := re.match(r" *<(\d+)><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)", line):
            depth = int(start[1])
            entry = entries[int(start[2], 16)] = parents[depth] = Entry(start[3])
            if depth:
                parents[depth - 1].children.append(entry)
        elif attribute := re.match(r" *<\w+> +DW_AT_(\w+) *: (?:\(ind.*?\): )?(.*)", line):
            entry[attribute[1]] = attribute[2].strip()
    for entry in entries.values():
        if "type" in entry:
            entry.type = entries[int(entry["type"].strip("<>"), 16)]
    return list(entries.values())


def flatten(name, offset, declared):
    entry = declared.resolved()
    if declared.is_our_struct():
        for member in entry.children:
            if "bit_size" in member:
                raise ValueError(f"{member['name']} is a bit-field, whose layout C leaves open")
            yield from flatten(".".join(filter(None, [name, member.get("name")])),
                               offset + member.number("data_member_location"), member.type)
    elif entry.tag != "array_type":
        yield Field(name, offset, entry.size(), declared.spelling(), declared.kind(), 1)
    elif entry.type.is_our_struct():
        for i in range(entry.length()):
            yield from flatten(f"{name}[{i}]", offset + i * entry.type.size(), entry.type)
    else:
        yield Field(name, offset, entry.size(), declared.spelling(), entry.type.kind(),
                    entry.length())


def probe(text, macros):
    """C that brings each type, and the value of each macro, into the debugging information."""
    lines = ["#include <vksight/vksight.h>"]
    lines += [f"{name} a_{name};" for name in re.findall(r"\}\s*(vks_\w+)\s*;", text)]
    for name in macros:
        lines += [f"#ifdef {name}", f"enum {{ macro_{name} = {name} }} a_{name};", "#endif"]
    return "\n".join(lines) + "\n"


def dwarf(source, include, prefix):
    with tempfile.TemporaryDirectory() as folder:
        # Vulkan's headers may lie beside those of this machine's C library, which must stay hidden.
        for name in ("vulkan", "vk_video"):
            os.symlink(f"{VULKAN_INCLUDE}/{name}", f"{folder}/{name}")
        subprocess.run([prefix + "gcc", "-std=c11", "-gdwarf-4", "-DVK_NO_PROTOTYPES",
                        f"-I{include}", f"-I{folder}", "-c", "-o", f"{folder}/probe.o", "-xc", "-"],
                       input=source, text=True, check=True)
        return parse_dwarf(subprocess.check_output(
            [prefix + "objdump", "--dwarf=info", f"{folder}/probe.o"], text=True,
            env=dict(os.environ, LC_ALL="C")))


def text_of(include):
    return "".join(path.read_text() for path in sorted(pathlib.Path(include).glob("vksight/*.h")))


def macros_of(include):
    """Those with a value, except for the version."""
    return re.findall(r"^#define (VKS_(?!VERSION_|API\b)\w+) +\S", text_of(include), re.MULTILINE)


def read(include, abi="native", macros=()):
    headers = Headers({path.name for path in pathlib.Path(include, "vksight").iterdir()}, {}, {})
    for entry in dwarf(probe(text_of(include), macros), include, ABIS[abi]):
        name = entry.get("name", "").removeprefix("macro_")
        if entry.tag == "enumerator" and name.startswith("VKS_"):
            headers.constants[name] = entry.number("const_value")
        elif entry.tag == "typedef" and name.startswith("vks_") and entry.is_our_struct():
            if entry.size():  # An opaque struct has none.
                headers.structs[name] = Struct(entry.size(), list(flatten("", 0, entry)))
    return headers
