#!/usr/bin/env bash
# Times ttt beside a peer in one run, and prints the ratio. Needs hyperfine, jq and GNU time.
# SEED (1) chooses the random inputs: tune with one, and report with another.
# Usage: bench.sh [SECTION...]    Sections: startup filters searches spellings bots solver
set -euo pipefail

# This script may be called through links, so follow them to its own folder.
self=$0
while link=$(readlink -- "$self"); do
  if [[ $link == /* ]]; then self=$link; else self=$(dirname -- "$self")/$link; fi
done
# shellcheck source=scripts/common.sh
. "$(dirname -- "$self")/common.sh"

sections="startup filters searches spellings bots solver"
seed=${SEED:-1}
if [ $# -eq 0 ]; then
  # shellcheck disable=SC2086 # the words are meant to split
  set -- $sections
fi
for section in "$@"; do
  [[ " $sections " == *" $section "* ]] || refuse "no section called $section"
done
find_ttt release

for tool in hyperfine jq /usr/bin/time; do
  if ! command -v "$tool" >/dev/null; then
    echo "bench.sh: please install $tool" >&2
    exit 2
  fi
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# compare LABEL ROUNDS RUNS OURS THEIRS
# The two take turns, so that a noisy moment falls on both. Prints the medians, over the rounds,
# of each time and of the ratio within a round.
compare() {
  local label=$1 rounds=$2 runs=$3 ours=$4 theirs=$5
  local round
  for round in $(seq "$rounds"); do
    hyperfine --shell=none --ignore-failure --runs "$runs" --export-json "$work/round$round.json" \
      "$ours" "$theirs" >/dev/null 2>&1
  done
  report "$label"
}

# report LABEL: prints a row from the files of the rounds, and removes them.
report() {
  jq -rs '
    def median: sort | .[length / 2 | floor];
    map({ours: (.results[0].median * 1000), theirs: (.results[1].median * 1000)})
    | [(map(.ours) | median), (map(.theirs) | median), (map(.ours / .theirs) | median)]
    | @tsv' "$work"/round*.json |
    awk -v label="$1" '{ printf "%-52s %10.2f ms %10.2f ms %8.3f\n", label, $1, $2, $3 }'
  rm "$work"/round*.json
}

# heading TITLE PEER
heading() { printf '\n%-52s %13s %13s %8s\n' "$1" ttt "$2" ratio; }

startup() {
  heading "One call" cat
  "$TTT" new >"$work/board"
  LC_ALL=C.UTF-8 compare "play 1 0 0" 20 100 "'$TTT' play 1 0 0 $work/board" "cat $work/board"
  if is_checkout && [ "$(uname -s)" = Linux ]; then
    local tarball
    tarball=$("$checkout/scripts/package.sh")
    tar -xzf "$tarball" --strip-components 1 -C "$work"
    LC_ALL=C.UTF-8 compare "the same, from the tarball" 20 100 "$work/bin/ttt play 1 0 0 $work/board" "cat $work/board"
  fi
}

# shuffled COUNT: that many lines, drawn at random from standard input.
shuffled() {
  awk -v count="$1" -v seed="$seed" '{ line[NR] = $0 } END { srand(seed); while (count--) print line[1 + int(rand() * NR)] }'
}

# Every 3x3 position, once.
all_positions() {
  local boards
  boards=$("$TTT" new)
  while [ -n "$boards" ]; do
    echo "$boards"
    boards=$("$TTT" expand <<<"$boards" | LC_ALL=C sort -u)
  done
}

# peak_of ARGUMENTS: the peak memory of ttt, whose arguments are given as one string.
# Its exit code does not matter. GNU time counts in KiB, and that of macOS in bytes.
peak_of() {
  local arguments
  read -r -a arguments <<<"$1"
  if [ "$(uname)" = Darwin ]; then
    /usr/bin/time -l "$TTT" "${arguments[@]}" 2>&1 >/dev/null |
      awk '/maximum resident/ { printf "%.1f MiB", $1 / 1048576 }' || true
  else
    /usr/bin/time -f %M "$TTT" "${arguments[@]}" 2>&1 >/dev/null | tail -n 1 |
      awk '{ printf "%.1f MiB", $1 / 1024 }' || true
  fi
}

# open_in_corner FILE: its boards whose game is not over and whose first cell is empty.
open_in_corner() {
  "$TTT" winner "$1" | paste -d '|' - "$1" | sed -n 's/^|_/_/p'
}

# The size of a filter's large input, or of its output if that is larger.
large=50000000

# make_inputs GAME: random games of that name, and their positions, in each form that some filter reads.
make_inputs() {
  local bytes count game_bytes
  "$TTT" new --rules "$1" >"$work/empty"
  bytes=$(wc -c <"$work/empty")
  count=$((large / bytes / 20))
  "$TTT" new --rules "$1" --count "$count" | "$TTT" ai --level random --to-end --record --seed "$seed" >"$work/played"
  "$TTT" replay "$work/played" >"$work/replays"
  grep . "$work/replays" | shuffled $((large / bytes)) >"$work/boards"
  game_bytes=$(head -n 1 "$work/played" | wc -c)
  shuffled $((large / game_bytes)) <"$work/played" >"$work/games"
  open_in_corner "$work/boards" | shuffled $((large / bytes)) >"$work/open"
}

# time_filter INPUT COMMAND: a row for one line of that input, against cat, and one for many, against cut.
time_filter() {
  local input=$work/$1 command=$2
  local words sample_bytes lines longer
  read -r -a words <<<"$command"
  head -n 1 "$input" >"$work/small"
  LC_ALL=C.UTF-8 compare "$command, one line" 5 40 "'$TTT' $command $work/small" "cat $work/small"

  # A thousand lines show how many make a large output.
  sample_bytes=$(head -n 1000 "$input" | "$TTT" "${words[@]}" | wc -c)
  lines=$((1000 * large / sample_bytes))
  head -n "$lines" "$input" >"$work/in"
  "$TTT" "${words[@]}" "$work/in" >"$work/out"
  longer=$work/in
  if [ "$(wc -c <"$work/out")" -gt "$(wc -c <"$work/in")" ]; then longer=$work/out; fi
  LC_ALL=C compare "$command, $(($(wc -l <"$work/in"))) $1, $(peak_of "$command $work/in")" 5 1 \
    "'$TTT' $command $work/in" "cut -d ' ' -f5 $longer"
}

# cut reads the filter's input or its output, whichever is longer.
filters() {
  local game command corner
  for game in tic-tac-toe connect4 gomoku; do
    make_inputs "$game"
    heading "Filters on $game" "cat or cut"
    LC_ALL=C.UTF-8 compare "new, one line" 5 40 "'$TTT' new --rules $game" "cat $work/empty"
    LC_ALL=C compare "new, $(($(wc -l <"$work/boards"))) boards" 5 1 \
      "'$TTT' new --rules $game --count $(($(wc -l <"$work/boards")))" "cut -d ' ' -f5 $work/boards"
    if [ "$game" = connect4 ]; then corner=0; else corner=0,0; fi
    time_filter open "play next $corner"
    for command in winner show "show --style line" status moves expand canon check import; do
      time_filter boards "$command"
    done
    time_filter open next
    time_filter open "ai --level random"
    time_filter games replay
    time_filter games undo
    time_filter replays record
  done
}

# These have no peer that does as little, so the ratio is of many positions to one.
searches() {
  local game command
  for game in tic-tac-toe connect4 gomoku; do
    "$TTT" new --rules "$game" --count 100 | "$TTT" ai --level easy --to-end --record --seed "$seed" >"$work/games"
    "$TTT" undo -n 3 "$work/games" >"$work/endings"
    head -n 1 "$work/endings" >"$work/ending"
    heading "100 positions of $game, 3 plies from the end" "one"
    for command in "solve --time 0.1" "ai --seed $seed" "analyse --time 0.1"; do
      compare "$command" 1 1 "'$TTT' $command $work/endings" "'$TTT' $command $work/ending"
    done
    # There are no proofs under gravity.
    if [ "$game" != connect4 ]; then
      "$TTT" solve --proof "$work/endings" >"$work/proofs" || [ $? -eq 1 ]
      "$TTT" solve --proof "$work/ending" >"$work/proof" || [ $? -eq 1 ]
      compare verify 3 1 "'$TTT' verify $work/proofs" "'$TTT' verify $work/proof"
    fi
    head -n 1 "$work/games" >"$work/game"
    head -n 10 "$work/games" >"$work/ten"
    compare "review --time 0.01, of 10 whole games" 1 1 "'$TTT' review --time 0.01 $work/ten" "'$TTT' review --time 0.01 $work/game"
  done
}

# played_at GAMES ROW COL: those of the games in which that move is legal, with the move made.
played_at() {
  # ttt play repeats a game that refuses the move, and then exits with 1.
  "$TTT" play --record next "$2" "$3" <<<"$1" 2>/dev/null |
    paste -d '|' - <(echo "$1") |
    awk -F '|' '$1 != $2 { print $1 }' || true
}

# continued GAMES: each of the games with each legal move made.
continued() {
  local row col
  for row in 0 1 2; do
    for col in 0 1 2; do played_at "$1" "$row" "$col"; done
  done
}

# finished GAMES: those that have a result.
finished() {
  "$TTT" winner <<<"$1" | paste -d '|' - <(echo "$1") | sed -n 's/^[^|][^|]*|//p'
}

# Every game of 3x3, once.
all_games() {
  local games
  games=$(continued "$("$TTT" new)")
  while [ -n "$games" ]; do
    finished "$games"
    games=$(continued "$games")
  done
}

spellings() {
  local input sample memory
  all_games | shuffled 4000000 >"$work/games"
  # Boards as rows, such as XO./.X./..O
  all_positions | tr -d ' ' | tr 12_ XO. | sed 's|\(...\)\(...\)|\1/\2/|' | shuffled 4000000 >"$work/rows"
  heading "winner on 4 million lines of 3x3" cut
  for input in games rows; do
    sample=$(head -n 1 "$work/$input" | cut -c 1-20)
    memory=$(peak_of "winner $work/$input")
    LC_ALL=C compare "$sample, $memory" 9 1 "'$TTT' winner $work/$input" "cut -d ' ' -f5 $work/$input"
  done
  heading "import of 4 million rows" "cut -f1-9"
  # The same boards as a table, such as x,o,b,b,x,b,b,b,o,positive
  tr -d / <"$work/rows" | tr XO. xob | sed 's/./&,/g; s/$/positive/' >"$work/table"
  memory=$(peak_of "import $work/table")
  LC_ALL=C compare "a table, $memory" 9 1 "'$TTT' import $work/table" "cut -d , -f1-9 $work/table"
}

bots() {
  # The same calls of one command: by match, and by hyperfine with nothing round them.
  local bot="'$TTT' ai --level random"
  local calls round
  "$TTT" new >"$work/board"
  calls=$("$TTT" match "$bot --seed 1" "$bot --seed 2" --games 100 --json | "$TTT" status | jq -s 'map(.moves) | add')
  heading "A bot's move, of $calls" "sh -c"
  for round in 1 2 3 4 5 6 7; do
    hyperfine --shell=none --runs 1 --export-json "$work/match.json" \
      "'$TTT' match \"$bot --seed 1\" \"$bot --seed 2\" --games 100" >/dev/null 2>&1
    hyperfine --shell=none --runs "$calls" --export-json "$work/alone.json" \
      "sh -c \"$bot --seed 1 $work/board\"" >/dev/null 2>&1
    # The two times for one call, in the shape that report reads.
    jq -s --argjson calls "$calls" '{results: [{median: (.[0].results[0].mean / $calls)}, {median: .[1].results[0].mean}]}' \
      "$work/match.json" "$work/alone.json" >"$work/round$round.json"
  done
  report "ai --level random"

  heading "A kept bot" "sh -c"
  compare "100 games of ai --level random" 5 1 "'$TTT' match \"stream:$bot --seed 1\" \"stream:$bot --seed 2\" --games 100" \
    "'$TTT' match \"$bot --seed 1\" \"$bot --seed 2\" --games 100"

  heading "A bot that takes a second to start" "sleep 1"
  compare "against every" 3 1 "'$TTT' match \"stream:sleep 1; '$TTT' ai\" every" "sleep 1"

  heading "All 255,168 games of 3x3" "replay|solve"
  all_games >"$work/games"
  compare "review --json" 3 1 "'$TTT' review --json $work/games" "sh -c \"'$TTT' replay $work/games | '$TTT' solve\""
}

solver() {
  local peer game rows cols k
  need_checkout
  peer=$(cd "$checkout" && cargo bench --quiet --features peer --bench minimax_peer --no-run --message-format json |
    jq -r 'select(.target.name == "minimax_peer") | .executable')
  heading "solve from the empty board, one thread" minimax
  for game in "5 5 4" "6 5 4"; do
    read -r rows cols k <<<"$game"
    "$TTT" new --size "${rows}x$cols" -k "$k" >"$work/board"
    compare "${rows}x$cols k$k: $("$TTT" solve "$work/board") and $("$peer" "$rows" "$cols" "$k")" 3 1 \
      "'$TTT' solve --threads 1 $work/board" "'$peer' $game"
  done
  heading "solve on all cores" "one thread"
  for game in "5 5 4" "6 5 4" "7 4 4" "8 4 4" "9 4 4" "7 7 5" "8 7 5"; do
    read -r rows cols k <<<"$game"
    "$TTT" new --size "${rows}x$cols" -k "$k" >"$work/board"
    compare "${rows}x$cols k$k" 3 1 "'$TTT' solve --time 0 $work/board" "'$TTT' solve --time 0 --threads 1 $work/board"
  done
  heading "All 5,478 positions of 3x3" winner
  all_positions >"$work/all"
  compare solve 5 10 "'$TTT' solve $work/all" "'$TTT' winner $work/all"
}

for section in "$@"; do "$section"; done
