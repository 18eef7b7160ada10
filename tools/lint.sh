#!/usr/bin/env bash
# Checks the format of the sources and lints them. Runs every linter, and fails if any did.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
cd "$root" || exit

failed=()

# lint NAME PATHSPEC... -- XARGS ARGUMENT... runs a linter on the files that git does not ignore.
lint() {
    local name=$1 pathspecs=()
    while shift && [[ $1 != -- ]]; do
        pathspecs+=("$1")
    done
    git ls-files -z --cached --others --exclude-standard -- "${pathspecs[@]}" |
        xargs -0 --no-run-if-empty "${@:2}" 2> >(grep -v ' warnings\? generated\.$' >&2) ||
        failed+=("$name")
}

check() {
    stage "$1" lint "$@"
}

tools/install_packages.sh build test lint
# clang-tidy needs the compile commands and the generated headers.
build build -DVKSIGHT_BUILD_JAVA=ON

# A release's headers stay as they were.
check clang-format '*.c' '*.h' '*.cpp' '*.hpp' '*.java' ':!tests/compat/*/include/*' -- \
    clang-format --dry-run --Werror
check shellcheck '*.sh' .ci/run -- shellcheck --external-sources
check flake8 '*.py' '*.pyi' -- /usr/bin/python3 -m flake8
check mypy '*.py' '*.pyi' ':!tests/' -- /usr/bin/python3 -m mypy
check clang-tidy '*.c' -- -n 1 -P "$(cores)" clang-tidy --quiet -p build

if ((${#failed[@]})); then
    echo "lint.sh: failed: ${failed[*]}" >&2
    exit 1
fi
