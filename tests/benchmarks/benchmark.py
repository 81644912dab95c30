"""Times Ballast and a baseline on the same input, turn about, and holds the results against their targets."""
import argparse
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

import growth
import opening
import recorder
import stalls

READERS: dict[str, Callable[[Path, int, opening.Peer], bool]] = {
    "ppk": opening.packed_profile, "experiment": opening.experiment, "text": opening.text_profiles}
OTHERS: dict[str, Callable[[Path, int], bool]] = {
    "library": opening.library, "overview": opening.stored_overview, "launch": opening.launch,
    "window": stalls.many_scopes, "window-threads": stalls.many_threads, "growth": growth.measure,
    "pairs": recorder.recorded_pairs, "phases": recorder.recorded_phases, "fit": recorder.long_fit}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--only", action="append", choices=[*READERS, *OTHERS], help="run this one; repeatable")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each side (default: 5)")
    parser.add_argument("--peer", nargs=2, action="append", default=[], metavar=("BENCHMARK", "COMMAND"),
                        help=f"time another tool too in {', '.join(READERS)}; {{}} in its command is the profile")
    options = parser.parse_args()

    peers = {name: shlex.split(command) for name, command in options.peer}
    for name, words in peers.items():
        if name not in READERS or not any("{}" in word for word in words):
            parser.error(f"--peer takes one of {', '.join(READERS)}, and a command with {{}} for the profile")

    build, runs = options.build, options.runs
    (build / "benchmark").mkdir(exist_ok=True)
    return not all([READERS[name](build, runs, peers.get(name, [])) if name in READERS else OTHERS[name](build, runs)
                    for name in options.only or [*READERS, *OTHERS]])


if __name__ == "__main__":
    sys.exit(main())
