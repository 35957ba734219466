#!/usr/bin/env bash
# A whole game made of ttt's filters. The only state is one game line, $game.
set -euo pipefail -o noglob

usage="Usage: play.sh [--computer P[,P...]] [--level LEVEL] [--numbers] [--strict] [--expect RESULT] [--board LINE | FLAGS OF ttt new]

Reads moves from standard input, one a line: ROW COL or PLAYER ROW COL, from 0; h8; under
gravity a column; or quit.
Ends with \"Winner: X\" or \"Draw\" and exit 0, or exit 1 if the moves run out.
  --computer  the players that the computer plays, at --level random, easy, medium or hard
  --numbers   number the cells from 1, and take one number as a move
  --strict    a bad move, one after the end, or quit is exit 1
  --expect    exit 1 unless the game ends so: the winner's number or symbol, or draw
  --board     start from this board or game line

Example:
  play.sh --size 4 -k 3 --computer 2 --level easy"

# refuse CAUSE: ends the script for bad usage.
refuse() {
  local synopsis=${usage%%$'\n'*}
  printf 'play.sh: %s\n%s\n' "$1" "$synopsis" >&2
  exit 2
}

# cause MESSAGE: the first line of a message from ttt, without its prefixes.
cause() { sed -n '1{s/^ttt: //;s/^line 1: //;p;}' <<<"$1"; }

for flag in "$@"; do
  if [[ $flag == -h || $flag == --help ]]; then
    echo "$usage"
    exit
  fi
done

