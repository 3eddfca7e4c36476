"""SECONDS PROGRAM: prints the runs a second of a loop that has no limits and records nothing."""
import subprocess
import sys
import tempfile
import time

seconds, program = float(sys.argv[1]), sys.argv[2]
with tempfile.TemporaryDirectory() as folder:
    start, seed = time.monotonic(), 0
    while time.monotonic() - start < seconds:
        seed += 1
        with open(f"{folder}/test.in", "w") as test:
            subprocess.run([program, "generator", str(seed)], stdout=test, check=True)
        judge = subprocess.Popen(
            [program, "interactor", test.name, f"{folder}/output"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        solution = subprocess.Popen([program, "solution"], stdin=judge.stdout, stdout=judge.stdin)
        judge.stdin.close()
        judge.stdout.close()
        assert solution.wait() == 0 and judge.wait() == 0
    print(seed / (time.monotonic() - start))
