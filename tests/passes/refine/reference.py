"""The refiner as docs/pedestrians.md describes it, in NumPy and double precision."""
import dataclasses

import numpy as np


@dataclasses.dataclass
class Refiner:
    crop: tuple
    context: float
    layers: list  # Of (channels, stride).
    hidden: int
    svm_weight: float
    weights: np.ndarray
    trim: tuple  # Width and height.
    mirror: bool = True
    # The nearest that an edge came to rounding the other way, or two scores to changing places.
    margin: float = 1.0

    def height_of(self, box):
        width, height = self.trim
        share = 1 / (1 + (height / width) ** 6)
        of_width, of_height = round(256 * share * height / width), round(256 * (1 - share))
        return max((of_width * box[2] + of_height * box[3] + 128) // 256, 1)

    def sampling(self, box, axis, side):
        """The matrix from a row or column of the picture to one of the crop with its border."""
        count = self.crop[axis] + 2
        step = self.height_of(box) * round(self.context * 2**14 / (2 * self.crop[1]))
        centre = box[axis] + box[axis + 2] / 2 - 0.5
        positions = centre + step / 2**14 * (np.arange(2 * count) - count + 0.5)
        positions = np.floor(positions * 128) / 128
        first = np.floor(positions).astype(int)
        matrix = np.zeros((count, side))
        for pixel, weight in (first, 1 - positions + first), (first + 1, positions - first):
            np.add.at(matrix, (np.arange(2 * count) // 2, np.clip(pixel, 0, side - 1)), weight / 2)
        return matrix

    def cells(self, image, box, mirrored):
        rows, columns = self.sampling(box, 1, image.shape[0]), self.sampling(box, 0, image.shape[1])
        columns = columns[::-1] if mirrored else columns
        tall = np.tensordot(rows, image, 1)
        crop = np.sqrt((np.tensordot(tall, columns, (1, 1)).swapaxes(1, 2) + 1) / 256)
        doubled = ((crop[1:-1, 2:] - crop[1:-1, :-2] +
                    1j * (crop[2:, 1:-1] - crop[:-2, 1:-1])) ** 2).sum(2)
        turn = 2 + 2 * doubled.real / (abs(doubled.real) + abs(doubled.imag) + 1e-12)
        position = np.where(doubled.imag < 0, 4 + turn, 4 - turn)
        apart = abs((position[..., None] - np.arange(8) + 4) % 8 - 4)
        magnitude = np.sqrt(abs(doubled))[..., None]
        red, green, blue = np.moveaxis(crop[1:-1, 1:-1], 2, 0)
        grey = (red + green + blue) / 3
        pixels = np.dstack([12 * magnitude * np.maximum(1 - apart, 0), 4 * magnitude,
                            2 * (grey - 0.6), 6 * (red - green), 6 * (grey - blue)])
        return pixels.reshape(self.crop[1] // 4, 4, self.crop[0] // 4, 4, 12).mean((1, 3))

    def outputs(self, values):
        used = 0

        def layer(inputs, count):
            nonlocal used
            size = (inputs.shape[-1] + 1) * count
            matrix = self.weights[used:used + size].reshape(-1, count).astype(float)
            used += size
            return inputs @ matrix[:-1] + matrix[-1]

        for index, (channels, stride) in enumerate(self.layers):
            height, width = values.shape[:2]
            padded = np.pad(values, ((1, 1), (1, 1), (0, 0)), "edge")
            patches = np.stack([padded[y:y + height:stride, x:x + width:stride]
                                for y in range(3) for x in range(3)], 2)
            if index == 0:
                patches[..., :8] /= patches[..., 8].mean(2)[..., None, None] + 0.12
            values = np.maximum(layer(patches.reshape(*patches.shape[:2], -1), channels), 0)
        result = layer(np.maximum(layer(values.ravel(), self.hidden), 0), 5)
        assert used == len(self.weights)
        return result

    def judge(self, image, proposal, again=False):
        """A proposal is a box, its score, and the SVM's."""
        box, earlier_score, svm_score = proposal
        mirrored = again and self.mirror
        logit, *moves = self.outputs(self.cells(image, box, mirrored))
        score = logit + self.svm_weight * svm_score
        moves = np.clip(moves, -1, 1) * [-1 if mirrored else 1, 1, 1, 1]
        if again:
            score = (score + earlier_score) / 2
        size = self.height_of(box) * np.array([self.trim[0] / self.trim[1], 1])
        centre = np.clip(np.add(box[:2], np.divide(box[2:], 2)) + moves[:2] * size, 0,
                         image.shape[1::-1])
        size *= np.exp(moves[2:])
        edges = np.concatenate([centre - size / 2, centre + size / 2])
        self.margin = min(self.margin, *abs(edges % 1 - 0.5))
        left, top, right, bottom = (int(edge) for edge in np.floor(edges + 0.5))
        return ((left, top, max(right - left, 1), max(bottom - top, 1)), score, svm_score)

    def ranked(self, proposals):
        proposals = sorted(proposals, key=lambda proposal: -proposal[1])
        self.margin = min([self.margin, *(10 * -np.diff([score for _, score, _ in proposals]))])
        return proposals

    def refine(self, image, hits, count):
        """From the SVM's boxes and scores, best first, to ungrouped results. The image is RGB."""
        image = image.astype(float)
        proposals = thin([(tuple(box), score, score) for box, score in hits[:8 * count]], 0.6)
        judged = thin(self.ranked(self.judge(image, each) for each in proposals[:count]), 0.7)
        again = -(-count // 4)
        judged[:again] = [self.judge(image, each, True) for each in judged[:again]]
        return [(box, score) for box, score, _ in self.ranked(judged)]


def shared_area(a, b):
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    return max(width, 0) * max(height, 0)


def overlap(a, b):
    return shared_area(a, b) / (a[2] * a[3] + b[2] * b[3] - shared_area(a, b))


def thin(ranked, limit):
    return [each for index, each in enumerate(ranked)
            if all(overlap(each[0], better[0]) <= limit for better in ranked[:index])]


def group(results):
    kept = []
    for box, score in results:
        if all(overlap(box, better) <= 0.4 for better, _ in kept):
            kept.append((box, score))
    return [(box, score) for index, (box, score) in enumerate(kept)
            if all(shared_area(box, better) <= box[2] * box[3] - box[2] * box[3] // 5
                   for better, _ in kept[:index])]


def clip(results, width, height):
    clipped = []
    for (x, y, w, h), score in results:
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + w, width), min(y + h, height)
        if right > left and bottom > top:
            clipped.append(((left, top, right - left, bottom - top), score))
    return clipped
