#!/usr/bin/env bash
# Usage, from the repository root: scenarios.sh SCENARIO BUILD_FOLDER
# Uses vksight as outside projects do. ctest sets VERSION and VULKAN_INCLUDE.
set -euo pipefail
shopt -s inherit_errexit

source=$PWD
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
prefix=$work/moved
reuse_shaders=-DVKSIGHT_SHADERS_FROM=$build

export CMAKE_GENERATOR=Ninja
unset CFLAGS CMAKE_BUILD_TYPE
# The layer writes its messages to standard output, which every run below checks in full.
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
export XDG_CACHE_HOME=$work/cache

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# prints PATTERN COMMAND... runs a command whose whole output must match.
prints() {
    local output
    output=$("${@:2}")
    [[ $output =~ ^$1$ ]] || fail "${*:2} printed: $output"
}

# none WHAT fails if there is any line on standard input.
none() {
    if grep .; then
        fail "$1, listed above"
    fi
}

except() {
    grep -Ev "$1" || true
}

run_hosts() {
    cmake -S "$source/tests/package/host" -B host "$@"
    cmake --build host
    prints "" host/with_loader
    prints "" host/with_volk
    grep '"command".*host\.c' host/compile_commands.json | tr ' ' '\n' | grep '^-' |
        except '^-(I.*|isystem|o|c|DHOST_.*|Dwith_.*_EXPORTS)$' | none "flags leaked into the host"
}

install_and_move() {
    cmake --install "$1" --prefix "$work/first"
    mv first "$prefix"
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name vksight.pc)")
    export PKG_CONFIG_PATH
    libdir=$(pkg-config --variable=libdir vksight)
}

declared_functions() {
    cat "$prefix"/include/vksight/*.h | tr '\n' ' ' | grep -o 'VKS_API [A-Za-z][^(;#]*(' |
        grep -o '[a-z0-9_]*($' | tr -d '(' | sort
}

check_headers() {
    local header strict=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only "${includes[@]}")
    for header in "$prefix"/include/vksight/*.h; do
        cc -std=c99 "${strict[@]}" -include "$header" -x c /dev/null
        c++ -std=c++11 "${strict[@]}" -include "$header" -x c++ /dev/null
    done
    printf '#version 450\n#extension GL_GOOGLE_include_directive : require\n%s\n%s\n' \
        '#include "vksight/boxes.glsl"' 'void main() { vks_box box; }' >box.vert
    glslangValidator --quiet -V -I"$prefix/include" box.vert
}

check_pkg_config() {
    local flags includes=(-I"$prefix/include" -I"$VULKAN_INCLUDE")
    check_headers
    prints "$VERSION" pkg-config --modversion vksight

    read -ra flags <<<"$(pkg-config --cflags --libs vksight-core) -Wl,-rpath,$libdir"
    cc "${includes[@]}" "$source/tests/package/host/host.c" "${flags[@]}" -lvulkan -o core_host
    prints "" ./core_host

    read -ra flags <<<"$(pkg-config --cflags --libs vksight) -Wl,-rpath,$libdir"
    cc "${includes[@]}" -DHOST_USES_RUNNER "$source/tests/package/host/host.c" "${flags[@]}" \
        -lvulkan -o runner_host
    prints "" ./runner_host

    # vksight.h declares every function, with C linkage.
    read -ra flags <<<"$(pkg-config --cflags --libs vksight-learn) -Wl,-rpath,$libdir"
    {
        echo '#include <vksight/vksight.h>'
        declared_functions | sed 's/.*/auto *address_of_& = \&&;/'
        echo '#include <cstdio>'
        echo 'int main() { std::puts(vks_version()); }'
    } >all.cpp
    c++ "${includes[@]}" all.cpp "${flags[@]}" -o all
    prints "$VERSION" ./all
}

# The man at the left stands in x 37 to 160 and y 82 to 480.
check_command() {
    cp "$source/examples/basketball.png" photo.png
    prints "image,x,y,w,h,score.photo.png,[0-9]{1,2},[0-9]{2},1[0-9]{2},[34][0-9]{2},[0-9.]+" \
        "$1" detect --min-size 300 --format csv photo.png
}

