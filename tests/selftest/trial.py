"""The twins of the functions in src/selftest/trial.c."""
import numpy as np

SUMS = 31


def noise(index):
    bits = (np.atleast_1d(index).astype(np.uint32) + np.uint32(1)) * np.uint32(0x9e3779b1)
    bits = (bits ^ bits >> np.uint32(15)) * np.uint32(0x85ebca6b)
    bits = (bits ^ bits >> np.uint32(13)) * np.uint32(0xc2b2ae35)
    return (bits ^ bits >> np.uint32(16)).astype(np.int64)


def picture(width, height, channels=1, x=0, y=0):
    """The 8-bit part of the endless picture that starts at (x, y)."""
    v, u, channel = np.indices((height, width, channels))
    u, v = u + x + 4096, v + y + 4096
    patch = ((3 * u + v) // 41 * 1024 + (4 * v + 65536 - u) // 47) * 4 + channel
    phase = (3 * u + 5 * v + 40 * channel) % 128
    grain = noise((v * 8192 + u) * 4 + channel) % 16
    pixels = (noise(patch) % 178 + np.minimum(phase, 127 - phase) + grain).astype(np.uint8)
    return pixels[:, :, 0].copy() if channels == 1 else pixels


def digest(values):
    """The number of values in an array or a list of arrays, and their folded sums."""
    parts = values if isinstance(values, (list, tuple)) else [values]
    flat = np.concatenate([np.ravel(part).astype(np.float64) for part in parts])
    index = np.arange(flat.size)
    signs = np.where((index >= SUMS) & (noise(index) % 2 == 1), -1, 1)
    return flat.size, np.bincount(index % SUMS, flat * signs)
