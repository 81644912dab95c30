"""Callgrind's files, one for each thread. They hold caller–callee pairs."""
from pathlib import Path

from writers.run import Run


def write(run: Run, folder: Path) -> None:
    def make(kind: int) -> bytes:
        exclusive, inclusive = zip(*(run.costs(kind, metric) for metric in range(len(run.metrics))))
        lines = [f"events: {' '.join(run.metrics)}", "fl=program.c"]
        for scope in run.scopes:
            lines += [f"fn={run.names[run.procedures[scope]]}", "1 " + " ".join(str(one[scope]) for one in exclusive)]
            for child in run.children[scope]:
                lines += [f"cfn={run.names[run.procedures[child]]}", "calls=1 1",
                          "2 " + " ".join(str(one[child]) for one in inclusive)]
        return "\n".join([*lines, "totals: " + " ".join(str(one[0]) for one in inclusive), ""]).encode()

    for thread, content in run.for_each_thread(make):
        (folder / f"callgrind.out.100-{thread + 1:02}").write_bytes(
            b"# callgrind format\nversion: 1\npid: 100\ncmd: program\nthread: %d\n%s" % (thread + 1, content))
