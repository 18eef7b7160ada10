#!/usr/bin/env bash
# Runs the built test of YCbCr samplers on SwiftShader, since Debian's lavapipe has none.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/../../tools/portability/common.sh"

"$root/tools/portability/fetch.sh" swiftshader
cd "$root"
VKSIGHT_TEST_DEVICE=SwiftShader with_driver "$work/swiftshader/vk_swiftshader_icd.json" \
    build/tests/test_gpu_ycbcr
