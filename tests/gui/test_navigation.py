"""Moving about in the tree views, searching them, and taking rows out of them."""

import csv
import re

from driver import Window, sample, text_of, xdotool
from profiles import write_flat_profile
from tap_runner import run_tests

SOLVER = sample("hpctoolkit-solver")
TIMERS = {"MPI_Send()": 5, "MPI_Recv()": 4, "send_halo": 3, "pack": 2, "solve": 1}


def press_button(window, name):
    window.click(window.find(re.compile(".*button"), name))


def search_for(window, text):
    window.press("ctrl+f")
    entry = window.find("entry", "Search rows")
    window.type(text)
    window.expect(lambda: text_of(entry), text)


def choose_from_row_menu(window, item):
    window.find("menu item", item).queryAction().doAction(0)
    window.wait(lambda: window.look_for("menu", re.compile(".*")) is None, "the menu close")


def read_clipboard(window):
    """Through the search entry, which is left empty."""
    window.press("ctrl+f", "ctrl+a", "ctrl+v")
    entry = window.find("entry", "Search rows")
    text = window.wait(lambda: text_of(entry) or None, "the pasted text")
    window.press("ctrl+a", "BackSpace", "Escape")
    return text


def test_hot_path_leads_to_a_line():
    with Window(SOLVER) as window:
        top_down = window.table("Top-down")
        window.expect(top_down.selection, ["grid.h:17"])
        assert top_down.row("grid.h:17").widget.description.startswith("Line")
        assert top_down.row("loop at solver.c:35").widget.description.startswith("Loop")
        assert top_down.row("neighbours").widget.description.startswith("Inlined")

        window.switch_to("Flat")
        flat = window.table("Flat")
        flat.click_row("smooth._omp_fn.0")
        window.expect(flat.selection, ["smooth._omp_fn.0"])
        press_button(window, "Hot Path")
        window.expect(flat.selection, ["solver.c:39"])
        window.press("ctrl+1", "ctrl+shift+h")
        window.expect(flat.selection, ["grid.h:17"])
        window.expect(flat.focus, ["grid.h:17"])


def test_zoom_breadcrumbs_and_history():
    with Window(sample("stencil-16")) as window:
        table = window.table("Top-down")
        table.click_row("check_residual")
        window.expect(table.selection, ["check_residual"])
        press_button(window, "Zoom In")
        window.expect(table.outline, ["check_residual", "  MPI_Allreduce"])
        press_button(window, "Zoom Out to solve")
        window.expect(lambda: table.outline()[:2], ["solve", "  sweep"])
        window.press("ctrl+3")
        window.expect(window.table("Flat").focus, ["check_residual"])

        window.press("alt+Left")
        window.expect(lambda: window.table("Top-down").outline()[0], "solve")
        xdotool("click", 8)
        window.expect(lambda: table.outline()[0], "check_residual")
        if not window.has_oldest_gtk():
            # GTK 4.22 on X11 loses the click after a side button's, wherever that was pressed.
            window.click(table.widget, y=0.95)
        press_button(window, "Back")
        window.expect(lambda: table.outline()[0], ".TAU application")
        window.press("alt+Right")
        window.expect(lambda: table.outline()[0], "check_residual")
        xdotool("click", 9)
        window.expect(lambda: table.outline()[0], "solve")
        window.press("alt+Up")
        window.expect(lambda: table.outline()[0], ".TAU application")
        window.expect(table.focus, ["check_residual"])


def test_flat_is_grouped_and_flattened():
    with Window(SOLVER) as window:
        window.table("Top-down")
        window.press("ctrl+3")
        table = window.table("Flat")
        window.expect(table.focus, ["neighbours"])
        window.choose("F10", "Rows", "Group Flat", "By Module")
        window.expect(lambda: table.outline()[:3], ["solver", "  grid.h", "    neighbours"])
        window.expect(table.selection, ["neighbours"])
        press_button(window, "Flatten")
        window.expect(lambda: table.outline()[:2], ["grid.h", "  neighbours"])
        window.press("greater", "greater")
        window.expect(lambda: table.outline()[0], "grid.h:17")
        press_button(window, "Unflatten")
        window.expect(lambda: table.outline()[:2], ["neighbours", "  grid.h:17"])
        window.press(*["alt+Left"] * 5)
        window.expect_text("Not Grouped")
        window.expect(lambda: table.row("smooth._omp_fn.0").level, 1)


