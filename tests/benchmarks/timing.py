"""Times commands turn about, and judges the results.

timing.py RUNS JSON does the same for a list of commands, for a caller who needs them on a display.
"""
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import astuple, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MEGABYTE = 1e6


@dataclass
class Timing:
    seconds: float
    megabytes: float


def time_once(command: list[str]) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return Timing(time.perf_counter() - start, usage.ru_maxrss * 1024 / MEGABYTE)


def time_side_by_side(commands: list[list[str]], runs: int) -> list[Timing]:
    """The median time and the highest peak of each command. A first round warms the file cache."""
    rounds = [[time_once(command) for command in commands] for _ in range(runs + 1)][1:]
    return [Timing(statistics.median(one.seconds for one in side), max(one.megabytes for one in side))
            for side in zip(*rounds)]


def time_on_display(commands: list[list[str]], runs: int) -> list[Timing]:
    """As time_side_by_side(), under one Xvfb whose own start is not timed."""
    done = subprocess.run([str(ROOT / "tests/gui/with-display"), "timeout", "600", sys.executable, "-B", __file__,
                           str(runs), json.dumps(commands)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"The window failed:\n{done.stderr}")
    return [Timing(*side) for side in json.loads(done.stdout)]


def compare(what: str, value: float, base: float, unit: str, base_name: str) -> str:
    return f"  {what}: {value:.3g} {unit}, {value / base:.3g} × {base_name} ({base:.3g} {unit})"


def judge(what: str, value: float, base: float, unit: str, base_name: str, target: float) -> bool:
    is_met = value <= target * base
    print(f"{compare(what, value, base, unit, base_name)}; target {target} ×: {'met' if is_met else 'MISSED'}")
    return is_met


if __name__ == "__main__":
    print(json.dumps([astuple(side) for side in time_side_by_side(json.loads(sys.argv[2]), int(sys.argv[1]))]))
