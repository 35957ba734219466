#!/usr/bin/env bash
# A whole game made of ttt's filters. The only state is one line, $board.
set -euo pipefail -o noglob

usage() {
  cat <<'EOF'
Usage: play.sh [--computer P[,P...]] [--level LEVEL] [FLAGS OF ttt new]

Reads moves from standard input, one a line: ROW COL or PLAYER ROW COL, from 0.
Ends with "Winner: X" or "Draw" and exit 0, or exit 1 if the moves run out.
The computer plays for the players in --computer: random, easy, medium or hard.

Example:
  play.sh --size 4 -k 3 --computer 2 --level easy
EOF
}

computers='' level=hard seed=$RANDOM new_flags=()
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) usage && exit ;;
    --computer=* | --level=* | --seed=*) set -- "" "${1%%=*}" "${1#*=}" "${@:2}" ;;
    --computer) computers=${2:-missing} && shift ;;
    --level) level=${2-} && shift ;;
    --seed) seed=${2-} && shift ;;
    --count | --count=*) echo "play.sh: --count makes no sense for one game" >&2 && exit 2 ;;
    *) new_flags+=("$1") ;;
  esac
  shift || true
done

# $TTT if it is set, else this checkout's own build, else the one on the PATH.
here=$(dirname -- "$(readlink -f -- "$0" 2>/dev/null || echo "$0")")
# shellcheck source=scripts/checkout.sh
if [ -f "$here/checkout.sh" ]; then . "$here/checkout.sh"; fi
PATH=$PATH:$here # in the release tarball, ttt lies beside this script
ttt() { command "${TTT:-ttt}" "$@"; }

# Plays the move in $1, or says why not and fails.
try_move() {
  local words answer numbers='^[-+]?[0-9]+ [-+]?[0-9]+$'
  read -r -a words <<<"${1//,/ }"
  if [ ${#words[@]} -eq 2 ]; then words=(next "${words[@]}"); fi
  if [ ${#words[@]} -ne 3 ] || ! [[ "${words[1]} ${words[2]}" =~ $numbers ]]; then
    echo "A move is a row and a column, as in: 0 2" >&2
    return 1
  fi
  if answer=$(ttt play -- "${words[@]}" <<<"$board" 2>&1); then
    board=$answer
  else
    sed -n 's/^ttt: \(line 1: \)\{0,1\}/Try again: /p' <<<"$answer" >&2
    return 1
  fi
}

# Reads lines until one is a legal move for the player whose symbol is $1.
ask() {
  local line
  while :; do
    if [ -t 0 ]; then printf '%s to move (row col): ' "$1"; else echo "$1 to move"; fi
    while :; do
      if ! read -r line && [ -z "$line" ]; then
        if [ -t 0 ]; then echo; fi
        echo "The input ended before the game did." >&2
        exit 1
      fi
      line=${line#$'\xef\xbb\xbf'} # a byte-order mark
      line=${line%%[#$'\r']*}      # a comment, or the CR of CRLF
      if [ -n "$line" ] || [ -t 0 ]; then break; fi
    done
    if [ -n "$line" ] && try_move "$line"; then return; fi
  done
}

# Bash 3.2 takes an empty array for an unset one, hence the ${array[@]+...}.
board=$(ttt new --seed "$seed" ${new_flags[@]+"${new_flags[@]}"})
setting() { ttt status <<<"$board" | sed "s/.*\"$1\":\([0-9]*\).*/\1/"; }

# Bad flags are refused now, not in the middle of the game.
ttt ai --level "$level" --time 0 <<<"$board" >/dev/null
[ "$computers" != none ] || computers=
computers=${computers// /,}
for player in ${computers//,/ }; do
  [[ $player == [1-$(setting players)] ]] || { echo "play.sh: --computer: there is no player $player" >&2 && exit 2; }
done

echo "$(setting k) in a row wins."
ttt show --coords <<<"$board"

while player=$(ttt next <<<"$board"); do
  symbol=$(ttt next --symbol <<<"$board")
  if [[ ,$computers, == *,$player,* ]]; then
    read -r _ row col < <(ttt ai --hint --level "$level" --seed "$seed" <<<"$board")
    echo "$symbol plays $row $col"
    try_move "$row $col"
  else
    ask "$symbol"
  fi
  ttt show --coords <<<"$board"
done

winner=$(ttt winner --symbol <<<"$board")
if [ "$winner" = draw ]; then echo Draw; else echo "Winner: $winner"; fi
