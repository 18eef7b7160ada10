"""Reads what a SPIR-V compute module declares, and what it asks of a device."""
import array
import collections
import math
import os
import pathlib
import subprocess
import tempfile

(EXTENSION, EXECUTION_MODE, CAPABILITY, BOOL, INT, FLOAT, VECTOR, MATRIX, ARRAY, STRUCT, POINTER,
 CONSTANT, CONSTANT_COMPOSITE, SPEC_TRUE, SPEC_FALSE, SPEC_CONSTANT, SPEC_COMPOSITE, VARIABLE,
 DECORATE, MEMBER_DECORATE) = (10, 16, 17, 20, 21, 22, 23, 24, 28, 30, 32, 43, 44, 48, 49, 50, 51,
                               59, 71, 72)
NAME, MEMBER_NAME, RUNTIME_ARRAY = 5, 6, 29
SPEC_ID, BLOCK, BUFFER_BLOCK, ARRAY_STRIDE, BUILT_IN, BINDING, OFFSET = 1, 2, 3, 6, 11, 33, 35
UNIFORM, WORKGROUP, PUSH_CONSTANT, STORAGE_BUFFER = 2, 4, 9, 12
LOCAL_SIZE, WORKGROUP_SIZE = 17, 25


class Module:
    def __init__(self, code):
        self.words = array.array("I", code)
        self.places = collections.defaultdict(list)
        at = 5
        while at < len(self.words):
            self.places[self.words[at] & 0xffff].append(at)
            at += self.words[at] >> 16
        self.decorations = {tuple(d[:2]): d[2:] for d in self.all(DECORATE)}
        self.types = {operands[0]: (code, operands[1:]) for code in range(BOOL, POINTER + 1)
                      for operands in self.all(code)}
        self.values = {operands[1]: operands[2:]
                       for code in (CONSTANT, CONSTANT_COMPOSITE, SPEC_COMPOSITE)
                       for operands in self.all(code)}

    def all(self, opcode):
        """The operands of each such instruction."""
        return [list(self.words[at + 1:at + (self.words[at] >> 16)]) for at in self.places[opcode]]

    def specialize(self, constants):
        words = self.words[:]
        for opcode in (SPEC_TRUE, SPEC_FALSE, SPEC_CONSTANT):
            for at in self.places[opcode]:
                value = constants[self.decorations[words[at + 2], SPEC_ID][0]]
                if opcode == SPEC_CONSTANT:
                    words[at + 3] = value
                else:
                    words[at] = 3 << 16 | (SPEC_TRUE if value else SPEC_FALSE)
        return Module(subprocess.run(
            ["spirv-opt", "--skip-validation", "--freeze-spec-const",
             "--fold-spec-const-op-composite", "-", "-o", "-"],
            input=words.tobytes(), stdout=subprocess.PIPE, check=True).stdout)

    def version(self):
        return self.words[1] >> 16, self.words[1] >> 8 & 0xff

    def capabilities(self):
        return {operands[0] for operands in self.all(CAPABILITY)}

    def workgroup(self):
        for (target, decoration), value in self.decorations.items():
            if decoration == BUILT_IN and value == [WORKGROUP_SIZE]:
                return [self.values[side][0] for side in self.values[target]]
        return next(mode[2:] for mode in self.all(EXECUTION_MODE) if mode[1] == LOCAL_SIZE)

    def variables(self):
        """The id, the storage class and the type of each."""
        return [(operands[1], *self.types[operands[0]][1]) for operands in self.all(VARIABLE)]

    def storage_buffers(self):
        """Several views of one binding take one descriptor."""
        return len({self.decorations[name, BINDING][0] for name, place, kind in self.variables()
                    if place == STORAGE_BUFFER or (kind, BUFFER_BLOCK) in self.decorations})

    def bytes_in(self, storage_class):
        return sum(self.layout(kind)[0] for _, place, kind in self.variables()
                   if place == storage_class)

    def name(self, target):
        return next((text(words[1:]) for words in self.all(NAME) if words[0] == target), "")

    def member_names(self, struct):
        return [text(words[2:]) for words in sorted(self.all(MEMBER_NAME)) if words[0] == struct]

    def offsets(self, struct):
        """Of its members: as decorated, or else by std430."""
        decorated = {d[1]: d[3] for d in self.all(MEMBER_DECORATE)
                     if d[0] == struct and d[2] == OFFSET}
        offsets, end = [], 0
        for index, (size, alignment) in enumerate(map(self.layout, self.types[struct][1])):
            offsets.append(decorated.get(index, round_up(end, alignment)))
            end = offsets[-1] + size
        return offsets

    def layout(self, kind):
        """Size and alignment: as decorated, or else by std430, which bounds shared memory."""
        opcode, operands = self.types[kind]
        if opcode in (BOOL, INT, FLOAT):
            return 4, 4
        if opcode == STRUCT:
            members = list(map(self.layout, operands))
            end = self.offsets(kind)[-1] + members[-1][0]
            return end, max(alignment for _, alignment in members)
        size, alignment = self.layout(operands[0])
        if opcode == RUNTIME_ARRAY:
            return 0, alignment
        if opcode == VECTOR:
            return size * operands[1], size * round_up(operands[1], 2)
        stride = self.decorations.get((kind, ARRAY_STRIDE), [round_up(size, alignment)])[0]
        count = operands[1] if opcode == MATRIX else self.values[operands[1]][0]
        return stride * count, alignment


def load_shader(name):
    return Module(pathlib.Path(os.environ["VKSIGHT_BUILD"], "shaders", f"{name}.spv").read_bytes())


def compile_glsl(declarations, body="", target="vulkan1.0"):
    source = f"#version 450\n{declarations}\nvoid main() {{ {body} }}\n"
    with tempfile.NamedTemporaryFile() as output:
        subprocess.run([os.environ["GLSLANG"], "--quiet", "--target-env", target, "--stdin", "-S",
                        "comp", "-o", output.name], input=source, text=True, check=True)
        return Module(output.read())


def text(words):
    return array.array("I", words).tobytes().rstrip(b"\0").decode()


def round_up(number, step):
    return math.ceil(number / step) * step
