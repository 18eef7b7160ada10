"""Writes one set of labels, {picture: [(x, y, w, h), ...]}, in the formats other than CSV."""
import json
import os

from harness import write


def voc_object(box, name="badge", more=""):
    x, y, w, h = box
    return (f"<object><name>{name}</name>{more}<bndbox><xmin>{x + 1}</xmin><ymin>{y + 1}</ymin>"
            f"<xmax>{x + w}</xmax><ymax>{y + h}</ymax></bndbox></object>")


def voc_file(picture, objects, size):
    return (f"<annotation><filename>{picture}</filename><size><width>{size[0]}</width>"
            f"<height>{size[1]}</height></size>\n{objects}\n</annotation>").encode()


def write_voc(labels, size):
    for picture, boxes in labels.items():
        write(f"voc/{os.path.splitext(picture)[0]}.xml",
              voc_file(picture, "\n".join(map(voc_object, boxes)), size))
    return "voc"


def coco(labels, size):
    """In reverse, since the order must not matter."""
    pictures = list(labels)[::-1]
    return {"categories": [{"id": 7, "name": "badge"}],
            "images": [{"id": i, "file_name": name, "width": size[0], "height": size[1]}
                       for i, name in enumerate(pictures)],
            "annotations": [{"image_id": i, "category_id": 7, "bbox": box, "iscrowd": 0}
                            for i, name in enumerate(pictures) for box in labels[name][::-1]]}


def write_json(document):
    return write("coco.json", json.dumps(document).encode())


def write_yolo(labels, size):
    width, height = size
    for picture, boxes in labels.items():
        lines = [f"0 {(x + w / 2) / width:.6f} {(y + h / 2) / height:.6f} "
                 f"{w / width:.6f} {h / height:.6f}\n" for x, y, w, h in boxes]
        write(f"yolo/{os.path.splitext(picture)[0]}.txt", "".join(lines).encode())
    return "yolo"


def write_polygons(labels, size):
    """Diamonds, which touch each side of their box once."""
    for picture, boxes in labels.items():
        lines = ["0" + "".join(f" {x / size[0]:.6f} {y / size[1]:.6f}" for x, y in diamond(box))
                 for box in boxes]
        write(f"polygons/{os.path.splitext(picture)[0]}.txt", "\n".join(lines).encode())
    return "polygons"


def diamond(box):
    x, y, w, h = box
    return [[x + w / 2, y], [x + w, y + h / 2], [x + w / 2, y + h], [x, y + h / 2]]


def write_fractions(labels, size):
    """As Open Images does."""
    rows = ["ImageID,LabelName,XMin,XMax,YMin,YMax"]
    for picture, boxes in labels.items():
        stem = os.path.splitext(picture)[0]
        rows += [f"{stem},badge,{x / size[0]:.6f},{(x + w) / size[0]:.6f},{y / size[1]:.6f},"
                 f"{(y + h) / size[1]:.6f}" for x, y, w, h in boxes] or [stem]
    return write("fractions.csv", "\n".join(rows).encode())


def write_imglab(labels, _):
    images = "".join(
        f"<image file='{picture}'>\n" + "".join(
            f"<box top='{y}' left='{x}' width='{w}' height='{h}'/>\n" for x, y, w, h in boxes)
        + "</image>\n" for picture, boxes in labels.items())
    return write("imglab.xml", ("<?xml version='1.0' encoding='ISO-8859-1'?>\n<?xml-stylesheet "
                                "type='text/xsl' href='image_metadata_stylesheet.xsl'?>\n<dataset>"
                                f"<name>b</name><images>{images}</images></dataset>").encode())


def cvat(images):
    return ("<annotations><version>1.1</version><meta><task><labels><label><name>badge</name>"
            f"</label></labels></task></meta>\n{images}</annotations>").encode()


def write_cvat(labels, size):
    return write("cvat.xml", cvat("".join(
        f'<image name="{picture}" width="{size[0]}" height="{size[1]}">\n' + "".join(
            f'<box label="badge" xtl="{x}.00" ytl="{y}.00" xbr="{x + w}.00" ybr="{y + h}.00"/>\n'
            for x, y, w, h in boxes) + "</image>\n" for picture, boxes in labels.items())))


def labelme(picture, shapes, size):
    return json.dumps({"version": "5.2.1", "flags": {}, "shapes": shapes, "imagePath": picture,
                       "imageData": None, "imageHeight": size[1], "imageWidth": size[0]},
                      indent=2).encode()


def write_labelme(labels, size):
    """Each box was dragged from its far corner."""
    for picture, boxes in labels.items():
        shapes = [{"label": "badge", "points": [[x + w, y + h], [x, y]], "group_id": None,
                   "shape_type": "rectangle"} for x, y, w, h in boxes]
        write(f"labelme/{os.path.splitext(picture)[0]}.json", labelme(picture, shapes, size))
    return "labelme"


def write_voc_list(labels, size):
    for picture, boxes in labels.items():
        write(f"devkit/Annotations/{os.path.splitext(picture)[0]}.xml",
              voc_file(picture, "\n".join(map(voc_object, boxes)), size))
    return write("devkit/ImageSets/Main/train.txt",
                 "".join(os.path.splitext(picture)[0] + "\n" for picture in labels).encode())


def write_descriptions(labels, size):
    """A data.yaml and an obj.data, whose pictures were left out of the export."""
    write_yolo(labels, size)
    write("obj.names", b"badge\n")
    write("train.txt", "".join(f"data/yolo/{picture}\n" for picture in labels).encode())
    return [write("data.yaml", b"train: train.txt\nnames: [badge]\n"),
            write("obj.data", b"classes = 1\ntrain = data/train.txt\nnames = data/obj.names\n")]


def write_all(labels, size):
    """Returns a --boxes for each."""
    writers = (write_voc, write_voc_list, write_yolo, write_polygons, write_fractions, write_imglab,
               write_cvat, write_labelme)
    return [write_json(coco(labels, size)), *(writer(labels, size) for writer in writers),
            *write_descriptions(labels, size)]
