"""The label readers, through print_labels."""
import os
import shutil
import unittest

import formats
from harness import ProgramTest, grey, write

SIZE = (301, 203)
LABELS = {"a.pgm": [(0, 0, 31, 47), (100, 50, 201, 153)], "b.pgm": [(7, 9, 11, 13)], "c.pgm": []}
EXPECTED = ["a.pgm: 0,0,31,47 100,50,201,153", "b.pgm: 7,9,11,13", "c.pgm:"]
PLAIN = "image,x,y,w,h\nb.pgm,7,9,11,13\na.pgm,100,50,201,153\nc.pgm,,,,\na.pgm,0,0,31,47\n"
HEADER = "image,x,y,w,h\n"
SIZED = "filename,width,height,x0,y0,x1,y1\n"


class LabelTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in (*LABELS, "unlabelled.pgm"):
            write(f"pictures/{name}", grey(*SIZE))

    def read(self, boxes, *more, **options):
        done = self.run_program("--boxes", boxes, "--images", "pictures", *more, **options)
        return done.stdout.decode().splitlines()

    def read_csv(self, text, *more, **options):
        return self.read(write("boxes.csv", text.encode()), *more, **options)

    def test_the_formats_agree(self):
        self.assertEqual(self.read_csv(PLAIN), EXPECTED)
        for boxes in formats.write_all(LABELS, SIZE):
            with self.subTest(boxes):
                self.assertEqual(self.read(boxes), EXPECTED)

    def test_the_content_decides_the_format(self):
        for boxes in filter(os.path.isfile, formats.write_all(LABELS, SIZE)):
            with self.subTest(boxes):
                self.assertEqual(self.read(shutil.copy(boxes, boxes + ".csv")), EXPECTED)

    def test_tables_as_spreadsheets_save_them(self):
        semicolons = PLAIN.replace(",", ";")
        for text in (
                "\ufeff" + PLAIN.replace("\n", "\r\n"), PLAIN.replace("\n", "\r"), PLAIN.strip(),
                semicolons.replace(";7;", ";6,9;").replace(";100;", ";100,125;"),
                "sep=;\n" + semicolons, PLAIN.replace(",", "\t"), PLAIN.replace(",", " , "),
                PLAIN.replace(",7,", ',"7,0",'), PLAIN.replace("\n", "\n\n,,,,\n"),
                "Badges, by picture,,,\n\n" + PLAIN.replace("image,x,y,w,h", "Image,X,Y,W,H"),
                PLAIN.replace("image,x,y,w,h", "File Name,Left (px),Top (px),Width,Height"),
                PLAIN.replace("b.pgm", "C:\\work\\pictures\\b.pgm").replace("c.pgm", "./c"),
                PLAIN + HEADER,
                "filename,width,height,class,xmin,ymin,xmax,ymax\na.pgm,301,203,badge,0,0,31,47\n"
                "a.pgm,301,203,Badge,100,50,301,203\nb.pgm,301,203,badge,7,9,18,22\nc.pgm\n",
                "y2,x2,y1,x1,path\n47,31,0,0,a.pgm\n203,301,50,100,a.pgm\n22,18,9,7,b.pgm\n"
                ",,,,c.pgm"):
            with self.subTest(text=text):
                self.assertEqual(self.read_csv(text), EXPECTED)

    def test_ambiguous_tables_name_the_cause(self):
        for text, cause in (
                ("a.pgm,1,2,30,40\n", "no header"), ("", "is empty"), (HEADER, "no boxes"),
                ('image_id,width,height,bbox\na,301,203,"[1, 2, 30, 40]"\n',
                 "line 1: the header lacks a column for each of a box's four numbers"),
                ("Badges\nimage;x;y;w;depth\na.pgm;1;2;30;40\n",
                 "line 2: the header lacks a column for each"),
                ("photo,x,y,w,h\na.pgm,1,2,30,40\n",
                 "line 1: the header lacks a column for the picture"),
                (HEADER + "a.pgm,1,5,2,30,40\n", "line 2: there are 6 cells"),
                (HEADER + "\na.pgm,1,2,30\n", "line 3: a coordinate is ''"),
                (HEADER + "a.pgm,1,2,nan,4\n", "'nan'"), (HEADER + ",1,2,3,4\n", "no picture"),
                (HEADER + 'a.pgm,"1,234",2,30,40\n', "'1,234' could have decimals or thousands"),
                ("image;x;y;w;h\na.pgm;1.234;2,5;30;40\n", "'1.234' could"),
                (HEADER + "a.pgm,0.1,0.2,0.3,0.4\n", "line 2: the boxes are in fractions"),
                ("image,x1,y1,x2,y2,x3,y3,x4,y4\n", "more than two corners"),
                ("image,x (%),y (%),w (%),h (%)\n", "per cent"),
                (SIZED + "a.pgm,301,203,1,2,3,4\na.pgm,30,20,5,6,7,8", "line 3: the picture"),
                ("image,x,y,w,h,X\n", "two columns are named"),
                ("image,x,y,w,h,xmin,ymin,xmax,ymax\n", "both 'x' and 'xmin'"),
                ("image,x,y,w,h,difficult\na.pgm,1,2,3,4,maybe\n", "'maybe'")):
            with self.subTest(text=text):
                self.read_csv(text, status=1, says=["boxes.csv: ", cause])
        self.read(write("wide.csv", PLAIN.encode("utf-16")), status=1, says=["not UTF-8"])

    def test_columns(self):
        for text in (SIZED + "b.pgm,301,203,7,9,18,22", SIZED + "b.pgm,11,13,7,9,18,22",
                     "file,width,height,x,y,x2,y2\nb.pgm,301,203,7,9,18,22",
                     "image,x1,y1,width,height\nb.pgm,7,9,11,13",
                     "image,x_center,y_center,w,h\nb.pgm,12.5,15.5,11,13",
                     "Filename;Width;Height;Roi.X1;Roi.Y1;Roi.X2;Roi.Y2\nb.pgm;301;203;7;9;18;22",
                     HEADER + "image,x,y,h,w\nb.pgm,7,9,13,11"):
            with self.subTest(text):
                self.assertEqual(self.read_csv(text), ["b.pgm: 7,9,11,13"])
        self.read_csv("image,x,y,w,h,Who,,name\nb.pgm,7,9,11,13", says=["ignored: 'Who', 'name'"])
        for text in (SIZED + "b.pgm,602,406,14,18,36,44",
                     "image,x,y,width,height,image_width,image_height\nb.pgm,1,2,3,4,602,406"):
            self.read_csv(text, status=1, says=["is 301 x 203, but its labels are for 602 x 406"])

    def test_quotes(self):
        text = 'image,x,y,w,h,note\n\na.pgm,1,2,3,4,"tall%s\nb.pgm,7,9,11,13,%s\n'
        for first, second in ("", "ok"), ("", '"ok"'), ("", '6"'):
            self.read_csv(text % (first, second), status=1, says=["line 3: a quote"])
        self.assertEqual(self.read_csv(text % (',\nold, 1, thin"', '5" tall')),
                         ["a.pgm: 1,2,3,4", "b.pgm: 7,9,11,13"])

    def test_boxes_never_land_on_a_namesake(self):
        for names in ("day1/b.pgm", "day2/b.pgm"), ("b.pgm", "day2/b.pgm"):
            self.read_csv(HEADER + "".join(f"{name},1,2,3,4\n" for name in names), status=1,
                          says=["line 3: 'day2/b.pgm' and", "would both be"])
        self.read_csv(HEADER + "a.pgm,1,2,3,4\nday2/b.pgm,1,2,3,4", says=["line 3: warning"])
        write("pictures/day2/c.pgm", grey(*SIZE))
        self.assertEqual(self.read_csv(HEADER + "a.pgm,1,2,3,4\nday2/b.pgm,1,2,3,4", status=1,
                                       says=["line 3: there is no picture for 'day2/b.pgm'"]),
                         ["a.pgm: 1,2,3,4"])
        self.assertEqual(self.read_csv(HEADER + "b.pgm,1,2,3,4\npictures/b.pgm,5,6,7,8"),
                         ["b.pgm: 1,2,3,4 5,6,7,8"])

    def test_images_wins_over_absolute_names(self):
        for name in "b.pgm", "d.pgm":
            write("old/" + name, grey(10, 10))
        text = HEADER + "".join(f"{os.path.abspath('old')}/{n}.pgm,5,5,20,20\n" for n in "bd")
        self.assertEqual(self.read_csv(text, says=["line 3: warning: a picture is not in"]),
                         ["d.pgm: 5,5,5,5", "b.pgm: 5,5,20,20"])

    def test_accents_in_either_form(self):
        write("pictures/e\u0301te\u0301.pgm", grey(*SIZE))
        text = "image,x,y,w,h,class\nété.pgm,1,2,3,4,PIE\u0301TON"
        self.assertEqual(self.read_csv(text, "--class", "piéton"), ["e\u0301te\u0301.pgm: 1,2,3,4"])

    def test_another_encoding_is_named(self):
        write("old.csv", "image,x,y,w,h,class\na.pgm,1,2,3,4,piéton".encode("cp1252"))
        self.assertEqual(self.read("old.csv"), ["a.pgm: 1,2,3,4"])
        self.read("old.csv", "--class", "piéton", status=1, says=["line 2: ", "'pi?ton'", "UTF-8"])
        write("old.csv", (HEADER + "été.pgm,1,2,3,4").encode("cp1252"))
        self.read("old.csv", status=1, says=["'?t?.pgm'", "UTF-8"])

    def test_xml_declares_its_encoding(self):
        for encoding, name in (("windows-1252", "œuf"), ("utf8", "œuf"), ("GB2312", "行人"),
                               ("Shift_JIS", "歩行者")):
            text = formats.voc_file("a.pgm", formats.voc_object((1, 2, 3, 4), name), SIZE).decode()
            write("a.xml", f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding))
            self.assertEqual(self.read("a.xml", "--class", name), ["a.pgm: 1,2,3,4"])
        self.read(write("a.xml", text.encode(encoding)), status=1, says=["line 2: ", "UTF-8"])

    def test_unusable_boxes_are_warnings(self):
        boxes = ("5,5,0,9", "400,5,9,9", "9,9,-5,-5", "1e300,0,1e308,9", "-4,190,20,20",
                 "-4,190,20,20")
        self.assertEqual(
            self.read_csv(HEADER + "".join(f"a.pgm,{box}\n" for box in boxes),
                          says=["a.pgm: warning: the box of 0 x 9", "outside", "repeated"]),
            ["a.pgm: 0,190,16,13"])

    def test_a_bad_picture_does_not_stop_the_others(self):
        write("pictures/broken.png", b"\x89PNG")
        for name in ("missing.png", "broken.png"):
            self.assertEqual(self.read_csv(PLAIN + name + ",1,2,3,4", status=1, says=[name]),
                             EXPECTED)
        self.assertEqual(self.read(formats.write_voc(LABELS, SIZE[::-1]), status=1,
                                   says=["is 301 x 203, but its labels are for 203 x 301"]), [])

    def test_backgrounds_leave_labelled_pictures_alone(self):
        self.assertEqual(self.read_csv(PLAIN, "--backgrounds", "pictures"),
                         EXPECTED + ["unlabelled.pgm:"])

    def test_pictures_that_differ_only_in_extension(self):
        write("pictures/a.png", grey(*SIZE))
        self.assertEqual(self.read(formats.write_voc(LABELS, SIZE)), EXPECTED)
        self.read(formats.write_yolo(LABELS, SIZE), status=1, says=["a.txt: 2 pictures"])

    def test_boxes_may_repeat(self):
        write("more/a.pgm", grey(*SIZE))
        first = write("first.csv", (HEADER + "a.pgm,1,2,3,4").encode())
        second = write("more/second.csv", (HEADER + "a.pgm,5,6,7,8").encode())
        self.assertEqual(self.read(first, "--boxes", second), ["a.pgm: 1,2,3,4 5,6,7,8"])
        self.assertEqual(self.read(first, "--boxes", second, "--images", "more"),
                         ["a.pgm: 5,6,7,8", "a.pgm: 1,2,3,4"])

    def test_classes(self):
        text = "image,x,y,w,h,label\na.pgm,1,2,3,4,cat\nb.pgm,5,6,7,8,dog\n"
        self.read_csv(text, status=1, says=["2 classes (cat, dog); choose with --class"])
        self.read_csv(text, "--class", "cow", status=1, says=["'cow'", "cat, dog"])
        self.assertEqual(self.read_csv(text, "--class", "Dog"), ["a.pgm:", "b.pgm: 5,6,7,8"])
        self.assertEqual(self.read_csv(text, "--class", "dog", "--class", "cat"),
                         ["a.pgm: 1,2,3,4", "b.pgm: 5,6,7,8"])

    def test_class_columns(self):
        text = "image,x,y,w,h,category_id,category_name\na.pgm,1,2,3,4,1,cat\nb.pgm,5,6,7,8,2,dog"
        self.read_csv(text, status=1, says=["(cat, dog); choose with --class"])
        self.assertEqual(self.read_csv(text, "--class", "2"), ["a.pgm:", "b.pgm: 5,6,7,8"])
        self.read_csv(text.replace("dog", "Cat."), "--class", "cat", says=["'Cat.' is not 'cat'"])
        text = "image,x,y,w,h,type\na.pgm,1,2,3,4,cat\nb.pgm,5,6,7,8,"
        self.assertEqual(
            self.read_csv(text, "--class", "cat", says=["line 3: warning: a box has no class"]),
            ["a.pgm: 1,2,3,4", "b.pgm:"])

    def test_voc(self):
        part = "<part><name>hand</name><bndbox><xmin>1</xmin></bndbox></part>"
        objects = (formats.voc_object((1, 2, 3, 4), "a &amp; b", part) +
                   formats.voc_object((5, 6, 7, 8), "a &amp; b", "<difficult>1</difficult>"))
        good = formats.voc_file("renamed.pgm", objects, SIZE)
        write("voc/a.xml", good.decode().encode("utf-16"))
        self.assertEqual(self.read("voc", "--class", "a & b"), ["a.pgm: 1,2,3,4 5,6,7,8 difficult"])
        for bad, cause in ((good[:-5], "line 3: bad XML"), (b"<svg/>", "root is <svg>"),
                           (good.replace(b"<ymax>6</ymax>", b""), "with <ymax>"),
                           (good.replace(b"<ymax>6", b"<ymax>six"), "'six'")):
            self.read(write("voc/a.xml", bad), status=1, says=["a.xml: ", cause])
        write("voc/b.txt", b"")
        self.read("voc", status=1, says=["both Pascal VOC and YOLO"])

    def test_voc_opens_no_other_file(self):
        entity = f'<!DOCTYPE annotation [<!ENTITY e SYSTEM "{os.path.abspath("class.txt")}">]>'
        write("class.txt", b"outside")
        labels = formats.voc_file("a.pgm", formats.voc_object((1, 2, 3, 4), "in&e;"), SIZE)
        self.assertEqual(self.read(write("a.xml", entity.encode() + labels), "--class", "in"),
                         ["a.pgm: 1,2,3,4"])

    def test_coco(self):
        document = formats.coco(LABELS, SIZE)
        document["annotations"][0]["iscrowd"] = 1
        document["annotations"][1].update(area=float("nan"), score=-float("inf"))
        for name in ("badge", "7"):
            self.assertEqual(self.read(formats.write_json(document), "--class", name)[1],
                             "b.pgm: 7,9,11,13 crowd")
        for key, value, cause in (("image_id", 9, "'9'"), ("bbox", [1, 2, 3], "bbox of 4"),
                                  ("bbox", [1, 2, 3, float("nan")], "bbox of 4")):
            document["annotations"][1][key] = value
            self.read(formats.write_json(document), status=1, says=["annotations[1]", cause])
        self.read(formats.write_json([]), status=1, says=["not COCO"])
        self.read(write("cut.json", b'{\n"images": ['), status=1, says=["line 2: bad JSON"])
        self.read(write("two.json", b'{"images": [], "annotations": []}{}'), status=1,
                  says=["goes on after"])
        fractions = formats.coco({"a.pgm": [(0.1, 0.2, 0.3, 0.4)]}, SIZE)
        self.read(formats.write_json(fractions), status=1, says=["in fractions"])

    def test_yolo(self):
        write("yolo/classes.txt", b"cat\r\ndog\r\n")
        write("yolo/a.txt", b"0 0.5 0.5 0.1 0.1\r\n\r\n1\t0,5 0,5 1 1\r\n")
        for name in ("dog", "1"):
            self.assertEqual(self.read("yolo", "--class", name), ["a.pgm: 0,0,301,203"])
        for line, cause in ((b"0 50 50 20 20", "not pixels"), (b"0 .1 .1 .2 .1 .9", "6 values"),
                            (b"cat .5 .5 .1 .1", "'cat'"), (b".5 .5 .1 .1 0", "class is 0.5")):
            write("yolo/a.txt", b"\n" + line)
            self.read("yolo", status=1, says=["a.txt: line 2: ", cause])


if __name__ == "__main__":
    unittest.main()
