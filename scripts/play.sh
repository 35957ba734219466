#!/usr/bin/env bash
# A whole game made of ttt's filters. The only state is one line, $board.
set -euo pipefail

usage() {
  cat <<'EOF'
Usage: play.sh [FLAGS OF ttt new]

Reads moves from standard input, one a line: ROW COL or PLAYER ROW COL, from 0.
Ends with "Winner: X" or "Draw" and exit 0, or exit 1 if the moves run out.

Example:
  play.sh --size 4 -k 3 --symbols a,b
EOF
}

new_flags=()
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) usage && exit ;;
    --count | --count=*) echo "play.sh: --count makes no sense for one game" >&2 && exit 2 ;;
    *) new_flags+=("$1") ;;
  esac
  shift
done

# $TTT if it is set, else this checkout's own build, else the one on the PATH.
here=$(dirname -- "$(readlink -f -- "$0" 2>/dev/null || echo "$0")")
# shellcheck source=scripts/checkout.sh
if [ -f "$here/checkout.sh" ]; then . "$here/checkout.sh"; fi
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
board=$(ttt new ${new_flags[@]+"${new_flags[@]}"})
echo "$(ttt status <<<"$board" | sed 's/.*"k":\([0-9]*\).*/\1/') in a row wins."
ttt show --coords <<<"$board"

while symbol=$(ttt next --symbol <<<"$board"); do
  ask "$symbol"
  ttt show --coords <<<"$board"
done

winner=$(ttt winner --symbol <<<"$board")
if [ "$winner" = draw ]; then echo Draw; else echo "Winner: $winner"; fi
