"""The label readers' limits, under a cap on memory."""
import os
import resource
import unittest

import formats
from harness import ProgramTest, grey, write

HEADER = b"image,x,y,w,h\n"
CAP = 150 << 20


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


class LimitTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["OPENBLAS_NUM_THREADS"] = "1"
        write("a.pgm", grey(40, 40))

    def read(self, name, content, *more, **options):
        return self.run_program("--boxes", write(name, content), *more, preexec_fn=cap_memory,
                                **options).stdout

    def test_input_past_a_limit_is_refused(self):
        classes = b"".join(b"a.pgm,1,2,3,4,%d\n" % i for i in range(4097))
        for content, cause in (
                (b'{"images": ' + b"[" * 100000, "deeper than the limit of 32"),
                (b"<annotation>" + b"<a>" * 100 + b"</a>" * 100 + b"</annotation>", "limit of 32"),
                (b"names: " + b"[" * 100000, "deeper than the limit of 32"),
                (b"names: a\n" + b"#" * (1 << 18), "limit for YAML is 262144"),
                (b'{"images": [[' + b" " * (5 << 20) + b"]]}", "limit of 4194304"),
                (HEADER + b"a" * (2 << 20), "line 2: the row is longer"),
                (HEADER + b'"' + b"a\n" * (1 << 20), "line 2: a quote"),
                (HEADER + b"1," * 5000, "limit of 4096"),
                (b"image,x,y,w,h,class\n" + classes, "line 4098: there are more than 4096")):
            with self.subTest(cause):
                self.read("labels", content, status=1, says=[cause])
        os.truncate("labels", (1 << 30) + 1)
        self.run_program("--boxes", "labels", preexec_fn=cap_memory, status=1, says=["1073741824"])

    def test_entities_do_not_multiply(self):
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        labels = formats.voc_file("a.pgm", formats.voc_object((1, 2, 3, 4), "&e12;"), (40, 40))
        self.read("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "a">{entities}]>'.encode() + labels, status=1,
                  says=["bad XML"])

    def test_coco_needs_little_more_memory_than_its_size(self):
        """As a tree, these 20 MB would be far past the cap."""
        entry = b'{"image_id": 1, "category_id": 1, "bbox": [1, 2, 3, 4], "segmentation": [[%s1]]}'
        entries = [entry % (b"1," * 5000)] * 2000 + [entry.replace(b': 1, "b', b': 2, "b') % b""]
        self.assertEqual(
            self.read("coco.json", b'{"annotations": [%s], "images": [{"id": 1, "file_name": '
                      b'"a.pgm"}]}' % b",".join(entries), "--class", "2"), b"a.pgm: 1,2,3,4\n")

    def test_running_out_of_memory_is_named(self):
        self.read("coco.json", b'{"images": [[' + b"{}," * 1000000 + b"1]]}", status=1,
                  says=["coco.json: line 1: out of memory"])


if __name__ == "__main__":
    unittest.main()
