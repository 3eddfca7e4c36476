#!/usr/bin/env python3
"""Never leaves the first row, so the king runs for ever."""

for _ in range(int(input())):
    column = 1
    while True:
        print(1, column, flush=True)
        if input() == "Done":
            break
        column = column % 8 + 1
