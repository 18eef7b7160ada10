#!/usr/bin/env bash
# Usage: tools/portability/fetch.sh arm64|layer|mali|swiftshader|shims...
# Unpacks what the slow checks need from Debian 12's archive or from conda-forge, unless it is there
# already. It has apt lists of its own, so it needs no root and installs nothing.
# shellcheck source=tools/portability/common.sh
source "$(dirname "$0")/common.sh"

# private_apt ARCHITECTURE ARGUMENT... is apt-get on a system with no package installed.
private_apt() {
    local state=$work/apt-$1
    local options=(-qq -o "Dir::State=$state" -o "Dir::State::status=$state/status"
        -o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
        -o "Dir::Etc::SourceParts=$state/none" -o "APT::Architecture=$1"
        -o "APT::Architectures::=$1" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none)
    if [[ ! -f $state/ready ]]; then
        mkdir -p "$state"/{lists/partial,archives/partial,none}
        touch "$state/status"
        printf '%s [arch=%s] http://deb.debian.org/debian bookworm main\n' deb "$1" \
            >"$state/sources.list"
        if [[ $1 == arm64 ]]; then
            echo "deb [arch=arm64] http://deb.debian.org/debian bookworm-backports main"
        else
            echo "deb-src http://deb.debian.org/debian bookworm main"
        fi >>"$state/sources.list"
        apt-get "${options[@]}" update
        touch "$state/ready"
    fi
    apt-get "${options[@]}" "${@:2}"
}

# unpack_arm64 APT ARGUMENT... unpacks packages and all that they need.
unpack_arm64() {
    private_apt arm64 install --yes --download-only --no-install-recommends "$@"
    local package
    for package in "$work"/apt-arm64/archives/*.deb; do
        dpkg-deb --extract "$package" .
        rm "$package"
    done
}

# Each of these fills the current folder.
fetch_arm64() {
    unpack_arm64 libvulkan1 mesa-vulkan-drivers
}

# Only the backport of Mesa has a Vulkan driver for Mali, and only on Arm.
fetch_mali() {
    unpack_arm64 --target-release bookworm-backports libvulkan1 mesa-vulkan-drivers mesa-drm-shim
}

# Debian 12's validation layer holds a shader to the size of the buffer, and not of the bound range.
fetch_layer() {
    micromamba create --quiet --yes --prefix "$PWD/conda" --override-channels --channel conda-forge \
        vulkan-validation-layers=1.4.341
}

fetch_swiftshader() {
    private_apt amd64 download chromium-common
    dpkg-deb --fsys-tarfile chromium-common_*.deb |
        tar --extract --strip-components=4 --wildcards '*vk_swiftshader*'
    rm chromium-common_*.deb
}

# build_shim COMPILER NAME ARGUMENT..., in Mesa's src folder.
build_shim() {
    local features=(ENDIAN_H FUNC_ATTRIBUTE_UNUSED FUNC_ATTRIBUTE_VISIBILITY LINUX_FUTEX_H
        MEMFD_CREATE PROGRAM_INVOCATION_NAME PTHREAD STRUCT_TIMESPEC TIMESPEC_GET)
    "$1" -o "../$2.so" -shared -fPIC -w -fvisibility=hidden -ffunction-sections \
        -Wl,--gc-sections,--no-undefined "${features[@]/#/-DHAVE_}" -D_GNU_SOURCE \
        -DMAJOR_IN_SYSMACROS -DUSE_GCC_ATOMIC_BUILTINS -DPACKAGE_VERSION='""' \
        -I{.,../include,util,intel,gallium/include,gallium/auxiliary,/usr/include/libdrm} \
        -idirafter /usr/include drm-shim/{device,drm_shim}.c c11/impl/threads_posix.c \
        util/{anon_file,futex,hash_table,log,os_file,os_misc,ralloc,set,simple_mtx}.c \
        util/{u_call_once,u_debug,u_process,vma}.c "${@:3}"
}

# Intel's and Adreno's drivers start only if a kernel driver answers. Mesa has stand-ins for that,
# which Debian does not package.
fetch_shims() {
    private_apt amd64 source --download-only mesa
    tar --extract --strip-components=1 --file mesa_*.orig.tar.gz --wildcards \
        --no-wildcards-match-slash '*/include' \
        '*/src/'{c11,compiler,drm-shim,freedreno,gallium/include,gallium/auxiliary,intel,util}
    cd src
    echo '#define MESA_GIT_SHA1 ""' >git_sha1.h
    build_shim gcc intel intel/tools/intel_noop_drm_shim.c intel/common/intel_gem.c \
        intel/dev/intel_{debug,device_info,hwconfig}.c -ldrm
    build_shim aarch64-linux-gnu-gcc adreno freedreno/drm-shim/freedreno_noop.c
    cd ..
    rm -r src include mesa_*
}

for part in "$@"; do
    [[ ! -d $work/$part ]] || continue
    rm -rf "$work/$part.partial"
    mkdir -p "$work/$part.partial"
    (
        cd "$work/$part.partial"
        stage "fetching $part" "fetch_$part" >&2
    )
    mv "$work/$part.partial" "$work/$part"
done
