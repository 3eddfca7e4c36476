#!/usr/bin/env python3
"""Never leaves the first row, so the king runs for ever."""

import sys

for _ in range(int(input())):
    column = 1
    while True:
        print(1, column, flush=True)
        reply = sys.stdin.readline().strip()
        if not reply:
            sys.exit()  # The judge has gone. A crash now could be reported in place of its verdict.
        if reply == "Done":
            break
        column = column % 8 + 1
