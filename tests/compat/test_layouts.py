"""Today's headers keep each release's layouts and constants, on 64-bit, 32-bit Arm and Windows.

A struct that begins with struct_size may gain fields at its end. They start at or after its old
sizeof, because old programs leave junk in their tail padding. They have no padding of their own,
because a library refuses bytes past the size that it knows unless they are 0. In any struct,
reserved words may become fields of the same place and size. Nothing else may change.
"""
import functools
import unittest

import layouts
from releases import FIRST, RELEASES, ROOT, append, edited_headers


def may_grow(name, struct):
    return name != "vks_plan_desc" and struct.fields[0].name in ("struct_size", "base.struct_size")


def span(fields):
    return set().union(*(field.span for field in fields))


def struct_faults(name, old, new):
    reserved = span(field for field in old.fields if field.reserved)
    named = {field.name: field for field in new.fields}
    for field in old.fields:
        if not field.reserved and named.get(field.name) != field:
            yield f"{name}.{field.name} has changed from {field} to {named.get(field.name)}"
    if not reserved <= span(new.fields):
        yield f"{name} has padding where it had reserved words"

    appended = set(range(old.size, new.size))
    for field in set(new.fields) - set(old.fields):
        if not (field.span <= reserved or field.span <= appended):
            yield f"{name}.{field.name} is at byte {field.offset}, inside the old {old.size} bytes"
    if new.size < old.size or (appended and not may_grow(name, old)):
        yield f"{name} has gone from {old.size} to {new.size} bytes"
    if padding := appended - span(new.fields):
        yield f"{name} has padding at byte {min(padding)}: fill it with a reserved word"


def faults(old, new):
    for file in old.files - new.files:
        yield f"{file} is gone"
    for name, value in old.constants.items():
        if new.constants.get(name) != value:
            yield f"{name} has changed from {value} to {new.constants.get(name)}"
    for name, struct in old.structs.items():
        if name in new.structs:
            yield from struct_faults(name, struct, new.structs[name])
        else:
            yield f"{name} is gone"


@functools.cache
def released(release, abi):
    return layouts.read(release / "include", abi, layouts.macros_of(release / "include"))


def faults_of(include, abi, release=FIRST):
    headers = layouts.read(include, abi, layouts.macros_of(release / "include"))
    return "\n".join(faults(released(release, abi), headers))


class Today(unittest.TestCase):
    maxDiff = None

    def test_keeps_every_release(self):
        for release in RELEASES:
            for abi in layouts.ABIS:
                with self.subTest(release=release.name, abi=abi):
                    self.assertEqual(faults_of(ROOT / "include", abi, release), "")


class TheCheck(unittest.TestCase):
    def assert_refused(self, words, *edits, abi="native"):
        with edited_headers(*edits) as include:
            self.assertIn(words, faults_of(include, abi))

    def test_reads_each_abi(self):
        for abi, size in {"native": 72, "arm32": 56, "windows": 72}.items():
            headers = released(FIRST, abi)
            self.assertEqual(headers.structs["vks_canny_desc"].size, size)
            self.assertEqual(headers.constants["VKS_HOG_MAX_WINDOWS"], 2**28)
            self.assertEqual(headers.constants["VKS_NORM_HAMMING"], 6)

    def test_allows_what_the_rule_allows(self):
        with edited_headers(
                append("edges.h", "vks_canny_desc", "double a; bool b; uint8_t reserved[7];"),
                ("frame.h", "uint32_t reserved[4];", "float gain; uint32_t reserved[3];"),
                ("image.h", "VKS_TYPE_U32 = 3,", "VKS_TYPE_U32 = 3, VKS_TYPE_F16 = 5,")) as include:
            for abi in layouts.ABIS:
                self.assertEqual(faults_of(include, abi), "")

    def test_refuses_a_field_in_the_middle(self):
        self.assert_refused("vks_canny_desc.low has changed",
                            ("edges.h", "double low, high;", "double a, low, high;"))

    def test_refuses_a_field_in_padding(self):
        for abi in layouts.ABIS:
            self.assert_refused("vks_canny_desc.a is at byte",
                                append("edges.h", "vks_canny_desc", "uint32_t a;"), abi=abi)
        self.assert_refused("vks_fast_desc.a is at byte 49",
                            ("corners.h", "bool suppress;", "bool suppress, a;"))

    def test_refuses_a_field_in_the_padding_of_32_bits(self):
        self.assert_refused("vks_canny_desc.a is at byte 52",
                            append("edges.h", "vks_canny_desc", "void *a, *b, *c;"), abi="arm32")

    def test_refuses_new_padding(self):
        self.assert_refused("vks_canny_desc has padding at byte 84",
                            append("edges.h", "vks_canny_desc", "double a; uint32_t b;"))

    def test_refuses_growth_of_other_structs(self):
        self.assert_refused("vks_flow_search has gone from 24 to 32",
                            append("flow.h", "vks_flow_search", "float a, b;"))
        self.assert_refused("vks_plan_desc has gone from 24 to 32",
                            append("plan.h", "vks_plan_desc", "double a;"))

    def test_refuses_another_type_of_the_same_size(self):
        self.assert_refused("vks_box.score has changed", ("boxes.h", "float score", "int score"))

    def test_refuses_a_changed_constant(self):
        self.assert_refused("VKS_NORM_L1 has changed from 2 to 3", ("match.h", "L1 = 2", "L1 = 3"))
        self.assert_refused("VKS_MATCH_MAX_K has changed", ("match.h", "MAX_K 256", "MAX_K 255"))


if __name__ == "__main__":
    unittest.main()
