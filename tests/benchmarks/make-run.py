#!/usr/bin/env python3
"""Write a seeded synthetic run into a new folder. The same arguments give the same run in every format."""
import argparse
from pathlib import Path

from writers import callgrind, cube, folded, hpctoolkit, recording, tau
from writers.run import Run

WRITERS = {"tau-text": tau.write_text, "tau-xml": tau.write_merged, "tau-snapshot": tau.write_snapshots,
           "tau-trace": tau.write_trace, "hpctoolkit-v4": hpctoolkit.write, "recording": recording.write,
           "cubex": cube.write, "callgrind": callgrind.write, "folded": folded.write}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=list(WRITERS))
    for count in ("threads", "scopes", "depth", "metrics"):
        parser.add_argument(count, type=int, metavar=count.upper())
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--recursive", action="store_true", help="make the deepest chain a recursion")
    args = parser.parse_args()
    if min(args.threads, args.metrics) < 1 or not 2 <= args.depth <= args.scopes:
        parser.error("needs a thread, a metric, and a depth from 2 to SCOPES")

    args.folder.mkdir()
    WRITERS[args.format](Run(args.threads, args.scopes, args.depth, args.metrics, args.recursive), args.folder)


if __name__ == "__main__":
    main()
