"""The source pane, and how it shares the side pane with the chart."""

import os
import re

import pyatspi

from driver import Window, extents, has_state, sample, text_of, xdotool
from profiles import write_flat_profile
from tap_runner import run_tests


def write_source(path, n_lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"int {path.stem}_{line};\n" for line in range(1, n_lines + 1)))
    return path


def timer(name, file, line):
    return f"{name} [{{{file}}} {{{line},1}}-{{{line + 1},1}}]"


def code(window):
    return window.find("text", "Source")


def cursor_line(window):
    text = code(window).queryText()
    return text.getText(text.caretOffset, min(text.caretOffset + 200, text.characterCount)).split("\n")[0]


def cost(window):
    return code(window).description.split("\n")[0]


def line_in_sight(window):
    """Selects a line in the middle of the code by clicking it thrice, and gives its text."""
    window.point_at(code(window), x=0.9)
    xdotool("click", "--repeat", 3, "--delay", 20, 1)
    text = code(window).queryText()
    window.wait(lambda: text.getNSelections() == 1, "a selection")
    return text.getText(*text.getSelection(0)).strip()


def test_source_follows_the_row_and_costs_follow_the_measure():
    with Window(sample("stencil-16")) as window:
        table = window.table("Top-down")
        table.click_row("sweep")
        window.expect(lambda: cursor_line(window), "static void sweep(void)")
        window.expect_text(re.compile(".*/programs/stencil.c"))
        window.expect(lambda: cost(window), "Line 39: 1.03 s, 42.0% of the total")
        window.choose("ctrl+i", "Maximum")
        window.expect(lambda: cost(window), re.compile(r"Line 39: 1\.30 s.*"))
        window.choose("ctrl+u", "Milliseconds")
        window.expect(lambda: cost(window), re.compile(r"Line 39: 130\d(\.\d+)? ms.*"))

        table.click_row("MPI_Init")
        window.expect_text("The row has no source. It runs within “main”, which is marked.")
        window.expect(lambda: cursor_line(window), "int main(int argc, char **argv)")


def test_call_site_and_callee_of_a_database():
    with Window(sample("hpctoolkit-solver")) as window:
        table = window.table("Top-down")
        window.expect_text("A line of neighbours")
        window.expect(lambda: cursor_line(window), re.compile(" *double vertical = .*"))
        table.click_row("neighbours")
        window.expect(lambda: cursor_line(window), re.compile(r"neighbours \(const Grid .*"))
        window.click_text("Call Site")
        window.expect(lambda: cursor_line(window), re.compile(r" .*neighbours \(grid, i, j\).*"))
        window.expect(lambda: cost(window), re.compile(r"Line 3\d: \d\.\d\d s, \d\d\.\d% of the total"))
        table.click_row("smooth")
        window.expect(lambda: cursor_line(window), re.compile(r" +smooth \(.*"))


def test_gutter_and_chart_follow_a_filter_and_a_derived_metric(folder):
    source = write_source(folder / "a.c", 9)
    work, write = timer("work", source, 2), timer("write", source, 3)
    with Window(write_flat_profile(folder / "run", [{work: 4, write: 1}, {write: 1}, {work: 2, write: 1}])) as window:
        def cost_of_write():
            window.click(code(window))
            window.press("ctrl+Home", "Down", "Down")
            return cursor_line(window), cost(window)

        window.expect(cost_of_write, ("int a_3;", "Line 3: 1.00 s, 33.3% of the total"))
        window.press("ctrl+r")
        window.focus("Filters")
        window.wait_for_focus("text", "Pattern")
        window.type("write")
        window.click_text("Apply")
        window.return_to("run – Ballast")
        window.expect(cost_of_write, ("int a_3;", ""))

        window.press("ctrl+d")
        window.focus("New Derived Metric")
        window.type("Rate\t12000000 * calls / TIME")
        window.expect_text(re.compile(r"4(\.00)?"))
        window.press("Return")
        window.return_to("run – Ballast")
        window.table("Flat").click_row("work")
        window.choose_metric("Rate")
        window.expect(lambda: window.chart().description,
                      re.compile("Highest: rank 2, 6.*\nMean of 2 threads’ own values: 4.50\n1 thread has no value.*"))
        window.expect(lambda: cost(window), re.compile(r"Line 2: 4(\.00)?"))


