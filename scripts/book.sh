#!/usr/bin/env bash
# Makes a built-in book in src/engine/book from nothing but our own solver. It keeps its work in FOLDER
# (target/books), so it can be stopped and run again. It uses every core. connect4 needs GNU parallel,
# and takes other machines that have ttt too: set PARALLEL='--sshlogin :,host1,host2' and TTT=ttt.
# Usage: book.sh connect4|gomoku [FOLDER]
set -euo pipefail

# This script may be called through links, so follow them to its own folder.
self=$0
while link=$(readlink -- "$self"); do
  if [[ $link == /* ]]; then self=$link; else self=$(dirname -- "$self")/$link; fi
done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"
if [ $# -lt 1 ] || [ $# -gt 2 ] || [[ $1 != connect4 && $1 != gomoku ]] || [[ ${2:-} == -* ]]; then
  refuse "it takes the name of a game, and perhaps a folder"
fi
need_checkout
work=${2:-$checkout/target/books}
mkdir -p -- "$work"

find_ttt release
train=${TTT_TRAIN:-$(build release ttt-train --features train)}
ttt() { command "$TTT" "$@"; }

# Reads boards, and prints those one ply on, less mirror images.
next_ply() { ttt expand | ttt canon | awk '!seen[$0]++'; }

# solve_missing BOOK FLAG...: reads boards, and adds those that BOOK lacks.
solve_missing() {
  local book=$1
  # A run that was stopped may have left part of a line.
  touch -- "$book"
  awk '/^\{"board":.*\}$/' "$book" >"$book.whole"
  mv -- "$book.whole" "$book"
  awk -F '"' 'FILENAME == ARGV[1] { proved[$4]; next } !($0 in proved)' "$book" - >"$book.missing"
  echo "${0##*/}: $(grep -c . "$book.missing") positions to go for $book" >&2
  parallel --pipe --no-run-if-empty --line-buffer --block 1M --halt now,fail=1 --quote \
    "$TTT" solve --no-book --json --time 0 --threads 1 "${@:2}" <"$book.missing" >>"$book"
}

# pack NAME COMMAND BOOK...: replaces a built-in book, once the new one is whole.
pack() {
  cat -- "${@:3}" | "$train" "$2" >"$work/$1"
  mv -- "$work/$1" "$checkout/src/engine/book/$1"
}

connect4() {
  command -v parallel >/dev/null || refuse "connect4 needs GNU parallel"
  ttt new --rules connect4 >"$work/ply0"
  for ply in 1 2 3 4 5 6 7 8 9 10; do
    next_ply <"$work/ply$((ply - 1))" >"$work/ply$ply"
  done
  solve_missing "$work/distances" --plies <"$work/ply8"
  cat -- "$work/ply9" "$work/ply10" | solve_missing "$work/results"
  pack connect-four.book pack-connect-four "$work/distances" "$work/results"
}

# The search adds to its book each position that was dear to prove, and goes on from it if it is stopped.
gomoku() {
  ttt new --rules gomoku | ttt solve --no-book --time 0 --book "$work/gomoku" >&2
  pack gomoku.book pack-gomoku "$work/gomoku"
}

"$1"
