"""Drives the real window as a user would: it reads through AT-SPI, and types and clicks through xdotool.

Nothing here sleeps for a fixed time. Whatever looks at the window polls until it sees what it expects.
"""

import functools
import os
import re
import select
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

import pyatspi
from gi.repository import GLib

PATIENCE = 40
WIDEST_PADDING = 24
LEAVES = {"scroll bar", "page tab", "label", "image", "separator"}
# Tests use the roles of GTK 4.8, which newer GTK divides further.
OLDER_ROLES = {"grouping": "panel", "radio button": "check box", "switch": "check box", "toggle button": "push button"}
PROGRAM = os.environ["BALLAST_PROGRAM"]
CLI = os.path.join(os.path.dirname(PROGRAM), "..", "cli", "ballast-cli")
PROBE = os.path.join(os.path.dirname(PROGRAM), "..", "..", "tests", "gui", "libprobe.so")
SAMPLES = os.environ["BALLAST_SAMPLES"]


def sample(name):
    return os.path.join(SAMPLES, name)


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, timeout=PATIENCE, stdout=subprocess.PIPE, text=True).stdout


def has_state(widget, state):
    return widget.getState().contains(state)


def extents(widget):
    return widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS)


@functools.cache
def role_of(widget):
    """A widget keeps its role, and each question is a round trip on the bus."""
    role = widget.getRoleName()
    return OLDER_ROLES.get(role, role)


def children(widget):
    """Iterating over a widget asks for the count again at each child."""
    return [widget.getChildAtIndex(index) for index in range(widget.childCount)]


def walk(top, into_tables=False):
    """Yields top and all below it, with their roles. The many cells of tables are left out unless asked for."""
    stack = [top]
    while stack:
        widget = stack.pop()
        if widget is None:
            raise LookupError("a widget went away")
        role = role_of(widget)
        yield widget, role
        if role not in LEAVES and (into_tables or role != "tree table"):
            stack.extend(reversed(children(widget)))


def padding_around(widget):
    """Newer GTK adds up a widget's place from those of its ancestors, and forgets their padding. AT-SPI does not tell
    of padding, so this takes for it the small, even gap between each ancestor and what it holds."""
    total = [0, 0]
    while role_of(widget.parent.parent) != "application":
        widget = widget.parent
        # What a table's rows leave free below them is no padding.
        if role_of(widget.parent) == "tree table":
            continue
        outer = tuple(extents(widget))
        inner = [tuple(extents(child)) for child in children(widget)]
        padding = 0
        for axis in (0, 1):
            before = min(box[axis] for box in inner) - outer[axis]
            after = outer[axis] + outer[axis + 2] - max(box[axis] + box[axis + 2] for box in inner)
            # A page that is not filled to its foot has about as much padding above as beside.
            if after - before <= 2 * WIDEST_PADDING:
                padding = max(0, after - before) // 2
            total[axis] += padding
    return total


def labels(top):
    return [widget.name for widget, role in walk(top, into_tables=True) if role == "label"]


def text_of(entry):
    text = entry.queryText()
    return text.getText(0, text.characterCount)


@dataclass
class Row:
    widget: object

    @property
    def selected(self):
        return has_state(self.widget, pyatspi.STATE_SELECTED)

    @property
    def expanded(self):
        return has_state(self.widget, pyatspi.STATE_EXPANDED)

    @property
    def level(self):
        return int(self.widget.description.split()[-1])

    @property
    def cells(self):
        """The text of each cell. In a tree, the first has the name and what stands beside it."""
        return [" ".join(labels(cell)) for cell in children(self.widget)]


class Table:
    """The table with this accessible name. GTK 4.8 tells of about 200 rows, newer GTK of those on screen."""

    def __init__(self, window, name):
        self.window = window
        self.widget = window.find("tree table", name)

    def rows(self):
        return [Row(widget) for widget in children(self.widget[1])]

    def names(self):
        return [row.widget.name for row in self.rows()]

    def outline(self):
        return ["  " * (row.level - 1) + row.widget.name for row in self.rows()]

    def texts(self):
        return [row.cells for row in self.rows()]

    def selection(self):
        return [row.widget.name for row in self.rows() if row.selected]

    def focus(self):
        """The rows that keys go to. The focus reaches a row a few frames after a table is shown."""
        return [row.widget.name for row in self.rows() if has_state(row.widget, pyatspi.STATE_FOCUSED)]

    def row(self, name):
        return self.window.wait(lambda: next((row for row in self.rows() if row.widget.name == name), None), name)

    def titles(self):
        return labels(self.widget[0])

    def cell(self, name, title):
        return self.row(name).cells[self.titles().index(title)]

    def click_header(self, title):
        self.window.click(self.window.find("label", title, self.widget[0]))

    def click_row(self, name):
        self.window.click(self.row(name).widget[0], x=0.9)

    def click_expander(self, name):
        self.window.click(self.window.find("image", re.compile("Expand|Collapse"), self.row(name).widget[0]))


