"""Each public call's comment names its parameters and its statuses, by the rules of base.h."""
import re
import unittest

from manual import HEADERS

CALL = re.compile(r"^(?:/\*((?:(?!\*/).)*)\*/\n)?(?:VKS_API|static inline) ([^(;]*?)(\w+)\((.*?)\)",
                  re.MULTILINE | re.DOTALL)
TEXT = "".join(header.read_text("utf-8") for header in HEADERS)
CALLS = CALL.findall(TEXT)
OBJECT_TYPES = re.findall(r"typedef struct (\w+) \1;", TEXT) + ["vks_evaluation", "vks_output"]
OBJECTS = rf"\b({'|'.join(OBJECT_TYPES)}) \*"


def own_parameters(name, declaration):
    """Those that base.h does not explain for all calls."""
    for index, parameter in enumerate(" ".join(declaration.split()).split(", ")):
        word = re.search(r"\w+$", parameter)[0]
        is_object = re.search(OBJECTS, parameter) and (index == 0 or "**" in parameter)
        is_sizeof = name.endswith("_defaults") and word == "size"
        if word not in ("void", "desc", "error") and not is_object and not is_sizeof:
            yield word
        elif is_object and name.endswith("_open") and "const vks_model" in parameter:
            yield word


class Headers(unittest.TestCase):
    def test_every_call_is_found(self):
        self.assertEqual(len(CALLS), len(re.findall(r"^(VKS_API|static inline) ", TEXT, re.M)))

    def test_parameters(self):
        unnamed = [f"{name}: {word}" for comment, _, name, declaration in CALLS
                   for word in own_parameters(name, declaration)
                   if not re.search(rf"`\*?{word}`", comment)]
        self.assertEqual(unnamed, [])

    def test_statuses(self):
        for comment, result, name, _ in CALLS:
            with self.subTest(name):
                self.assertEqual("\n * Fails: VKS_" in comment, result == "vks_status ")


unittest.main()
