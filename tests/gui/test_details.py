"""The Details page."""

import re

from driver import Window, sample
from tap_runner import run_tests


def open_details(window):
    window.table("Top-down")
    window.press("ctrl+5")
    return window.table("Metadata")


def test_search_finds_metadata_and_marks_what_differs():
    with Window(sample("stencil-4")) as window:
        table = open_details(window)
        window.press("ctrl+f")
        window.type("tau version")
        window.expect(lambda: [name for name, value in table.texts()], ["TAU Version"])
        window.press("ctrl+a")
        window.type("no such thing")
        window.expect_text("Nothing Matches the Search")
        window.press("ctrl+a")
        window.type("starting time")
        window.expect(table.texts, [["Starting Timestamp", "Differs between threads: 4 values"]])

        window.click(table.rows()[0].widget)
        window.click_text("Per Thread…")
        window.focus("Starting Timestamp")
        values = window.table("Threads")
        window.expect(lambda: [label for label, value in values.texts()], [f"rank {rank}" for rank in range(4)])
        last = values.texts()[3][1]
        window.type("rank 3")
        window.press("Return")
        window.focus("stencil-4 – Ballast")
        window.expect(table.texts, [["Starting Timestamp", f"{last} (differs between threads)"]])


def test_user_events_are_searched_sorted_and_follow_the_thread():
    with Window(sample("stencil-4")) as window:
        open_details(window)
        window.click_text(re.compile("User Events.*"))
        table = window.table("User Events")
        window.press("ctrl+f")
        window.type("size sent to node 1")

        def counts():
            return [row[:3] for row in table.texts() if row[0] == "Message size sent to node 1"]

        window.expect(counts, [["Message size sent to node 1", "40", "2048"]])
        window.press("ctrl+bracketright")
        window.expect_text("Only rank 0")
        window.expect(counts, [["Message size sent to node 1", "20", "2048"]])

        window.press("ctrl+a", "BackSpace")
        window.wait(lambda: any("node 3" in row[0] for row in table.texts()), "all events")
        table.click_header("Mean")
        window.expect(lambda: table.rows()[-1].cells[:3], ["Message size for all-reduce", "20", "8"])
        table.click_header("Event")
        window.expect(lambda: table.rows()[0].cells[0], "Message size for all-reduce")


run_tests(globals())
