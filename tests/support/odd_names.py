"""Copies of the samples with names that would do harm if anything took them for more than text."""

import os
from pathlib import Path
from xml.sax.saxutils import escape, unescape

SAMPLES = Path(os.environ["BALLAST_SAMPLES"])
# A formula, markup that is never closed, both quotes, a mnemonic, a format, SQL, and separators.
ODD = "=1+1 <b> & \"q\" 'x_y %s%n; DROP TABLE trial;--, z"
# XML cannot hold these: a terminal's command, and a byte that is no UTF-8.
RAW = "\x1b[2J\udcff"
# What is left of each name wherever it is shortened.
PROCEDURE = "=odd&\"'_%s"


def in_xml(text):
    return escape(text, {'"': "&quot;"})


def copy_sample(sample, folder, replacements):
    """Gives the copy, whose own name is odd too."""
    copy = folder / f"{ODD}{RAW} {sample.replace('/', '-')}"
    for source in filter(Path.is_file, (SAMPLES / sample).rglob("*")):
        name, content = str(source.relative_to(SAMPLES / sample)), source.read_bytes()
        for old, new in replacements.items():
            name = name.replace(old, unescape(new, {"&quot;": '"'}))
            if source.suffix not in (".trc", ".metric-db"):
                content = content.replace(os.fsencode(old), os.fsencode(new))
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(content)
    return copy


def write_stencil(folder, ranks):
    """TAU, with odd procedures, files, groups, metric, hosts, metadata and user events."""
    return copy_sample(f"stencil-{ranks}", folder, {
        "sweep": PROCEDURE + RAW,
        "rebuild_coefficients": ODD + RAW,
        "stencil.c": f"@<i>&'{RAW}.c",
        "TAU_USER": f"+<u>&'{RAW}",
        "MULTI_TIME": "MULTI_-<s>&'_TIME",
        ">TIME<": f">{in_xml('-<s>&')}'_TIME<",
        "node0": in_xml(ODD) + "\udcff",
        "CPU Vendor": in_xml(ODD) + "\udcff",
        "./stencil<": f"{in_xml(ODD)}&#10;{ranks}<",
        "Message size for all-reduce": ODD + RAW,
    })


def write_trace(folder):
    return copy_sample("drift-a/trace", folder, {"push_particles": f"{PROCEDURE}<b{RAW}"})


def write_database(folder):
    """HPCToolkit, with odd procedures, source files, modules, and a metric with its unit."""
    return copy_sample("hpctoolkit-solver", folder, {
        "smooth": in_xml(PROCEDURE),
        "v_cycle": in_xml(ODD) + "&#10;",
        "solver.c": in_xml("@<i>&'\".c"),
        "libmpi": in_xml("+<u>&'"),
        "REALTIME (sec)": in_xml("-<s>&'_TIME (<b>&)"),
    })
