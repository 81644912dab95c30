"""The ways to open a profile, and what shows when that goes wrong."""

import os
import re
import subprocess

from driver import PATIENCE, PROGRAM, Window, sample, walk
from profiles import write_flat_profile
from tap_runner import run_tests


def run_without_display(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return subprocess.run([PROGRAM, *arguments], env=environment, capture_output=True, text=True, timeout=PATIENCE)


def test_version_and_help_need_no_display():
    version = run_without_display("--version")
    assert version.returncode == 0 and re.fullmatch(r"ballast \d+\.\d+\.\d+\n", version.stdout), version
    usage = run_without_display("--help")
    assert usage.returncode == 0 and "PROFILE" in usage.stdout, usage


def test_no_display_points_to_the_command_line():
    result = run_without_display(sample("stencil-4"))
    assert result.returncode == 1 and "ballast-cli" in result.stderr, result


def test_welcome_page_opens_a_sample_and_comes_back():
    with Window() as window:
        window.expect_text("Open a Profile")
        window.click_text("16 MPI ranks wait for one that has more work")
        window.table("Top-down").row("sweep")
        window.expect(lambda: window.frame.name, "stencil-16 – Ballast")
        window.expect_no_text("Open a Profile")
        window.press("ctrl+w")
        window.expect_text("Open a Profile")


def test_recent_files_open_again(folder):
    profile = write_flat_profile(folder / "a<b>&c", [{"work": 1}])
    with Window(profile) as window:
        window.table("Flat")
        window.press("ctrl+w")
        window.expect_text("Recent Files")
        window.click_text("a<b>&c")
        window.expect(window.table("Flat").names, ["work"])


def test_second_launch_opens_a_tab_relative_to_its_own_folder(folder):
    write_flat_profile(folder / "run:1", [{"other": 1}])
    with Window(sample("stencil-4")) as window:
        window.table("Top-down")
        subprocess.run([PROGRAM, "run:1"], cwd=folder, check=True, timeout=PATIENCE)
        window.expect(window.table("Flat").names, ["other"])
        window.expect(lambda: window.frame.name, "run:1 – Ballast")
        window.press("ctrl+w")
        window.table("Top-down").row("sweep")


def test_the_files_of_one_folder_make_one_tab(folder):
    profile = write_flat_profile(folder / "run", [{"work": 1}] * 3)
    with Window(*profile.iterdir()) as window:
        window.expect_text("Mean of 3 threads")
        window.press("ctrl+w")
        window.expect_text("Open a Profile")


def test_dialog_opens_a_file():
    with Window() as window:
        window.press("ctrl+o")
        window.focus("Open a Profile")
        window.enter_path(sample("align-static.ppk"))
        window.focus(re.compile("align-static.* – Ballast"))
        window.table("Top-down").row("parallel_region")


def test_dialog_opens_a_folder():
    with Window() as window:
        window.press("ctrl+shift+o")
        window.focus("Open a Profile Folder")
        window.enter_path(sample("hpctoolkit-solver"))
        window.focus("hpctoolkit-solver – Ballast")
        window.table("Top-down").row("main")


def test_buttons_are_named_once():
    with Window() as window:
        window.expect_text("An HPCToolkit database, with loops, lines and sources")
        names = {widget.name for widget, role in walk(window.frame) if role == "push button"}
        assert {"Open", "Open File…", "Open Folder…"} <= names, names
        assert not [name for name in names if "_" in name or name.startswith("Gtk")], names


def test_error_page_names_the_file_and_the_cause(folder):
    key = folder / "<my> & key.ppk"
    key.write_text("PuTTY-User-Key-File-3: ssh-ed25519\n")
    with Window(key) as window:
        window.expect_text("Cannot Open <my> & key.ppk")
        window.expect_text(re.compile(r".*<my> & key\.ppk.*PuTTY.*", re.DOTALL))
        window.click_text("Close Tab")
        window.expect_text("Open a Profile")


def test_damaged_rank_gives_a_notice(folder):
    profile = write_flat_profile(folder / "run", [{"work": 1}] * 3)
    (profile / "profile.1.0.0").write_text("2 templated_functions_MULTI_TIME\n")
    with Window(profile) as window:
        window.expect_text(re.compile(r".*profile\.1\.0\.0.*", re.DOTALL))
        window.expect_text("Mean of 2 threads")


def test_profile_without_call_paths_opens_on_flat_and_says_why(folder):
    profile = write_flat_profile(folder / "run", [{"small": 1, "operator<<": 3}])
    with Window(profile) as window:
        window.expect(window.table("Flat").names, ["operator<<", "small"])
        window.switch_to("Top-down")
        window.expect_text(re.compile(".*TAU_CALLPATH.*", re.DOTALL))
        window.click_text("Show the Flat View")
        window.table("Flat")


def test_folded_stacks_from_standard_input_and_back(folder):
    stacks = "main;solve 12\nmain;read 3\n"
    reading, writing = os.pipe()
    with Window("-", stdin=reading) as window:
        os.write(writing, stacks.encode())
        os.close(writing)
        window.focus(re.compile("stdin.*Ballast"))
        window.expect(lambda: window.table("Top-down").names()[:2], ["main", "solve"])
        window.choose("F10", "Rows", "Export as Folded Stacks…")
        window.focus("Export as Folded Stacks")
        window.enter_path(folder / "out")
        window.focus(re.compile(".*Ballast"))
        window.expect_text("Exported the stacks to out.folded.")
    os.close(reading)
    assert sorted((folder / "out.folded").read_text().splitlines()) == sorted(stacks.splitlines())


run_tests(globals())
