"""The comparison's tab, and the ways into it."""

import csv
import re
import shutil
import subprocess

from driver import PATIENCE, PROGRAM, Window, extents, labels, sample, text_of
from profiles import write_database, write_flat_profile
from tap_runner import run_tests

ALIGN = "align-static ↔ align-dynamic – Ballast"
CHANGE = "Change\nfrom baseline"
RATIO = "Ratio\nto baseline"


def changes(table):
    return {name: table.cell(name, CHANGE) for name in table.names()}


def test_summary_leads_to_the_wait_its_threads_and_its_flame_graph(folder):
    with Window("--compare", sample("align-static"), sample("align-dynamic")) as window:
        window.expect_text(re.compile(r"align-dynamic takes 46\.9% less time than align-static.*"))
        window.expect_text("1.99 s → 1.06 s")
        assert labels(window.find("list", "Findings")) == ["gone", "Uneven iterations in inner_loop"]
        window.click(window.find("list item", "outer_loop"))

        flat = window.table("Flat")
        window.expect(flat.selection, ["outer_loop"])
        assert flat.names()[0] == "outer_loop"
        assert flat.titles() == ["Scope", "align-static\nExclusive", "align-dynamic\nExclusive", CHANGE, RATIO,
                                 "align-static\nInclusive", "align-dynamic\nInclusive"]
        assert flat.row("outer_loop").cells[1:4] == ["938 ms", "1.62 ms", "−937 ms"]
        chart = window.find("image", "Per-thread charts")
        window.expect(lambda: chart.description, re.compile(r"(?s).*align-static.*thread 15.*align-dynamic.*"))
        window.press("ctrl+e")
        window.focus("Export the Chart")
        window.enter_path(folder / "pair.svg")
        window.focus(ALIGN)
        window.wait((folder / "pair.svg").exists, "the chart")

        window.press("ctrl+1", "F4")
        top_down = window.table("Top-down")
        window.expect(top_down.selection, ["outer_loop"])
        graph = window.find("image", "Flame graph")
        window.expect(lambda: graph.description, re.compile(r"(?s)Selected: outer_loop: 940 ms.*"))
        window.click(window.find(re.compile(".* button"), "Shape of align-static"))
        window.expect(lambda: graph.description, re.compile(r"(?s)Selected: outer_loop: 1\.82 s.*"))

        window.press("ctrl+shift+b")
        window.focus("align-dynamic ↔ align-static – Ballast")
        top_down = window.table("Top-down")
        window.expect(lambda: top_down.cell("outer_loop", CHANGE), "+878 ms")
        window.press("ctrl+5")
        window.expect(lambda: ["Schedule", "dynamic,1", "static"] in window.table("Metadata").texts(), True)

        window.choose("ctrl+shift+s", "align-static")
        window.focus("Pack")
        window.expect_text("align-static")
        window.press("Escape")
        window.return_to(re.compile(".* – Ballast"))


