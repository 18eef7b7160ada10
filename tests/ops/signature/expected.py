"""NumPy's values for src/ops/signature/selftest.c."""
import numpy as np

from trial import picture


def shares(values, step, bins):
    return np.maximum(step - abs(values[..., None] - step * np.arange(bins)), 0)


def signature(image, x, y, width, height):
    part = image[max(y, 0):y + height, max(x, 0):x + width].astype(np.int64)
    rows = part.shape[0] * np.arange(9, 72, 2) // 80
    columns = part.shape[1] * np.arange(17, 48, 2) // 64
    red, green, blue = part[rows][:, columns].reshape(4, -1, 3).transpose(2, 0, 1)
    tints = [shares(np.clip(channel - green, -24, 24) + 24, 24, 3) for channel in (red, blue)]
    sums = np.einsum("bpi,bpj,bpk->bijk", shares((red + 2 * green + blue) // 4, 85, 4), *tints)
    return np.floor(255 * sums / sums[0].sum() + 0.5)


def cases():
    image = picture(101, 67, 3)
    boxes = [(9 * i - 5, 3 * i - 9, 40 - 3 * i, 20 + 5 * i) for i in range(12)]
    yield "signature", [len(boxes)] + [signature(image, *box) for box in boxes]
