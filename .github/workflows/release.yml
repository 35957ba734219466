name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  package:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, os: ubuntu-24.04 }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - name: Check that the tag is the crate's version
        run: grep -Fqx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - if: contains(matrix.target, 'windows')
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends gcc-mingw-w64-x86-64 zip
      - run: scripts/package.sh ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/dist/*
          if-no-files-found: error

  # Each archive runs on its own kind of machine before anything is published.
  try:
    needs: package
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04, ending: tar.gz }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, ending: tar.gz }
          - { target: x86_64-pc-windows-gnu, os: windows-2025, ending: zip }
          - { target: aarch64-apple-darwin, os: macos-15, ending: tar.gz }
          - { target: x86_64-apple-darwin, os: macos-15-intel, ending: tar.gz }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: ${{ matrix.target }}
          path: target/dist
      - run: .ci/try-archive target/dist/*.${{ matrix.ending }} target/unpacked

  publish:
    needs: [checks, try]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: target/dist
          merge-multiple: true
      - name: Publish the archives, with this version's part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v heading="## ${GITHUB_REF_NAME#v}" '/^## / { is_ours = ($0 == heading); next } is_ours' CHANGELOG.md >target/notes.md
          test -s target/notes.md
          gh release create "$GITHUB_REF_NAME" target/dist/* --verify-tag --notes-file target/notes.md
