"""Usage: write_fields.py INCLUDE_FOLDER OUT.c

Lists every field of every public struct for structs.c, which then knows where the padding is.
"""
import pathlib
import sys

import layouts


def table(name, struct):
    yield f"static const struct_field fields_of_{name}[] = {{"
    for field in struct.fields:
        kind = "RESERVED" if field.reserved else field.kind.upper()
        yield f"    FIELD({name}, {field.name}, FIELD_{kind}, {field.count}),"
    yield "    {0}};"


def main(include, output):
    structs = layouts.read(include).structs
    lines = ['#include "structs.h"', "#include <vksight/vksight.h>"]
    for name, struct in structs.items():
        lines += table(name, struct)
    lines += ["const struct_layout struct_layouts[] = {"]
    lines += [f'    {{"{name}", sizeof({name}), fields_of_{name}}},' for name in structs]
    pathlib.Path(output).write_text("\n".join(lines) + "\n    {0}};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
