"""The Overview, the ways on from it, its export, and the rules in Preferences."""

import pathlib
import re
import shutil
from contextlib import contextmanager
from xml.etree import ElementTree

from driver import Window, labels, sample, walk
from profiles import write_flat_profile
from tap_runner import run_tests

MAIN = re.compile(".*Ballast")
RULES = pathlib.Path.home() / ".config" / "ballast" / "rules"
# The ranks work for 8 s and 2 s.
UNEVEN = [{"MPI_Init()": 2, "a<b": 8}, {"MPI_Init()": 2, "a<b": 2, "MPI_Barrier()": 6}]
OWN_RULE = "[mine]\nfor = procedure\nwhen = share > 0.55\ntitle = {scope} is large\nsay = It takes {mean}.\n"


@contextmanager
def own_rules():
    RULES.mkdir(parents=True)
    try:
        yield RULES
    finally:
        shutil.rmtree(RULES)


def group(window, name):
    return window.find("panel", name)


def costs(window):
    return [" ".join(labels(row)) for row in window.find("list", "Costliest Procedures")][1:]


def count_findings(window):
    return sum(role == "push button" and widget.name == "Show Row" for widget, role in walk(window.frame))


def test_profile_opens_on_its_diagnosis(folder):
    with Window(write_flat_profile(folder / "run", UNEVEN), overview=True) as window:
        window.expect(lambda: labels(group(window, "Runtime"))[1::2],
                      ["10.0 s", "8.00 s without start-up and shut-down"])
        assert [labels(group(window, name))[1] for name in ["Load balance", "Communication", "Parallel efficiency"]] \
            == ["62.5%", "80.0%", "50.0%"]
        assert labels(group(window, "a<b is out of balance"))[1] == "Save up to 3.00 s (30.0%)"
        assert window.find("image", "Chart of a<b").description == "Highest: rank 0, 8.00 s\nMean of 2 threads: 5.00 s"
        assert costs(window) == ["a<b 5.00 s 8.00 s 50.0%", "MPI_Barrier wait 1 thread 6.00 s 6.00 s 30.0%",
                                 "MPI_Init start/stop 2.00 s 2.00 s 20.0%"]
        assert window.look_for("label", "Show Source") is None
        window.choose("ctrl+u", "Milliseconds")
        window.expect(lambda: labels(group(window, "Runtime"))[1], re.compile(r"10,?000[.0]* ms"))


def test_finding_leads_to_its_row_thread_and_source():
    with Window(sample("stencil-4"), overview=True) as window:
        window.click_text("Show Row")
        window.expect(window.table("Flat").selection, ["sweep"])
        window.press("alt+Left")
        window.click_text(re.compile("sweep on rank 1: .*"))
        window.expect(lambda: window.chart().description, re.compile("Slowest: rank 1 .*", re.S))
        window.press("alt+Left")
        window.click_text("MPI_Init")
        window.expect(window.table("Flat").selection, ["MPI_Init"])

        window.press("ctrl+0")
        window.click(window.find("image", "Chart of sweep"), x=0.45, y=0.4)
        window.expect_text("Only rank 1")
        window.expect(window.table("Flat").selection, ["sweep"])

        window.press("ctrl+0")
        window.click_text("Show Threads")
        window.expect_text("By sweep")

        window.press("ctrl+0")
        window.click_text("Show Source")
        window.expect_text(re.compile(r".*programs/stencil\.c.*"))
        window.expect_text("Mean of 4 threads")


def test_hottest_line_is_one_click_away_and_only_a_chosen_row_is_followed():
    with Window(sample("hpctoolkit-solver"), overview=True) as window:
        window.expect_text("grid.h:17, with 28.3% of the total, in neighbours")
        window.press("ctrl+1")
        window.expect(window.table("Top-down").selection, ["grid.h:17"])
        window.press("ctrl+2")
        callers = window.table("Callers")
        window.expect(lambda: callers.rows()[0].selected, True)

        window.press("ctrl+0")
        window.click_text("See the Line")
        window.expect(window.table("Flat").selection, ["grid.h:17"])
        window.expect_text(re.compile(".*/src/grid.h"))
        window.expect(lambda: window.table("Flat").titles()[-3:], ["cycles\nInclusive", "Imbalance", "Spread"])
        window.press("ctrl+2")
        window.expect(window.table("Callers").selection, ["neighbours"])


