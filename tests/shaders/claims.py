"""Turns what a SPIR-V module declares into claims about the C structs of the same names.

A claim is a pair: a C constant expression that must hold, and the fault if it does not.
src/gpu/interface.h has the rules for the names.
"""
from spirv import (ARRAY, BLOCK, FLOAT, INT, PUSH_CONSTANT, SPEC_CONSTANT, SPEC_FALSE, SPEC_ID,
                   SPEC_TRUE, STORAGE_BUFFER, STRUCT, UNIFORM, RUNTIME_ARRAY, round_up)


def field_claims(module, struct, field, kind, offset):
    member = f"(({struct} *)0)->{field}"
    yield f"offsetof({struct}, {field}) == {offset}", f"{struct}.{field} must be at byte {offset}"
    opcode, operands = module.types[kind]
    if opcode != RUNTIME_ARRAY:
        size = module.layout(kind)[0]
        yield f"sizeof({member}) == {size}", f"{struct}.{field} must take {size} bytes"
    if opcode in (ARRAY, RUNTIME_ARRAY):
        member, opcode = f"{member}[0]", module.types[operands[0]][0]
    if opcode in (INT, FLOAT):
        yield (f"_Generic({member}, float: 1, default: 0) == {int(opcode == FLOAT)}",
               f"{struct}.{field} must be {'a float' if opcode == FLOAT else 'an integer'}")


def struct_size(module, kind, storage):
    size, alignment = module.layout(kind)
    if storage is None:  # It may be the element of an array.
        return round_up(size, alignment)
    is_uniform = storage == UNIFORM and (kind, BLOCK) in module.decorations
    return round_up(size, 16) if is_uniform else size


def struct_claims(module, kind, storage):
    struct = module.name(kind)
    for field, member, offset in zip(module.member_names(kind), module.types[kind][1],
                                     module.offsets(kind)):
        yield from field_claims(module, struct, field, member, offset)
    size = struct_size(module, kind, storage)
    yield f"sizeof({struct}) == {size}", f"{struct} must take {size} bytes"


def constant_claims(module, push_block):
    for opcode in (SPEC_TRUE, SPEC_FALSE, SPEC_CONSTANT):
        for kind, constant, *_ in module.all(opcode):
            if not push_block:
                yield "0", "specialization constants need a push block to take their name from"
                return
            struct = push_block.removesuffix("_push") + "_constants"
            field = module.name(constant).lower() or "local_size_x"
            number = module.decorations[constant, SPEC_ID][0]
            yield from field_claims(module, struct, field, kind, 4 * number)


def claims(module):
    blocks = {kind: storage for _, storage, kind in module.variables()
              if storage in (PUSH_CONSTANT, UNIFORM)}
    buffers = {kind for _, storage, kind in module.variables() if storage == STORAGE_BUFFER}
    push_block = None
    for kind, (opcode, _) in module.types.items():
        if opcode != STRUCT:
            continue
        name, storage = module.name(kind), blocks.get(kind)
        if storage == PUSH_CONSTANT:
            push_block = name
        if name.startswith("vks_"):
            yield from struct_claims(module, kind, storage)
        elif (kind, BLOCK) in module.decorations and kind not in buffers and name != "gl_PerVertex":
            yield "0", f"the block {name} must have the name of its C struct"
    yield from constant_claims(module, push_block)