def test_row_menu_expands_and_jumps():
    with Window(sample("stencil-4")) as window:
        table = window.table("Top-down")
        window.point_at(table.row("check_residual").widget[0])
        xdotool("click", 3)
        choose_from_row_menu(window, "Expand All Below")
        window.expect(lambda: table.row("MPI Collective Sync").level, 6)
        window.expect(table.focus, ["check_residual"])
        window.press("Down")
        window.expect(table.focus, ["MPI_Allreduce"])
        window.press("shift+F10")
        choose_from_row_menu(window, "Show in Callers")
        callers = window.table("Callers")
        window.expect(callers.focus, ["MPI_Allreduce"])

        window.press("alt+Down", "ctrl+plus")
        window.expect(callers.outline, ["MPI_Allreduce", "  check_residual", "    solve", "      main"])
        window.press("ctrl+minus", "ctrl+alt+3")
        window.expect(window.table("Flat").focus, ["MPI_Allreduce"])


def test_search_reaches_collapsed_rows():
    with Window(sample("stencil-4")) as window:
        table = window.table("Top-down")
        window.expect(table.focus, ["sweep"])
        search_for(window, "allred")
        window.expect(table.selection, ["MPI_Allreduce"])
        window.expect_text("1 of 1")
        window.type("x")
        window.expect_text("No matches")
        window.press("Escape")
        window.expect(table.focus, ["MPI_Allreduce"])


def test_search_steps_and_has_modes(folder):
    with Window(write_flat_profile(folder / "run", [TIMERS])) as window:
        table = window.table("Flat")
        search_for(window, "send")
        window.expect_text("1 of 2")
        window.press("Return")
        window.expect(table.selection, ["send_halo"])
        window.expect_text("2 of 2")
        window.press("ctrl+g")
        window.expect_text("1 of 2")
        window.press("shift+Return")
        window.expect_text("2 of 2")
        table.click_row("solve")
        window.expect_text("2 matches")

        window.choose("F10", "Rows", "Search", "Glob")
        search_for(window, "s*")
        window.expect_text("2 of 2")
        window.choose("F10", "Rows", "Search", "Regular Expression")
        search_for(window, "(recv|halo")
        window.expect_text(re.compile(".*regular expression.*"))
        window.type(")$")
        window.expect(table.selection, ["MPI_Recv"])
        window.expect_text("1 of 2")


def test_other_metrics_scroll_and_sort():
    with Window(SOLVER) as window:
        window.table("Top-down")
        window.press("ctrl+3")
        table = window.table("Flat")
        window.expect(table.focus, ["neighbours"])
        window.expect(lambda: table.cell("neighbours", "cycles\nInclusive"), "11.9 G, 37.8%")
        table.click_header("cycles\nInclusive")
        window.expect(lambda: table.names()[0], "main")
        window.press("ctrl+k")
        window.find("list item", "instructions")
        window.type("instructions")
        window.press("Return", "Escape")
        table.click_row("main")
        window.find("label", "Spread", table.widget[0])
        window.press(*["shift+Right"] * 4)
        window.find("label", "Imbalance", table.widget[0])
        window.find("label", "Spread", table.widget[0])
        window.expect(lambda: table.cell("main", "instructions\nInclusive"), "36.3 G, 100.0%")
        assert "Calls" not in table.titles()


