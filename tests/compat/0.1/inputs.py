"""Paints the inputs of this release's samples. Integer arithmetic makes them the same everywhere.

The samples depend on every byte, so a later release writes inputs of its own.
"""
import pathlib

WIDTH, HEIGHT, FRAMES = 192, 160, 8

# A standing figure, as strokes from one point to another, with a radius.
FIGURE = [(0, 8, 0, 9, 7), (-5, 24, -4, 50, 7), (5, 24, 4, 50, 7), (-11, 23, -15, 52, 3),
          (11, 23, 15, 52, 3), (-5, 54, -9, 94, 4), (5, 54, 9, 94, 4)]


def noise(*keys):
    """A byte that follows from the keys."""
    state = 1
    for key in keys:
        state = (state + key) * 2654435761 % 2**32
        state ^= state >> 15
    return state * 2654435761 % 2**32 >> 24


def backdrop(width, height, seed):
    """Rows of R, G, B pixels: light patches with grain, which gives flow something to follow."""
    rows = []
    for y in range(height):
        patches = [[150 + noise(seed, channel, x, y // 11) // 5 for channel in range(3)]
                   for x in range(width // 13 + 1)]
        grain = [noise(seed, x, y) // 24 for x in range(width)]
        rows.append([tuple(value + grain[x] for value in patches[x // 13]) for x in range(width)])
    return rows


def paint_figure(rows, centre, top, colour):
    for x0, y0, x1, y1, radius in FIGURE:
        for y in range(y0 - radius, y1 + radius + 1):
            along = min(max(y, y0), y1)
            middle = x0 + (x1 - x0) * (along - y0) // (y1 - y0)
            for x in range(middle - radius, middle + radius + 1):
                if (x - middle)**2 + (y - along)**2 <= radius**2:
                    grain = noise(x // 3, y // 3) // 10
                    rows[top + y][centre + x] = tuple(value + grain for value in colour)


def paint_ring(rows, left, top, side):
    for y in range(side):
        for x in range(side):
            distance = (2 * x + 1 - side)**2 + (2 * y + 1 - side)**2
            if side**2 // 3 <= distance <= side**2:
                rows[top + y][left + x] = (30 + noise(x, y) // 16, 40, 70)


def street_frames():
    """Two figures walk towards each other, above a ring."""
    empty = backdrop(WIDTH, HEIGHT, 0)
    paint_ring(empty, 84, 128, 26)
    for frame in range(FRAMES):
        rows = [list(row) for row in empty]
        paint_figure(rows, 44 + 2 * frame, 26, (70, 20, 20))
        paint_figure(rows, 150 - frame, 34, (10, 30, 80))
        yield rows


def ppm(rows):
    pixels = bytes(value for row in rows for pixel in row for value in pixel)
    return b"P6 %d %d 255\n" % (len(rows[0]), len(rows)) + pixels


def y4m(frames):
    """Grey, since FFmpeg's conversion of colour depends on the processor."""
    planes = (bytes(pixel[1] for row in rows for pixel in row) for rows in frames)
    header = b"YUV4MPEG2 W%d H%d F10:1 Ip A1:1 Cmono\n" % (WIDTH, HEIGHT)
    return header + b"".join(b"FRAME\n" + plane for plane in planes)


def write_rings(folder, seeds):
    """Pictures with a labelled ring in each half. One label is left out, to make a mistake."""
    folder.mkdir()
    labels = "image,x,y,w,h,class\n"
    for seed in seeds:
        rows = backdrop(96, 64, seed)
        for half in (0, 48):
            side = 24 + noise(seed, half, 0) % 10
            left, top = half + 2 + noise(seed, half, 1) % 12, 2 + noise(seed, half, 2) % 28
            paint_ring(rows, left, top, side)
            if (seed, half) != (8, 0):
                labels += f"{seed}.ppm,{left},{top},{side},{side},ring\n"
        (folder / f"{seed}.ppm").write_bytes(ppm(rows))
    (folder / "boxes.csv").write_text(labels)


def write_foreign_models(folder):
    """Weights for a window of 16 x 8 with two blocks of 6 values, and a bias."""
    weights = "".join(f"{(noise(i) - 128) / 64}\n" for i in range(13))
    (folder / "weights.txt").write_text(weights)
    (folder / "liblinear.txt").write_text("solver_type L2R_L2LOSS_SVC_DUAL\nnr_class 2\n"
                                          "label 3 2\nnr_feature 12\nbias 1\nw\n" + weights)


def write(folder: pathlib.Path):
    frames = list(street_frames())
    (folder / "street.y4m").write_bytes(y4m(frames))
    for name, rows in (("first", frames[0]), ("second", frames[1])):
        (folder / f"{name}.ppm").write_bytes(ppm(rows))
        (folder / f"{name}-part.ppm").write_bytes(ppm([row[28:60] for row in rows[20:44]]))
    (folder / "tiny.ppm").write_bytes(ppm([row[36:42] for row in frames[0][28:32]]))
    (folder / "empty.ppm").write_bytes(ppm(backdrop(80, 72, 10)))
    (folder / "list.txt").write_text("second.ppm\nempty.ppm\n")
    write_foreign_models(folder)
    write_rings(folder / "train", range(1, 7))
    write_rings(folder / "test", range(7, 10))
