"""Writes small profiles whose numbers can be checked in the head."""

import itertools
import os
import struct
import subprocess
from xml.sax.saxutils import quoteattr

from driver import CLI, PATIENCE, sample


def store_sample(folder, name):
    """Adds a sample to the library in this folder, which becomes the default one, and gives its path there."""
    os.environ["BALLAST_LIBRARY"] = str(folder / "library.db")
    trial = os.path.basename(name)
    words = ["library", "add", sample(name), "--application=a", "--experiment=e", "--trial", trial]
    subprocess.run([CLI, *words], check=True, stdout=subprocess.DEVNULL, timeout=PATIENCE)
    return f"library:a/e/{trial}"


def write_flat_profile(folder, ranks):
    """Each rank is a dict of procedure names and their seconds. They have child calls, but there are no call paths."""
    folder.mkdir(parents=True)
    for rank, seconds in enumerate(ranks):
        lines = [f"{len(seconds)} templated_functions_MULTI_TIME", "# Name Calls Subrs Excl Incl ProfileCalls #"]
        lines += [f'"{name}" 1 1 {cost * 1e6} {cost * 1e6} 0 GROUP="TAU_USER"' for name, cost in seconds.items()]
        lines += ["0 aggregates", ""]
        (folder / f"profile.{rank}.0.0").write_text("\n".join(lines))
    return folder


def write_database(folder, metrics, stacks, hidden=(), maxima=()):
    """An HPCToolkit database that does not say how many threads ran. Each stack, such as "main;solve", has a list of
    exclusive values of the first metrics, and follows its caller. A procedure f is in in-f.c and in the module libf.so.
    """
    names = sorted({name for stack in stacks for name in stack.split(";")})
    text = '<HPCToolkitExperiment version="2.0"><Header n="run"/><SecCallPathProfile i="0" n="run"><SecHeader>'
    text += "<MetricTable>"
    for i, name in enumerate(metrics):
        text += f'<Metric i="{i}" n={quoteattr(name)} md="Counts kind {i}" show="{int(name not in hidden)}" '
        text += (f'v="derived-incr"><MetricFormula t="combine" frm="max(${i}, ${i})"/></Metric>' if name in maxima
                 else 'v="raw"/>')
    text += "</MetricTable>"
    for table, form in [("LoadModule", "lib{}.so"), ("File", "in-{}.c"), ("Procedure", "{}")]:
        entries = [f'<{table} i="{i}" n={quoteattr(form.format(name))}/>' for i, name in enumerate(names)]
        text += f"<{table}Table>{''.join(entries)}</{table}Table>"
    text += "</SecHeader><SecCallPathProfileData>"

    ids = itertools.count(2)
    ends = []
    for stack, values in stacks.items():
        path = stack.split(";")
        while len(ends) >= len(path):
            text += ends.pop()
        i = names.index(path[-1])
        text += f'<C i="{next(ids)}" l="2">' if ends else ""
        text += f'<PF i="{next(ids)}" l="1" lm="{i}" f="{i}" n="{i}"><S i="{next(ids)}" l="1">'
        text += "".join(f'<M n="{metric}" v="{value}"/>' for metric, value in enumerate(values)) + "</S>"
        ends.append("</PF></C>" if ends else "</PF>")
    text += "".join(reversed(ends)) + "</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "experiment.xml").write_text(text)
    return folder


def write_gpu_database(folder, cpu, gpu):
    """An HPCToolkit database in which main has these costs on a thread and on a GPU stream, the one numbered 500."""
    folder.mkdir(parents=True)
    sides = list(enumerate([("I", "inclusive"), ("E", "exclusive")]))
    metrics = [f'<Metric i="{i}" n="T ({mark})" v="final" t="{side}" partner="{1 - i}"/>' for i, (mark, side) in sides]
    files = [f'<MetricDB n="T ({mark})" t="{side}" db-id="{i}" db-num-metrics="2"/>' for i, (mark, side) in sides]
    (folder / "experiment.xml").write_text(
        f'<HPCToolkitExperiment version="2.0"><SecCallPathProfile><SecHeader><MetricTable>{"".join(metrics)}'
        f'</MetricTable><MetricDBTable>{"".join(files)}</MetricDBTable></SecHeader><SecCallPathProfileData>'
        f'<M n="0" v="{cpu + gpu}"/><PF i="2" n="main"><M n="0" v="{cpu + gpu}"/><M n="1" v="{cpu + gpu}"/></PF>'
        "</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>"
    )
    for thread, cost in [(0, cpu), (500, gpu)]:
        values = struct.pack(">2I4d", 2, 2, cost, 0, cost, cost)
        (folder / f"run-000000-{thread:03}-0000beef-7-0.metric-db").write_bytes(b"HPCPROF-metricdb__00.10b" + values)
    return folder
