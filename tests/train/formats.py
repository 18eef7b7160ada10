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
