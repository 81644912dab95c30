#!/usr/bin/env python3
"""Writes a folder of TAU's text profiles, one for each rank, with as much metadata as TAU gives each file.

The same arguments give the same profile. Each procedure has a flat timer and a call path. Half of the times are
whole numbers and half have TAU's 16 digits, as its two kinds of clock give them.
"""
import argparse
import random
from pathlib import Path

from writers.tau import START, spell_attributes, spell_text_file, spell_timer

ROOT = ".TAU application"
N_SETTINGS = 90
N_EVENTS = 8


def write(n_ranks: int, n_procedures: int, folder: Path) -> None:
    rng = random.Random(1)
    names = [f"kernel_{i:05d} [{{module_{i // 20:03d}.c}} {{{10 + i % 20 * 50},1}}-{{{50 + i % 20 * 50},1}}]"
             for i in range(n_procedures)]
    costs = [1e6 * rng.lognormvariate(0, 1.5) for _ in names]
    calls = [rng.randint(1, 1000) for _ in names]
    settings = spell_attributes({f"TAU_SETTING_{i:02d}": rng.choice(["on", "off"]) for i in range(N_SETTINGS)})
    events = [f'"Message size sent to node {i}" 20 2048 2048 2048 83886080\n' for i in range(N_EVENTS)]

    folder.mkdir()
    for rank in range(n_ranks):
        times = [cost * (0.98 + 0.04 * rng.random()) for cost in costs]
        times[::2] = map(round, times[::2])
        total = sum(times) + 100
        metadata = (spell_attributes({"Metric Name": "TIME", "CPU MHz": f"{rng.uniform(2000, 3000):.3f}",
                                      "Hostname": f"node{rank // 64:04d}", "Node Name": f"node{rank // 64:04d}",
                                      "Starting Timestamp": START + rank})
                    + settings + spell_attributes({"Ending Timestamp": START + rank + int(total), "pid": 1000 + rank}))
        timers = [spell_timer(ROOT, (1, sum(calls), 100, total), "TAU_USER")]
        for name, count, time in zip(names, calls, times):
            timers += [spell_timer(name, (count, 0, time, time), "TAU_USER"),
                       spell_timer(f"{ROOT} => {name}", (count, 0, time, time), "TAU_CALLPATH|TAU_USER")]
        (folder / f"profile.{rank}.0.0").write_text(spell_text_file("TIME", timers, metadata, events))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ranks", type=int)
    parser.add_argument("procedures", type=int)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    write(options.ranks, options.procedures, options.folder)


if __name__ == "__main__":
    main()