def test_a_filter_keeps_the_zoom_the_order_and_the_search():
    with Window(SOLVER) as window:
        table = window.table("Top-down")
        table.click_row("smooth")
        window.expect(table.selection, ["smooth"])
        window.press("alt+Down")
        window.expect(lambda: table.outline()[:2], ["smooth", "  GOMP_parallel"])
        table.click_header("Scope")
        search_for(window, "grid.h")
        window.press("Return")
        window.expect_text("2 of 2")

        window.press("ctrl+shift+r")
        window.expect(lambda: "GOMP_parallel" in table.names(), False)
        assert table.names()[0] == "smooth"
        names = table.names()
        assert names.index("solver.c:35") < names.index("solver.c:39"), names
        window.expect(table.selection, ["grid.h:19"])
        window.press("Return")
        window.expect(table.selection, ["grid.h:17"])
        window.press("alt+Left")
        window.expect(lambda: table.names()[0], "<program root>")


def test_each_quick_click_on_a_header_counts(folder):
    with Window(write_flat_profile(folder / "run", [TIMERS])) as window:
        table = window.table("Flat")
        for title, delay, first in [("Inclusive", 0, "solve"), ("Scope", 60, "solve"), ("Exclusive", 10, "solve")]:
            window.point_at(window.find("label", title, table.widget[0]))
            xdotool("click", "--repeat", 2, "--delay", delay, 1)
            window.expect(lambda: table.names()[0], first)
            table.click_header("Calls")
            window.expect(lambda: table.names()[0], "MPI_Send")


def test_very_many_rows_are_copied_in_the_background(folder):
    with Window(write_flat_profile(folder / "run", [{f"f{i}": i for i in range(1, 2602)}])) as window:
        window.expect(window.table("Flat").focus, ["f2601"])
        window.press("ctrl+a", "ctrl+c")
        window.expect_text("Copied 2601 rows")
        window.press("ctrl+f", "ctrl+v")
        entry = window.find("entry", "Search rows")
        text = window.wait(lambda: text_of(entry) or None, "the pasted text")
        rows = list(csv.DictReader(text.splitlines()[:3], delimiter="\t"))
        assert [(row["name"], row["exclusive"]) for row in rows] == [("f2601", "2601000000"), ("f2600", "2600000000")]


def test_rows_are_copied_and_exported(folder):
    with Window(write_flat_profile(folder / "run", [TIMERS])) as window:
        table = window.table("Flat")
        window.expect(table.focus, ["MPI_Send"])
        window.press("shift+Down", "shift+Down")
        window.expect(table.selection, ["MPI_Send", "MPI_Recv", "send_halo"])
        window.press("ctrl+c")
        rows = list(csv.DictReader(read_clipboard(window).splitlines(), delimiter="\t"))
        assert [(row["name"], row["exclusive"]) for row in rows] == [
            ("MPI_Send", "5000000"), ("MPI_Recv", "4000000"), ("send_halo", "3000000")], rows

        table.click_header("Exclusive")
        window.expect(lambda: table.names()[0], "solve")
        window.press("ctrl+shift+e")
        window.focus("Export View as CSV")
        window.enter_path(folder / "view")
        window.focus(re.compile(".*Ballast"))
        window.expect_text("Exported 5 rows to view.csv")
        rows = list(csv.DictReader((folder / "view.csv").open()))
        assert [row["exclusive"] for row in rows] == [f"{seconds}000000" for seconds in range(1, 6)], rows
        assert sorted(path.name for path in folder.iterdir()) == ["run", "view.csv"]


def test_export_follows_the_zoom_and_has_collapsed_rows(folder):
    with Window(SOLVER) as window:
        table = window.table("Top-down")
        table.click_row("loop at solver.c:35")
        window.expect(table.selection, ["loop at solver.c:35"])
        window.press("alt+Down", "ctrl+minus")
        window.expect(table.names, ["loop at solver.c:35", "neighbours", "solver.c:39", "solver.c:35"])
        window.press("ctrl+shift+e")
        window.focus("Export View as CSV")
        window.enter_path(folder / "loop.csv")
        window.focus(re.compile(".*Ballast"))
        window.expect_text("Exported 6 rows to loop.csv")
        rows = list(csv.DictReader((folder / "loop.csv").open()))
        assert [row["name"] for row in rows[1:4]] == ["neighbours", "grid.h:17", "grid.h:19"], rows
        assert "cycles inclusive" in rows[0]


run_tests(globals())
