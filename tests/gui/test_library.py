"""The Import dialog and the library's sidebar."""

import contextlib
import os
import re
import shutil
import sqlite3
import subprocess

import pyatspi

from driver import CLI, PATIENCE, Row, Window, has_state, labels, sample, text_of
from tap_runner import run_tests

MAIN = re.compile(".*Ballast")


def prepare(folder, *samples):
    (folder / "tmp").mkdir()
    os.environ.update(BALLAST_LIBRARY=str(folder / "library.db"), TMPDIR=str(folder / "tmp"))
    if samples:
        cli("library", "import", *map(sample, samples))


def cli(*words):
    subprocess.run([CLI, *words], check=True, capture_output=True, timeout=PATIENCE)


def rows(window):
    return [Row(widget) for widget in window.find("list", "Library")]


def expect_outline(window, *lines):
    indents = {"Application": "", "Experiment": " ", "Trial": "  "}
    window.expect(lambda: [indents[row.widget.description] + row.widget.name for row in rows(window)], list(lines))


def expect_selection(window, *names):
    window.expect(lambda: [row.widget.name for row in rows(window) if row.selected], list(names))


def select(window, name):
    """Of an application and an experiment with one name, the experiment."""
    window.click([row.widget for row in rows(window) if row.widget.name == name][-1])
    expect_selection(window, name)


def press_button(window, name):
    button = window.find(re.compile("(push|toggle) button"), name)
    window.wait(lambda: has_state(button, pyatspi.STATE_SENSITIVE), f"{name!r} enabled")
    button.queryAction().doAction(0)


def answer(window, title, text, key="Return"):
    window.focus(title)
    window.type(text)
    window.press(key)
    window.return_to(MAIN)


def test_an_archive_is_imported_with_a_result_for_each_trial(folder):
    prepare(folder, "stencil-2")
    for name in ("stencil-2", "stencil-4", "stencil-8", "stencil-16"):
        shutil.copytree(sample(name), folder / "runs" / name)
    (folder / "runs" / "<key>.ppk").write_text("PuTTY-User-Key-File-3\n")

    with Window(shutil.make_archive(folder / "series", "zip", folder / "runs")) as window:
        window.expect_text("series.zip Is an Archive")
        press_button(window, "Import into the Library…")
        window.focus("Import Trials")
        window.expect_text("3 trials can be imported. 1 is already in the library. 1 cannot be read.")
        window.expect_text("TAU text profile, 16 threads")
        window.expect_text(re.compile(".*PuTTY.*"))
        assert text_of(window.find("text", "Experiment of stencil-4")) == "stencil"

        window.click(window.find("check box", "Import stencil-8"))
        window.find("text", "Trial name of stencil-16").queryEditableText().setTextContents("stencil-2")
        press_button(window, "Import 2 Trials")
        window.expect_text("Imported as stencil/stencil/stencil-4.")
        window.expect_text(re.compile(".*1 could not be stored.*"))
        window.find("text", "Trial name of stencil-16").queryEditableText().setTextContents("wide & <fast>")
        press_button(window, "Import 1 Trial")
        window.expect_text("Imported as stencil/stencil/wide & <fast>.")
        press_button(window, "Close")
        window.return_to(MAIN)
        window.expect(lambda: list((folder / "tmp").iterdir()), [])

        expect_outline(window, "stencil", " stencil", "  stencil-2", "  stencil-4", "  wide & <fast>")
        expect_selection(window, "wide & <fast>")
        press_button(window, "Open Trial")
        window.expect_text("Mean of 16 threads")


def test_an_imported_series_is_ready_to_compare(folder):
    prepare(folder)
    for name in ("stencil-2", "stencil-4"):
        shutil.copytree(sample(name), folder / "runs" / name)
    with Window(folder / "runs") as window:
        press_button(window, "Import into the Library…")
        window.focus("Import Trials")
        press_button(window, "Import 2 Trials")
        window.expect_text("2 trials were imported.")
        press_button(window, "Close")
        window.return_to(MAIN)
        press_button(window, "Compare 2 Trials")
        window.focus("stencil-2 ↔ stencil-4 – Ballast")


def test_trials_are_searched_edited_removed_and_compared(folder):
    prepare(folder, "stencil-2", "stencil-4", "align-static")
    with Window() as window:
        window.press("ctrl+shift+l")
        expect_outline(window, "align", " align", "  align-static", "stencil", " stencil", "  stencil-2", "  stencil-4")
        window.type("Executable=./align")
        expect_outline(window, "align", " align", "  align-static")
        window.press("Down", "F2")
        answer(window, "Rename Trial", "before")
        window.press("Menu", "t")
        answer(window, "Tag 1 Trial", "slow, gcc")
        window.press("Menu", "n")
        answer(window, "Note on before", "Static schedule", "ctrl+Return")
        window.expect(lambda: labels(rows(window)[2].widget), ["before", "16 threads", "gcc, slow · Static schedule"])
        window.press("ctrl+f", "Escape")
        expect_outline(window, "align", " align", "  before", "stencil", " stencil", "  stencil-2", "  stencil-4")

        select(window, "stencil-4")
        window.press("F2")
        window.focus("Rename Trial")
        window.type("stencil-2")
        window.press("Return")
        window.expect_text(re.compile(".*stencil-2.*"))
        window.press("Escape")
        window.return_to(MAIN)
        window.press("Menu", "m")
        answer(window, "Move 1 Trial", "tuned")
        tree = ["align", " align", "  before", "stencil", " stencil", "  stencil-2", " tuned", "  stencil-4"]
        expect_outline(window, *tree)

        select(window, "before")
        window.press("Left", "Left")
        expect_outline(window, *tree[:2], *tree[3:])
        window.press("Right", "Delete")
        expect_outline(window, *tree[3:])
        press_button(window, "Undo")
        expect_outline(window, *tree)

        select(window, "stencil-2")
        window.press("Delete")
        expect_outline(window, *tree[:4], *tree[6:])
        window.expect(lambda: any(has_state(row.widget, pyatspi.STATE_FOCUSED) for row in rows(window)), True)
        window.press("ctrl+z")
        expect_outline(window, *tree)

        select(window, "before")
        window.press("Delete")
        expect_outline(window, *tree[3:])
        window.choose("F10", "Library", "Show Removed Trials")
        expect_outline(window, *tree[:3])
        select(window, "before")
        press_button(window, "Restore")
        window.expect_text("No Removed Trials")
        press_button(window, "Back to the Library")
        expect_outline(window, *tree)

        select(window, "stencil-2")
        window.press("Menu", "p")
        window.focus(re.compile("Pack.*"))
        window.expect_text(re.compile(".*stencil-2.*"))
        window.press("Escape")
        window.return_to(MAIN)
        window.press("shift+Down", "shift+Down")
        press_button(window, "Compare 2 Trials")
        window.expect(lambda: window.frame.name, "stencil-2 ↔ stencil-4 – Ballast")


