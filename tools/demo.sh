#!/usr/bin/env bash
# Installs what is missing, builds vksight, finds the people in a picture and draws their boxes.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

if (($# > 1)) || [[ ${1:-} == -* ]]; then
    echo "Usage: tools/demo.sh [IMAGE]" >&2
    [[ $1 == -h || $1 == --help ]] && exit 0
    exit 2
fi
image=${1:-$root/examples/meadow.jpg}
picture=$root/build/demo.png
if [[ ! -f $image || ! -r $image ]]; then
    echo "demo.sh: $image is not a readable file" >&2
    exit 1
fi

"$root/tools/install_packages.sh" build
configure build >&2
cmake --build "$root/build" --parallel "$(cores)" --target vksight_cli >&2
"$root/build/vksight" detect --model pedestrians --draw "$picture" "$image"
echo "The picture with its boxes is $picture" >&2
