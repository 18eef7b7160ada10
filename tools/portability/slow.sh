#!/usr/bin/env bash
# Usage: tools/portability/slow.sh [CHECK...] [-- CTEST OPTION...]
# Runs the checks that are too slow for CI: those named, or all of them. Fails if any did.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/common.sh"

tools=$root/tools/portability
lavapipe=$manifests/lvp_icd.x86_64.json
known=(floor width4 width8 width16 swiftshader arm64 wine assisted sweep compilers)

checks=()
while (($#)) && [[ $1 != -- ]]; do
    if [[ " ${known[*]} " != *" $1 "* ]]; then
        echo "slow.sh: unknown check '$1'; the checks are ${known[*]}" >&2
        exit 2
    fi
    checks+=("$1")
    shift
done
((${#checks[@]})) || checks=("${known[@]}")
ctest_options=("${@:2}")

# suite MANIFEST VARIABLE=VALUE... runs the tests, except those that only build something.
suite() {
    with_driver "$1" env "${@:2}" ctest --test-dir "$root/build" --parallel "$(cores)" \
        --output-on-failure --no-tests=error --timeout 3600 \
        --exclude-regex '^(package|portability)_' "${ctest_options[@]}"
}

# assisted COMMAND... The layer's notes on the settings that it changes are no faults.
assisted() {
    VKSIGHT_TEST_VALIDATE=2 VK_LAYER_PATH=$work/layer/conda/share/vulkan/explicit_layer.d \
        LD_LIBRARY_PATH=$work/layer/conda/lib \
        VK_LAYER_MESSAGE_ID_FILTER=WARNING-Setting-Limit-Adjusted,VALIDATION-SETTINGS "$@"
}

# The layer turns itself off in several cases, so first it must catch a shader that overruns.
check_assisted() {
    "$tools/fetch.sh" layer || return
    local report
    report=$(assisted with_driver "$lavapipe" "$root/build/tests/portability/overrun" 2>&1)
    if [[ $report != *"access out of bounds"* ]]; then
        printf '%s\nslow.sh: GPU-assisted validation missed an overrun\n' "$report" >&2
        return 1
    fi
    echo "GPU-assisted validation is on: it caught an overrun of one word"
    assisted suite "$lavapipe"
}

# Wine's Vulkan needs a display.
check_wine() {
    "$root/tools/install_packages.sh" cross wine && "$tools/cross.sh" windows &&
        WINEPREFIX=$work/wine WINEPATH=$work/build-windows/src WINEDEBUG=-all \
            with_driver "$lavapipe" xvfb-run --auto-servernum \
            wine "$work/build-windows/vksight-selftest.exe"
}

# Failures are returned, since `set -e` does not reach inside a tested command.
check() {
    case $1 in
    floor) suite "$lavapipe" VKSIGHT_TEST_FLOOR=1 ;;
    width*)
        local bits=$((32 * ${1#width}))
        suite "$lavapipe" "LP_NATIVE_VECTOR_WIDTH=$bits" "VKSIGHT_TEST_DEVICE=$bits bits"
        ;;
    swiftshader)
        "$tools/fetch.sh" swiftshader &&
            suite "$work/swiftshader/vk_swiftshader_icd.json" VKSIGHT_TEST_DEVICE=swiftshader
        ;;
    arm64)
        "$tools/fetch.sh" arm64 && "$tools/cross.sh" arm64 &&
            on_arm64 lvp "$work/build-arm64/vksight-selftest"
        ;;
    wine) check_wine ;;
    assisted) check_assisted ;;
    sweep) with_driver "$lavapipe" "$root/build/tests/selftest/selftest_sweep" ;;
    compilers) "$tools/compilers.sh" ;;
    esac
}

"$root/tools/install_packages.sh" build test emulate
stage "build" build build
failed=()
for name in "${checks[@]}"; do
    start=$SECONDS
    echo "== $name"
    check "$name" || failed+=("$name")
    echo "== $name took $((SECONDS - start)) s"
done
if ((${#failed[@]})); then
    echo "slow.sh: failed: ${failed[*]}" >&2
    exit 1
fi
