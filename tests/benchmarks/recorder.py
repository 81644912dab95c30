"""The recorder's overhead, and the size and accuracy of what it writes."""
import bisect
import json
import math
import os
import shutil
import statistics
import subprocess
from pathlib import Path

from timing import judge


def run_helper(build: Path, name: str, *arguments: str) -> list[list[float]]:
    """Builds and runs one of the C programs here, and returns the numbers of each line that it prints."""
    target = f"tests/benchmarks/{name}"
    folder = build / "benchmark" / "recording"
    subprocess.run(["ninja", "-C", build, target], stdout=subprocess.DEVNULL, check=True)
    shutil.rmtree(folder, ignore_errors=True)
    env = {key: value for key, value in os.environ.items() if not key.startswith("BALLAST_RECORD_")}
    output = subprocess.check_output([build / target, *arguments], env=env | {"BALLAST_RECORD_DIR": str(folder)})
    return [[float(word) for word in line.split()] for line in output.splitlines()]


def recorded_pairs(build: Path, runs: int) -> bool:
    results = []
    print("The recorder: a begin and an end")
    for n_threads, threads in ("1", "one thread"), ("2", "two threads"):
        rounds = run_helper(build, "pairs", n_threads, str(runs))
        clocks, regions, functions = (statistics.median(side) for side in zip(*rounds))
        results += [judge(f"regions on {threads}", regions, clocks, "ns", "two clock reads", 2),
                    judge(f"functions on {threads}", functions, clocks, "ns", "two clock reads", 2)]
    return all(results)


def recorded_phases(build: Path, runs: int) -> bool:
    truth = run_helper(build, "phases")
    file, = (build / "benchmark" / "recording").iterdir()
    signature, = json.loads(subprocess.check_output([build / "src/cli/ballast-cli", "signatures", file,
                                                     "--format", "json"]))["signatures"]
    segments = signature["segments"]
    ends = [segment["x1"] for segment in segments]

    def measure_error(x: float, y: float) -> float:
        line = segments[min(bisect.bisect_left(ends, x - 1e-9), len(ends) - 1)]
        share = (x - line["x0"]) / (line["x1"] - line["x0"]) if line["x1"] > line["x0"] else 0
        return (line["y0"] + share * (line["y1"] - line["y0"])) / y - 1

    error = math.sqrt(statistics.fmean(measure_error(x, y) ** 2 for x, y in truth))
    print(f"The recorder: {signature['observations']:,} calls in ten phases with 2% noise, as {len(segments)} segments")
    return all([judge("size", file.stat().st_size / 1e3, 48 * len(truth) / 1e3, "kB", "48 bytes a call", 0.001),
                judge("root mean square from the true curve", 100 * error, 1, "%", "the limit", 1)])


def long_fit(build: Path, runs: int) -> bool:
    (n_segments, n_lost, total_error, line_error, early, late), = run_helper(build, "long-fit")
    print(f"The fit: 1e9 observations at timestamps near 1e15, as {n_segments:.0f} segments; {n_lost:.0f} are lost")
    return all([n_lost == 0,
                judge("greatest error of a line", 100 * line_error, 1, "%", "the limit", 1),
                judge("error of the total", 1e9 * total_error, 1, "ppb", "the limit", 1),
                judge("time for one of the last tenth", late, early, "ns", "the first tenth", 1.25)])
