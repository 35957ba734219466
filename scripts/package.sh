#!/usr/bin/env bash
# Builds a release archive and its checksum, and prints the archive's path. TARGET is this machine's, or:
#   x86_64-unknown-linux-gnu, aarch64-unknown-linux-gnu, x86_64-pc-windows-gnu    on Debian or Ubuntu
#   aarch64-apple-darwin, x86_64-apple-darwin                                     on macOS
# With --quick there is no optimisation, which is enough to check the contents.
# Usage: package.sh [--quick] [TARGET]
set -euo pipefail

# This script may be called through links, so follow them to its own folder.
self=$0
while link=$(readlink -- "$self"); do
  if [[ $link == /* ]]; then self=$link; else self=$(dirname -- "$self")/$link; fi
done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"
need_checkout

profile=release
if [ "${1:-}" = --quick ]; then
  profile=quick
  shift
fi
if [ $# -gt 1 ]; then refuse "it takes one target"; fi
host=$(rustc -vV | sed -n 's/^host: //p')
triple=${1:-$host}

# c_package is the Debian package whose C library the linker copies into the binaries.
rustflags=''
suffix=''
case $triple in
  x86_64-unknown-linux-gnu | aarch64-unknown-linux-gnu)
    # A static binary at a fixed address starts without a loader and without relocations.
    rustflags="-C target-feature=+crt-static -C relocation-model=static"
    c_package=libc6-dev
    if [ "$triple" != "$host" ]; then
      processor=${triple%%-*}
      rustflags="$rustflags -C linker=$processor-linux-gnu-gcc"
      if [ "$processor" = aarch64 ]; then c_package=libc6-dev-arm64-cross; else c_package=libc6-dev-amd64-cross; fi
    fi
    ;;
  x86_64-pc-windows-gnu)
    suffix=.exe
    c_package=mingw-w64-common
    ;;
  aarch64-apple-darwin | x86_64-apple-darwin) c_package='' ;;
  *) refuse "there is no archive for $triple" ;;
esac
if [ -n "$c_package" ] && [ ! -f "/usr/share/doc/$c_package/copyright" ]; then
  refuse "$triple needs Debian's or Ubuntu's $c_package"
fi

cd "$checkout"
target=${CARGO_TARGET_DIR:-$PWD/target}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
name=ttt-$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)-$triple
root=$work/$name
doc=$root/share/doc/ttt
mkdir -p "$root/bin" "$doc/scripts" "$doc/licences" "$target/dist"

add_binaries() {
  local built=$target/$triple/$profile
  need_wasm
  need_target "$triple"
  # Naming the target keeps these flags away from the proc-macros, which they would break.
  RUSTFLAGS=$rustflags cargo build --quiet --profile "$profile" --locked --features web \
    --bin ttt --bin ttt-web --target "$triple" --target-dir "$target"
  cp "$built/ttt$suffix" "$built/ttt-web$suffix" "$root/bin"
}

# The scripts lie beside the manual as they do in a clone, so that its commands work there as written.
add_manual_and_scripts() {
  local script
  cp -R LICENSE CHANGELOG.md docs "$doc"
  # The badge shows only on GitHub.
  grep -v '^\[!\[CI\]' README.md >"$doc/README.md"
  cp scripts/*.sh "$doc/scripts"
  # Windows would unpack a link as a file of text.
  if [[ $triple == *windows* ]]; then return; fi
  for script in count play puzzles tournament tree web; do
    ln -s "../share/doc/ttt/scripts/$script.sh" "$root/bin"
  done
}

# generate PATH ARGUMENT...: saves what ttt prints as share/PATH.
generate() {
  local file=$root/share/$1
  mkdir -p "$(dirname -- "$file")"
  "$TTT" "${@:2}" >"$file"
}

add_man_page_and_completions() {
  if [ "$triple" = "$host" ]; then TTT=$root/bin/ttt; else TTT=$(build quick ttt); fi
  generate man/man1/ttt.1 man
  generate bash-completion/completions/ttt completions bash
  generate zsh/site-functions/_ttt completions zsh
  generate fish/vendor_completions.d/ttt.fish completions fish
}

add_licences() {
  local tools=${XDG_CACHE_HOME:-$HOME/.cache}/ttt-tools
  local rust_docs
  rust_docs=$(rustc --print sysroot)/share/doc/rust
  # Only its matching of licences' texts is worth the time that optimising takes.
  cargo install --quiet --locked --debug --config profile.dev.package.spdx.opt-level=2 \
    --features cli --root "$tools" cargo-about@0.9.3
  "$tools/bin/cargo-about" generate --locked --fail --features web --target "$triple" \
    --config scripts/licences/about.toml --output-file "$doc/licences/crates.txt" scripts/licences/crates.hbs

  cp scripts/licences/README.txt "$doc/licences"
  cp "$rust_docs/COPYRIGHT-library.html" "$doc/licences/rust.html"
  cp -R "$rust_docs/licenses" "$doc/licences/texts"
  if [ -n "$c_package" ]; then
    # shellcheck disable=SC2016 # dpkg-query expands these
    dpkg-query --show --showformat 'From the source package ${source:Package} ${source:Version}\n\n' "$c_package" |
      cat - "/usr/share/doc/$c_package/copyright" >"$doc/licences/c-library.txt"
    cp /usr/share/common-licenses/LGPL-2.1 "$doc/licences/texts/LGPL-2.1.txt"
  fi
}

# The files are root's, so that root can unpack it safely.
pack() {
  cd "$work"
  if [[ $triple == *windows* ]]; then
    zip --quiet --recurse-paths "$name.zip" "$name"
    sha256sum "$name.zip" >"$name.zip.sha256"
  elif [ "$(uname -s)" = Darwin ]; then
    tar --create --gzip --uid 0 --gid 0 --numeric-owner --no-mac-metadata --file "$name.tar.gz" "$name"
    shasum --algorithm 256 "$name.tar.gz" >"$name.tar.gz.sha256"
  else
    tar --create --gzip --owner 0 --group 0 --sort name --file "$name.tar.gz" "$name"
    sha256sum "$name.tar.gz" >"$name.tar.gz.sha256"
  fi
}

add_binaries
add_manual_and_scripts
add_man_page_and_completions
add_licences
(pack)
checksum=$(basename -- "$work"/*.sha256)
archive=${checksum%.sha256}
mv -- "$work/$archive" "$work/$checksum" "$target/dist"
echo "$target/dist/$archive"
