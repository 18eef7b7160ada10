"""Times vksight's tensor convolutions beside PyTorch's, in float32 on a CUDA device.

Usage: convolution_torch.py build/vksight
"""
import json
import statistics
import subprocess
import sys
from collections.abc import Callable

import torch  # type: ignore[import]

# Slowest axis first. The shapes are those of tools/cli/commands/ops/convolution/bench.c on a GPU.
PLANE = (4096, 8192)
VOLUME = (128, 512, 512)
KERNELS = {"7x1": (1, 7), "1x7": (7, 1), "3x3": (3, 3), "5x5": (5, 5), "7x7": (7, 7),
           "15x15": (15, 15), "3x3x3": (3, 3, 3)}
RUNS = 21


def median_ms(call: Callable[[], object]) -> float:
    """All runs are queued before any is waited for, so the host's time does not count."""
    call()
    events = [torch.cuda.Event(enable_timing=True) for _ in range(RUNS + 1)]
    for event in events:
        call()
        event.record()
    torch.cuda.synchronize()
    return float(statistics.median(a.elapsed_time(b) for a, b in zip(events, events[1:])))


def torch_ms(taps: tuple[int, ...]) -> float:
    """The better of cuDNN's fastest algorithm and PyTorch's own kernel for separate channels."""
    functional = torch.nn.functional
    convolve = functional.conv2d if len(taps) == 2 else functional.conv3d
    data = torch.rand(1, 1, *(PLANE if len(taps) == 2 else VOLUME), device="cuda")
    kernel = torch.rand(1, 1, *taps, device="cuda")
    # That kernel needs two channels, so the same data is cut in half.
    halves = data.view(1, 2, data.shape[2] // 2, *data.shape[3:])
    kernels = torch.cat([kernel, kernel])
    return min(median_ms(lambda: convolve(data, kernel)),
               median_ms(lambda: convolve(halves, kernels, groups=2)))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    print(f"PyTorch {torch.__version__}, cuDNN {torch.backends.cudnn.version()},",
          torch.cuda.get_device_name())
    print("| Kernel | vksight, ms | Of copy | PyTorch, ms |\n|---|---|---|---|")
    ops = [f"--op=convolve-{name}" for name in KERNELS]
    lines = subprocess.check_output([sys.argv[1], "bench", "--json", f"--runs={RUNS}", *ops])
    for result in map(json.loads, lines.splitlines()):
        name = result["op"].removeprefix("convolve-")
        print(f"| {name} | {result['device_ms']:.3f} | {result['of_copy']:.0%} |",
              f"{torch_ms(KERNELS[name]):.3f} |", flush=True)


if __name__ == "__main__":
    main()