def test_rows_are_marked_searched_filtered_focused_and_exported(folder):
    before = write_database(folder / "a", ["cycles"], {"main": [0], "main;solve": [50], "main;solve;old": [20],
                                                       "main;write": [10]})
    after = write_database(folder / "b", ["cycles"], {"main": [0], "main;solve": [20], "main;write": [15],
                                                      "main;write;new": [1]})
    with Window(before, "--compare", after) as window:
        window.expect_text("Own cost, sum of threads")
        window.press("ctrl+3")
        flat = window.table("Flat")
        window.expect(lambda: list(changes(flat).items()),
                      [("solve", "−30"), ("old", "−20"), ("write", "+5"), ("new", "+1"), ("main", "0")])
        assert flat.row("old").cells[:3] == ["old only in a", "20", ""]
        assert flat.cell("write", RATIO) == "1.50×"
        flat.click_header(RATIO)
        window.expect(lambda: flat.names()[0], "write")

        window.press("ctrl+1")
        top_down = window.table("Top-down")
        window.expect(top_down.selection, ["in-solve.c:1"])
        window.press("ctrl+f")
        window.type("new")
        window.expect(top_down.selection, ["new"])
        window.expect_text("1 of 2")
        window.press("Escape")

        top_down.click_row("old")
        window.press("ctrl+j")
        window.expect_text("b has no old, so that cannot be the focus.")
        window.choose("Menu", "Hide This Procedure")
        window.expect(lambda: "old" in top_down.names(), False)
        window.expect(lambda: top_down.cell("solve", "a\nExclusive"), "70")
        top_down.click_row("write")
        window.press("ctrl+j")
        window.expect_text("Only inside write")
        window.expect(lambda: top_down.row("write").cells[1:4], ["10", "16", "+6"])
        window.expect(lambda: "solve" in top_down.names(), False)

        window.press("ctrl+shift+e")
        window.focus("Export View as CSV")
        window.enter_path(folder / "view.csv")
        window.focus("a ↔ b – Ballast")
        window.wait((folder / "view.csv").exists, "the file")
        rows = {row["name"]: row for row in csv.DictReader((folder / "view.csv").open())}
        assert "new" in rows and "solve" not in rows, rows

        window.press("ctrl+shift+b")
        window.focus("b ↔ a – Ballast")
        window.expect(lambda: window.table("Top-down").row("write").cells[1:4], ["16", "10", "−6"])
        window.expect_text("Only inside write")


def test_metrics_are_paired_by_hand_and_derived_for_all(folder):
    before = write_database(folder / "a", ["ticks", "work"], {"main": [10, 40]})
    after = write_database(folder / "b", ["beats", "work"], {"main": [30, 100]})
    with Window("--compare", before, after) as window:
        window.expect_text("Metric: work")
        window.press("ctrl+3")
        window.expect(lambda: changes(window.table("Flat")), {"main": "+60"})
        window.press("ctrl+d")
        window.focus("New Derived Metric")
        window.type("Half")
        window.press("Tab")
        window.type("{work} / 2")
        window.expect_text("20")
        window.press("Return")
        window.return_to("a ↔ b – Ballast")
        window.expect_text("Metric: Half")
        window.expect(lambda: changes(window.table("Flat")), {"main": "+30"})

        window.choose_metric("ticks")
        window.expect_text("No Metric to Compare")
        window.press("ctrl+alt+m")
        window.focus("Pair the Metrics")
        chooser = window.find("combo box", "b")
        window.click(chooser)
        window.find("list", re.compile(".*"), chooser)
        window.press("Down", "Return")
        window.expect_no_text(re.compile(".*b has no.*"))
        window.click(window.find("push button", "Close"))
        window.return_to("a ↔ b – Ballast")
        window.expect(lambda: changes(window.table("Flat")), {"main": "+20"})


def test_dialog_compares_open_tabs_as_they_were_read_and_files(folder):
    runs = [write_flat_profile(folder / name, [{"solve": seconds}]) for name, seconds in [("a", 4), ("b", 3), ("c", 1)]]
    with Window(runs[0], runs[1]) as window:
        window.table("Flat").row("solve")
        (runs[0] / "profile.0.0.0").unlink()
        window.click(window.find("push button", "Compare"))
        window.focus("Compare Profiles")
        window.expect_text("1 profile against a")
        window.press("alt+f")
        window.focus("Add Profiles")
        window.enter_path(runs[2] / "profile.0.0.0")
        window.focus("Compare Profiles")
        window.click(window.find("check box", "Baseline", window.find("list item", "b")))
        window.expect_text("2 profiles against b")
        window.press("alt+c")
        window.return_to("b ↔ a ↔ c – Ballast")

        window.press("ctrl+3")
        window.expect(lambda: window.table("Flat").row("solve").cells[1:5], ["−2.00 s", "3.00 s", "4.00 s", "1.00 s"])
        window.choose("ctrl+b", "c")
        window.focus("c ↔ b ↔ a – Ballast")
        window.expect(lambda: window.table("Flat").row("solve").cells[1:5], ["+3.00 s", "1.00 s", "3.00 s", "4.00 s"])
        window.press("ctrl+1")
        window.expect_text("No Top-down View for These Profiles")

        subprocess.run([PROGRAM, "--compare", "b", "a"], cwd=folder, check=True, timeout=PATIENCE)
        window.expect_text("Cannot Open a")
        subprocess.run([PROGRAM, "--compare", "b", "b"], cwd=folder, check=True, timeout=PATIENCE)
        window.click(window.find("push button", "Copy as Text"))
        window.expect_text("Copied the summary")
        window.press("ctrl+3")
        window.expect(lambda: changes(window.table("Flat")), {"solve": "0"})
        window.press("ctrl+f", "ctrl+v")
        window.expect(lambda: text_of(window.find("entry", "Search rows")), re.compile(r"(?s).*3\.00 s.*"))