# $start and $expect stay unset unless their flags are given.
computers=''
level=hard
seed=$RANDOM
strict=''
numbers=''
new_flags=()
while [ $# -gt 0 ]; do
  case $1 in
    --computer=* | --level=* | --seed=* | --expect=* | --board=*)
      # Split --flag=value into two words, and read them again.
      set -- "${1%%=*}" "${1#*=}" "${@:2}"
      continue
      ;;
    --computer) computers=${2:-missing}; shift ;;
    --level) level=${2-}; shift ;;
    --seed) seed=${2-}; shift ;;
    --board) start=${2-}; shift ;;
    --expect) expect=${2-}; shift ;;
    --strict) strict=yes ;;
    --numbers) numbers=--numbers ;;
    --count | --count=*) refuse "--count makes no sense for one game" ;;
    *) new_flags+=("$1") ;;
  esac
  # No word is left if the last flag lacked its value.
  if [ $# -gt 0 ]; then shift; fi
done
if [ "$computers" = none ]; then computers=''; fi

# Only the computer on a board other than the usual one is worth the longer build.
if [[ -n $computers && (-n ${new_flags[*]-} || -n ${start-}) ]]; then
  profile=optimised
else
  profile=quick
fi

# This script may be called through links, so follow them to its own folder.
self=$0
while link=$(readlink -- "$self"); do
  if [[ $link == /* ]]; then self=$link; else self=$(dirname -- "$self")/$link; fi
done
here=$(dirname -- "$self")

# ttt is $TTT if that is set, else that of this checkout or release archive, else the one on the PATH.
if [ -f "$here/checkout.sh" ]; then
  # shellcheck source=scripts/checkout.sh
  . "$here/checkout.sh"
  find_ttt $profile --no-default-features --features filters
fi
ttt() { command "${TTT:-ttt}" "$@"; }

# Bad flags are refused now, not in the middle of the game.
# Bash 3.2 takes an empty array for an unset one, hence the ${array[@]+...}.
game=$(ttt new --seed "$seed" ${new_flags[@]+"${new_flags[@]}"} 2>&1) || refuse "$(cause "$game")"
if [ -n "${start+given}" ]; then
  [ -z "${new_flags[*]-}" ] || refuse "--board holds the rules, so drop ${new_flags[*]}"
  game=$start
fi
# A trial game, played at once to its end, tests the level and the board.
ended=$(ttt ai --level "$level" --time 0 --to-end <<<"$game" 2>&1) || refuse "$(cause "$ended")"
[[ $ended != *$'\n'* ]] || refuse "--board takes one line"

# setting KEY: the number that ttt status gives under that key.
setting() { ttt status <<<"$game" | sed "s/.*\"$1\":\([0-9]*\).*/\1/"; }
is_player() { [[ $1 == [1-$(setting players)] ]]; }
is_computer() { [[ ,${computers// /,}, == *,$1,* ]]; }

for player in ${computers//,/ }; do
  is_player "$player" || refuse "--computer: there is no player $player"
done

# The players' symbols, one a line.
list_symbols() {
  ttt status <<<"$game" | sed 's/.*"symbols":\[\([^]]*\)\].*/\1/' | tr -d '"' | tr , '\n'
}

# result_named NAME: prints that result as ttt winner --symbol would, or fails.
result_named() {
  local name=$1 symbols
  symbols=$(list_symbols)
  if [[ -z $name || $name == *$'\n'* ]]; then
    return 1
  elif is_player "$name"; then
    sed -n "${name}p" <<<"$symbols"
  else
    # As in a move, an exact match comes first, and then one in any letter case.
    grep -Fx -e "$name" <<<"$symbols" || grep -Fxi -m 1 -e "$name" <<<"$symbols"$'\ndraw'
  fi
}

expected=''
if [ -n "${expect+given}" ]; then
  expected=$(result_named "$expect") || refuse "--expect takes the number or symbol of a player in this game, or draw"
fi

# Whether the output goes to a terminal that is too small for the usual drawing.
is_terminal_too_small() {
  local lines columns drawing frame height
  if [ ! -t 1 ]; then return 1; fi
  # stty measures the terminal on its input, so descriptor 3 hands it our output.
  if ! { read -r lines columns < <(stty size <&3); } 3>&1; then return 1; fi
  if ((lines == 0)); then return 1; fi # it does not know its size
  drawing=$(ttt show --coords $numbers <<<"$game")
  frame=$(sed -n 2p <<<"$drawing")
  height=$(wc -l <<<"$drawing")
  ((height >= lines || ${#frame} > columns))
}
if is_terminal_too_small; then style=compact; else style=ascii; fi
show() { ttt show --coords $numbers --style $style <<<"$game"; }

# Reads the next line into $line, and counts it in $number. Fails at the end of the input.
# Blank lines and comments are skipped, except at a terminal.
number=0
read_line() {
  while read -r line || [ -n "$line" ]; do # the last line may lack its newline
    number=$((number + 1))
    line=${line#$'\xef\xbb\xbf'} # drop a byte-order mark
    line=${line%%[#$'\r']*}      # drop a comment, or the CR of CRLF
    read -r line <<<"$line"      # drop the spaces at both ends
    if [[ -n $line || -t 0 ]]; then return; fi
  done
  return 1
}

# reject CAUSE: turns down the line that was read last.
reject() {
  if [ -n "$strict" ]; then
    echo "play.sh: line $number: $1" >&2
    exit 1
  fi
  echo "Try again: $1" >&2
}

quit() {
  echo "Stopped at: $game"
  if [[ -n $strict || -n $expected ]]; then exit 1; fi
  exit 0
}

# try PLAYER MOVE: sets $answer to what ttt play prints, and $status to its exit code,
# which is 1 if the move is illegal, and 2 if it is no move.
try() {
  status=0
  answer=$(ttt play --record $numbers -- "$1" "$2" <<<"$game" 2>&1) || status=$?
}

# Makes a person's move, or says why not.
ask() {
  local answer status player move
  if [ -t 0 ]; then
    printf '%s to move (%s): ' "$symbol" "$form"
  else
    echo "$symbol to move"
  fi
  if ! read_line; then
    echo "The input ended before the game did." >&2
    exit 1
  fi
  if [[ $line == quit || $line == q ]]; then quit; fi

  try next "$line"
  if ((status == 2)); then
    # The line as a whole is no move, so its first word may be the player.
    IFS=$' \t,' read -r player move <<<"$line"
    try "$player" "$move"
  fi
  case $status in
    0)
      game=$answer
      show
      ;;
    1) reject "$(cause "$answer")" ;;
    *) reject "a move is $example" ;;
  esac
}

play_for_computer() {
  local hint move
  hint=$(ttt ai --hint $numbers --level "$level" --seed "$seed" <<<"$game")
  move=${hint#* } # without its player
  game=$(ttt play --record $numbers next "$move" <<<"$game")
  echo "$symbol plays $move"
  show
}

# Only under the plain rules is this said, as under others each drawing says what wins.
if [[ $(ttt status <<<"$game") == *'"rules":[]'* ]]; then echo "$(setting k) in a row wins."; fi
if [ -n "$numbers" ]; then
  form=cell
  example="a cell's number, as in: 1"
elif [[ $(ttt status <<<"$game") == *'"rules":["gravity"'* ]]; then
  form=column
  example='a column, as in: 0'
else
  form='row col'
  example='a row and a column, as in: 0 2'
fi

show
while player=$(ttt next <<<"$game"); do
  symbol=$(ttt next --symbol <<<"$game")
  if is_computer "$player"; then
    play_for_computer
  else
    ask
  fi
done
if [[ -n $strict && ! -t 0 ]] && read_line; then reject "the game is over"; fi

winner=$(ttt winner --symbol <<<"$game")
if [ "$winner" = draw ]; then echo Draw; else echo "Winner: $winner"; fi
if [[ -n $expected && $winner != "$expected" ]]; then
  echo "play.sh: the result is $winner, but $expected was expected" >&2
  exit 1
fi
