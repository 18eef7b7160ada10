#!/usr/bin/env bash
# Usage: tools/test.sh [CMAKE OPTION...]
# Installs what is missing, then builds and runs the tests on lavapipe: once optimised, and once
# under AddressSanitizer and UndefinedBehaviorSanitizer.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

run_tests() {
    ctest --test-dir "$root/$1" --parallel "$(cores)" --output-on-failure --no-tests=error \
        --timeout 600 "${@:2}"
}

# Unloaded, lavapipe's globals would look like leaks, and the layer's suppression would not match.
# The loader comes first, since the layer exports some of the same functions.
# The tests left out spend their time in OpenCV or in compilers, which are not instrumented.
run_sanitized_tests() {
    LD_PRELOAD="libvulkan.so.1 $lavapipe libVkLayer_khronos_validation.so" \
        ASAN_OPTIONS=verify_asan_link_order=0 UBSAN_OPTIONS=print_stacktrace=1 \
        LSAN_OPTIONS="suppressions='$root/tests/leak_suppressions.txt':print_suppressions=0" \
        run_tests build-sanitize --label-exclude '^(opencv|package|unsanitized)$'
}

stage "packages" "$root/tools/install_packages.sh" build test cross
use_lavapipe
stage "build" build build -DVKSIGHT_BUILD_COMPARISON=ON -DVKSIGHT_BUILD_JAVA=ON "$@"
stage "tests" run_tests build
stage "sanitized build" build build-sanitize -DVKSIGHT_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS_DEBUG="-O1 -g1" -DVKSIGHT_SHADERS_FROM="$root/build" "$@"
stage "sanitized tests" run_sanitized_tests
