"""The Timeline page, of one trial and of a comparison."""

import re
import subprocess

from driver import Window, extents, labels, sample, xdotool
from tap_runner import run_tests


def expect_chart(window, name, words):
    chart = window.find("image", re.compile(f"{name} in .*"))
    window.expect(lambda: chart.description, re.compile(rf"(?s).*{re.escape(words)}.*"))
    return chart


def assert_records(command, folder):
    """The command must work as shown, although nothing is installed."""
    (folder / "app.c").write_text("int main (void) { return 0; }\n")
    subprocess.run(f"{command} && ./a.out", shell=True, cwd=folder, check=True)
    assert any((folder / "ballast-recording").iterdir())


def test_a_drift_leads_to_its_course_and_on_to_its_row(folder):
    with Window(sample("stencil-4"), overview=True) as window:
        window.switch_to("Timeline")
        assert_records(window.find("label", re.compile("cc .*")).name, folder)
        window.click_text("Open a Sample That Drifts")
        window.click_text("Show Timeline")
        title = window.frame.name
        expect_chart(window, "push_particles", "3 ranks (0, 1, 3): at first")

        window.click(expect_chart(window, "Heat map of push_particles", "Unlike the others: rank 2"), y=0.05)
        expect_chart(window, "push_particles", "rank 0: from 10.1 ms")
        window.press("Escape")
        expect_chart(window, "push_particles", "3 ranks (0, 1, 3): at first")

        window.press("ctrl+f")
        window.type("solve")
        window.press("Return")
        window.expect_text(re.compile(r"Steady, at a mean of 5\.\d\d ms"))
        expect_chart(window, "solve_field", "all 4 ranks")
        window.press("ctrl+e")
        window.focus("Export the Chart")
        window.enter_path(folder / "course.svg")
        window.focus(title)
        window.wait((folder / "course.svg").exists, "the chart")

        window.press("ctrl+1")
        window.expect(window.table("Top-down").selection, ["solve_field"])
        window.table("Top-down").click_row("push_particles")
        window.expect(window.table("Top-down").selection, ["push_particles"])
        window.press("ctrl+6")
        expect_chart(window, "push_particles", "rank 2: from 10.1 ms")
        window.choose("Menu", "Restrict to the Odd Threads")
        window.expect_text("Only rank 2")
        window.find("image", re.compile("push_particles in .*, only rank 2"))

        xdotool("windowsize", window.x_window, 1024, 600)
        window.wait(lambda: extents(window.frame).width <= 1024 and extents(window.frame).height <= 600, "it fit")
        window.switch_to("Details")
        window.find("page tab", "Timeline")


def test_a_comparison_overlays_the_trials_least_alike_first(folder):
    with Window("--compare", sample("drift-a/trace"), sample("steady/trace")) as window:
        window.switch_to("Timeline")
        paths = window.find("list", "Call paths")
        expect_chart(window, "push_particles", "drift-a/trace, rank 2")
        assert {"wait", "drift"} <= set(labels(paths))
        texts = [text for text in labels(paths) if text.startswith("Similarity")][:4]
        assert len(texts) == 4 and texts == sorted(texts)
        expect_chart(window, "push_particles", "steady/trace, all 4 ranks: at first 10.1 ms")
        window.press("ctrl+3")
        window.expect(window.table("Flat").selection, ["push_particles"])


run_tests(globals())
