# shellcheck shell=bash
# Sourced by the other scripts. Unless TTT names a binary already, this builds
# the checkout that it is in and sets TTT to the result.

if [ -z "${TTT:-}" ]; then
  checkout=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
  if grep -qs '^name = "ttt-cli"' "$checkout/Cargo.toml"; then
    target=${CARGO_TARGET_DIR:-$checkout/target}
    TTT=$target/release/ttt
    [ -x "$TTT" ] || echo "Building ttt; only the first run waits for this." >&2
    cargo build --quiet --release --locked --bin ttt \
      --manifest-path "$checkout/Cargo.toml" --target-dir "$target" </dev/null || exit 2
  fi
fi
export TTT=${TTT:-ttt}
