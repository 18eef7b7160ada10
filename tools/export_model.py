#!/usr/bin/python3
"""Prints src/model/pedestrians.inc from the file that tools/train_pedestrians.sh writes."""

import argparse
import textwrap
from pathlib import Path

import yaml

Node = str | list[str]


def in_c(value: Node) -> str:
    return value if isinstance(value, str) else "{" + ", ".join(value) + "}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    # OpenCV's first line is not YAML. The base loader leaves the numbers as they were written.
    text = parser.parse_args().model.read_text(encoding="utf-8").partition("\n")[2]
    model = yaml.load(text, yaml.BaseLoader)["model"]
    refiner = model.pop("refiner")
    weights = [f"{float(value):#.9g}f" for value in model["SVMDetector"]]
    layers = [in_c(list(layer)) for layer in zip(refiner["channels"], refiner["strides"])]
    least_height, greatest_height = model["heights"]
    template = """static const float weights[] = {weights};
        static const uint16_t half_weights[] = {halfWeights};
        static const vks_refiner refiner = {{.weights = half_weights,
            .weight_count = VKS_COUNT(half_weights), .crop = {crop}, .context = {context}f,
            .layer_count = {layer_count}, .layers = {layers}, .hidden = {hidden},
            .proposal_threshold = {proposalThreshold}f, .svm_weight = {svmWeight}f,
            .mirror = {mirror}}};
        static const vks_model model = VKS_CONSTANT_MODEL(.name = "{name}", .window = {winSize},
            .block = {blockSize}, .block_stride = {blockStride}, .cell = {cellSize},
            .bins = {nbins}, .signed_gradients = {signedGradient}, .gamma = {gammaCorrection},
            .sigma = {winSigma}, .l2hys_threshold = {L2HysThreshold}, .max_levels = {nlevels},
            .weights = weights, .weight_count = VKS_COUNT(weights), .padding = {padding},
            .threshold = {threshold}f, .trim = {trim}, .min_height = {least_height},
            .max_height = {greatest_height}, .scale = {scaleStep},
            .height_share = {heightShare}, .refiner = &refiner);"""
    values = {key: in_c(value) for key, value in (model | refiner).items()}
    source = template.format(**values, weights=in_c(weights), layers=in_c(layers),
                             layer_count=len(layers), least_height=least_height,
                             greatest_height=greatest_height)
    print("/* Written by tools/export_model.py. */")
    for statement in source.split(";")[:-1]:
        print(textwrap.fill(" ".join(statement.split()) + ";", 100, break_on_hyphens=False))


if __name__ == "__main__":
    main()
