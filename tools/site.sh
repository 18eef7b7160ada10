#!/usr/bin/env bash
# Installs what is missing, and builds the manual and the API reference into build/site.
# A warning from MkDocs or Doxygen fails it.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
cd "$root" || exit

tools/install_packages.sh site
rm -rf build/site-pages
/usr/bin/python3 tools/site/gather_pages.py build/site-pages
doxygen tools/site/Doxyfile
mkdocs build --quiet --strict --config-file tools/site/mkdocs.yml
echo "The site is $root/build/site/index.html" >&2
