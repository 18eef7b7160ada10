#!/usr/bin/env bash
# Usage: tools/portability/compilers.sh [GPU...]
# Compiles every pipeline with Mesa's compilers for those GPUs, or all eight, and prints a table.
# Fails if a HOG kernel spills on an AMD or Intel GPU.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/common.sh"

tools=$root/tools/portability
gpus=("$@")
((${#gpus[@]})) || gpus=(polaris10 navi21 gfx1100 skl tgl dg2 a630 a660)

compile() {
    case $1 in
    polaris10 | navi21 | gfx1100)
        RADV_FORCE_FAMILY=$1 with_driver "$manifests/radeon_icd.x86_64.json" \
            "$root/build/vksight-pipelines"
        ;;
    skl | tgl | dg2)
        INTEL_STUB_GPU_PLATFORM=$1 with_driver "$manifests/intel_icd.x86_64.json" \
            env "LD_PRELOAD=$work/shims/intel.so" "$root/build/vksight-pipelines"
        ;;
    a630 | a660)
        FD_GPU_ID=${1#a} on_arm64 freedreno -E "LD_PRELOAD=$work/shims/adreno.so" \
            "$work/build-arm64/vksight-pipelines"
        ;;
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
    if [[ " ${gpus[*]}" == *" a6"* ]]; then
        "$tools/fetch.sh" arm64
        "$tools/cross.sh" arm64 vksight_pipelines
    fi
}

prepare >&2
results=$(mktemp -d)
trap 'rm -r "$results"' EXIT
export MESA_SHADER_CACHE_DISABLE=true
for gpu in "${gpus[@]}"; do
    compile "$gpu" >"$results/$gpu"
done
/usr/bin/python3 "$tools/tabulate.py" "${gpus[@]/#/$results/}"
