# shellcheck shell=bash
# Sourced by the other scripts.

checkout=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# Whether the sources lie beside the scripts. In a release archive they do not.
is_checkout() { grep -qs '^name = "ttt-cli"' "$checkout/Cargo.toml"; }

need_checkout() {
  if is_checkout; then return; fi
  echo "${0##*/}: this works on the sources, so run it from a clone" >&2
  exit 2
}

# installed BINARY: prints its path in the archive whose share/doc/ttt holds these scripts, or else just its name.
installed() {
  local path=${checkout%/share/doc/ttt}/bin/$1
  if [ -x "$path" ]; then echo "$path"; else echo "$1"; fi
}

# build PROFILE BINARY [FLAGS OF cargo]: prints its path. Outside a checkout it finds the installed one.
build() {
  local profile=$1 binary=$2
  local target=${CARGO_TARGET_DIR:-$checkout/target}
  local verbosity=--quiet
  if ! is_checkout; then
    installed "$binary"
    return
  fi
  if [ ! -x "$target/$profile/$binary" ]; then
    echo "Making the $profile build of $binary; only its first use waits for this." >&2
    verbosity=--color=auto # in place of --quiet, so that cargo says how far it has got
  fi
  cargo build "$verbosity" --profile "$profile" --locked --bin "$binary" "${@:3}" \
    --manifest-path "$checkout/Cargo.toml" --target-dir "$target" </dev/null >&2 || exit 2
  echo "$target/$profile/$binary"
}

# find_ttt PROFILE [FLAGS OF cargo]: unless TTT names a binary already, builds this checkout and sets TTT to the result.
find_ttt() {
  if [ -z "${TTT:-}" ]; then
    TTT=$(build "$1" ttt "${@:2}") || exit 2
  fi
  export TTT
}

# need_target TARGET: makes sure that Rust can build for it.
need_target() {
  if [ -d "$(rustc --print target-libdir --target "$1")" ]; then return; fi
  if command -v rustup >/dev/null && rustup target add "$1" >&2; then return; fi
  echo "${0##*/}: please install Rust's standard library for $1" >&2
  exit 2
}

# need_wasm: in a checkout, makes sure that Rust can build the page's WebAssembly.
need_wasm() {
  if is_checkout; then need_target wasm32-wasip1; fi
}
