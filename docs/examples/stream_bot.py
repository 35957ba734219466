#!/usr/bin/env python3
"""A kept bot, which takes the legal cell nearest the centre: ttt match stream:./stream_bot.py easy"""
import json
import sys

for line in sys.stdin:
    turn = json.loads(line)
    middle = (turn["rows"] - 1) / 2, (turn["cols"] - 1) / 2
    row, col = min(turn["legal"], key=lambda cell: abs(cell[0] - middle[0]) + abs(cell[1] - middle[1]))
    print(row, col, flush=True)