check_symbols() {
    local library
    for library in core runner learn; do
        if [[ -f $libdir/libvksight_$library.a ]]; then
            nm --extern-only --defined-only --format=just-symbols "$libdir/libvksight_$library.a" |
                except '^vks_|:$' | none "static $library has symbols with no prefix"
        else
            prints ".*\[libvksight_$library\.so\.${VERSION%%.*}\].*" \
                readelf --dynamic "$libdir/libvksight_$library.so.$VERSION"
            nm --dynamic --defined-only --format=just-symbols "$libdir/libvksight_$library.so" \
                >>exported
        fi
    done
    if [[ -f exported ]]; then
        declared_functions | diff - <(sort exported) || fail "the exports differ from the headers"
        readelf --dynamic "$libdir/libvksight_core.so" | grep NEEDED |
            except '\[(lib[cm]\.so|ld-linux)' | none "the core needs more than libc"
    fi
}

check_installation() {
    install_and_move "$1"
    check_symbols
    run_hosts -DCMAKE_PREFIX_PATH="$prefix"
    check_pkg_config
}

# The main build, installed and packaged.
scenario_installed() {
    check_installation "$build"
    check_command "$prefix/bin/vksight"

    cpack --config "$build/CPackConfig.cmake" -B packages
    mkdir unpacked
    tar -xf packages/vksight-"$VERSION"-*.tar.gz -C unpacked --strip-components=1
    diff <(cd "$prefix" && find . | sort) <(cd unpacked && find . | sort) ||
        fail "the package differs from the installation"
    prints ".*$VERSION.*" unpacked/bin/vksight --version
}

scenario_shared() {
    cmake -S "$source" -B shared -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=None "$reuse_shaders"
    cmake --build shared --target vksight_cli
    check_installation shared
    rm -r shared
    check_command "$prefix/bin/vksight"
}

# The repository is a snapshot of the working tree, so that uncommitted changes are tested too.
scenario_fetched() {
    git init --quiet --bare --initial-branch=main vksight.git
    local git=(git -C "$source" --git-dir="$work/vksight.git" --work-tree=.)
    "${git[@]}" add --all
    "${git[@]}" -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m Snapshot
    run_hosts -DFROM_GIT="file://$work/vksight.git" "$reuse_shaders"

    find host/_deps/vksight-build -type f \( -executable -o -name 'CTest*' -o -name 'CPack*' \) |
        none "FetchContent built more than the libraries"
    cmake --install host --prefix "$prefix"
    [[ ! -e $prefix ]] || fail "vksight added to the host's installation"
}

# CMake can find nothing here but glslc and the Vulkan headers.
scenario_core_only() {
    mkdir -p sysroot/include
    ln -s "$VULKAN_INCLUDE"/{vulkan,vk_video} sysroot/include
    run_hosts -DFROM_FOLDER="$source" -DVKSIGHT_BUILD_RUNNER=OFF -DVKSIGHT_SPIRV_VAL=OFF \
        -DVKSIGHT_GLSLANG="$(command -v glslc)" \
        -DCMAKE_FIND_ROOT_PATH="$work/sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY
}

# The archive's own commands, unoptimised to save time. A watcher then links only what it names.
scenario_vendored() {
    tar -xf "$build/vksight-core-$VERSION.tar.gz" --strip-components=1
    sed -n 's/-O2/-Wall -Werror/; s/^    //p' README.txt | CPATH=$VULKAN_INCLUDE sh -e
    local flags=(-Iinclude -I"$VULKAN_INCLUDE" libvksight_core.a -lm)
    cc "$source/tests/package/host/host.c" "${flags[@]}" -lvulkan -o host
    prints "" ./host

    cc "$source/tests/package/watcher_only.c" "${flags[@]}" -o watcher_only
    prints "context is NULL" ./watcher_only
    nm --format=just-symbols watcher_only >symbols
    prints vks_model_faces grep -E '^vks_model_(people|pedestrians|faces)$' symbols
    { grep -E 'overlay|canny' symbols || true; } | none "a watcher links more than it needs"
}

"scenario_$1"
