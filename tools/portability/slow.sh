#!/usr/bin/env bash
# Usage: tools/portability/slow.sh [CHECK...] [-- CTEST OPTION...]
# Runs the checks that are too slow for CI: those named, or all of them. Fails if any did.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/common.sh"

tools=$root/tools/portability
lavapipe=$manifests/lvp_icd.x86_64.json
known=(floor width4 width8 width16 swiftshader arm64 sweep compilers)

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
        --output-on-failure --no-tests=error --timeout 900 \
        --exclude-regex '^(package|portability)_' "${ctest_options[@]}"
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
