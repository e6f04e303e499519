name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Linux, every test
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # The extended tests install Debian's Firefox and WebKit, which needs root. Ubuntu has Firefox only as a snap.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v5
      - name: Let git work in a checkout that belongs to the runner's user
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  desktop:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: The checks and the quick tests
        run: scripts/test --quick
      # The editor's own tests press Linux's keys and compare with its fonts, so they are left to the other job.
      - name: Disks, servers, clients and an installed wheel
        if: ${{ !cancelled() }}
        run: >-
          scripts/test -ra -m "slow or extended"
          tests/core/store tests/core/render tests/hosts/client tests/hosts/server tests/hosts/notebook
          tests/hosts/cli/test_cli.py tests/hosts/cli/test_doctor.py tests/hosts/cli/test_encodings.py
          tests/test_installing.py
