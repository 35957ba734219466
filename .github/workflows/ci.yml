name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - run: cargo test --locked
      - run: cargo test --locked --lib

  wine-and-qemu:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add x86_64-pc-windows-gnu aarch64-unknown-linux-gnu
      - run: apt-get update
      - run: >-
          apt-get install --yes --no-install-recommends
          wine wine64 wine64-preloader gcc-mingw-w64-x86-64 qemu-user-static gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: .ci/other-systems

  play:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      # On macOS, /bin/bash is version 3.2.
      - name: Play a game
        run: |
          /bin/bash scripts/play.sh --strict --expect X <<'MOVES'
          0 0
          1 0
          0 1
          1 1
          0 2
          MOVES
