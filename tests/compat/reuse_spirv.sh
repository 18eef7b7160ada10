#!/bin/sh
# Stands in for glslang in a second build, and copies the SPIR-V that the build in $VKSIGHT_BUILD
# has already made. The output's path inside its build folder is the same in both.
set -eu
while [ "$1" != -o ]; do
    shift
done
exec cp "$VKSIGHT_BUILD/${2##*/compat-build/}" "$2"
