# shellcheck shell=bash
# Sourced by the other scripts.

checkout=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# build PROFILE BINARY [FLAGS OF cargo]: prints its path, or just its name outside a checkout.
build() {
  local target=${CARGO_TARGET_DIR:-$checkout/target} quiet=--quiet
  grep -qs '^name = "ttt-cli"' "$checkout/Cargo.toml" || { echo "$2" && return; }
  if [ ! -x "$target/$1/$2" ]; then
    echo "Making the $1 build of $2; only its first use waits for this." >&2
    quiet=--color=auto # cargo then says how far it has got
  fi
  cargo build "$quiet" --profile "$1" --locked --bin "$2" "${@:3}" \
    --manifest-path "$checkout/Cargo.toml" --target-dir "$target" </dev/null >&2 || exit 2
  echo "$target/$1/$2"
}

# find_ttt PROFILE [FLAGS OF cargo]: unless TTT names a binary already, builds this checkout and sets TTT to the result.
find_ttt() {
  [ -n "${TTT:-}" ] || TTT=$(build "$1" ttt "${@:2}") || exit 2
  export TTT
}

# need_wasm: in a checkout, makes sure that Rust can build the page's WebAssembly.
need_wasm() {
  local target=wasm32-wasip1
  [[ -f $checkout/Cargo.toml && ! -d $(rustc --print target-libdir --target $target) ]] || return 0
  command -v rustup >/dev/null && rustup target add $target >&2 && return
  echo "${0##*/}: please install Rust's standard library for $target" >&2 && exit 2
}
