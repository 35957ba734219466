#!/usr/bin/env bash
# Times ttt beside a peer in one run, and prints the ratio. Needs hyperfine and jq.
# Usage: bench.sh [SECTION...]    Sections: startup
set -euo pipefail
# shellcheck source=scripts/checkout.sh
. "$(dirname -- "$0")/checkout.sh"

for tool in hyperfine jq; do
  command -v "$tool" >/dev/null || { echo "bench.sh: please install $tool" >&2 && exit 2; }
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# compare LABEL ROUNDS RUNS OURS THEIRS
# The two take turns, so that a noisy moment falls on both. Prints medians over all runs.
compare() {
  local round
  for round in $(seq "$2"); do
    hyperfine --shell=none --ignore-failure --runs "$3" --export-json "$work/round$round.json" \
      "$4" "$5" >/dev/null 2>&1
  done
  jq -rs 'def median(n): [.[].results[n].times[]] | sort | .[length / 2 | floor];
    [median(0) * 1000, median(1) * 1000, median(0) / median(1)] | @tsv' "$work"/round*.json |
    awk -v label="$1" '{ printf "%-44s %10.2f ms %10.2f ms %8.3f\n", label, $1, $2, $3 }'
  rm "$work"/round*.json
}

heading() { printf '\n%-44s %13s %13s %8s\n' "$1" ttt "$2" ratio; }

startup() {
  heading "One call" cat
  "$TTT" new >"$work/board"
  LC_ALL=C.UTF-8 compare "play 1 0 0" 20 100 "'$TTT' play 1 0 0 $work/board" "cat $work/board"
}

[ $# -gt 0 ] || set -- startup
for section in "$@"; do
  case $section in
    startup) "$section" ;;
    *) echo "bench.sh: no section called $section" >&2 && exit 2 ;;
  esac
done
