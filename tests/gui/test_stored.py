"""A tab of a trial from the library, while the command line works on the same file."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

from driver import CLI, Window, sample, text_of
from tap_runner import run_tests


def library(*words):
    return subprocess.run([CLI, "library", *words], check=True, capture_output=True, text=True).stdout


def test_sources_metrics_and_loss_of_a_stored_trial(folder):
    os.environ["BALLAST_LIBRARY"] = str(folder / "library.db")
    library("add", shutil.copytree(sample("hpctoolkit-solver"), folder / "run"), "--application=a", "--experiment=e")
    shutil.rmtree(folder / "run")
    library("derive", "a/e/run", "Seven=7")

    with Window("library:a/e/run") as window:
        table = window.table("Top-down")
        title = window.title
        window.expect(lambda: "double vertical" in text_of(window.find("text", "Source")), True)
        window.expect(lambda: table.cell("main", "Seven\nInclusive"), re.compile(r"7(\.00)?"))

        # The window goes on while another program writes, and saves once it is its turn.
        with closing(sqlite3.connect(folder / "library.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            window.press("ctrl+d")
            window.focus("New Derived Metric")
            window.type("Twice")
            window.press("Tab")
            window.type("2 * {Seven}")
            window.press("Return")
            window.return_to(title)
            window.expect(lambda: table.cell("main", "Twice\nInclusive"), re.compile(r"14(\.0)?"))
            adding = subprocess.Popen([CLI, "library", "add", sample("stencil-2"), "--application=a", "--experiment=e"],
                                      stdout=subprocess.DEVNULL)
        assert adding.wait() == 0
        window.expect(lambda: library("derive", "a/e/run"), "Seven=7\nTwice=2 * {Seven}\n")

        library("remove", "a/e/run")
        library("purge")
        window.choose_metric("instructions")
        window.expect_text(re.compile("Some threads’ values could not be read.*was deleted from the library.*"))


run_tests(globals())
