#!/usr/bin/env bash
# Reads a board, and prints its game tree for Graphviz, N plies deep (2). Of the moves that give
# mirror images, one is drawn. Blue is a win for player 1, orange for player 2, and grey a draw.
# Usage: tree.sh [--depth N] <BOARD | dot -Tsvg >tree.svg
set -euo pipefail
self=$0 # or what that is a link to
while link=$(readlink -- "$self"); do [[ $link == /* ]] && self=$link || self=$(dirname -- "$self")/$link; done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"
case $* in
  "") depth=2 ;;
  --depth[\ =][0-9] | --depth[\ =][1-9][0-9]) depth=${2:-${1#*=}} ;;
  *) refuse "it takes only --depth, with a number of plies" ;;
esac
find_ttt release
ttt() { command "$TTT" "$@"; }
root=$(checked replay | awk 'NF { last = $0; games += !open } { open = NF } END { if (games == 1) print last }')
[ -n "$root" ] || refuse "it reads one board"
cols=$(ttt status <<<"$root" | awk '{ sub(/.*"cols":/, ""); print $0 + 0 }')
checked solve --depth 0 <<<"$root" >/dev/null

# side_by_side FILE...: like paste, but without empty lines.
side_by_side() { awk 'NF { n = ++count[FILENAME]; row[n] = row[n] $0 "\t" } END { for (i = 1; i in row; i++) print row[i] }' "$@"; }

# A row for each move: the parent, the move, the child, and what the child's mirror images share.
boards=$root level=$root edges=''
while ((depth-- > 0)) && [ -n "$(ttt moves <<<"$level")" ]; do
  rows=$(side_by_side <(ttt expand --record <<<"$level" | ttt undo) <(ttt moves --letters <<<"$level") \
    <(ttt expand <<<"$level") <(ttt expand <<<"$level" | ttt canon) | awk -F '\t' '!seen[$1, $4]++')
  level=$(awk -F '\t' '!seen[$3]++ { print $3 }' <<<"$rows")
  boards+=$'\n'$level edges+=$rows$'\n'
done

echo 'digraph { node [shape=plain fontname=Helvetica]; edge [fontname=Helvetica]'
# A board that is not solved in a second stays white.
awk -F '\t' -v cols="$cols" '
  BEGIN { colour[1] = "#b9dcf2"; colour[2] = "#f8cfae"; colour["draw"] = "#e4e4e4"; colour["unknown"] = "white" }
  FNR == NR {
    id[$1] = NR; words = split($1, word, " "); symbols = "X,O"; table = ""
    if (word[words] ~ /^symbols=/) symbols = substr(word[words], 9)
    gsub(/&/, "\\&amp;", symbols); gsub(/</, "\\&lt;", symbols); gsub(/>/, "\\&gt;", symbols)
    split(symbols, symbol, ",")
    for (at = 1; at <= words && word[at] !~ /=/; at++) {
      if (at % cols == 1) table = table "<tr>"
      table = table "<td width=\"24\" height=\"24\">" symbol[word[at]] "</td>"
      if (at % cols == 0) table = table "</tr>"
    }
    printf "  %d [label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" bgcolor=\"%s\">%s</table>>]\n", NR, colour[$2], table
    next
  }
  NF { printf "  %d -> %d [label=\" %s\"]\n", id[$1], id[$3], substr($2, 3) }
' <(side_by_side <(echo "$boards") <(ttt solve --time 1 <<<"$boards")) - <<<"$edges"
echo '}'
