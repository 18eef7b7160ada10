#!/usr/bin/env bash
# Adds the example with Dear ImGui to the build of tools/test.sh, and tests it. Debian 12 lacks VMA,
# so that comes from conda-forge, into the build folder.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../tools/common.sh"

vma=$root/build/vma
if [[ ! -f $vma/include/vma/vk_mem_alloc.h ]]; then
    micromamba create --yes --prefix "$vma" --channel conda-forge \
        vulkan-memory-allocator=3.3.0
fi
configure build -DVKSIGHT_VMA_INCLUDE_DIR="$vma/include/vma"
cmake --build "$root/build" --parallel "$(cores)" --target example_imgui_window
ctest --test-dir "$root/build" --tests-regex example_imgui --output-on-failure --no-tests=error
