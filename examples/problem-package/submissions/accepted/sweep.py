#!/usr/bin/env python3
"""Tracks every possible king, and pushes them down the board row by row."""

BOARD = {(row, column) for row in range(1, 9) for column in range(1, 9)}


def sees(queen, cell):
    down, right = cell[0] - queen[0], cell[1] - queen[1]
    return down == 0 or right == 0 or abs(down) == abs(right)


for _ in range(int(input())):
    queen = (1, 1)
    kings = BOARD - {queen}
    while True:
        print(*queen, flush=True)
        reply = input()
        if reply == "Done":
            break
        down = ("Down" in reply) - ("Up" in reply)
        right = ("Right" in reply) - ("Left" in reply)
        kings = {(row + down, column + right) for row, column in kings} & BOARD
        kings = {king for king in kings if not sees(queen, king)}
        below = [column for row, column in kings if row == queen[0] + 1]
        queen = (queen[0], min(below)) if below else (queen[0] + 1, queen[1])
