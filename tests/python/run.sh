#!/usr/bin/env bash
# Usage: tests/python/run.sh [CMAKE VARIABLE=VALUE...]
# Builds the Python package once, by the longest way: from the checkout to an sdist, from that as a
# git URL to a wheel, and through auditwheel. Tests the result, which it leaves in build-python/dist.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../tools/common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
dist=$root/build-python/dist
export PIP_DISABLE_PIP_VERSION_CHECK=1 PATH=$work/tools/bin:$PATH

# environment NAME [VENV OPTION...]. Debian's pip serves them all, which saves a copy in each.
environment() {
    /usr/bin/python3 -m venv --without-pip "${@:2}" "$work/$1"
}

install_in() {
    /usr/bin/python3 -m pip --python "$work/$1/bin/python" install --quiet --no-compile \
        --no-warn-conflicts "${@:2}"
}

build_wheel() {
    environment tools --system-site-packages
    install_in tools auditwheel build patchelf
    python -m build --quiet --sdist --outdir "$work" "$root"
    tar -xzf "$work"/vksight-*.tar.gz -C "$work" --one-top-level=source --strip-components=1
    git -C "$work/source" init --quiet --initial-branch=main
    git -C "$work/source" add --all
    git -C "$work/source" -c user.name=test -c user.email=test@example.org commit --quiet -m sdist
    python -m pip wheel --quiet --no-deps --no-cache-dir --wheel-dir "$work" \
        "${@/#/--config-settings=cmake.define.}" "git+file://$work/source"
    rm -rf "$dist"
    auditwheel repair --zip-compression-level 1 --wheel-dir "$dist" "$work"/vksight-*.whl
}

test_missing_packages() {
    local message
    message=$(! cmake -S "$root" -B "$work/lacking" -G Ninja -DVKSIGHT_BUILD_PYTHON=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_{ZLIB,Python}=ON 2>&1)
    [[ $message == *"install zlib1g-dev"*"install python3-dev"* ]] || {
        echo "$message" >&2
        return 1
    }
}

# With the newest NumPy, and nothing else.
test_alone() {
    environment alone
    install_in alone "$dist"/*.whl
    /usr/bin/python3 -c 'import sys, numpy, PIL.Image as I
numpy.savez(sys.argv[1], people=I.open(sys.argv[2]), faces=I.open(sys.argv[3]))' \
        "$work/pictures.npz" "$root/examples/meadow.jpg" "$root/tests/data/dlib/faces.jpg"
    (cd "$work" && alone/bin/python "$root/tests/python/alone.py" pictures.npz)
}

# With Debian's NumPy, OpenCV, Pillow and mypy.
test_beside_peers() {
    install_in tools --no-deps "$dist"/*.whl
    configure build -DVKSIGHT_BUILD_TESTS=ON
    cmake --build "$root/build" --parallel "$(cores)" --target print_dlib
    (cd "$root" && PYTHONPATH=tests/ops/fhog python -m unittest discover tests/python)
}

"$root/tools/install_packages.sh" build test lint python
use_lavapipe
stage "wheel" build_wheel "$@"
stage "a build that lacks packages" test_missing_packages
stage "tests of the wheel alone" test_alone
stage "tests beside OpenCV and dlib" test_beside_peers
