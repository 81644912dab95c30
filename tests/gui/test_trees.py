"""Top-down, Callers and Flat."""

import re

from driver import Window, sample, text_of
from profiles import write_flat_profile
from tap_runner import run_tests

RANKS = [{"alpha": 1, "beta": 3, "gamma": 2}, {"alpha": 7, "beta": 3, "gamma": 4.5}]


def test_top_down_opens_on_the_hot_path():
    with Window(sample("stencil-16")) as window:
        table = window.table("Top-down")
        window.expect(lambda: table.outline()[:4], [".TAU application", "  main", "    solve", "      sweep"])
        window.expect(table.selection, ["solve"])
        window.expect(lambda: table.cell("sweep", "Exclusive"), re.compile(r"1\.03 s, 42\.\d%"))
        window.expect(lambda: table.cell("sweep", "Calls"), "20")
        window.expect_text("stencil.c:58")


def test_keys_and_clicks_expand_and_collapse():
    with Window(sample("stencil-16")) as window:
        table = window.table("Top-down")
        table.click_row("check_residual")
        window.expect(table.selection, ["check_residual"])
        window.press("Right")
        window.expect(lambda: table.row("MPI_Allreduce").level, 5)
        assert table.row("check_residual").expanded
        window.press("Right")
        window.expect(table.selection, ["MPI_Allreduce"])
        window.press("Left", "Left")
        window.expect(lambda: "MPI_Allreduce" in table.names(), False)
        window.expect(table.focus, ["check_residual"])
        window.press("Up")
        window.expect(table.selection, ["rebuild_coefficients"])

        table.click_expander("main")
        window.expect(table.names, [".TAU application", "main"])
        window.expect(table.selection, ["main"])
        window.click_text("Hot Path")
        window.expect(table.selection, ["solve"])


def test_selection_follows_from_view_to_view():
    with Window(sample("stencil-16")) as window:
        window.table("Top-down").click_row("rebuild_coefficients")
        window.expect(window.table("Top-down").selection, ["rebuild_coefficients"])
        window.switch_to("Flat")
        flat = window.table("Flat")
        window.expect(lambda: flat.names()[:3], ["sweep", "rebuild_coefficients", "MPI Collective Sync"])
        window.expect(flat.selection, ["rebuild_coefficients"])
        window.expect(flat.focus, ["rebuild_coefficients"])
        window.press("Down")
        window.expect(flat.selection, ["MPI Collective Sync"])

        window.press("ctrl+2")
        callers = window.table("Callers")
        window.expect(callers.selection, ["MPI Collective Sync"])
        window.press("Right")
        window.expect(lambda: "  MPI_Allreduce" in callers.outline(), True)

        window.press("ctrl+1")
        window.expect(window.table("Top-down").selection, ["MPI Collective Sync"])


def test_long_table_scrolls_to_the_selection(folder):
    ranks = [{f"f{i}": 1000 - i for i in range(600)}, {f"f{i}": i + 1 for i in range(600)}]
    with Window(write_flat_profile(folder / "run", ranks)) as window:
        table = window.table("Flat")
        window.press("ctrl+bracketright")
        window.expect_text("Only rank 0")
        window.expect(table.focus, ["f0"])
        window.press(*["Down"] * 10)
        window.expect(table.selection, ["f10"])
        window.press("ctrl+bracketright")
        window.expect(table.focus, ["f10"])
        window.expect(lambda: table.cell("f10", "Exclusive").split(",")[0], "11.0 s")
        window.expect(lambda: table.names()[-1], "f0")
        table.click_header("Scope")
        window.expect(lambda: table.names()[0], "f0")
        window.press("Down")
        window.expect(table.focus, ["f100"])
        window.expect(table.selection, ["f100"])


def test_headers_and_the_menu_sort(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = window.table("Flat")
        window.expect(table.names, ["alpha", "gamma", "beta"])
        table.click_header("Exclusive")
        window.expect(table.names, ["beta", "gamma", "alpha"])
        table.click_header("Scope")
        window.expect(table.names, ["alpha", "beta", "gamma"])
        table.click_header("Inclusive")
        window.expect(table.names, ["alpha", "gamma", "beta"])
        window.expect(table.selection, ["alpha"])

        window.choose("F10", "Rows", "Sort By", "Name")
        window.expect(table.names, ["alpha", "beta", "gamma"])


def test_statistic_and_unit_change_the_figures(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = window.table("Flat")
        window.expect(lambda: table.cell("alpha", "Exclusive"), "4.00 s, 39.0%")
        for statistic, figure in [("Sum", "8.00"), ("Maximum", "7.00"), ("Standard Deviation", "3.00")]:
            window.choose("ctrl+i", statistic)
            window.expect(lambda: table.cell("alpha", "Exclusive").split()[0], figure)
        window.choose("ctrl+i", "Minimum")
        window.expect_text("Minimum of 2 threads")
        window.expect(table.names, ["beta", "gamma", "alpha"])
        window.choose("ctrl+u", "Milliseconds")
        window.expect(lambda: table.cell("beta", "Per call"), "3000.000 ms")


def test_metric_is_shared_by_the_views():
    with Window(sample("align-static")) as window:
        top_down = window.table("Top-down")
        window.expect(lambda: top_down.cell("inner_loop", "Exclusive"), re.compile(r"879 ms.*"))
        window.choose_metric("CPU_TIME")
        window.expect_text("Metric: CPU_TIME")
        window.expect(lambda: top_down.cell("inner_loop", "Exclusive"), re.compile(r"(?!879)[\d.]+ ms.*"))
        window.press("ctrl+3")
        window.expect(lambda: window.table("Flat").cell("inner_loop", "Exclusive"), "9.04 ms, 54.5%")


def test_rows_of_one_name_are_told_apart(folder):
    timers = {"init [{a.c} {3}]": 4, "init [{b.c} {5}]": 3, "int f(int)": 2, "int f(double)": 1}
    with Window(write_flat_profile(folder / "run", [timers])) as window:
        table = window.table("Flat")
        window.expect(lambda: [row[0] for row in table.texts()], ["init a.c:3", "init b.c:5", "f (int)", "f (double)"])


def test_tab_key_leaves_the_table_and_copy_gives_the_full_name():
    with Window(sample("stencil-4")) as window:
        table = window.table("Top-down")
        window.expect(table.focus, ["sweep"])
        window.press("ctrl+shift+c", "Tab")
        window.expect(table.focus, [])
        window.press("shift+Tab")
        window.expect(table.focus, ["sweep"])

        window.press("ctrl+5")
        window.table("Metadata")
        window.press("ctrl+f", "ctrl+v")
        search = window.find("entry", "Search details")
        window.expect(lambda: text_of(search), re.compile(r".*sweep.*\[\{stencil\.c\}.*"))


def test_shortcuts_act_on_the_visible_tab():
    with Window(sample("stencil-2"), sample("stencil-4")) as window:
        window.expect_text("Mean of 4 threads")
        window.choose("ctrl+i", "Sum")
        window.expect_text("Sum of 4 threads")
        window.press("ctrl+Tab")
        window.expect_text("Mean of 2 threads")
        window.choose("F10", "Page", "Flat")
        window.table("Flat")
        window.press("ctrl+Tab")
        window.expect_text("Sum of 4 threads")
        window.table("Top-down")


def test_cut_call_paths_are_explained():
    with Window(sample("recurse-depth2")) as window:
        window.table("Top-down")
        window.expect_text(re.compile(".*TAU_CALLPATH_DEPTH.*", re.DOTALL))


run_tests(globals())
