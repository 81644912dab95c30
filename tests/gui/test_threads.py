"""The side pane's chart, and single threads."""

import re

from driver import Window, sample
from profiles import write_flat_profile
from tap_runner import run_tests

RANKS = [{"work": 1}, {"work": 2}, {"work": 9, "write": 4}]


def test_chart_names_the_slowest_rank():
    with Window(sample("stencil-16")) as window:
        window.table("Top-down").click_row("sweep")
        window.expect(lambda: window.chart().description,
                      re.compile(r"Slowest: rank 1 on \w+, 1\.30 s, 1\.27 × the mean\nMean of 16 threads: 1\.03 s"))
        window.click_text("Calls")
        window.expect(lambda: window.chart().description, "All threads have the same value\nMean of 16 threads: 20")


def test_clicking_a_bar_shows_that_thread(folder):
    with Window(write_flat_profile(folder / "run", RANKS)) as window:
        table = window.table("Flat")
        window.expect(lambda: table.cell("work", "Exclusive"), "4.00 s, 75.0%")
        window.click(window.chart(), x=0.55)
        window.expect_text("Only rank 1")
        window.expect(lambda: table.cell("work", "Exclusive"), "2.00 s, 100.0%")
        window.press("Left")
        window.expect_text("Only rank 0")
        window.click_text("Back to All Threads")
        window.expect(lambda: table.cell("work", "Exclusive"), "4.00 s, 75.0%")

        window.click(window.find("push button", "Highest First"))
        window.click(window.chart(), x=0.25)
        window.expect_text("Only rank 2")
        window.press("Escape")
        window.expect_text("Mean of 3 threads")


def test_thread_is_chosen_by_its_number():
    with Window(sample("stencil-16")) as window:
        table = window.table("Top-down")
        window.press("ctrl+t")
        window.focus("Choose a Thread")
        window.type("1")
        window.press("Return")
        window.focus("stencil-16 – Ballast")
        window.expect_text("Only rank 1")
        window.expect(lambda: table.cell("sweep", "Exclusive"), re.compile(r"1\.30 s.*"))


def test_chart_is_exported(folder):
    with Window(sample("stencil-4")) as window:
        window.chart()
        window.press("ctrl+e")
        window.focus("Export the Chart")
        window.enter_path(folder / "chart.pdf")
        window.focus("stencil-4 – Ballast")
        window.expect_text(re.compile(r"Exported the chart to .*chart\.pdf"))
        assert (folder / "chart.pdf").read_bytes().startswith(b"%PDF")


def test_summary_shows_its_statistics_instead_of_a_chart():
    with Window(sample("stencil-summary")) as window:
        window.table("Top-down").click_row("sweep")
        window.expect_text(re.compile(".*only statistics.*"))
        for stored in ["2.60 s", "2.08 s", "2.00 s", "16.7 s"]:
            window.expect_text(stored)


def test_stored_statistics_of_a_database_give_no_imbalance_column(folder):
    columns = [("Sum", 8, ""), ("Mean", 8, '<MetricFormula t="finalize" frm="$1 / $2"/>'), ("Mean:num-src", 2, ""),
               ("Min", 3, ""), ("Max", 5, "")]
    metrics = "".join(f'<Metric i="{i}" n="T:{name} (I)" v="derived-incr" t="inclusive">{formula}</Metric>'
                      for i, (name, _, formula) in enumerate(columns))
    values = "".join(f'<M n="{i}" v="{value}"/>' for i, (_, value, _) in enumerate(columns))
    (folder / "experiment.xml").write_text(
        f'<HPCToolkitExperiment version="2.0"><SecCallPathProfile><SecHeader><MetricTable>{metrics}</MetricTable>'
        f'</SecHeader><SecCallPathProfileData>{values}<PF i="2" n="main">{values}</PF></SecCallPathProfileData>'
        "</SecCallPathProfile></HPCToolkitExperiment>"
    )
    with Window(folder) as window:
        table = window.table("Top-down")
        window.expect(lambda: table.titles()[-2:], ["Exclusive", "Spread"])


def test_one_thread_has_no_chart():
    with Window(sample("recurse-full")) as window:
        window.expect_text(re.compile(".*has one thread.*"))
        window.expect_text("Child calls")


run_tests(globals())
