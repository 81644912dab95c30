"""An HPCToolkit database of version 4. Each metric has the ids of `function` and `execution`, in that order."""
import struct
from pathlib import Path

from writers.run import KINDS_OF_THREADS, Run

CALL_OF_FUNCTION = 0x01000101
CONTEXT_SIZE = 40
RANK, THREAD = range(2)


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}Q", *values)


class File:
    def __init__(self, kind: bytes, n_sections: int):
        self.content = bytearray(b"HPCTOOLKIT" + kind + b"\4\0" + bytes(16 * n_sections))

    def put(self, content: bytes) -> int:
        self.content += content
        return len(self.content) - len(content)

    def put_text(self, text: str) -> int:
        return self.put(text.encode() + b"\0")

    def put_section(self, place: int, *header: int) -> None:
        self.content[place:place + 16] = words(8 * len(header), self.put(words(*header)))

    def put_block(self, groups: list[tuple[int, bytes]], key: str, value_size: int) -> bytes:
        """Writes groups of values and their index, and returns the start of the block's record."""
        start = len(self.content)
        index = [struct.pack(f"<{key}Q", number, (self.put(values) - start) // value_size) for number, values in groups]
        return words((len(self.content) - start) // value_size, start, len(index), self.put(b"".join(index)))

    def put_records(self, records: list[bytes]) -> None:
        self.put_section(0x10, self.put(b"".join(records)), len(records) | len(records[0]) << 32)


def make_meta(run: Run) -> bytes:
    meta = File(b"meta", 8)
    meta.put_section(0x10, meta.put_text("program"), 0)
    meta.put_section(0x20, meta.put(words(meta.put_text("RANK"), meta.put_text("THREAD"))), 2)

    own, whole = meta.put(words(meta.put_text("function"), 3)), meta.put(words(meta.put_text("execution"), 2))
    total = meta.put_text("$$")
    metrics = [words(meta.put_text(name), meta.put(words(own, 2 * number, whole, 2 * number + 1)),
                     meta.put(words(own, total, 2 * number << 16, whole, total, 2 * number + 1 << 16)), 2 | 2 << 16)
               for number, name in enumerate(["REALTIME (sec)"] + run.metrics[1:])]
    meta.put_section(0x30, meta.put(b"".join(metrics)), len(metrics) | 32 << 32 | 16 << 40 | 24 << 48, 0, 0)

    module, file = (meta.put(words(0, meta.put_text(path))) for path in ("/bin/program", "program.c"))
    functions = [meta.put(words(meta.put_text(name), module, 0, file, line)) for line, name in enumerate(run.names, 1)]
    below: dict[int, tuple[int, int]] = {}
    for scope in reversed(run.scopes):
        children = [words(*below.pop(child), child + 1 | CALL_OF_FUNCTION << 32, 0, functions[run.procedures[child]])
                    for child in run.children[scope]]
        below[scope] = CONTEXT_SIZE * len(children), meta.put(b"".join(children)) if children else 0
    meta.put_section(0x40, meta.put(words(*below[0], 1, meta.put_text("main thread"))), 1 | 32 << 16)
    return bytes(meta.content) + b"_meta.db"


def list_columns(run: Run, kind: int) -> list[list[int]]:
    """By id and context. The context 0 is the whole program, and scope N is the context N + 1."""
    return [[column[0] * is_inclusive] + column
            for metric in range(len(run.metrics)) for is_inclusive, column in enumerate(run.costs(kind, metric))]


def make_profiles(run: Run, columns: list[list[list[int]]]) -> bytes:
    def group(one: list[list[int]]) -> list[tuple[int, bytes]]:
        return [(context, b"".join(struct.pack("<Hd", key, value) for key, value in enumerate(values) if value))
                for context, values in enumerate(zip(*one))]

    counts = [len(range(kind, run.threads, KINDS_OF_THREADS)) for kind in run.kinds]
    sums = [[sum(count * value for count, value in zip(counts, values)) for values in zip(*of_kinds)]
            for of_kinds in zip(*columns)]
    groups = [group(one) for one in columns]
    file = File(b"prof", 2)
    records = [file.put_block(group(sums), "I", 10) + words(0, 1)]
    records += [file.put_block(groups[rank % KINDS_OF_THREADS], "I", 10)
                + words(file.put(words(2, RANK | rank << 32, rank, THREAD, 0)), 0) for rank in range(run.threads)]
    file.put_records(records)
    return bytes(file.content) + b"_prof.db"


def make_contexts(run: Run, columns: list[list[list[int]]]) -> bytes:
    def group(key: int, context: int) -> bytes:
        return b"".join(struct.pack("<Id", rank + 1, columns[rank % KINDS_OF_THREADS][key][context])
                        for rank in range(run.threads))

    file = File(b"ctxt", 1)
    file.put_records([file.put_block([(key, group(key, context)) for key, column in enumerate(columns[0])
                                      if column[context]], "H", 12) for context in range(len(run.scopes) + 1)])
    return bytes(file.content) + b"__ctx.db"


def write(run: Run, folder: Path) -> None:
    columns = [list_columns(run, kind) for kind in run.kinds]
    (folder / "meta.db").write_bytes(make_meta(run))
    (folder / "profile.db").write_bytes(make_profiles(run, columns))
    (folder / "cct.db").write_bytes(make_contexts(run, columns))