def test_keyboard_and_menu_act_on_the_row_with_the_focus(folder):
    with Window(write_flat_profile(folder / "run", UNEVEN), overview=True) as window:
        window.expect_text("Show Row")
        window.press("Tab", "Tab", "Tab", "Tab")
        window.wait_for_focus("push button", "Show Row")
        window.press("Tab", "Tab", "Down", "Down")
        window.wait_for_focus("list item", "MPI_Barrier")
        window.choose("F10", "Findings", "Show Row")
        window.expect(window.table("Flat").selection, ["MPI_Barrier"])


def test_focus_restricts_the_page_and_its_export(folder):
    with Window(sample("stencil-4"), overview=True) as window:
        window.expect_text("MPI_Init")
        window.click_text("Focus On…")
        window.focus("Choose the Focus")
        window.expect(lambda: [row[0] for row in window.table("Procedures").texts()[:3]],
                      [".TAU application", "main", "solve"])
        window.type("solve")
        window.press("Return")
        window.return_to(MAIN)
        window.expect_no_text("MPI_Init")

        window.click_text("Export as HTML…")
        window.focus("Export the Findings")
        window.enter_path(folder / "page.html")
        window.focus(MAIN)
        window.expect_text(re.compile("Exported the findings to .*page.html"))
        page = ElementTree.parse(folder / "page.html")
        assert page.findtext(".//p[@class='remark']") == "These figures cover only what ran inside solve."
        assert page.findtext(".//p[@class='value']") == labels(group(window, "Runtime"))[1]


def test_page_says_what_there_is_to_say_without_findings():
    with Window(sample("stencil-summary"), sample("recurse-full"), sample("align-dynamic"), overview=True) as window:
        window.expect_text(re.compile("This run is balanced.*"))
        assert count_findings(window) == 0
        window.press("ctrl+w")
        window.expect_text(re.compile("There is one application thread.*"))
        window.press("ctrl+w")
        window.expect_text(re.compile("This profile keeps only statistics.*"))
        window.expect(lambda: window.find("image", "Chart of sweep").description,
                      "Minimum 2.00 s, mean 2.08 s, maximum 2.60 s")


def test_saved_rules_apply_at_once_and_mistakes_give_their_line(folder):
    with own_rules() as rules:
        (rules / "a.rules").write_text("[every]\nfor = procedure\nwhen = mean >\n")
        with Window(write_flat_profile(folder / "run", [{f"p{i}": 1 for i in range(14)}]), overview=True) as window:
            window.expect_text(re.compile(r"1 file of your rules has a mistake.*a\.rules\D*3.*", re.DOTALL))
            (rules / "a.rules").write_text("[every]\nfor = procedure\nwhen = mean > 0\nsay = {scope} ran.\n")
            window.expect(lambda: count_findings(window), 12)
            window.expect_no_text(re.compile("1 file of your rules.*", re.DOTALL))
            window.choose("F10", "Findings", "List More Findings")
            window.expect(lambda: count_findings(window), 14)


def add_rules(window, path):
    window.click(window.find("push button", re.compile("_?Add a File…")))
    window.focus("Add Rules")
    window.enter_path(path)
    window.focus("Preferences")


def test_preferences_add_and_remove_rules(folder):
    (folder / "bad.rules").write_text("[mine]\nfor = everything\n")
    (folder / "site.txt").write_text(OWN_RULE)
    with own_rules() as rules, Window(write_flat_profile(folder / "run", UNEVEN), overview=True) as window:
        main = window.frame
        window.press("ctrl+comma")
        window.focus("Preferences")
        add_rules(window, folder / "bad.rules")
        window.expect_text(re.compile(r"The file was not added\..*bad\.rules\D*2.*", re.DOTALL))
        add_rules(window, folder / "site.txt")
        window.expect_text("In use")
        window.find("label", "MPI_Barrier is large", main)
        assert [path.name for path in rules.iterdir()] == ["site.txt.rules"]

        window.click(window.find("push button", "Remove site.txt.rules"))
        window.focus("Remove “site.txt.rules”?")
        window.press("alt+r")
        window.return_to("Preferences")
        window.expect_text("No files yet")
        window.expect(lambda: window.look_for("label", "MPI_Barrier is large", main), None)
        assert not any(rules.iterdir()) and (folder / "site.txt").exists()
        window.press("Escape")
        window.return_to(MAIN)


run_tests(globals())
