#!/usr/bin/env bash
# Writes a worksheet to print on A4: puzzles.txt, sheet.svg and answers.svg, in a new or empty DIR.
# In each puzzle just one first move wins in N moves (2), and it is no forced block.
# Usage: puzzles.sh [--win-in N] [--count N] [--seed N] [FLAGS OF ttt new] DIR
set -euo pipefail
self=$0 # or what that is a link to
while link=$(readlink -- "$self"); do [[ $link == /* ]] && self=$link || self=$(dirname -- "$self")/$link; done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"

moves=2 count=10 seed=$RANDOM flags=()
while [ $# -gt 1 ]; do
  case $1 in
    --win-in=* | --count=* | --seed=*) set -- "" "${1%%=*}" "${1#*=}" "${@:2}" ;;
    --win-in) moves=$2 && shift ;;
    --count) count=$2 && shift ;;
    --seed) seed=$2 && shift ;;
    *) flags+=("$1") ;;
  esac
  shift
done
[[ $# -eq 1 && $1 == [!-]* ]] || refuse "name a folder last"
[[ $moves =~ ^[1-9]$ && $count =~ ^[1-9][0-9]{0,2}$ ]] || refuse "--win-in takes 1 to 9, and --count 1 to 999"
dir=$1
shopt -s nullglob dotglob
for _ in "$dir"/*; do refuse "$dir is not empty"; done
find_ttt release
ttt() { command "$TTT" "$@"; }
checked new --seed "$seed" ${flags[@]+"${flags[@]}"} | checked solve --depth 0 >/dev/null
mkdir -p -- "$dir" 2>/dev/null || refuse "cannot make the folder $dir"

# Under misère the loser makes the last move.
plies=$((2 * moves - 1))
[[ $(ttt new ${flags[@]+"${flags[@]}"}) != *rules=*misere* ]] || plies=$((2 * moves))

# The second best move may not win later either, or look as if it would. Past 64 cells that is not
# asked, since a player who can win at once there can nearly always win slowly too.
top=$(ttt new ${flags[@]+"${flags[@]}"} | awk '{ print (gsub(/_/, "") > 64 ? 1 : 2) }')

# Positions shortly before the end of quick games, one of each set of mirror images.
candidates() {
  for level in medium,easy easy,medium medium easy; do
    ttt new --count $((150 * count)) --seed "$seed" ${flags[@]+"${flags[@]}"} |
      ttt ai --level $level --to-end --record --seed "$seed" | { ttt undo -n $plies || true; } |
      ttt solve --depth $plies --plies --json | awk "/\"plies\":${plies}[,}]/"
  done | ttt canon | awk '!seen[$0]++ { print; fflush() }'
}

# captioned LINE TEXT: the object that show draws with that caption.
captioned() {
  local line=${1//\\/\\\\} text=${2//\\/\\\\}
  printf '{"record":"%s","caption":"%s"}\n' "${line//\"/\\\"}" "${text//\"/\\\"}"
}

found=0 sheet='' answers=''
: >"$dir/puzzles.txt"
while ((found < count)) && read -r board; do
  # No other move may win, even if it takes a move longer.
  wins=$(ttt solve --moves --depth $((plies + 2)) --letters <<<"$board" | awk '$1 == $3 { print $2 }') || continue
  [[ -n $wins && $wins != *$'\n'* ]] || continue
  second=''
  { read -r player move _ why && { read -r _ _ second _ || true; }; } < <(ttt analyse --top "$top" --why --letters <<<"$board")
  [[ $move == "$wins" && $why != blocks* && $second != "$player" && $second != '~0.'[7-9]* ]] || continue
  found=$((found + 1))
  echo "$board" >>"$dir/puzzles.txt"
  sheet+=$(captioned "$board" "$found. $(ttt next --symbol <<<"$board") to move and win in $moves")$'\n'
  answers+=$(captioned "$(ttt play --record next "$move" <<<"$board")" "$found. $move $why.")$'\n'
done < <(candidates 2>/dev/null)

# The picture keeps its shape, within the margins of an A4 page.
draw() {
  ttt show --style svg --captions --letters --per-row "$(awk "BEGIN { print int(sqrt(0.7 * $found) + 0.8) }")" |
    awk 'NR == 1 { sub(/width="[0-9]+" height="[0-9]+"/, "width=\"185mm\" height=\"250mm\"") } 1'
}
if ((found > 0)); then
  draw <<<"$sheet" >"$dir/sheet.svg"
  draw <<<"$answers" >"$dir/answers.svg"
fi
((found == count)) || { echo "puzzles.sh: found only $found of the $count puzzles" >&2 && exit 1; }
