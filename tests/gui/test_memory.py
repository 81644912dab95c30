"""Opening and closing profiles does not grow memory. scripts/test-sanitized runs this too."""

import statistics
import subprocess

from driver import PATIENCE, PROGRAM, sample
from probe import ProbedWindow
from profiles import store_sample
from tap_runner import run_tests

PAGES = ["overview", "top-down", "callers", "flat", "threads", "timeline", "details"]
BYTES_PER_OPEN = 8_000


def visit(window, paths, page):
    """Gives the bytes that are allocated once the tab is closed again."""
    if len(paths) > 1:
        subprocess.run([PROGRAM, "--compare", *paths], check=True, timeout=PATIENCE)
    else:
        window.open(paths[0])
    window.settle()
    window.do(f"tab.page::{page}")
    window.settle()
    window.do("win.close-tab")
    return window.count_bytes()


def test_fifty_opens_and_closes(folder):
    subjects = [[sample("align-static.ppk")], [sample("hpctoolkit-solver")], [sample("drift-a/trace")],
                [store_sample(folder, "phases")], [sample("stencil-2"), sample("stencil-4")]]
    with ProbedWindow() as window:
        # With 5 subjects and 7 pages, each meets each.
        sizes = [visit(window, subjects[i % len(subjects)], PAGES[i % len(PAGES)]) for i in range(50)]

    # Caches of glyphs and styles fill at first, and hash tables grow and shrink in leaps. A leak adds to every round.
    rounds = [later - earlier for earlier, later in zip(sizes[30:], sizes[30 + len(subjects):])]
    growth = statistics.median(rounds) / len(subjects)
    print(f"# {growth:.0f} bytes for each open")
    assert growth < BYTES_PER_OPEN, sizes


run_tests(globals())
