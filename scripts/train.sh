#!/usr/bin/env bash
# Makes src/engine/search/weights.bin from nothing but the engine's own games. It takes a quarter of an
# hour on two cores, and the seeds fix the result on any number.
# Usage: train.sh
set -euo pipefail

# This script may be called through links, so follow them to its own folder.
self=$0
while link=$(readlink -- "$self"); do
  if [[ $link == /* ]]; then self=$link; else self=$(dirname -- "$self")/$link; fi
done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"
[ $# -eq 0 ] || refuse "it takes no arguments"
need_checkout

train=$(build release ttt-train --features train)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Each round plays with the last round's weights, fits new ones, and plays those against the old.
"$train" fit >weights0
round=0
earlier_games=/dev/null
for plan in "6000 600" "16000 1000" "16000 2000"; do
  read -r games nodes <<<"$plan"
  last=$round
  round=$((round + 1))
  "$train" play "weights$last" --games "$games" --nodes "$nodes" --seed "$round" >"games$round"
  "$train" fit "$earlier_games" "games$round" >"weights$round"
  "$train" duel "weights$round" "weights$last" --games 300 --nodes "$nodes" --seed 100
  earlier_games=games$round
done
cp "weights$round" "$checkout/src/engine/search/weights.bin"