def test_the_sidebar_follows_other_programs_and_outwaits_their_locks(folder):
    prepare(folder)
    with Window(sample("phases")) as window:
        window.table("Top-down")
        press_button(window, "Library")
        window.expect_text("No Trials Yet")
        assert not (folder / "library.db").exists()
        cli("library", "import", sample("stencil-2"))
        expect_outline(window, "stencil", " stencil", "  stencil-2")

        with contextlib.closing(sqlite3.connect(folder / "library.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            select(window, "stencil-2")
            window.press("Delete")
            window.expect_text("Waiting for the library…")
            window.switch_to("Flat")
            window.table("Flat").row("smooth")
        window.expect_text("No Trials Yet")
        window.click(window.find(re.compile("entry|text"), re.compile("Search the [Ll]ibrary")))
        window.press("ctrl+z")
        expect_outline(window, "stencil", " stencil", "  stencil-2")
        cli("library", "remove", "stencil/stencil/stencil-2")
        window.expect_text("No Trials Yet")

        window.press("ctrl+s")
        window.focus("Import Trials")
        window.find("push button", "Import 1 Trial")
        with contextlib.closing(sqlite3.connect(folder / "library.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            press_button(window, "Import 1 Trial")
            window.expect_text("Importing phases (1 of 1)…")
            press_button(window, "Cancel")
            window.expect_text("1 trial can be imported.")
        press_button(window, "Import 1 Trial")
        press_button(window, "Close")
        window.return_to(MAIN)
        expect_outline(window, "phases", " phases", "  phases")

        (folder / "notes.db").write_text("Not a database. " * 20)
        window.choose("F10", "Library", "Open Another Library…")
        window.focus("Open Another Library")
        window.enter_path(folder / "notes.db")
        window.focus(MAIN)
        window.expect_text("Cannot Read the Library")
        window.choose("F10", "Library", "Use the Default Library")
        expect_outline(window, "phases", " phases", "  phases")


def test_dropped_runs_are_imported_while_the_command_line_writes(folder):
    prepare(folder)
    with Window() as window:
        window.press("ctrl+shift+l")
        window.drop(sample("stencil-2"), window.find("label", "No Trials Yet"))
        window.focus("Import Trials")
        window.expect_text("1 trial can be imported.")
        window.drop(sample("align-static.ppk"), window.find("label", "Application"))
        window.expect_text("2 trials can be imported.")
        for typed, shown in (("fi", "fi"), ("f", "f"), ("", "stencil"), ("first", "first")):
            window.find("text", "Experiment of all").queryEditableText().setTextContents(typed)
            window.expect(lambda: text_of(window.find("text", re.compile("Experiment of .*stencil-2"))), shown)

        with contextlib.closing(sqlite3.connect(folder / "library.db")) as gate:
            gate.execute("BEGIN IMMEDIATE")
            rival = subprocess.Popen([CLI, "library", "import", sample("phases")], stdout=subprocess.DEVNULL)
            press_button(window, "Import 2 Trials")
            window.expect_text("Importing stencil-2 (1 of 2)…")
            assert rival.poll() is None
        assert rival.wait(PATIENCE) == 0
        window.expect_text("2 trials were imported.")
        press_button(window, "Close")
        window.return_to(MAIN)
        expect_outline(window, "align", " first", "  align-static", "phases", " phases", "  phases",
                       "stencil", " first", "  stencil-2")


def test_quitting_with_the_dialog_open_leaves_nothing_unpacked(folder):
    prepare(folder)
    for name in ("a", "b"):
        shutil.copytree(sample("phases"), folder / "runs" / name)
    shutil.make_archive(folder / "runs" / "more", "gztar", sample("stencil-4"))
    with Window(folder / "runs") as window:
        window.expect_text("runs Holds 2 Runs")
        press_button(window, "Import into the Library…")
        window.focus("Import Trials")
        window.expect_text("3 trials can be imported.")
        assert list((folder / "tmp").iterdir())
        quit_action = ["gapplication", "action", "org.ballast.Ballast", "quit"]
        subprocess.run(quit_action, check=True, timeout=PATIENCE)
        assert window.process.wait(PATIENCE) == 0
    assert not list((folder / "tmp").iterdir())


run_tests(globals())
