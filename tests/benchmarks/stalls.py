"""Times what a user does in the real window, with stopwatch.c preloaded into it."""
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET_MS = 100
PROGRAM = "src/app/ballast"
STOPWATCH = "tests/benchmarks/libstopwatch.so"


def run_once(build: Path, profile: Path) -> list[list[str]]:
    command: list[str | Path] = [ROOT / "tests/gui/with-display", "timeout", "300",
                                 "env", f"LD_PRELOAD={build / STOPWATCH}", build / PROGRAM, profile]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode or not done.stdout:
        sys.exit(f"The window failed:\n{done.stderr}")
    return [line.split("\t") for line in done.stdout.splitlines()]


def measure(build: Path, profile: Path, runs: int) -> bool:
    subprocess.run([ROOT / "scripts/install-packages", "test"], check=True)
    subprocess.run([ROOT / "scripts/build", PROGRAM, STOPWATCH, "data/gschemas.compiled"], check=True)

    rounds = [run_once(build, profile) for _ in range(runs)]
    print(f"The window, 1,000,000 scopes, in ms; target {TARGET_MS} for the first two")
    print("  shown  stall   done")
    all_met = True
    for step in zip(*rounds):
        shown, stall, done = (statistics.median(int(one[figure]) for one in step) for figure in range(3))
        is_met = max(shown, stall) <= TARGET_MS
        all_met &= is_met
        print(f"  {shown:5.0f}  {stall:5.0f}  {done:5.0f}  {step[0][3]}{'' if is_met else ': MISSED'}")
    return all_met
