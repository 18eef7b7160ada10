#!/usr/bin/env bash
# Usage: tests/portability/cross.sh windows|arm32|musl
# Builds for another system with warnings as errors, and checks what came out.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/../../tools/portability/common.sh"

fail() {
    echo "cross.sh: $*" >&2
    exit 1
}

"$root/tools/portability/cross.sh" "$1"
cd "$work/build-$1" || exit
case $1 in
windows)
    imports=$(x86_64-w64-mingw32-objdump -p vksight-selftest.exe src/libvksight_runner.dll)
    for name in vks_selftest_run vks_plan_create; do
        [[ $imports == *"$name"* ]] || fail "$name is not linked"
    done
    ;;
arm32)
    for file in src/libvksight_{core,runner}.so vksight-selftest; do
        [[ $(readelf --file-header "$file") == *ELF32*ARM* ]] || fail "$file is not for 32-bit Arm"
        alignments=$(readelf --wide --segments "$file" | awk '$1 == "LOAD" { print $NF }' | sort -u)
        [[ $alignments == 0x4000 ]] || fail "$file has segments aligned to $alignments"
    done
    ;;
musl)
    # The build links with --no-undefined, so a call that only glibc has would have stopped it.
    for file in src/libvksight_{core,runner}.so; do
        [[ $(readelf --dynamic "$file") == *"[libc.so]"* ]] || fail "$file does not use musl"
    done
    ;;
esac
