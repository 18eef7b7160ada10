#!/usr/bin/env bash
# Compiles the Kotlin analyzer of docs/android.md, and runs it with a mock camera on the build of
# tools/test.sh. Debian's Kotlin is 1.3, so today's comes from conda-forge, into the build folder.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../../tools/common.sh"
cd "$root" || exit

prefix=$root/build/kotlin
kotlin=$prefix/libexec/kotlin
if [[ ! -x $kotlin/bin/kotlinc ]]; then
    micromamba create --yes --prefix "$prefix" --channel conda-forge --no-deps kotlin=2.3.20
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
classes=$work:build/bindings/java/vksight.jar:build/tests/java/vksight_java_tests.jar

sed -n '/^import androidx/,/^}/p' docs/android.md >"$work/Analyzer.kt"
javac -d "$work" tests/java/camerax/*.java
"$kotlin/bin/kotlinc" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -Werror -cp "$classes" \
    -d "$work" "$work/Analyzer.kt" tests/java/camerax/Camera.kt
# -Xcheck:jni prints its warnings to standard output.
"$kotlin/bin/kotlin" -J-Xcheck:jni -J-Djava.library.path=build/bindings/java -cp "$classes" \
    CameraKt | diff - <(echo "ids [1, 1, 1, 1]")
