"""The flame graph, and what it shares with its table."""

import itertools
import re

from driver import Window, sample
from profiles import write_flat_profile
from tap_runner import run_tests


def open_graph(window):
    window.press("F4")
    return window.find("image", "Flame graph")


def expect_line(window, graph, pattern):
    window.expect(lambda: graph.description, re.compile(rf"(.*\n)*{pattern}(\n.*)*"))


def click_box(window, graph, name, x):
    """Clicks down the graph at this fraction of its width, until the box is hit."""
    heights = itertools.cycle(range(15, 60, 5))

    def hit():
        window.click(graph, x=x, y=next(heights) / 100)
        return graph.description.startswith(f"Selected: {name}:")

    window.wait(hit, f"the box of {name}")


def test_graph_and_table_share_selection_zoom_and_search():
    with Window(sample("stencil-16")) as window:
        table = window.table("Top-down")
        graph = open_graph(window)
        table.click_row("sweep")
        expect_line(window, graph, r"Selected: sweep: 1\.03 s, 42\.0% of the total")

        window.click(graph, y=0.02)
        window.press("Right")
        window.expect(table.selection, ["rebuild_coefficients"])
        window.press("Up")
        window.expect(table.selection, ["solve"])
        window.press("Return")
        window.expect(lambda: table.names()[0], "solve")
        expect_line(window, graph, r"solve: 2\.14 s, .*")
        window.press("BackSpace")
        window.expect(lambda: table.names()[0], "main")

        window.press("ctrl+f")
        window.type("sweep")
        expect_line(window, graph, r"Matches in this part: 1\.03 s, .*")


def test_graph_is_clicked_and_follows_the_measure(folder):
    with Window(write_flat_profile(folder / "run", [{"work": 1, "write": 1}, {"work": 5, "write": 1}])) as window:
        table = window.table("Flat")
        graph = open_graph(window)
        expect_line(window, graph, r"Total: 4\.00 s, .*")
        click_box(window, graph, "write", x=0.9)
        window.expect(table.selection, ["write"])

        window.choose("ctrl+i", "Sum")
        window.choose("ctrl+u", "Microseconds")
        expect_line(window, graph, "work: 6000000 µs, 75.0% of the total")


def test_graph_is_exported_in_the_chosen_colours(folder):
    with Window(sample("hpctoolkit-solver")) as window:
        window.table("Top-down")
        open_graph(window)
        for colors in ["Module", "Imbalance"]:
            window.click_text(f"By {colors}")
            window.press("ctrl+e")
            window.focus("Export the Chart")
            window.enter_path(folder / f"{colors}.png")
            window.focus("hpctoolkit-solver – Ballast")
            window.wait((folder / f"{colors}.png").exists, "the file")
        module, imbalance = ((folder / f"{colors}.png").read_bytes() for colors in ["Module", "Imbalance"])
        assert module.startswith(b"\x89PNG") and module != imbalance
        assert int.from_bytes(module[16:20], "big") == 2400


run_tests(globals())
