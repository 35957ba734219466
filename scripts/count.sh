#!/usr/bin/env bash
# Counts a game's positions ply by ply, with and without its symmetries.
# Usage: count.sh [FLAGS OF ttt new]
set -euo pipefail
self=$0 # or what that is a link to
while link=$(readlink -- "$self"); do [[ $link == /* ]] && self=$link || self=$(dirname -- "$self")/$link; done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"
find_ttt release
export LC_ALL=C # sort by bytes: quick, and no two lines compare equal

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checked new "$@" | sort -u >"$work/ply"

row() { printf '%-5s %12s %16s\n' "$@"; }
row ply positions "up to symmetry"
ply=0 all_positions=0 all_classes=0
while [ -s "$work/ply" ]; do
  positions=$(($(wc -l <"$work/ply")))
  classes=$(($("$TTT" canon "$work/ply" | sort -u | wc -l)))
  row "$ply" "$positions" "$classes"
  ply=$((ply + 1)) all_positions=$((all_positions + positions)) all_classes=$((all_classes + classes))
  "$TTT" expand "$work/ply" | sort -u >"$work/next"
  mv "$work/next" "$work/ply"
done
row total "$all_positions" "$all_classes"
