# shellcheck shell=bash
# Sourced by the scripts that build vksight.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

cores() {
    getconf _NPROCESSORS_ONLN
}

# configure FOLDER [CMAKE OPTION...]. An existing build folder keeps its generator.
configure() {
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S "$root" -B "$root/$1" --log-level=WARNING \
        "${@:2}"
}

# build FOLDER [CMAKE OPTION...] builds everything, with the tests.
build() {
    configure "$@" -DVKSIGHT_BUILD_TESTS=ON
    cmake --build "$root/$1" --parallel "$(cores)"
}

# stage NAME COMMAND... runs the command and says how long it took.
stage() {
    local start=$SECONDS
    echo "== $1"
    "${@:2}"
    echo "== $1 took $((SECONDS - start)) s"
}

# Makes it the only driver, and sets $lavapipe to its library.
use_lavapipe() {
    local manifest
    for manifest in /usr{,/local}/share/vulkan/icd.d/lvp_icd{".$(uname -m)",}.json; do
        if [[ -f $manifest ]]; then
            export VK_ICD_FILENAMES=$manifest VK_DRIVER_FILES=$manifest
            # shellcheck disable=SC2034
            lavapipe=$(sed -n 's/.*"library_path": *"\([^"]*\)".*/\1/p' "$manifest")
            return
        fi
    done
    echo "${0##*/}: lavapipe, Mesa's software Vulkan driver, is missing" >&2
    exit 1
}
