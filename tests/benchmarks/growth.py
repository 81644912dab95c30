"""Gives each reader and each view ten times the threads, scopes, depth or metrics. docs/performance.md has the method.

growth.py BUILD [PATTERN…] measures once the cases whose names, such as "cubex depth", match a regular expression.
"""
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = "src/cli/ballast-cli"
USAGE = "tests/benchmarks/usage"
TARGET = 12
MOST_RUNS = 2


@dataclass(frozen=True)
class Input:
    format: str
    threads: int = 2
    scopes: int = 100
    depth: int = 2
    metrics: int = 1
    recursive: bool = False

    def grow(self, dimension: str) -> "Input":
        """Depth and recursion are of trees that are little but one chain, so they grow in scopes too."""
        if dimension in ("depth", "recursion"):
            return replace(self, depth=10 * self.depth, scopes=self.scopes + 9 * self.depth)
        return replace(self, threads=self.threads * (10 if dimension == "threads" else 1),
                       scopes=self.scopes * (10 if dimension in ("scopes", "timers") else 1),
                       metrics=self.metrics * (10 if dimension == "metrics" else 1))

    @property
    def name(self) -> str:
        return f"{self.format}-{self.threads}-{self.scopes}-{self.depth}-{self.metrics}{'-r' * self.recursive}"

    def list_generator(self) -> list[object]:
        recursive = ["--recursive"] * self.recursive
        if self.format == "ppk":
            return ["make-ppk.py", self.threads, max(self.scopes // 4, self.depth + 8), self.scopes + 4, self.metrics,
                    1, self.depth]
        if self.format == "hpctoolkit-xml":
            return ["make-experiment.py", "--metric-db", f"--chain={self.depth}", *recursive,
                    self.scopes + 2 * self.depth, self.metrics, self.threads]
        return ["make-run.py", *recursive, self.format, self.threads, self.scopes, self.depth, self.metrics]


@dataclass(frozen=True)
class Case:
    """In `command`, PROFILE is the input's files, STORED is its trial in a library, and OUT starts a file's name."""
    work: str
    dimension: str
    small: Input
    command: str
    # Paths spelled out in full take the square of the depth. The case is then judged against those bytes.
    spells_paths: bool = False


def chain(format: str, depth: int, dimension: str) -> Input:
    return Input(format, scopes=depth + 20, depth=depth, recursive=dimension == "recursion")


def list_reader_cases() -> Iterator[Case]:
    spelled = ["ppk", "tau-text", "tau-xml", "tau-snapshot"]
    others = ["tau-trace", "hpctoolkit-xml", "hpctoolkit-v4", "recording", "cubex", "callgrind", "folded"]
    metrics = {"callgrind": 12, "tau-trace": 25, "recording": 25}  # a tenth of their limits
    for format in spelled + others:
        inputs = {"threads": Input(format, threads=2000, scopes=20), "scopes": Input(format, scopes=10_000),
                  "metrics": Input(format, scopes=500, metrics=metrics.get(format, 50))}
        inputs |= {one: chain(format, 100 if format in spelled else 10_000, one) for one in ("depth", "recursion")}
        for dimension, small in inputs.items():
            if (format, dimension) not in [("folded", "metrics"), ("ppk", "recursion")]:
                yield Case(format, dimension, small, "report PROFILE --view flat --top 10",
                           format in spelled and small.depth > 2)


VIEWS = {
    "top-down": "report STORED --stat max --format csv",
    "top-down as text": "report STORED --all",
    "callers": "report STORED --view callers --stat max --format csv",
    "flat": "report STORED --view flat --stat max --format csv",
    "flat by file": "report STORED --view flat --group file --stat max --format csv",
    "hot path": "report STORED --hot-path --format csv",
    "search": "chart flame STORED --search 1 --depth 20 -o OUT.svg",
    "filter": "report STORED --hide *1 --hide-subtree *77 --view flat --format csv",
    "focus": "report STORED --focus main --view flat --format csv",
    "findings": "findings STORED",
    "overview": "findings STORED --format html",
    "groups": "groups STORED",
    "thread chart": "chart threads STORED --scope main --sort value -o OUT.svg",
    "heat map": "chart heat-map STORED --sort group -o OUT.svg",
    "stacked bars": "chart stacked STORED -o OUT.svg",
    "histogram": "chart histogram STORED -o OUT.svg",
    "scatter plot": "chart scatter STORED --scope main --y-quantity inclusive -o OUT.svg",
    "flame graph": "chart flame STORED --color imbalance -o OUT.svg",
    "comparison": "compare STORED STORED --view top-down --format csv",
    "library add": "library add PROFILE --application a --experiment e --trial t",
    "library reopen": "report STORED --top 10 --depth 2",
    "pack": "pack STORED -o OUT.ppk",
    "export": "export STORED",
    "folded export": "export STORED --format folded",
}


def list_view_cases() -> Iterator[Case]:
    """Scopes are a tree alone, as HPCToolkit and Cube have it. Timers come with TAU's table of procedures."""
    for work, command in VIEWS.items():
        spells_paths = work in ("pack", "export", "folded export")
        yield Case(work, "threads", Input("ppk", threads=2000, scopes=20 if spells_paths else 100), command)
        yield Case(work, "scopes", Input("cubex", scopes=10_000), command)
        yield Case(work, "timers", Input("ppk", scopes=10_000), command)
        yield Case(work, "metrics", Input("ppk", scopes=100 if work == "export" else 500, metrics=50), command)
        for dimension in "depth", "recursion":
            yield Case(work, dimension, chain("cubex", 200 if spells_paths else 10_000, dimension), command,
                       spells_paths)


@dataclass
class Usage:
    seconds: float
    peak_bytes: float
    text_bytes: float


def count_bytes(path: Path) -> int:
    """A packed profile ends with its size before compression."""
    if path.is_dir():
        return sum(map(count_bytes, path.iterdir()))
    return int.from_bytes(path.read_bytes()[-4:], "little") if path.suffix == ".ppk" else path.stat().st_size


class Bench:
    def __init__(self, build: Path):
        self.build = build
        self.folder = build / "benchmark" / "growth"
        self.scratch = self.folder / "scratch"
        self.stored: set[Input] = set()
        self.folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["ninja", "-C", build, USAGE], stdout=subprocess.DEVNULL, check=True)

    def make(self, input: Input) -> Path:
        target = self.folder / (input.name + ".ppk" * (input.format == "ppk"))
        if not target.exists():
            generator, *arguments = map(str, input.list_generator())
            subprocess.run([sys.executable, "-B", HERE / generator, *arguments, self.scratch / "input"], check=True)
            (self.scratch / "input").rename(target)
        return target

    def store(self, input: Input) -> Path:
        library = self.folder / f"{input.name}.db"
        if input not in self.stored:
            self.run(VIEWS["library add"], input)
            (self.scratch / "library.db").rename(library)
            self.stored.add(input)
        return library

    def run(self, command: str, input: Input) -> Usage:
        library = self.store(input) if "STORED" in command else self.scratch / "library.db"
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir()
        names = {"PROFILE": str(self.make(input)), "STORED": "library:a/e/t", "OUT": str(self.scratch / "out")}
        words = [re.sub("|".join(names), lambda found: names[found[0]], word) for word in command.split()]

        with open(self.scratch / "out.txt", "wb") as output:
            done = subprocess.run([self.build / USAGE, self.scratch / "usage", self.build / PROGRAM, *words],
                                  stdout=output, stderr=subprocess.PIPE, text=True,
                                  env=os.environ | {"BALLAST_LIBRARY": str(library)})
        if done.returncode:
            raise ChildProcessError(f"{command} failed on {input.name}: {done.stderr.strip()}")
        seconds, peak_bytes = map(float, (self.scratch / "usage").read_text().split())
        texts = [self.make(input)] if "PROFILE" in command else self.scratch.glob("out.*")
        return Usage(seconds, peak_bytes, sum(map(count_bytes, texts)))

    def judge(self, case: Case, runs: int) -> bool:
        inputs = [Input(case.small.format, scopes=20), case.small, case.small.grow(case.dimension)]
        try:
            rounds = [[self.run(case.command, input) for input in inputs] for _ in range(runs)]
        except ChildProcessError as error:
            print(f"  {case.work:17} {case.dimension:10} {error}: MISSED")
            return False
        least, small, large = (Usage(min(one.seconds for one in side), min(one.peak_bytes for one in side),
                                     side[0].text_bytes) for side in zip(*rounds))
        job = large.text_bytes / small.text_bytes if case.spells_paths else 10
        time, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
        is_met = max(time, memory) <= TARGET * job / 10

        print(f"  {case.work:17} {case.dimension:10} {1e3 * least.seconds:5.0f} {1e3 * small.seconds:6.0f}",
              f"{1e3 * large.seconds:6.0f} {time:6.1f} {large.peak_bytes / 1e6:6.0f} {memory:6.1f}",
              *[f" for {job:.0f} × the text"] * case.spells_paths, *[" MISSED"] * (not is_met), flush=True)
        return is_met


def measure(build: Path, runs: int, pattern: str = "") -> bool:
    bench = Bench(build)
    print(f"Ten times the threads, scopes, depth or metrics; target {TARGET} × the CPU time and the memory")
    print(f"  {'':28} least  small  large      ×     MB      ×")
    return all([bench.judge(case, min(runs, MOST_RUNS)) for case in [*list_reader_cases(), *list_view_cases()]
                if re.search(pattern, f"{case.work} {case.dimension}")])


if __name__ == "__main__":
    sys.exit(not measure(Path(sys.argv[1]), 1, "|".join(sys.argv[2:])))
