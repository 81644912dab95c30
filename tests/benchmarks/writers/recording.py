"""The recorder's files, one for each rank, as docs/storage.md has them. Further metrics are counters."""
import math
import struct
import zlib
from pathlib import Path

from writers.run import Run

NONE = 0xffffffff
REGION, COUNTER = 0, 2
FIRST_COUNTER = 2
START = 1_700_000_000


def text(value: str) -> bytes:
    return struct.pack("<I", len(value)) + value.encode()


def listed(entries: list[bytes]) -> bytes:
    return struct.pack("<I", len(entries)) + b"".join(entries)


def block(content: bytes) -> bytes:
    return struct.pack("<II", len(content), zlib.crc32(content)) + content


def series(scope: int, metric: int, value: int) -> bytes:
    return struct.pack("<IIddI9d", scope, metric, 1, value, 1, 1, value, 1, value, 1, value, value, value, 0)


def write(run: Run, folder: Path) -> None:
    names = block(listed([struct.pack("<I", REGION) + text(name) for name in run.names]
                         + [struct.pack("<I", COUNTER) + text(name) for name in run.metrics[1:]]))
    paths = listed([struct.pack("<II", parent & NONE, name) for parent, name in zip(run.parents, run.procedures)])
    duration = 1000 * max(run.costs(kind, 0)[1][0] for kind in run.kinds)

    def make(kind: int) -> bytes:
        entries = [series(scope, 0, 1000 * value) for scope, value in enumerate(run.costs(kind, 0)[1])]
        for metric in range(1, len(run.metrics)):
            entries += [series(scope, FIRST_COUNTER + len(run.names) + metric - 1, value)
                        for scope, value in enumerate(run.costs(kind, metric)[0])]
        return block(paths + listed(entries) + listed([]))

    times = (1, 1, 0, 0) if run.metrics[1:] else (math.inf, -math.inf) * 2
    for rank, thread in run.for_each_thread(make):
        process = struct.pack("<4Q6I5d", rank + 1, rank + 1, START * 10**9, duration, rank, run.threads, 100 + rank,
                              1, 0, 1, 0.05, *times) + text("job") + text("node") + text("program") + bytes(8 * 12)
        (folder / f"rank{rank}.{START}.{rank + 1:016x}.ballast").write_bytes(
            b"\x89BALLAST-REC\r\n\x1a\n" + struct.pack("<I", 1) + block(process) + names + thread)
