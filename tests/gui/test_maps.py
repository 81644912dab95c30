"""The Threads page: its charts, picking in them, and its groups."""

import re

from driver import Window, has_state, sample, xdotool
from profiles import write_flat_profile
from pyatspi import STATE_SENSITIVE
from tap_runner import run_tests

# Ranks 0, 2, 4 and 6 solve, and wait for the rest of their 10 s. The others only write.
RANKS = [{"solve": 8 - rank / 10, "MPI_Wait()": 2 + rank / 10} if rank % 2 == 0 else {"write": 10} for rank in range(8)]


def chart(window, kind):
    return window.find("image", re.compile(f"{kind} of .*"))


def open_page(window):
    window.switch_to("Threads")
    return chart(window, "Heat map")


def expect_in(window, kind, text):
    window.expect(lambda: chart(window, kind).description, re.compile(f".*{text}.*", re.DOTALL))


def pick_with_keys(window, *keys):
    window.press(*keys, "Return")


def is_zoomed(window):
    return has_state(window.find("push button", "Zoom to Fit"), STATE_SENSITIVE)


def test_group_restricts_the_tables_while_the_page_keeps_all_threads(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        open_page(window)
        window.expect_text("2 Groups")
        window.click_text(re.compile(r"4 ranks \(0, 2, 4, 6\) .*solve.*"))
        window.expect_text("Only 4 ranks (0, 2, 4, 6)")
        expect_in(window, "Heat map", r"Selected: 4 ranks \(0, 2, 4, 6\)")
        window.expect_text(re.compile(r"4 ranks \(1, 3, 5, 7\) .*write.*"))

        window.click_text("Show in the Table")
        table = window.table("Flat")
        window.expect(lambda: table.cell("solve", "Exclusive"), "7.70 s, 77.0%")
        window.press("ctrl+period")
        window.expect(lambda: table.cell("write", "Exclusive"), "10.0 s, 100.0%")
        window.press("ctrl+period")
        window.expect(lambda: table.cell("write", "Exclusive"), "5.00 s, 50.0%")


def drag(window, chart, button, start, end):
    window.point_at(chart, x=start, y=0.15)
    xdotool("mousedown", button)
    window.point_at(chart, x=(start + end) / 2, y=0.15)
    window.point_at(chart, x=end, y=0.15)
    xdotool("mouseup", button)


def test_shift_drag_zooms_and_the_middle_button_pans(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        heat_map = open_page(window)
        xdotool("keydown", "shift")
        drag(window, heat_map, 1, 0.2, 0.7)
        xdotool("keyup", "shift")
        window.expect_text(re.compile("To pan, .*"))
        window.press("0")
        window.expect_text(re.compile(r".* Scroll to zoom\."))

        xdotool("keydown", "shift")
        drag(window, heat_map, 1, 0.2, 0.7)
        xdotool("keyup", "shift")
        window.wait(lambda: is_zoomed(window), "the zoom")
        drag(window, heat_map, 2, 0.95, 0.05)
        window.click(heat_map, x=0.95, y=0.15)
        window.expect_text("Only rank 7")


def test_pointer_picks_adds_drags_and_zooms(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        heat_map = open_page(window)
        window.click(heat_map, x=0.95, y=0.15)
        window.expect_text("Only rank 7")
        xdotool("keydown", "ctrl")
        window.click(heat_map, x=0.83, y=0.15)
        xdotool("keyup", "ctrl")
        window.expect_text("Only 2 ranks (6, 7)")

        drag(window, heat_map, 1, 0.2, 0.42)
        window.expect_text("Only 3 ranks (0–2)")

        assert not is_zoomed(window)
        window.point_at(heat_map, x=0.16, y=0.15)
        xdotool("click", "--repeat", 2, 4)
        window.wait(lambda: is_zoomed(window), "the zoom")
        window.click(window.find("push button", "Zoom to Fit"))
        window.wait(lambda: not is_zoomed(window), "all threads")

        window.point_at(heat_map, x=0.95, y=0.15)
        xdotool("click", 3)
        window.find("menu item", re.compile("Show the Procedure in F_?lat")).queryAction().doAction(0)
        window.expect(window.table("Flat").selection, ["write"])


def test_keys_pick_in_each_order(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        open_page(window)
        window.wait_for_focus("image", "Heat map of run")
        pick_with_keys(window, "Home", "Right", "shift+Right", "shift+Right")
        window.expect_text("Only 3 ranks (1–3)")
        window.press("z")
        window.wait(lambda: is_zoomed(window), "the zoom")
        window.press("0", "Escape")
        window.expect_no_text("Only 3 ranks (1–3)")

        window.choose("F10", "Page", "Threads Page", "Order and Fold", re.compile("By _?Group"))
        window.click_text("Bars")
        window.wait_for_focus("image", "Stacked bars of run")
        pick_with_keys(window, "Home", "shift+Right")
        window.expect_text("Only 2 ranks (0, 2)")

        window.choose("F10", "Page", "Threads Page", "Order and Fold", re.compile("By _?Cost"))
        window.expect_text("By Cost")
        window.click_text("Heat Map")
        window.wait_for_focus("image", "Heat map of run")
        pick_with_keys(window, "End")
        window.expect_text("Only rank 6")


def test_axes_are_suggested_and_chosen():
    with Window(sample("align-static")) as window:
        open_page(window)
        window.click_text("Scatter")
        expect_in(window, "Scatter plot", r"Correlation over 16 threads: .1\.00")
        window.wait_for_focus("image", "Scatter plot of align-static")
        window.press("y")
        window.table("Procedures")
        window.type("inner")
        window.press("Return")
        expect_in(window, "Scatter plot", r"Correlation over 16 threads: \+?1\.00")

        window.click_text("Histogram")
        expect_in(window, "Histogram", r"maximum 1\.94 s on thread 0")
        window.switch_to("Flat")
        window.table("Flat").click_row("inner_loop")
        window.table("Flat").click_row("outer_loop")
        window.switch_to("Threads")
        expect_in(window, "Histogram", "on thread 15")


def test_messages_are_shown_folded_and_exported(folder):
    with Window(sample("stencil-4")) as window:
        open_page(window)
        window.choose("F10", "Page", "Threads Page", "Order and Fold", re.compile("Folded into H_?osts"))
        window.expect_text("Folded into Hosts")
        window.choose("F10", "Page", "Threads Page", "Order and Fold", re.compile("_?Not Folded"))
        window.click_text("Messages")
        expect_in(window, "Messages", "in 160 messages")
        window.press("ctrl+e")
        window.focus("Export the Chart")
        window.enter_path(folder / "chart.svg")
        window.focus("stencil-4 – Ballast")
        window.expect_text(re.compile(r"Exported the chart to .*chart\.svg"))
        assert "<svg" in (folder / "chart.svg").read_text()


def test_ratio_has_a_histogram_but_no_heat_map(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        open_page(window)
        window.press("ctrl+d")
        window.focus("New Derived Metric")
        window.type("Rate\tcalls / TIME")
        window.press("Return")
        window.return_to("run – Ballast")
        window.choose_metric("Rate")
        window.expect_text("No Heat Map")
        window.click_text("Histogram")
        window.expect_text("Exclusive Rate")
        chart(window, "Histogram")


def test_page_says_what_it_cannot_show():
    with Window(sample("stencil-summary"), sample("recurse-full"), sample("align-static")) as window:
        open_page(window)
        window.click_text("Messages")
        window.expect_text(re.compile(".*TAU_COMM_MATRIX.*"))
        for name, title in [("recurse-full", "No Threads to Compare"), ("stencil-summary", "No Heat Map")]:
            window.press("ctrl+w")
            window.focus(f"{name} – Ballast")
            window.switch_to("Threads")
            window.expect_text(title)


run_tests(globals())
