"""Data sets in the layouts that the labelling tools export, through print_labels."""
import json
import os
import unittest

import formats
from harness import ProgramTest, grey, write

SIZE = (100, 50)
PICTURE = grey(*SIZE)
CAT_AND_DOG = b"0 0.2 0.2 0.2 0.2\n1 0.5 0.5 0.4 0.4\n"
CAT, DOG = "10,5,20,10", "30,15,40,20"


class ExportTest(ProgramTest):
    def read(self, boxes, *more, **options):
        return self.run_program("--boxes", boxes, *more, **options).stdout.decode().splitlines()

    def write_yolo(self, pictures, labels, *stems):
        for stem in stems:
            write(f"{pictures}/{stem}.pgm", PICTURE)
            write(f"{labels}/{stem}.txt", CAT_AND_DOG)

    def write_roboflow(self):
        self.write_yolo("set/train/images", "set/train/labels", "a.rf.0f")
        self.write_yolo("set/valid/images", "set/valid/labels", "b")
        write("set/train/images/empty.pgm", PICTURE)
        write("set/README.roboflow.txt", b"Exported.")
        return write("set/data.yaml", b"train: ../train/images\nval: ../valid/images\n"
                                      b"test: ../test/images\n\nnc: 2\nnames: ['cat', 'dog']\n")

    def test_roboflow(self):
        self.write_roboflow()
        self.write_yolo("train/images", "train/labels", "of-another-set")
        for boxes in "set/data.yaml", "set", "set/train", "set/train/labels/", "set/train/images":
            with self.subTest(boxes):
                self.assertEqual(
                    self.read(boxes, "--class", "dog", "--to-train", says=["no objects: 1"]),
                    [f"a.rf.0f.pgm: {DOG}", "empty.pgm:"])
        self.assertEqual(self.read("set/data.yaml", "--class", "cat", says=["using val"]),
                         [f"b.pgm: {CAT}"])
        self.read("set", status=1, says=["(cat, dog)"])
        os.chdir("set/valid/labels")
        self.assertEqual(self.read(".", "--class", "cat"), [f"b.pgm: {CAT}"])

    def test_no_output_replaces_a_file_of_any_split(self):
        description = self.write_roboflow()
        for name in (description, "set/train/images/empty.pgm", "set/train/labels/a.rf.0f.txt",
                     "set/valid/images/b.pgm", "set/valid/labels/b.txt"):
            self.read(description, "--class", "cat", "--output", name, status=1,
                      says=["is an input"])
        self.assertEqual(
            self.read(description, "--class", "cat", "--backgrounds", "set/train/images/empty.pgm"),
            [f"b.pgm: {CAT}", "empty.pgm:"])

    def test_ultralytics(self):
        self.write_yolo("set/images/train", "set/labels/train", "a", "night/a")
        self.write_yolo("set/images/val", "set/labels/val", "b")
        write("set/labels/train/backup/a.txt", b"damaged")
        write("set/some.txt", b"./images/val/b.pgm\n")
        names = "names:\n  1: dog\n  0: cat  # tame\n"
        for text in ("path: ../datasets/set\ntrain: images/train\ntest:\n",
                     "path: .\nTrain: some.txt\n",
                     "path: /content/set\ntrain: [images/train]\n",
                     "train: D:\\sets\\set\\images\\train\r\n", "\ufeff---\ntrain: images/train\n"):
            with self.subTest(text):
                write("set/own.yaml", (text + names).encode())
                self.assertEqual(self.read("set/own.yaml", "--class", "dog"),
                                 [f"b.pgm: {DOG}"] if "some" in text else [f"a.pgm: {DOG}"] * 2)
        self.assertEqual(self.read("set", "--class", "1", says=["labels/val"]), [f"b.pgm: {DOG}"])
        for text, cause in (
                ("val: images/val\n" + names, "says where the pictures are: train"),
                ("train: ../valid/images\n", "line 1: train is '../valid/images', which is not"),
                ("train: a\ntrain: b\n", "line 2: train was already"), ("- a\n", "no data.yaml"),
                ("train: a\nnames: [cat\n", "line 3: bad YAML"), ("names: cat, dog\n", "a list"),
                ("names: {cat: 0}\n", "'cat'"), ("names: [piéton]\n", "UTF-8")):
            write("set/own.yaml", text.encode("cp1252"))
            self.read("set/own.yaml", "--to-train", status=1, says=["own.yaml: ", cause])

    def test_keypoints_are_no_polygon(self):
        description = self.write_roboflow()
        write("set/valid/labels/b.txt", b"1 0.5 0.5 0.4 0.4 0.4 0.4 2 0 0 0")
        self.read(description, status=1, says=["b.txt: line 1: ", "kpt_shape"])
        with open(description, "a", encoding="ascii") as file:
            file.write("kpt_shape: [2, 3]\n")
        self.assertEqual(self.read(description), [f"b.pgm: {DOG}"])

    def test_a_name_wins_over_a_number(self):
        self.write_yolo("set", "set", "a")
        write("set/classes.txt", b"1\n0\n")
        self.assertEqual(self.read("set", "--class", "1"), [f"a.pgm: {CAT}"])

    def test_cvat_yolo(self):
        self.write_yolo("set/obj_train_data", "set/obj_train_data", "frame_000000")
        write("set/obj.names", b"cat\ndog\n")
        write("set/train.txt", b"data/obj_train_data/frame_000000.pgm\n")
        write("set/test.txt", b"")
        for name in "", "obj.names", "train.txt", "obj_train_data":
            self.assertEqual(self.read("set/" + name, "--class", "dog", "--to-train"),
                             [f"frame_000000.pgm: {DOG}"])

    def test_voc(self):
        for number in "000001", "000002", "000003":
            write(f"set/JPEGImages/{number}.pgm", PICTURE)
            write(f"set/Annotations/{number}.xml",
                  formats.voc_file("old.jpg", formats.voc_object((10, 5, 20, 10)), SIZE))
        write("set/ImageSets/Main/val.txt", b"000002\r\n\r\n")
        write("set/ImageSets/Main/cat_train.txt", b"000001  1\n000003 -1\n")
        for boxes, numbers in (("Annotations", "123"), ("ImageSets/Main/val.txt", "2"), ("", "2"),
                               ("ImageSets/Main/cat_train.txt", "13")):
            self.assertEqual(self.read("set/" + boxes), [f"00000{i}.pgm: {CAT}" for i in numbers])
        self.read(write("set/ImageSets/Main/val.txt", b"000002\n000004\n"), status=1,
                  says=["val.txt: line 2: ", "'000004'"])

    def test_coco(self):
        document = json.dumps(formats.coco({"a.pgm": [(10, 5, 20, 10)]}, SIZE)).encode()
        for boxes, labels, pictures in (
                ("", "1/annotations/instances_val2017.json", "1/val2017"),
                ("2", "2/annotations/instances_default.json", "2/images/default"),
                ("3", "3/valid/_annotations.coco.json", "3/valid"),
                ("4", "4/labels.json", "4/data")):
            write(pictures + "/a.pgm", PICTURE)
            write(labels, document)
            self.assertEqual(self.read(boxes or labels), [f"a.pgm: {CAT}"])
        write("1/annotations/instances_train2017.json", document)
        self.read("1", status=1, says=["name the file"])
        self.read("3", "--to-train", status=1, says=["no split to train on"])

    def test_cvat_shapes(self):
        write("set/images/Train/a.pgm", PICTURE)
        shapes = ('<box label="a" xtl="10" ytl="20" xbr="30" ybr="30" rotation="90"/>'
                  '<polygon label="a" points="40.0,9.0;50.0,1.0;45.0,20.0">'
                  '<attribute name="difficult">true</attribute></polygon>'
                  '<ellipse label="a" cx="70" cy="25" rx="10" ry="5"/><tag label="day"/>\n'
                  '<mask label="a" left="90" top="40" width="4" height="5" rle="0, 20"/>'
                  '<polyline label="kerb" points="1,2;3,4"/>')
        write("set/annotations.xml",
              formats.cvat(f'<image name="a.pgm" subset="Train">{shapes}</image>'))
        self.assertCountEqual(
            self.read("set", says=["line 3: warning: a shape"])[0].replace(" d", "-d").split()[1:],
            ["15,15,10,20", "40,1,10,19-difficult", "60,20,20,10", "90,40,4,5"])
        for images, cause in (('<track id="0"/>', "CVAT for images"), ("<image/>", "no name"),
                              ('<image name="a"><box xtl="1"/></image>', "ytl of the <box>"),
                              ('<image name="a"><polygon points="1"/></image>', "x,y;x,y")):
            self.read(write("set/annotations.xml", formats.cvat(images)), status=1,
                      says=["line 2: ", cause])

    def test_cvat_turns_boxes_in_its_coco_and_voc_too(self):
        write("a.pgm", PICTURE)
        boxes = {"90.0": (10, 20, 20, 10), "0.0": (40, 5, 20, 10), "45.0": (70, 20, 10, 10),
                 '"left"': (1, 1, 4, 2)}
        document = formats.coco({"a.pgm": list(boxes.values())}, SIZE)
        for annotation, angle in zip(document["annotations"], reversed(boxes)):
            annotation["attributes"] = {"rotation": json.loads(angle)}
        objects = "".join(formats.voc_object(box, more=(
            f"<attributes><attribute><name>rotation</name><value>{angle}</value></attribute>"
            "<attribute><name>age</name><value>30</value></attribute></attributes>"))
            for angle, box in boxes.items())
        for labels in (formats.write_json(document),
                       write("a.xml", formats.voc_file("a.pgm", objects, SIZE))):
            self.assertCountEqual(self.read(labels)[0].split()[1:],
                                  ["15,15,10,20", "40,5,20,10", "68,18,14,14", "1,1,4,2"])

    def test_imglab(self):
        write("a.pgm", PICTURE)
        boxes = ("<box top='5' left='10' width='20' height='10' ignore='1'><label>cat</label>"
                 "<part name='00' x='12' y='7'/></box>"
                 "<box top='15' left='30' width='40' height='20'><label>dog</label></box>")
        text = f"<dataset><images><image file='a.pgm'>{boxes}</image></images></dataset>".encode()
        self.assertEqual(self.read(write("training.xml", text), "--class", "cat"),
                         [f"a.pgm: {CAT} difficult"])
        write("testing.xml", text)
        self.read(".", status=1, says=["name the file"])

    def test_labelme_shapes(self):
        write("photos/x.pgm", PICTURE)
        write("set/labels.txt", b"__ignore__\n_background_\na\n")
        shapes = [{"label": "a", "shape_type": kind, "points": points, "group_id": group}
                  for kind, points, group in (
                      ("circle", [[20, 20], [23, 24]], None), ("point", [[1, 1]], None),
                      ("polygon", [[40, 9], [50, 1], [45, 20]], 1),
                      ("polygon", [[60, 30], [70, 30], [65, 40]], 1),
                      ("rectangle", [[80, 5], [90, 5], [90, 9], [80, 9]], 1))]
        write("set/a.json", formats.labelme("..\\photos\\x.pgm", shapes, SIZE))
        self.assertCountEqual(self.read("set", says=["such as a point"])[0].split(),
                              ["x.pgm:", "15,15,10,10", "40,1,30,39", "80,5,10,4"])
        write("set/a.json", formats.labelme("x.pgm", [{"points": [[1, 2], [3]]}], SIZE))
        self.read("set", status=1, says=["a.json: line 5: shapes[0]"])


if __name__ == "__main__":
    unittest.main()
