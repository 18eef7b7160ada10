"""Writes the files of this folder. Needs dlib 20 and scikit-image, which the tests do not."""
import pathlib
import tempfile

import dlib
import numpy as np
import skimage.data
from PIL import Image, ImageDraw

HERE = pathlib.Path(__file__).parent


def write_faces():
    """One portrait at three sizes and angles, the last cut by the picture's corner."""
    portrait = Image.fromarray(skimage.data.astronaut())
    picture = portrait.crop((130, 20, 431, 223))
    head = portrait.crop((150, 40, 300, 200))
    picture.paste(head.rotate(25, Image.BICUBIC).resize((75, 80), Image.LANCZOS), (215, 115))
    picture.paste(head.transpose(Image.FLIP_LEFT_RIGHT).resize((48, 51), Image.LANCZOS), (210, 20))
    picture.paste(head.resize((75, 80), Image.LANCZOS), (-18, -26))
    picture.save(HERE / "faces.jpg", quality=88)


def signs(random, width, height):
    """A photograph with two drawn signs of this shape, and their boxes."""
    picture = Image.fromarray(skimage.data.coffee()).resize((301, 203), Image.LANCZOS)
    draw, boxes = ImageDraw.Draw(picture), []
    for left in (5, 155):
        size = random.uniform(1, 1.6)
        x, y = left + int(random.integers(20)), int(random.integers(5, 90))
        box = (x, y, x + int(width * size), y + int(height * size))
        draw.ellipse(box, tuple(map(int, random.integers(120, 255, 3))), "black", 3)
        draw.line(box, "black", 3)
        boxes.append(dlib.rectangle(*box))
    return np.array(picture), boxes


def train(width, height, path, **settings):
    random = np.random.default_rng(1)
    pictures, boxes = zip(*(signs(random, width, height) for _ in range(8)))
    options = dlib.simple_object_detector_training_options()
    options.C = 5
    for name, value in settings.items():
        setattr(options, name, value)
    dlib.train_simple_object_detector(list(pictures), list(boxes), options).save(str(path))
    return signs(random, width, height)[0]


def main():
    write_faces()
    # The window is larger than the signs, so the trainer enlarges the pictures and notes that.
    picture = train(56, 28, HERE / "python.svm", detection_window_size=104 * 52)
    Image.fromarray(picture).save(HERE / "signs.jpg", quality=80)
    # The regulariser leaves small singular values, which dlib drops when it loads the file.
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/trained.svm"
        train(72, 36, path, detection_window_size=64 * 32, upsample_limit=0,
              nuclear_norm_regularization_strength=1)
        dlib.fhog_object_detector(path).save(str(HERE / "low_rank.svm"))


if __name__ == "__main__":
    main()
