"""Compares a shared library with a release's description of it, by libabigail.

abidiff runs with no suppressions: one that allows a field at a struct's end hides every other
change of that struct too. Instead, what may change is taken out of both descriptions first.
"""
import re
import subprocess
import xml.etree.ElementTree as xml

import layouts
from releases import scratch_folder

ABIDW = ["abidw", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--no-elf-needed",
         "--no-architecture", "--no-parameter-names", "--exported-interfaces-only",
         "--drop-undefined-syms"]


def remove(parent, children):
    for child in list(children):
        parent.remove(child)


def hide_private_parts(entry, public_structs):
    """Vulkan's types keep their names and sizes. The rest depends on the version of its headers."""
    name = entry.get("name", "")
    if name.startswith("Vk"):
        remove(entry, entry.findall("data-member") + entry.findall("enumerator"))
    elif entry.tag == "class-decl" and name not in public_structs:
        remove(entry, entry)
        entry.attrib.pop("size-in-bits", None)
        entry.set("is-declaration-only", "yes")


def describe(library, include):
    """The exported symbols, and the types that they reach in the headers of `include`."""
    corpus = xml.fromstring(subprocess.check_output([*ABIDW, library]))
    units = corpus.findall("abi-instr")
    entries = [entry for unit in units for entry in unit]
    types = {entry.get("id"): entry for entry in reversed(entries)}
    kept = sorted((entry for entry in entries if entry.get("elf-symbol-id")),
                  key=lambda entry: entry.get("name"))
    if len(kept) < len(corpus.findall("*/elf-symbol")):
        raise AssertionError(f"{library} lacks debugging information for some of its symbols")
    public_structs = re.findall(r"typedef struct (\w+) \{", layouts.text_of(include))
    for entry in kept:  # The list grows as it is walked.
        hide_private_parts(entry, public_structs)
        for part in entry.iter():
            if part.get("type-id", "") in types:
                kept.append(types.pop(part.get("type-id")))
    remove(corpus, units)
    xml.SubElement(corpus, "abi-instr", units[0].attrib, path="vksight.c").extend(kept)
    return corpus


def save(corpus, path):
    xml.indent(corpus, "")
    path.write_text(xml.tostring(corpus, encoding="unicode") + "\n")


def offset_of(member):
    return int(member.get("layout-offset-in-bits"))


def forget_new_fields(old, new):
    size = int(old.get("size-in-bits"))
    grows = old.get("name") != "vks_plan_desc" and old[0][0].get("name") in ("struct_size", "base")
    if grows and int(new.get("size-in-bits")) > size:
        remove(new, (member for member in new if offset_of(member) >= size))
        new.set("size-in-bits", str(size))
    for member, end in zip(list(old), [*map(offset_of, old[1:]), size]):
        if member[0].get("name").startswith("reserved"):
            old.remove(member)
            remove(new, (other for other in new if offset_of(member) <= offset_of(other) < end))


def forget_additions(old, new):
    released = {(entry.tag, entry.get("name")): entry for entry in old.find("abi-instr")}
    for entry in new.find("abi-instr"):
        before = released.get((entry.tag, entry.get("name")))
        if entry.tag == "class-decl" and before is not None and len(before) and len(entry):
            forget_new_fields(before, entry)
        elif entry.tag == "enum-decl" and before is not None:
            known = {enumerator.get("name") for enumerator in before.findall("enumerator")}
            remove(entry, (enumerator for enumerator in entry.findall("enumerator")
                           if enumerator.get("name") not in known))


def changes(description, library, include):
    """abidiff's report, or nothing if the library is compatible."""
    old, new = xml.parse(description).getroot(), describe(library, include)
    forget_additions(old, new)
    with scratch_folder() as folder:
        save(old, folder / "old.abi")
        save(new, folder / "new.abi")
        done = subprocess.run(["abidiff", "--no-default-suppression", "--no-added-syms",
                               "--harmless", "old.abi", "new.abi"],
                              cwd=folder, capture_output=True, text=True)
    return f"status {done.returncode}\n{done.stdout}{done.stderr}" if done.returncode else ""
