#!/usr/bin/env bash
# Plays the computer's levels against each other from both seats, and prints a table.
# Usage: tournament.sh [--games N] [--levels A,B,...] [--time SECONDS] [--seed N] [FLAGS OF ttt new]
set -euo pipefail
self=$0 # or what that is a link to
while link=$(readlink -- "$self"); do [[ $link == /* ]] && self=$link || self=$(dirname -- "$self")/$link; done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"

games=20 levels=random,easy,medium,hard seed=1 new_flags=() time=()
while [ $# -gt 0 ]; do
  case $1 in
    --games=* | --levels=* | --time=* | --seed=*) set -- "" "${1%%=*}" "${1#*=}" "${@:2}" ;;
    --games) games=${2-} && shift ;;
    --levels) levels=${2-} && shift ;;
    --seed) seed=${2-} && shift ;;
    --time) time=("--time=${2-}") && shift ;;
    *) new_flags+=("$1") ;;
  esac
  shift || true
done
[[ $games =~ ^([2468]|[1-9][0-9]*[02468])$ ]] || refuse "--games takes an even number, half for each seat"
[[ $seed =~ ^[0-9]{1,18}$ ]] || refuse "--seed takes a whole number"
[[ ,${levels// /,} =~ ^(,(random|easy|medium|hard))+$ ]] || refuse "--levels lists random, easy, medium and hard"
find_ttt release

# An opening is a random move by each side. Every pair plays each one from both seats.
openings=$(checked new ${new_flags[@]+"${new_flags[@]}"} --count $((games / 2)) --seed "$seed")
openings=$(checked ai --level random --seed "$seed" ${time[@]+"${time[@]}"} <<<"$openings")
openings=$(checked ai --level random,random --seed "$((10#$seed + 1))" <<<"$openings")

printf '%-8s %-8s %6s %6s %6s %6s\n' level against won drawn lost score
[[ ${levels// /,} == *,* ]] || exit 0
# A pair's games come together, and in its last one the later level moves first.
# shellcheck disable=SC2086 # a word for each level
"$TTT" match ${levels//,/ } --round-robin --openings - --json --seed "$seed" ${time[@]+"${time[@]}"} <<<"$openings" |
  awk -F '"' -v games="$games" '
    { if ($16 == "draw") drawn++; else if ($16 == 1 + NR % 2) won++; else lost++ }
    NR % games == 0 {
      printf "%-8s %-8s %6d %6d %6d %5.0f%%\n", $6, $8, won, drawn, lost, 100 * (won + drawn / 2) / games
      won = drawn = lost = 0
    }'
