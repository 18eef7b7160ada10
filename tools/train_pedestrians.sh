#!/usr/bin/env bash
# Usage: tools/train_pedestrians.sh FOLDER...
# Trains the built-in pedestrians model with build/vksight, and rewrites its source. Each folder
# holds boxes.csv and images/. docs/pedestrians.md names the data that ships.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

data=()
for folder in "${@:?give a folder of labelled pictures}"; do
    data+=(--boxes "$folder/boxes.csv" --images "$folder/images")
done
"$root/tools/install_packages.sh" export

model=$root/build/pedestrians
"$root/build/vksight" train "${data[@]}" --refine --name pedestrians --window 32x64 --margin 6 \
    --scale 1.19 --min-size 52 --height-share 0.1 --rounds 2 --cache 2048 --refine-steps 13000 \
    -o "$model.yml"
"$root/tools/export_model.py" "$model.yml" >"$model.inc"
mv "$model.inc" "$root/src/model/pedestrians.inc"
