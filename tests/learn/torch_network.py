"""Prints torch_network.inc: PyTorch's loss and gradient for test_network.c's network and batch.

It needs python3-torch, which is too large to install for every run of the tests.
"""
import textwrap

import torch
from torch.nn import functional

BATCH, ROWS, COLUMNS, CHANNELS = 4, 4, 8, 12
LAYERS, HIDDEN = [(8, 1), (8, 2)], 8
PARAMETERS = (108 + 2) * 8 + (72 + 2) * 8 + (64 + 1) * 8 + (8 + 1) * 5


def wave(count, step):
    index = torch.arange(count, dtype=torch.float64)
    return torch.sin(step * index * index)


def forward(parameters, values):
    used = 0

    def take(*shape):
        nonlocal used
        start, used = used, used + torch.Size(shape).numel()
        return parameters[start:used].reshape(shape)

    for index, (channels, stride) in enumerate(LAYERS):
        weights = take(3, 3, values.shape[1], channels).permute(3, 2, 0, 1)
        padded = functional.pad(values, (1, 1, 1, 1), "replicate")
        if index == 0:
            energy = functional.avg_pool2d(padded[:, 8:9], 3, stride) + 0.12
            values = (functional.conv2d(padded[:, :8], weights[:, :8], stride=stride) / energy +
                      functional.conv2d(padded[:, 8:], weights[:, 8:], stride=stride))
        else:
            values = functional.conv2d(padded, weights, stride=stride)
        values = functional.batch_norm(values, None, None, take(channels), take(channels), True)
        values = values.relu()
    values = values.permute(0, 2, 3, 1).flatten(1)
    values = (values @ take(values.shape[1], HIDDEN) + take(HIDDEN)).relu()
    return values @ take(HIDDEN, 5) + take(5)


def main():
    parameters = (0.5 * wave(PARAMETERS, 0.37)).requires_grad_()
    inputs = wave(BATCH * ROWS * COLUMNS * CHANNELS, 0.11).abs()
    outputs = forward(parameters, inputs.reshape(BATCH, ROWS, COLUMNS, -1).permute(0, 3, 1, 2))
    targets = 0.3 * wave(BATCH * 5, 0.71).reshape(BATCH, 5).abs()
    # The first sample is ignored, and the second has no box.
    loss = (functional.binary_cross_entropy_with_logits(outputs[1:, 0], targets[1:, 0],
                                                        reduction="sum") +
            0.5 * functional.smooth_l1_loss(outputs[2:, 1:], 5 * targets[2:, 1:], reduction="sum",
                                            beta=0.25))
    loss.backward()
    print(f"/* From torch_network.py, with PyTorch {torch.__version__}. The loss is first. */")
    print(textwrap.fill(" ".join(f"{value:.6g}," for value in [loss, *parameters.grad]), 100,
                        break_on_hyphens=False))


if __name__ == "__main__":
    main()
