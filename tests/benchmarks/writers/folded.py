"""Folded stacks, in a file for each rank. Only the leaves have samples, so a chain is one line."""
from pathlib import Path

from writers.run import Run


def write(run: Run, folder: Path) -> None:
    stack: list[str] = []
    leaves = {}
    for scope, enters in run.walk():
        if not enters:
            stack.pop()
            continue
        stack.append(run.names[run.procedures[scope]])
        if not run.children[scope]:
            leaves[scope] = ";".join(stack)

    def make(kind: int) -> bytes:
        exclusive, _ = run.costs(kind, 0)
        return "".join(f"{path} {exclusive[scope]}\n" for scope, path in leaves.items()).encode()

    for thread, content in run.for_each_thread(make):
        (folder / f"rank{thread}.folded").write_bytes(content)
