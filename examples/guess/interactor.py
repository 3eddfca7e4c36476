"""Hides a number from 1 to n, and allows 10 guesses. A test is `n number`."""
import sys

with open(sys.argv[1]) as test:
    n, number = map(int, test.read().split())
print(n, flush=True)
for count in range(1, 11):
    line = sys.stdin.readline().strip()
    if not line.isdecimal():
        sys.exit(f"expected a guess, but got {line!r}")
    if int(line) == number:
        print("correct", flush=True)
        print(f"found at guess {count}", file=sys.stderr)
        sys.exit(0)
    print("higher" if number > int(line) else "lower", flush=True)
sys.exit(f"10 guesses are used up; the number was {number}")
