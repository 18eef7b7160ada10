#!/usr/bin/env bash
# Usage: tools/portability/compilers.sh [GPU...] [-- [--detectors] [SHADER...]]
# Compiles the pipelines with Mesa's compilers for those GPUs, or all ten, and prints a table. It
# takes all pipelines, or only the built-in detectors', or those whose names begin with a SHADER.
# Fails if a kernel of the built-in detectors spills.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/common.sh"

tools=$root/tools/portability
gpus=()
while (($#)) && [[ $1 != -- ]]; do
    gpus+=("$1")
    shift
done
((${#gpus[@]})) || gpus=(polaris10 navi21 gfx1100 skl tgl dg2 a630 a660 g52 g610)
choice=("${@:2}")

# on_mali ID PROGRAM... The compiler writes its figures to stderr.
on_mali() {
    PAN_I_WANT_A_BROKEN_VULKAN_DRIVER=1 PAN_GPU_ID=$1 BIFROST_MESA_DEBUG=shaderdb \
        with_driver "$work/mali$manifests/panfrost_icd.json" qemu-aarch64 -L "$work/mali" \
        -E LD_PRELOAD=libpanfrost_noop_drm_shim.so "${@:2}" 2>&1
}

compile() {
    local native=("$root/build/vksight-pipelines" "${choice[@]}")
    local emulated=("$work/build-arm64/vksight-pipelines" "${choice[@]}")
    case $1 in
    polaris10 | navi21 | gfx1100)
        RADV_FORCE_FAMILY=$1 with_driver "$manifests/radeon_icd.x86_64.json" "${native[@]}"
        ;;
    skl | tgl | dg2)
        INTEL_STUB_GPU_PLATFORM=$1 with_driver "$manifests/intel_icd.x86_64.json" \
            env "LD_PRELOAD=$work/shims/intel.so" "${native[@]}"
        ;;
    a630 | a660)
        FD_GPU_ID=${1#a} on_arm64 freedreno -E "LD_PRELOAD=$work/shims/adreno.so" "${emulated[@]}"
        ;;
    g52) on_mali 7212 "${emulated[@]}" ;;
    g610) on_mali a867 "${emulated[@]}" ;;
    *)
        echo "compilers.sh: unknown GPU '$1'" >&2
        return 2
        ;;
    esac
}

prepare() {
    "$root/tools/install_packages.sh" build emulate
    "$tools/fetch.sh" shims
    configure build
    cmake --build "$root/build" --target vksight_pipelines
    [[ " ${gpus[*]}" != *" a6"* ]] || "$tools/fetch.sh" arm64
    [[ " ${gpus[*]}" != *" g"[0-9]* ]] || "$tools/fetch.sh" mali
    [[ " ${gpus[*]}" != *" "[ag][0-9]* ]] || "$tools/cross.sh" arm64 vksight_pipelines
}

prepare >&2
results=$(mktemp -d)
trap 'rm -r "$results"' EXIT
export MESA_SHADER_CACHE_DISABLE=true
for gpu in "${gpus[@]}"; do
    compile "$gpu" >"$results/$gpu" || { tail -n 3 "$results/$gpu" >&2 && exit 1; }
done
/usr/bin/python3 "$tools/tabulate.py" "${gpus[@]/#/$results/}"
