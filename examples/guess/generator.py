"""Prints the test of the seed that is its argument."""
import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, random.choice([10, 100, 1000]))
print(n, random.randint(1, n))
