#!/usr/bin/env bash
# Usage: tools/install_packages.sh GROUP...
# Installs the missing packages of those groups of packages.txt. Without apt, lists them and fails.
set -euo pipefail

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

probe_finds() {
    case $1 in
    -) ;;
    \<*) printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" |
        cc -E -I"${VULKAN_SDK:-/usr}/include" -I"${VULKAN_SDK:-/usr}/include/volk" - ;;
    *.so*) PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -F "$1" ;;
    python:*) /usr/bin/python3 -c "import ${1#python:}" ;;
    share/*) compgen -G "/usr/$1" || compgen -G "/usr/local/$1" ;;
    *) command -v "$1" ;;
    esac &>/dev/null
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

missing=()
while read -r group package probe; do
    [[ " $* " == *" $group "* ]] || continue
    if has_apt; then
        is_installed "$package" || missing+=("$package")
    else
        probe_finds "$probe" || missing+=("$probe (Debian's $package)")
    fi
done <"$(dirname "$0")/packages.txt"
((${#missing[@]})) || exit 0

if ! has_apt; then
    echo "These are missing. Install them with your system's package manager:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    exit 1
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3)
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run:" >&2
        echo "  apt-get update && apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
echo "Installing ${missing[*]}" >&2
# One broken third-party source fails the update, but need not stop the install.
"${apt[@]}" update >&2 || true
# Slim container images drop /usr/share/doc, which has the tests' photographs and Dear ImGui's
# backends.
"${apt[@]}" install --yes --no-install-recommends -o Dpkg::Use-Pty=0 \
    -o 'DPkg::Options::=--path-include=/usr/share/doc/opencv-doc/*' \
    -o 'DPkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "${missing[@]}" >&2
