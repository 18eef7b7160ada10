# shellcheck shell=bash
# Sourced by the portability scripts. Downloads and cross builds are kept in `work`.
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

work=${VKSIGHT_PORTABILITY_DIR:-$root/build-portability}
manifests=/usr/share/vulkan/icd.d

# with_driver MANIFEST COMMAND... hides all other Vulkan drivers from the command.
with_driver() {
    VK_ICD_FILENAMES=$1 VK_DRIVER_FILES=$1 "${@:2}"
}

# on_arm64 DRIVER [QEMU OPTION...] PROGRAM... runs an arm64 program on one of Mesa's drivers.
on_arm64() {
    with_driver "$work/arm64$manifests/$1_icd.aarch64.json" qemu-aarch64 -L "$work/arm64" "${@:2}"
}
