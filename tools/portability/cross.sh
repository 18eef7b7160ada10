#!/usr/bin/env bash
# Usage: tools/portability/cross.sh windows|arm32|arm64|musl [TARGET...]
# Builds the libraries and vksight-selftest for another system, into $work/build-SYSTEM.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/common.sh"

system=${1:-}
shared=(-DBUILD_SHARED_LIBS=ON "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined")
case $system in
windows) compiler=x86_64-w64-mingw32-gcc options=("${shared[@]}" -DCMAKE_SYSTEM_NAME=Windows) ;;
musl) compiler=musl-gcc options=("${shared[@]}") ;;
arm64) compiler=aarch64-linux-gnu-gcc options=() ;;
arm32)
    # As near to the NDK's toolchain file as Debian's compiler gets.
    compiler=arm-linux-gnueabihf-gcc
    options=("${shared[@]}" -DANDROID=ON -DCMAKE_FIND_USE_{SYSTEM_ENVIRONMENT,CMAKE_SYSTEM}_PATH=OFF
        -DCMAKE_{SHARED,EXE}_LINKER_FLAGS="-Wl,--no-undefined,-z,max-page-size=4096")
    ;;
*)
    echo "Usage: cross.sh windows|arm32|arm64|musl [TARGET...]" >&2
    exit 2
    ;;
esac

# A sysroot with the Vulkan headers and nothing else of this machine's.
folder=$work/build-$system
mkdir -p "$folder/sysroot/include"
for headers in vulkan vk_video; do
    ln -sfn "${VULKAN_SDK:-/usr}/include/$headers" "$folder/sysroot/include/$headers"
done
cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING --no-warn-unused-cli \
    -DVKSIGHT_BUILD_TOOLS=OFF -DVKSIGHT_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O0 \
    "-DCMAKE_FIND_ROOT_PATH=$folder/sysroot" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
    "-DCMAKE_MAKE_PROGRAM=$(command -v ninja)" "-DCMAKE_C_COMPILER=$(command -v "$compiler")" \
    "-DVKSIGHT_SHADERS_FROM=${VKSIGHT_SHADERS_FROM:-}" -DCMAKE_SYSTEM_NAME=Linux "${options[@]}"
cmake --build "$folder" --parallel "$(cores)" --target all "${@:2}"
