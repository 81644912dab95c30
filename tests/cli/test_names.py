"""Names with quotes, markup, formulas and bytes that are no UTF-8 stay text, in every command and format."""

import csv
import io
import json
import os
import re
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from xml.etree import ElementTree

from cli import ask_csv, ask_json, run
from odd_names import ODD, PROCEDURE, RAW, write_database, write_stencil, write_trace
from tap_runner import run_tests

MENDED = RAW.replace("\udcff", "\ufffd")
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
NUMBER = re.compile(r"-[\d.]+(e[-+]\d+)?")


def check(*words, formats=("table", "csv", "json"), status=0):
    """run() itself fails on output that is not UTF-8."""
    for form in formats:
        done = run(*words, *(["--format", form] if form else []), status=status)
        assert not CONTROL.search(done.stderr), (words, done.stderr)
        if form == "json":
            json.loads(done.stdout)
        elif form == "csv":
            rows = list(csv.reader(io.StringIO(done.stdout, newline=""), strict=True))
            assert len(set(map(len, rows))) == 1, words
            formulas = [cell for row in rows for cell in row if re.match("[-=+@\t\r]", cell)]
            assert all(map(NUMBER.fullmatch, formulas)), (words, formulas)
        else:
            assert not CONTROL.search(done.stdout), (words, done.stdout)
    return done.stdout


def test_tables_csv_and_json(folder):
    small, large, trace = write_stencil(folder, 2), write_stencil(folder, 4), write_trace(folder)
    database = write_database(folder)
    for words in (["info", large, "--thread", 0], ["report", large], ["findings", large], ["groups", large],
                  ["threads", large, "--scope", PROCEDURE + RAW], ["messages", large, "--fold", "hosts"],
                  ["events", large], ["compare", small, large], ["compare", small, large, "--metadata"],
                  ["scaling", small, large, "--list", "paths"], ["signatures", trace], ["signatures", trace, trace],
                  ["info", database], ["report", database, "--group", "module"]):
        check(*words)
    check("export", small, formats=["csv", "json", "folded"])
    check("report", large, "--metric", ODD + RAW, formats=[None], status=1)
    assert all(": warning: " in line for line in check("findings", large, formats=["gcc"]).splitlines())

    assert ODD + MENDED in [row["name"] for row in ask_json("events", large)["rows"]]
    assert "'" + ODD + MENDED in [row["name"] for row in ask_csv("events", large)]
    assert ask_json("info", large)["metadata"][ODD + "\ufffd"] == "AuthenticAMD"


def test_pages_and_pictures(folder):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            texts.append(data)

    small, large, trace = write_stencil(folder, 2), write_stencil(folder, 4), write_trace(folder)
    tags, texts = set(), []
    Tags().feed(run("findings", large, "--format", "html", "--hide", "<b>" + RAW).stdout)
    assert "svg" in tags and not tags & {"b", "i", "u", "s"}, tags
    assert ODD in "".join(texts) and PROCEDURE in "".join(texts)

    for words in (["flame", write_database(folder)], ["threads", large, "--scope", PROCEDURE + RAW],
                  ["heat-map", large, "--fold", "hosts"], ["stacked", large], ["histogram", large], ["scatter", large],
                  ["messages", large, "--fold", "hosts"], ["timeline", trace], ["time-map", trace],
                  ["compare", small, large], ["diff-flame", small, large], ["breakdown", small, large],
                  ["path-losses", small, large], ["speedup", small, large, "--title", ODD + RAW]):
        check("chart", *words, "-o", folder / "chart.svg", formats=[None])
        tags = {element.tag.split("}")[1] for element in ElementTree.parse(folder / "chart.svg").iter()}
        assert "path" in tags and not tags & {"b", "i", "u", "s"}, words
    check("chart", "flame", large, "-o", folder / f"{ODD}{RAW}.pdf", formats=[None])


def test_the_library_and_packs_keep_them(folder):
    os.environ["BALLAST_LIBRARY"] = str(folder / f"{ODD}{RAW}.db")
    profile = write_stencil(folder, 2)
    check("library", "import", profile, "--dry-run")
    check("library", "add", profile, "--application", ODD, "--experiment", ODD, "--trial", ODD, "--tag", ODD,
          "--note", f"{ODD}\n{RAW}", formats=["json"])
    check("library", "list")
    (entry,) = ask_json("library", "search", ODD)["trials"]
    assert entry["trial"] == ODD and entry["tags"] == [ODD]
    with closing(sqlite3.connect(os.environ["BALLAST_LIBRARY"])) as database:
        assert database.execute("SELECT application, name FROM trial").fetchall() == [(ODD, ODD)]
        assert (ODD + "\ufffd", "AuthenticAMD") in database.execute("SELECT name, value FROM metadata").fetchall()

    check("pack", profile, "-o", folder / f"{ODD}{RAW}.ppk", formats=[None])
    check("merge", profile, profile, "-o", folder / "merged.ppk", formats=[None])
    for copy in (entry["path"], folder / f"{ODD}{RAW}.ppk"):
        for command in ("report", "events"):
            assert ask_json(command, copy)["rows"] == ask_json(command, profile)["rows"], (command, copy)


run_tests(globals())
