"""What outlasts a restart, the help, the list of shortcuts, and a start without a desktop."""

import os
import re
import shutil
import subprocess

import pyatspi
from driver import PATIENCE, PROGRAM, Window, extents, has_state, sample, xdotool
from tap_runner import run_tests

MAIN = re.compile(".* – Ballast")


def expect_help_at(window, page):
    window.focus("Help")
    row = window.find("list item", page)
    window.wait(lambda: has_state(row, pyatspi.STATE_SELECTED), f"the page {page}")


def test_size_panes_columns_and_recent_files_outlast_a_restart(folder):
    with Window(shutil.copytree(sample("drift-a/trace"), folder / "run-7" / "trace")) as window:
        window.table("Top-down")
        subprocess.run([PROGRAM, sample("align-static")], check=True)
        window.focus("align-static – Ballast")
        table = window.table("Top-down")
        window.press("ctrl+k")
        window.find("list item", re.compile("CPU_TIME.*"))
        window.type("CPU_TIME")
        window.press("Return", "Escape")
        window.expect(lambda: table.titles()[-2:], ["CPU_TIME\nExclusive", "Spread"])
        names, first = table.widget[0][0], table.widget[0][1]
        window.point_at(first, x=0)
        gap = extents(first).x - extents(names).x - extents(names).width
        xdotool("mousemove_relative", "--", -gap // 2 - 1, 0, "mousedown", 1)
        xdotool("mousemove_relative", 20, 0, "mousemove_relative", 400, 0, "mouseup", 1)
        window.wait(lambda: "CPU_TIME\nExclusive" not in table.titles(), "the names push it out of sight")
        window.press("F9", "ctrl+shift+l")
        xdotool("windowsize", window.x_window, 1110, 660)
        window.wait(lambda: extents(window.frame).width < 1120, "the window shrink")
        size = tuple(extents(window.frame))[2:]

    with Window(restart=True) as window:
        window.expect(lambda: tuple(extents(window.frame))[2:], size)
        window.expect_text("No Trials Yet")
        window.expect_text("run-7/trace")
        subprocess.run([PROGRAM, sample("align-dynamic")], check=True)
        table = window.table("Top-down")
        window.wait(lambda: extents(table.widget[0][0]).width > 450, "the names as wide as before")
        window.press("shift+Right", "shift+Right")
        window.wait(lambda: "CPU_TIME\nExclusive" in table.titles(), "the column in another run")
        assert window.look_for("image", "Per-thread chart") is None


def test_help_is_about_the_dialog_and_shortcuts_are_listed():
    with Window(sample("phases")) as window:
        window.table("Top-down")
        window.press("ctrl+question")
        window.focus("Keyboard Shortcuts")
        assert window.find("list item", "Hot Path").description == "Ctrl+H"
        window.press("Escape")
        window.return_to(MAIN)

        window.press("ctrl+d")
        window.focus("New Derived Metric")
        window.press("F1")
        expect_help_at(window, "Derived metrics")
        window.click(window.find("list item", "Comparing runs"))
        window.expect_text("What counts as the same")
        window.expect_text("Reference")
        window.press("alt+Left")
        expect_help_at(window, "Derived metrics")
        window.press("Escape")
        window.return_to("New Derived Metric")
        window.press("Escape")
        window.return_to(MAIN)


def test_settings_are_kept_quietly_without_a_bus_or_gl(folder):
    dropped = ("DBUS_SESSION_BUS_ADDRESS", "GSETTINGS_BACKEND", "GSK_RENDERER", "GDK_DISABLE", "DISPLAY",
               "ADW_DISABLE_PORTAL")
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    environment.update(XDG_CONFIG_HOME=str(folder), DBUS_SESSION_BUS_ADDRESS=f"unix:path={folder}/gone")
    script = '"$1" & xdotool search --sync --onlyvisible --name Ballast windowfocus --sync key F9 ctrl+q; wait $!'
    result = subprocess.run(["xvfb-run", "-a", "-s", "-screen 0 1024x600x24 -extension GLX", "sh", "-c", script, "sh",
                             PROGRAM], env=environment, capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert not re.search("WARNING|CRITICAL", result.stdout + result.stderr), result
    assert "show-side-pane=false" in (folder / "glib-2.0/settings/keyfile").read_text()


run_tests(globals())
