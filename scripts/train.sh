#!/usr/bin/env bash
# Makes src/engine/search/weights.bin from nothing but the engine's own games. It takes a quarter of an
# hour on two cores, and the seeds fix the result on any number.
# Usage: train.sh
set -euo pipefail
self=$0 # or what that is a link to
while link=$(readlink -- "$self"); do [[ $link == /* ]] && self=$link || self=$(dirname -- "$self")/$link; done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"
[ $# -eq 0 ] || refuse "it takes no arguments"

train=$(build release ttt-train --features train)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each round plays with the last round's weights, fits new ones, and plays those against the old.
"$train" fit >weights0
round=0 earlier=/dev/null
for plan in 6000:600 16000:1000 16000:2000; do
  last=$round round=$((round + 1))
  "$train" play "weights$last" --games "${plan%:*}" --nodes "${plan#*:}" --seed "$round" >"games$round"
  "$train" fit "$earlier" "games$round" >"weights$round"
  "$train" duel "weights$round" "weights$last" --games 300 --nodes "${plan#*:}" --seed 100
  earlier=games$round
done
cp "weights$round" "$checkout/src/engine/search/weights.bin"