class Window:
    """A running Ballast. Leaving the `with` block quits it, and fails if it crashed or logged a warning."""

    def __init__(self, *arguments, overview=False, restart=False, stdin=None, environment=None):
        """Most tests are of the tree views, and so prefer that profiles open there. Otherwise all is as at first,
        unless this is a restart, which keeps the settings of the last launch."""
        settings = os.path.expanduser("~/.config/glib-2.0/settings/keyfile")
        os.makedirs(os.path.dirname(settings), exist_ok=True)
        if not restart:
            with open(settings, "w") as file:
                file.write("" if overview else "[org/ballast/Ballast]\nopen-on-overview=false\n")
        self.log = tempfile.TemporaryFile("w+")
        environment = {**os.environ, "G_DEBUG": "fatal-warnings", "GSETTINGS_BACKEND": "keyfile", **(environment or {})}
        if "BALLAST_PROBE" in environment or "BALLAST_SANITIZED" in environment:
            environment["LD_PRELOAD"] = PROBE
            environment["ASAN_OPTIONS"] = environment.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        self.process = subprocess.Popen([PROGRAM, *arguments], env=environment, stdin=stdin, stdout=self.log,
                                        stderr=self.log)
        self.application = None
        self.title = None
        self.frame = None
        self.x_window = None

    def __enter__(self):
        try:
            self.application = self.wait(self._find_application, "the application")
            self.focus(re.compile(".*Ballast"))
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, kind, error, trace):
        try:
            if error is None:
                if self.process.poll() is None:
                    self.focus(re.compile(".*Ballast"))
                    self.press("ctrl+q")
                assert self.process.wait(PATIENCE) == 0, self._read_log()
                assert not re.search("WARNING|CRITICAL", self._read_log()), self._read_log()
        finally:
            self._stop()

    def _stop(self):
        self.process.kill()
        self.process.wait()
        self.log.close()

    def _read_log(self):
        self.log.seek(0)
        return self.log.read()

    def _find_application(self):
        applications = pyatspi.Registry.getDesktop(0)
        return next((each for each in applications if each and each.get_process_id() == self.process.pid), None)

    def has_oldest_gtk(self):
        return self.application.toolkitVersion.startswith("4.8.")

    def _poll(self, look, accept):
        deadline = time.monotonic() + PATIENCE
        while True:
            assert self.process.poll() is None, f"ballast ended with {self.process.returncode}: {self._read_log()}"
            try:
                seen = look()
                if accept(seen):
                    return True, seen
            except (GLib.Error, LookupError, AttributeError, NotImplementedError, TypeError, ValueError) as error:
                # Widgets come and go while they are being read.
                seen = error
            if time.monotonic() > deadline:
                return False, seen
            time.sleep(0.05)

    def wait(self, look, what):
        """Polls until look() gives something other than None or False, and returns that."""
        found, seen = self._poll(look, lambda seen: seen is not None and seen is not False)
        assert found, f"never saw {what}: {seen!r}"
        return seen

    def expect(self, look, expected):
        """Polls until look() gives the expected value or, for a compiled pattern, a text that matches it whole."""
        found, seen = self._poll(look, lambda seen: _matches(seen, expected))
        assert found, f"expected {expected!r}, but saw {seen!r}"

    def look_for(self, role, name, top=None):
        for widget, its_role in walk(self.frame if top is None else top):
            if _matches(its_role, role) and _matches(widget.name, name):
                return widget
        return None

    def find(self, role, name, top=None):
        return self.wait(lambda: self.look_for(role, name, top), f"a {role} named {name!r}")

    def expect_text(self, text):
        self.find("label", text)

    def expect_no_text(self, text):
        self.wait(lambda: self.look_for("label", text) is None, f"{text!r} go")

    def table(self, name):
        return Table(self, name)

    def chart(self):
        return self.find("image", "Per-thread chart")

    def focus(self, title):
        """Makes the window or dialog with this title the one to look at and type in. There is no window manager."""
        self.title = title
        self.frame = self.wait(lambda: next((w for w in self.application if _matches(w.name, title)), None), title)
        self.x_window = self.wait(lambda: self._find_x_window(title), f"{title!r} on the screen")
        xdotool("windowraise", self.x_window, "windowfocus", "--sync", self.x_window)

    def return_to(self, title):
        """Waits until the dialog that has the focus closes, and goes on in the window with this title."""
        self.wait(lambda: self._find_x_window(self.title) is None, "the dialog close")
        self.focus(title)

    def _find_x_window(self, title):
        try:
            found = xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid).split()
            return next((each for each in found if _matches(xdotool("getwindowname", each).strip(), title)), None)
        except subprocess.CalledProcessError:
            return None

    def press(self, *keys):
        xdotool("key", *keys)

    def type(self, text):
        xdotool("type", "--", text)

    def enter_path(self, path, accept=re.compile("_?(Open|Save|Select).*")):
        """Answers the file dialog that has the focus."""
        self.press("ctrl+l")
        button = self.find("push button", accept)

        # Typing would pass through the folders above, where a file that goes away trips GTK 4.22's completion.
        def pasted():
            entries = [widget for widget, role in walk(self.frame) if role == "text"]
            entry = next(filter(lambda each: has_state(each, pyatspi.STATE_FOCUSED), entries), None)
            entry.queryEditableText().setTextContents(str(path))
            return text_of(entry) == str(path)

        self.wait(pasted, "the path")

        def closed():
            if self._find_x_window(self.title) is None:
                return True
            # The dialog ignores its button until it has looked at the folder that was typed.
            button.queryAction().doAction(0)
            return False

        self.wait(closed, "the dialog close")

    def point_at(self, widget, x=0.5, y=0.5):
        """Moves the pointer to these fractions of the widget's width and height, once the widget stands still."""
        places = []

        def settled():
            places.append(tuple(extents(widget)))
            return places[-1][2] > 0 and places[-3:] == [places[-1]] * 3

        self.wait(settled, "the widget stand still")
        left, top, width, height = places[-1]
        if not self.has_oldest_gtk():
            across, down = self.wait(lambda: padding_around(widget), "the widget's ancestors")
            left, top = left + across, top + down
        # GTK 4.8 counts from inside the border that it draws round the window, and leaves that out of the frame.
        # Newer GTK gives the frame with its border, at a negative place, and adds that place to every widget's.
        frame = extents(self.frame)
        outer_width = int(re.search(r"WIDTH=(\d+)", xdotool("getwindowgeometry", "--shell", self.x_window))[1])
        shift = (outer_width - frame.width) // 2 - 2 * frame.x
        xdotool("mousemove", "--window", self.x_window, shift + int(left + x * width), shift + int(top + y * height))

    def click(self, widget, x=0.5, y=0.5):
        self.point_at(widget, x, y)
        xdotool("click", 1)

    def drop(self, path, widget):
        """Drags a file from another program onto the widget."""
        source = os.path.join(os.path.dirname(__file__), "drag_source.py")
        with subprocess.Popen([sys.executable, source, path], stdout=subprocess.PIPE, text=True) as program:
            try:
                self._drag(program, widget)
            finally:
                program.kill()

    def _drag(self, program, widget):
        def wiggle_until(word):
            def is_said():
                xdotool("mousemove_relative", "--", 12, 0, "mousemove_relative", "--", -12, 0)
                return bool(select.select([program.stdout], [], [], 0)[0]) and program.stdout.readline().strip() == word

            self.wait(is_said, f"the drag be {word}")

        source = xdotool("search", "--sync", "--onlyvisible", "--name", "^Drag Source$").split()[0]
        xdotool("windowmove", source, 1000, 600, "mousemove", 1050, 650)
        wiggle_until("ready")
        xdotool("mousedown", 1)
        wiggle_until("begun")
        self.point_at(widget)
        wiggle_until("accepted")
        xdotool("mouseup", 1)
        wiggle_until("over")

    def click_text(self, text):
        """Clicks the button, row or menu item that shows this text."""
        self.click(self.find("label", text))

    def switch_to(self, page):
        self.click(self.find("page tab", page))

    def choose(self, shortcut, *path):
        """Opens a menu with its shortcut, and chooses these items in turn. All but the last open submenus."""
        self.press(shortcut)
        # AT-SPI does not know where on the screen a menu is, so its items cannot be clicked.
        # GTK 4.8 offers the items of closed submenus too.
        for item in path[-1:] if self.has_oldest_gtk() else path:
            self.find(re.compile(".*menu item"), item).queryAction().doAction(0)
        self.wait(lambda: self.look_for("menu", re.compile(".*")) is None, "the menu close")

    def wait_for_focus(self, role, name):
        """Waits until keys go to a widget of this role and name."""

        def has_focus():
            found = [each for each, its_role in walk(self.frame) if its_role == role and _matches(each.name, name)]
            return any(has_state(each, pyatspi.STATE_FOCUSED) for each in found)

        self.wait(has_focus, f"the focus on {name!r}")

    def choose_metric(self, name):
        self.press("ctrl+m")
        self.find("list item", re.compile(".+"), self.find("list", "Metrics"))
        self.type(name)
        self.press("Return")
        self.expect_text(f"Metric: {name}")

    def screenshot(self, path):
        subprocess.run(["import", "-window", "root", "-strip", path], check=True, timeout=PATIENCE)


def _matches(seen, expected):
    return bool(expected.fullmatch(seen)) if isinstance(expected, re.Pattern) else seen == expected
