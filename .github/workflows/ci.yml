name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The linters' findings and the reference results are those of Debian 12's versions.
    container: debian:12
    timeout-minutes: 90
    steps:
      # Without git, the checkout has no repository, and the linters list their files with it.
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # Kotlin and VMA come from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
