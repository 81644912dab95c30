"""A Cube 4 archive."""
import io
import struct
import tarfile
from array import array
from pathlib import Path

from writers.run import KINDS_OF_THREADS, Run


def make_anchor(run: Run) -> str:
    metrics = [("visits", "occ"), ("time", "usec")] + [(name, "#") for name in run.metrics[1:]]
    return "\n".join([
        "<?xml version='1.0'?>\n<cube><metrics>",
        *(f"<metric id='{number}' type='EXCLUSIVE'><uniq_name>{name}</uniq_name><dtype>DOUBLE</dtype><uom>{unit}</uom>"
          "</metric>" for number, (name, unit) in enumerate(metrics)),
        "</metrics><program>",
        *(f"<region id='{number}' mod='unit{number // 20}.c' begin='{1 + number % 20}'><name>{name}</name></region>"
          for number, name in enumerate(run.names)),
        *(f"<cnode id='{scope}' calleeId='{run.procedures[scope]}'>" if enters else "</cnode>"
          for scope, enters in run.walk()),
        "</program><system><systemtreenode><name>node</name><class>node</class>",
        *(f"<locationgroup><rank>{thread}</rank><type>process</type><location Id='{thread}'><rank>0</rank></location>"
          "</locationgroup>" for thread in range(run.threads)),
        "</systemtreenode></system></cube>\n"])


def make_rows(run: Run, metric: int) -> bytes:
    values = array("d", bytes(8 * run.threads * len(run.scopes)))
    columns = [array("d", run.costs(kind, metric)[0]) for kind in run.kinds]
    for thread in range(run.threads):
        values[thread::run.threads] = columns[thread % KINDS_OF_THREADS]
    return values.tobytes()


def write(run: Run, folder: Path) -> None:
    index = b"CUBEX.INDEX" + struct.pack("=IHBI", 1, 0, 1, len(run.scopes)) + array("I", run.scopes).tobytes()
    visits = struct.pack("d", 1) * (run.threads * len(run.scopes))

    with tarfile.open(folder / "profile.cubex", "w", format=tarfile.USTAR_FORMAT) as archive:
        def add(name: str, content: bytes) -> None:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))

        for number in range(len(run.metrics) + 1):
            add(f"{number}.data", b"CUBEX.DATA" + (make_rows(run, number - 1) if number else visits))
            add(f"{number}.index", index)
        add("anchor.xml", make_anchor(run).encode())