def test_a_hidden_procedure_is_hidden_where_it_has_moved_too(folder):
    runs = [write_flat_profile(folder / f"run{line}", [{"rest": 1, f"slow [{{a.c}} {{{line},1}}-{{9,1}}]": line}])
            for line in (2, 5)]
    with Window("--compare", *runs, "--select", "slow", "--view", "flat") as window:
        table = window.table("Flat")
        window.expect(table.focus, ["slow"])
        window.choose("shift+F10", "Hide This Procedure")
        window.expect(lambda: sorted(table.names()), ["<hidden>", "rest"])


def test_a_serial_cause_says_so_and_a_long_mark_leaves_room_for_the_name(folder):
    before = write_flat_profile(folder / "before", [{"solve": 4}] * 8)
    label = "after-the-input-was-read-on-one-rank"
    after = write_flat_profile(folder / label, [{"solve": 3, "read_the_whole_input": 8}] + [{"solve": 3}] * 7)
    with Window("--compare", before, after) as window:
        window.expect_text("Own cost, mean of threads")
        serial = window.find("list item", "read_the_whole_input")
        assert labels(serial)[:4] == ["read_the_whole_input", "few threads", "—", "8.00 s"]
        assert labels(window.find("list item", "solve"))[:3] == ["solve", "4.00 s", "3.00 s"]

        window.click(serial)
        row = window.table("Flat").row("read_the_whole_input").widget
        name, mark = (window.find("label", text, row) for text in ["read_the_whole_input", re.compile("only in .*")])
        window.expect(lambda: extents(name).width > 120 and extents(mark).width > 60, True)


def test_a_serial_baseline_has_efficiencies_and_missing_sources_raise_no_banner(folder):
    serial = write_flat_profile(folder / "serial", [{"neighbours": 4}])
    database = shutil.copytree(sample("hpctoolkit-solver"), folder / "solver", ignore=shutil.ignore_patterns("src"))
    with Window("--compare", serial, database) as window:
        window.expect_text("100.0% → 77.8%")
        notice = re.compile(".*The database lacks its cop.*")
        assert window.look_for("label", notice) is None
        window.press("ctrl+5")
        window.expect_text(notice)


def test_a_maximum_and_its_formula_are_not_called_a_sum(folder):
    runs = [write_database(folder / name, ["work", "heap"], {"main": [10, 40]}, maxima=["heap"]) for name in "ab"]
    with Window("--compare", *runs) as window:
        window.expect_text("Metric: work")
        window.press("ctrl+3")
        window.expect_text("Sum of Threads")
        window.press("ctrl+d")
        window.focus("New Derived Metric")
        window.type("Half")
        window.press("Tab")
        window.type("{work} + {heap}")
        window.expect_text("10")
        window.press("Return")
        window.return_to("a ↔ b – Ballast")
        window.expect_text("All threads")
        window.choose("ctrl+i", "All Threads")


def test_one_profile_is_no_comparison():
    done = subprocess.run([PROGRAM, "--compare", sample("phases")], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1 and "two or more profiles" in done.stderr, done


run_tests(globals())
