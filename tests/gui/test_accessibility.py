"""Every page and dialog, as a screen reader meets it, on a small screen and by the keyboard alone.

The profiles have odd names, which must stay text. Markup that fails to parse is a warning, which fails any test.
"""

import os
import re
import subprocess

import pyatspi
from driver import CLI, PROGRAM, Window, children, has_state, role_of, xdotool
from odd_names import ODD, PROCEDURE, write_database, write_stencil, write_trace
from tap_runner import run_tests

MAIN = re.compile("(.* – )?Ballast")
CONTROLS = {
    "check box", "check menu item", "combo box", "entry", "link", "list item", "menu item", "page tab", "push button",
    "radio button", "radio menu item", "slider", "spin button", "table row", "text", "toggle button", "tree table",
}  # fmt: skip
# The rows of a list are alike.
ROWS = 3


def list_faults(widget, place):
    role, name = role_of(widget), widget.name
    if re.search("&(lt|amp|quot|apos);|'xy", name):
        yield f"{place}: {name!r} is not the name as it was written"
    if role in ("label", "scroll bar", "separator"):
        return
    # For want of a name, GTK 4.8 gives that of the widget's type.
    is_named = name.strip() and not re.fullmatch(r"(Gtk|Adw|Ballast)[A-Z]\w+", name)
    # libadwaita leaves the version's button in About without a name, and the controls of pages that are never shown.
    if role in CONTROLS and not is_named and not (place.startswith("About") and role in ("push button", "text")):
        yield f"{place}: a {role} has no name ({name})"
    if role == "image" and has_state(widget, pyatspi.STATE_FOCUSABLE) and not (is_named and widget.description):
        yield f"{place}: the chart {name!r} lacks a name or a description"
    if role not in ("page tab", "table row"):
        inner = children(widget) if role not in ("list", "table") else [
            widget[i] for i in range(min(widget.childCount, ROWS))]
        for child in inner:
            yield from list_faults(child, f"{place} > {name}" if is_named else place)


class Tour:
    def __init__(self, window):
        self.window = window
        self.faults = set()

    def inspect(self, place):
        window = self.window
        self.faults |= window.wait(lambda: set(list_faults(window.frame, place)), place)
        size = [int(n) for n in re.findall(r"(?:WIDTH|HEIGHT)=(\d+)", xdotool("getwindowgeometry", "--shell",
                                                                              window.x_window))]
        screen = [int(n) for n in xdotool("getdisplaygeometry").split()]
        if size[0] > screen[0] or size[1] > screen[1]:
            self.faults.add(f"{place}: {size} does not fit the screen")
        if "BALLAST_PICTURES" in os.environ:
            window.screenshot(f"{os.environ['BALLAST_PICTURES']}/{place}.png")

    def page(self, key, place, role, name):
        self.window.press(key)
        self.window.find(role, re.compile(name))
        self.inspect(place)

    def dialog(self, title, *keys):
        if keys:
            self.window.press(*keys)
        self.window.focus(re.compile(title))
        self.inspect(title.rstrip(" .*"))
        self.window.press("Escape")
        self.window.return_to(MAIN)

    def open(self, *arguments):
        subprocess.run([PROGRAM, *arguments], check=True)


def tour_trial(tour):
    window = tour.window
    tour.page("ctrl+0", "Overview", "label", "Findings")
    window.click_text("Focus On…")
    tour.dialog("Choose the Focus")
    window.press("F4")
    tour.page("ctrl+1", "Top-down", "image", "Per-thread chart")
    rows = window.table("Top-down").rows()
    assert rows[0].expanded and rows[1].level == rows[0].level + 1
    tour.page("ctrl+f", "Search", "entry", "Search.*")
    window.press("Escape", "F4")
    tour.page("ctrl+2", "Callers", "tree table", "Callers")
    tour.page("ctrl+3", "Flat", "tree table", "Flat")
    for key, place in [("ctrl+m", "Metrics"), ("ctrl+k", "Columns")]:
        tour.page(key, place, "list item", ".+")
        window.press("Escape")
        window.wait(lambda: window.look_for("list", "Metrics") is None, "the chooser close")
    window.press("ctrl+d")
    window.focus("New Derived Metric")
    window.click_text("Instructions per cycle")
    tour.inspect("New Derived Metric")
    window.find("push button", re.compile("_?(Add|Create|Save).*")).queryAction().doAction(0)
    window.return_to(MAIN)
    for title, key in [("Derived Metrics", "ctrl+shift+d"), ("Filters", "ctrl+r"),
                       ("Choose a Thread", "ctrl+t"), ("Restrict to Threads", "ctrl+shift+t"), ("Pack", "ctrl+shift+s"),
                       ("Compare Profiles", "ctrl+shift+m"), ("Import Trials", "ctrl+s"), ("Preferences", "ctrl+comma"),
                       ("Keyboard Shortcuts", "ctrl+question"), ("Help", "F1")]:
        tour.dialog(title, key)
    tour.page("ctrl+4", "Threads", "image", "Heat map.*")
    tour.page("ctrl+5", "Details", "tree table", "Metadata")


def tour_library(tour):
    window = tour.window
    window.press("ctrl+shift+l")
    window.find("list item", ODD)
    window.press("Down")
    window.wait_for_focus("list item", ODD)
    tour.dialog("Rename Trial", "F2")
    tour.dialog("Move 1 Trial", "Menu", "m")
    tour.dialog("Note on .*", "Menu", "n")
    window.press("ctrl+shift+l")


def tour_comparison(tour):
    tour.page("ctrl+0", "Summary", "page tab", "Summary")
    tour.page("ctrl+3", "Compared", "tree table", "Flat")
    tour.dialog("Pair the Metrics", "ctrl+alt+m")
    tour.page("ctrl+4", "Scaling", "image", "Scaling chart")
    tour.page("ctrl+5", "Differences", "tree table", ".*[Mm]etadata.*")


def test_everything_has_a_name_and_fits_the_screen(folder):
    series = [write_stencil(folder, ranks) for ranks in (2, 4, 8)]
    os.environ["BALLAST_LIBRARY"] = str(folder / "library.db")
    places = [f"--{level}={ODD}" for level in ("application", "experiment", "trial", "tag", "note")]
    subprocess.run([CLI, "library", "add", series[0], *places], check=True, stdout=subprocess.DEVNULL)

    with Window(overview=True) as window:
        tour = Tour(window)
        tour.page("Escape", "Welcome", "label", "stencil-16")
        subprocess.run(["gapplication", "action", "org.ballast.Ballast", "about"], check=True)
        tour.dialog("About.*")
        tour_library(tour)

        tour.open(write_database(folder))
        window.focus(re.compile(".*hpctoolkit-solver – Ballast"))
        window.find("page tab", "Flat")
        tour_trial(tour)

        tour.open(series[2])
        window.focus(re.compile(re.escape(ODD) + ".*stencil-8 – Ballast"))
        tour.page("ctrl+0", "Findings", "label", f".*{re.escape(PROCEDURE)}.*")
        tour.page("ctrl+5", "Metadata", "tree table", "Metadata")

        tour.open(write_trace(folder))
        window.focus(re.compile(".*trace – Ballast"))
        window.find("label", "Findings")
        tour.page("ctrl+6", "Timeline", "image", "Heat map of .*")

        tour.open("--compare", *series)
        window.find("page tab", "Summary")
        tour_comparison(tour)
    assert not tour.faults, "\n".join(sorted(tour.faults))


run_tests(globals())