def test_text_is_found_and_copied(folder):
    source = write_source(folder / "a.c", 30)
    with Window(write_flat_profile(folder / "run", [{timer("work", source, 12): 1}])) as window:
        window.click(code(window))
        window.press("ctrl+Home", "ctrl+f")
        window.find("entry", "Find in Source")
        window.type("A_2")
        window.expect_text("1 of 11")
        window.press("Return", "Return", "shift+Return")
        window.expect_text("2 of 11")
        window.expect(lambda: cursor_line(window), "a_20;")
        window.press("Escape")
        window.wait(lambda: has_state(code(window), pyatspi.STATE_FOCUSED), "the focus return")
        window.type("x")
        window.press("Home", "shift+End", "ctrl+c", "Home", "ctrl+f", "ctrl+v")
        entry = window.find("entry", "Find in Source")
        window.expect(lambda: text_of(entry), "int a_20;")
        window.expect_text("1 of 1")


def test_locating_one_file_finds_the_others_and_is_remembered(folder):
    first = write_source(folder / "far" / "away" / "mine" / "solver" / "a.c", 9)
    write_source(folder / "far" / "away" / "mine" / "output" / "b.c", 9)
    timers = {timer("solve", "/gone/solver/a.c", 4): 2, timer("write", "/gone/output/b.c", 70): 1}
    profile = write_flat_profile(folder / "runs" / "of" / "last" / "week" / "run", [timers])
    with Window(profile) as window:
        window.expect_text(re.compile("/gone/solver/a.c is not in the profile, beside it, .*"))
        window.click_text("Locate…")
        window.focus("Locate a.c")
        window.enter_path(first)
        window.focus("run – Ballast")
        window.expect(lambda: cursor_line(window), "int a_4;")
    with Window(profile) as window:
        window.table("Flat").click_row("write")
        window.expect(lambda: cursor_line(window), "int b_9;")
        window.expect_text(re.compile("The profile’s line 70 is past the end of this file, which has 9 lines.*"))


def test_only_text_is_opened_and_of_a_huge_file_a_part(folder):
    os.mkfifo(folder / "pipe.c")
    (folder / "binary.c").write_bytes(b"\x7fELF\0\0\xff")
    (folder / "wide.c").write_text("int x;" + "é" * 1_000_000 + "\nint y;")
    files = {"huge": write_source(folder / "huge.c", 200_000), "pipe": folder / "pipe.c",
             "binary": folder / "binary.c", "wide": folder / "wide.c"}
    timers = {timer(name, files[name], 150_000 if name == "huge" else 2): 9 - i for i, name in enumerate(files)}
    with Window(write_flat_profile(folder / "run", [timers])) as window:
        table = window.table("Flat")
        window.expect(lambda: cursor_line(window), "int huge_150000;")
        window.expect(lambda: cost(window), "Line 150000: 9.00 s, 30.0% of the total")
        window.expect(lambda: line_in_sight(window), re.compile(r"int huge_1500[0-2]\d;"))
        window.expect_text(re.compile(r"Only lines 135\d\d\d to 165\d\d\d of 200000 are shown and searched\."))
        window.click(window.find("push button", "Later Lines"))
        window.expect_text(re.compile(r"Only lines 150\d\d\d to 180\d\d\d of .*"))

        table.click_row("pipe")
        window.expect_text(re.compile(".*pipe.c is not a regular file."))
        table.click_row("binary")
        window.expect_text(re.compile(".*binary.c is not a text file."))
        table.click_row("wide")
        window.expect_text("Very long lines are cut short.")
        window.expect(lambda: cursor_line(window), "int y;")


def test_source_is_enlarged_and_the_chart_gives_way():
    with Window(sample("stencil-4")) as window:
        window.chart()
        window.point_at(code(window))
        _, _, width, height = extents(code(window))
        window.press("F8")
        window.wait(lambda: extents(code(window)).width > width + 100, "the source grow wider")
        window.wait(lambda: extents(code(window)).height > height + 200, "the source grow higher")
        window.press("F8")
        window.wait(lambda: extents(code(window)).width < width + 20, "the source shrink")

        window.click(window.find("push button", "Statistics Instead of the Chart"))
        window.expect_text("Deviation")
        window.press("F7")
        window.expect_no_text("Deviation")

        window.press("F7")
        window.expect(lambda: extents(code(window)).height, height)
        window.point_at(window.find("label", re.compile("stencil.c:.*"), code(window).parent.parent.parent), y=-0.25)
        xdotool("mousedown", 1, "mousemove_relative", 0, 30, "mousemove_relative", 0, 30, "mouseup", 1)
        window.wait(lambda: extents(code(window)).height < height - 45, "the split move")
        moved = extents(code(window)).height
        window.switch_to("Details")
        window.switch_to("Flat")
        window.expect(lambda: abs(extents(code(window)).height - moved) <= 1, True)


run_tests(globals())
