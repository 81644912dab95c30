"""Restricting a tab to some threads or to a procedure, and the imbalance column."""

import re

from driver import Window, has_state, sample
from profiles import write_flat_profile
from pyatspi import STATE_SENSITIVE
from tap_runner import run_tests

RANKS = [{"solve": 1, "pack": 9}, {"solve": 2, "pack": 9}, {"solve": 3, "pack": 9}, {"solve": 10, "pack": 9}]
MAIN = "run – Ballast"


def open_flat(window):
    window.switch_to("Flat")
    return window.table("Flat")


def exclusive(table, name):
    return table.cell(name, "Exclusive").split(",")[0]


def type_list(window, text):
    window.press("ctrl+shift+t")
    window.focus("Restrict to Threads")
    window.type(text)


def restrict(window, text):
    type_list(window, text)
    window.press("Return")
    window.return_to(MAIN)


def test_typed_list_restricts_the_figures_until_its_chip_is_removed(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = open_flat(window)
        window.expect(lambda: exclusive(table, "solve"), "4.00 s")
        type_list(window, "0-2,7")
        window.wait(lambda: not has_state(window.find("push button", re.compile("_?Apply")), STATE_SENSITIVE), "no")
        window.press("BackSpace", "BackSpace")
        window.expect_text("The figures will be of 3 ranks (0–2).")
        window.press("Return")
        window.return_to(MAIN)
        window.expect_text("Only 3 ranks (0–2)")
        window.expect(lambda: [exclusive(table, "solve"), table.cell("solve", "Imbalance")], ["2.00 s", "1.00 s"])

        window.switch_to("Details")
        window.expect_text("Only 3 ranks (0–2)")
        window.expect_text("Metadata and user events are still those of the whole run")
        window.click(window.find("push button", "Include All Threads"))
        window.expect_no_text("Only 3 ranks (0–2)")
        table = open_flat(window)
        window.expect(lambda: exclusive(table, "solve"), "4.00 s")


def test_single_threads_stay_within_the_restriction_or_lift_it(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = open_flat(window)
        restrict(window, "0,2")
        window.expect_text("Only 2 ranks (0, 2)")
        window.chart()
        window.press("ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright")
        window.expect(lambda: exclusive(table, "solve"), "3.00 s")

        window.press("ctrl+t")
        window.focus("Choose a Thread")
        window.type("3")
        window.press("Return")
        window.return_to(MAIN)
        window.expect_no_text("Only 2 ranks (0, 2)")
        window.expect(lambda: exclusive(table, "solve"), "10.0 s")

        restrict(window, "0-1")
        window.expect(lambda: exclusive(table, "solve"), "1.50 s")


def test_focus_leaves_only_what_ran_inside_and_outlasts_a_filter():
    with Window(sample("stencil-4")) as window:
        table = open_flat(window)
        table.click_row("check_residual")
        window.choose("shift+F10", re.compile("F_?ocus on This Procedure"))
        window.expect_text("Only inside check_residual")
        window.expect(lambda: sorted(table.names()), ["MPI Collective Sync", "MPI_Allreduce", "check_residual"])
        window.expect(lambda: table.cell("check_residual", "Inclusive"), re.compile(".*, 100.0%"))

        window.click_text("Hide Runtimes")
        window.expect(lambda: sorted(table.names()), ["MPI_Allreduce", "check_residual"])
        window.click(window.find("push button", "Clear the Focus"))
        window.expect_no_text("Only inside check_residual")
        table.row("sweep")
        assert "MPI Collective Sync" not in table.names()


def test_focus_without_call_paths_is_refused_with_the_reason(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = open_flat(window)
        table.click_row("solve")
        window.expect(table.selection, ["solve"])
        window.press("ctrl+j")
        window.expect_text(re.compile(".*do not say what ran inside “solve”.*"))
        window.expect_no_text("Only inside solve")
        assert table.names() == ["pack", "solve"]


def test_imbalance_is_the_maximum_less_the_mean_and_sorts(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = open_flat(window)
        window.expect(table.names, ["pack", "solve"])
        assert table.titles()[-2:] == ["Imbalance", "Spread"]
        table.click_header("Imbalance")
        window.expect(table.names, ["solve", "pack"])
        window.expect(lambda: table.cell("solve", "Imbalance"), "6.00 s")


run_tests(globals())
