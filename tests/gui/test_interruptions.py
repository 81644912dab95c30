"""Closing a tab, cancelling and quitting while work is under way. scripts/test-sanitized runs these too."""

import itertools
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

from driver import PATIENCE, PROGRAM, has_state, sample
from probe import ProbedWindow
from profiles import store_sample
from pyatspi import STATE_SENSITIVE
from tap_runner import run_tests

MAIN = re.compile(".*Ballast")


def press_button(window, name):
    button = window.find("push button", re.compile(name))
    window.wait(lambda: has_state(button, STATE_SENSITIVE), f"{name!r} enabled")
    button.queryAction().doAction(0)


def compare(window, *paths):
    """The first step is spent on finding out what the paths are."""
    window.allow(1)
    subprocess.run([PROGRAM, "--compare", *paths], check=True, timeout=PATIENCE)


def close_while_stopped(window):
    assert window.settle() > 0
    window.do("win.close-tab")
    window.settle()
    window.release()


def test_loads_and_jobs(folder):
    # A stored trial has no task that watches its files, so each task that stops is one that the test caused.
    stored = store_sample(folder, "drift-a/trace")
    with ProbedWindow(overview=True) as window:
        # Each reader is stopped at steps 0, 1, 4, 16 and so on, until it ends before that.
        for path in (*map(sample, ["stencil-4", "align-static.ppk", "hpctoolkit-solver", "drift-a/trace"]), stored):
            for steps in (4**power // 4 for power in itertools.count()):
                window.allow(steps)
                window.open(path)
                window.settle()
                window.do("win.close-tab")
                was_loading = window.count_cancelled() > 0
                window.release()
                if not was_loading:
                    assert steps > 1, path
                    break

        window.allow(2)
        window.open(sample("stencil-4"))
        window.expect_text("Opening stencil-4")
        press_button(window, "Cancel")
        window.expect_text("Open a Profile")
        assert window.count_cancelled() == 1
        window.release()

        compare(window, sample("stencil-2"), sample("stencil-4"))
        window.expect_text("Opening stencil-2")
        close_while_stopped(window)

        for action in ["win.reload", "tab.hide-runtimes", "tab.page::callers", "tab.page::threads",
                       "tab.page::timeline"]:
            window.open(stored)
            window.settle()
            window.allow(0)
            window.do(action)
            close_while_stopped(window)

        for action in ["tab.swap", "tab.hide-runtimes", "tab.page::flat", "tab.page::threads"]:
            compare(window, sample("stencil-2"), sample("stencil-4"))
            window.release()
            window.allow(0)
            window.do(action)
            close_while_stopped(window)

        window.open(stored)
        window.settle()
        window.allow(0)
        window.do("tab.pack")
        window.focus("Pack")
        window.expect_text("Working out what the file will hold…")
        window.press("Escape")
        window.return_to(MAIN)
        close_while_stopped(window)

        # The analysis, and a search for a caller that waits for its end.
        window.open(store_sample(folder, "align-static"))
        window.settle()
        window.allow(0)
        window.do("tab.metric(uint32 0)")
        window.do("tab.metric(uint32 1)")
        assert window.settle() == 1
        with subprocess.Popen([PROGRAM, "--select", "outer_loop"]) as caller:
            window.expect(window.settle, 2)
            close_while_stopped(window)
            assert caller.wait(PATIENCE) == 0
        window.expect_text("Open a Profile")

        window.open(sample("stencil-2"))
        window.settle()
        compare(window, sample("stencil-2"), sample("stencil-4"))
        window.allow(4)
        window.open(sample("hpctoolkit-solver"))
        assert window.settle() >= 2
        window.press("ctrl+q")
        window.release_once_closed()


def test_quitting_does_not_wait_for_a_disk_that_hangs():
    with ProbedWindow() as window:
        window.allow(2)
        window.open(sample("stencil-4"))
        assert window.settle() == 1


def test_imports(folder):
    library, journal, unpacked = folder / "library.db", folder / "library.db-journal", folder / "tmp"
    archive = shutil.make_archive(folder / "run", "zip", sample("stencil-2"))
    unpacked.mkdir()

    def begin(point):
        window.allow(0)
        window.do(f"library.import-path(b'{archive}')")
        window.focus("Import Trials")
        if point == "storing":
            window.release()
            window.allow(0)
            press_button(window, "Import 1 Trial")
        window.wait(lambda: window.settle() > 0, "the work")
        window.advance_until(journal.exists if point == "storing" else lambda: any(unpacked.rglob("profile.*")))

    def check_nothing_is_left():
        assert not journal.exists() and not list(unpacked.iterdir())
        with closing(sqlite3.connect(library)) as database:
            assert database.execute("SELECT name FROM trial").fetchall() == [("phases",)]
            assert database.execute("SELECT count(DISTINCT trial_id) FROM part").fetchall() == [(1,)]

    store_sample(folder, "phases")
    with ProbedWindow(environment={"TMPDIR": str(unpacked)}) as window:
        for point in ("unpacking", "storing"):
            # The first Escape cancels. The second closes the dialog, before the work has ended.
            begin(point)
            window.press("Escape", "Escape")
            window.return_to(MAIN)
            window.release()
            check_nothing_is_left()

        # The trial of a tab that is closed meanwhile.
        window.open(sample("stencil-4"))
        window.settle()
        window.do("win.add-to-library")
        window.focus("Import Trials")
        window.settle()
        window.allow(0)
        press_button(window, "Import 1 Trial")
        window.find("progress bar", re.compile(".*"))
        window.do("win.close-tab")
        window.advance_until(journal.exists)
        press_button(window, "Cancel")
        window.expect(window.count_cancelled, 1)
        window.release()
        window.expect_text("1 trial can be imported.")
        check_nothing_is_left()
        window.press("Escape")
        window.return_to(MAIN)

        begin("storing")
        window.do("app.quit")
        window.release_once_closed()
    check_nothing_is_left()


def test_packs(folder):
    stored = store_sample(folder, "stencil-4")
    folder /= "packs"
    folder.mkdir()
    target = folder / "run.ppk"

    def begin():
        window.allow(0)
        press_button(window, "_?Pack…")
        window.focus("Save the Packed Profile")
        window.enter_path(target)
        window.focus("Pack")
        window.wait(lambda: window.settle() > 0, "the work")
        window.advance_until(lambda: any(folder.iterdir()))

    with ProbedWindow(stored) as window:
        window.table("Top-down")
        window.settle()
        window.do("tab.pack")
        window.focus("Pack")
        window.settle()
        begin()
        window.do("win.close-tab")
        press_button(window, "_?Cancel")
        window.expect(window.count_cancelled, 1)
        window.release()
        assert not list(folder.iterdir())

        begin()
        window.process.send_signal(signal.SIGTERM)
        window.release_once_closed()
    assert not list(folder.iterdir())


run_tests(globals())
