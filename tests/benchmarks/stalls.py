"""Times what a user does in the real window, with stopwatch.c preloaded into it."""
import os
import statistics
import subprocess
import sys
from pathlib import Path

import opening
from timing import ROOT

TARGET_MS = 100
MOST_RUNS = 3
PROGRAM = "src/app/ballast"
STOPWATCH = "tests/benchmarks/libstopwatch.so"

# A name, and what stopwatch.c does for it. A step without a name only prepares the next.
Steps = list[tuple[str, str]]


def on_page(title: str, page: str, steps: Steps) -> Steps:
    return [(name and f"{title}: {name}", step) for name, step in [("open", f"tab.page '{page}'"), *steps]]


def search(word: str) -> Steps:
    return [("", "tab.search"), ("search for a letter", f"type {word[0]}"), ("search for a word", f"type {word}"),
            ("next match", "tab.next-match"), ("", "tab.end-search")]


def flame_graph(word: str, metric: int) -> Steps:
    steps = [("show", "app.show-flame-graph"), ("redraw", "redraw"), ("tooltips", "tooltips"),
             ("change the metric", f"tab.metric uint32 {1 - metric}"),
             ("colour by imbalance", "app.flame-color 'imbalance'"), ("", "app.flame-color 'module'"), *search(word),
             ("", "select 0"), ("zoom in", "tab.zoom-in"), ("zoom out", "tab.zoom-out"),
             ("", "app.show-flame-graph"), ("", f"tab.metric uint32 {metric}")]
    return [(name and f"flame graph, {name}", step) for name, step in steps]


def use_tree(title: str, page: str, word: str) -> Steps:
    """Starts and ends with the first metric and the sum."""
    return on_page(title, page, [
        ("sort", "tab.sort 'inclusive'" if page == "flat" else "tab.sort 'exclusive'"),
        ("change the metric", "tab.metric uint32 1"), ("hot path", "tab.hot-path"), *search(word),
        *flame_graph(word, 1), ("", "tab.collapse-all"), ("", "select 0"), ("expand a row", "tab.expand"),
        ("expand all", "tab.expand-all"), ("select a row", "select 1"), ("select another", "select 5"),
        ("scroll", "scroll 1"), ("redraw", "redraw"), ("scroll far", "scroll 1000"),
        ("all expanded, change the metric", "tab.metric uint32 0"), ("", "scroll 1000"),
        ("all expanded, sort", "tab.sort 'name'"), ("all expanded, sort by imbalance", "tab.sort 'imbalance'"),
        ("all expanded, sort by spread", "tab.sort 'spread'"), ("", "tab.sort 'inclusive'"),
        ("tooltips", "tooltips"), ("copy a row", "tab.copy"),
        ("change the statistic", "tab.statistic 'max'"), ("show one thread", "tab.slowest-thread"),
        ("", "tab.all-threads"), ("", "tab.statistic 'sum'"), ("", "select 0"), ("collapse a row", "tab.collapse")])


def use_trees(word: str) -> Steps:
    return [step for title in ("Top-down", "Flat", "Callers") for step in use_tree(title, title.lower(), word)]


def use_chart(chart: str) -> Steps:
    return [(f"{chart}, show", f"tab.map '{chart}'"), (f"{chart}, redraw", "redraw"),
            (f"{chart}, tooltips", "tooltips"), (f"{chart}, zoom in", "tab.map-zoom-in"),
            (f"{chart}, zoom out", "tab.map-zoom-to-fit")]


def use_thread_charts() -> Steps:
    steps = [("choose a group", "tab.next-thread-group"), ("", "tab.unrestrict-threads")]
    for chart in "bars", "histogram", "scatter", "heat-map":
        steps += use_chart(chart)
    return on_page("Threads", "threads", steps + [
        ("sort by cost", "tab.map-order 'cost'"), ("colour by difference", "tab.map-heat 'difference'"),
        ("name 32 procedures", "tab.map-procedures 32"), ("change the metric", "tab.metric uint32 1"),
        ("", "tab.metric uint32 0")])


def use_threads(trees: Steps) -> Steps:
    return [*trees, ("Side chart: sort by value", "app.chart-order 'value'"), *use_thread_charts(),
            *on_page("Overview", "overview", [("redraw", "redraw"), ("change the metric", "tab.metric uint32 1")])]


def compare_tree(title: str, word: str) -> Steps:
    """Under the maximum, a merged row needs every thread's values in each trial."""
    return on_page(title, title.lower(), [
        ("change the statistic", "tab.statistic 'max'"), ("sort", "tab.sort 'ratio'"), ("hot path", "tab.hot-path"),
        *search(word),
        ("expand all", "tab.expand-all"), ("select a row", "select 1"), ("scroll far", "scroll 1000"),
        ("all expanded, change the metric", "tab.metric uint32 1"), ("all expanded, sort", "tab.sort 'change'"),
        ("tooltips", "tooltips"), ("flame graph, show", "app.show-flame-graph"), ("redraw", "redraw"),
        ("flame graph, tooltips", "tooltips"), ("", "app.show-flame-graph"),
        ("", "tab.collapse-all"), ("", "tab.statistic 'sum'"), ("", "tab.metric uint32 0")])


def compare_trees(word: str) -> Steps:
    return [step for title in ("Top-down", "Flat", "Callers") for step in compare_tree(title, word)]


def hurry_through_tree(title: str) -> Steps:
    """Each of these needs figures that the view does not have yet. It keeps them, so they get a window of their own."""
    return on_page(title, title.lower(), [
        ("", "tab.sort 'name'"), ("", "tab.collapse-all"), ("", "select 0"),
        ("tooltips under the maximum", "tab.statistic 'max'; tooltips"),
        # From the end of a path, the next starts at the top and weighs all rows there.
        ("", "tab.hot-path"), ("", "tab.hot-path"),
        ("hot path of another metric", "tab.metric uint32 1; tab.hot-path; tooltips"), ("", "tab.statistic 'sum'"),
        ("", "tab.expand-all"), ("select 50,000 rows", "select-first 50000"), ("copy their names", "tab.copy-name"),
        ("copy them", "tab.statistic 'max'; tab.copy"), ("", "select 0"), ("", "tab.collapse-all"),
        ("", "tab.statistic 'sum'"), ("", "tab.metric uint32 0")])


HURRY = [step for title in ("Top-down", "Flat", "Callers") for step in hurry_through_tree(title)]
MANY_SCOPES = [*use_trees("smooth_flux"), ("Hottest line", "tab.hottest-line")]
TREE_OF_MANY_THREADS = use_threads(use_trees("step_10"))
TIMERS_OF_MANY_THREADS = [step for step in use_threads(use_tree("Flat", "flat", "kernel_001"))
                          if not step[1].startswith("tab.metric")]
MESSAGES_OF_MANY_RANKS = on_page("Threads", "threads", [
    *use_chart("messages"), ("count the messages", "tab.map-messages 'count'"), ("by host", "tab.map-fold 'hosts'")])


def run_once(build: Path, arguments: list[str], steps: Steps) -> list[list[int]]:
    script = "\n".join(step for _, step in steps)
    command: list[str | Path] = [ROOT / "tests/gui/with-display", "timeout", "600", "env", f"STOPWATCH_STEPS={script}",
                                 f"BALLAST_LIBRARY={os.environ['BALLAST_LIBRARY']}",
                                 f"LD_PRELOAD={build / STOPWATCH}", build / PROGRAM, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    figures = [list(map(int, line.split())) for line in done.stdout.splitlines()]
    if done.returncode or len(figures) != len(steps):
        sys.exit(f"The window failed after {len(figures)} of {len(steps)} steps:\n{done.stderr}")
    return figures


def judge(build: Path, title: str, arguments: list[str], steps: Steps, runs: int) -> bool:
    rounds = [run_once(build, arguments, steps) for _ in range(min(runs, MOST_RUNS))]
    print(f"The window, {title}, in ms; target {TARGET_MS} for the stall")
    print("  shown  stall    CPU   done")
    all_met = True
    for (name, step), figures in zip(steps, zip(*rounds)):
        shown, stall, work, done = (float(statistics.median(column)) for column in zip(*figures))
        is_met = stall <= TARGET_MS
        all_met &= is_met
        if name or not is_met:
            print(f"  {f'{shown:.0f}' if shown >= 0 else '–':>5}  {stall:5.0f}  {work:5.0f}  {done:5.0f} ",
                  f"{name or step}{'' if is_met else ': MISSED'}")
    return all_met


def judge_with_hurry(build: Path, title: str, arguments: list[str], steps: Steps, runs: int) -> bool:
    return all([judge(build, title, arguments, steps, runs),
                judge(build, f"{title}, ahead of the figures", arguments, HURRY, runs)])


def prepare(build: Path) -> None:
    subprocess.run([ROOT / "scripts/install-packages", "test"], check=True)
    subprocess.run([ROOT / "scripts/build", PROGRAM, STOPWATCH, "data/gschemas.compiled"], check=True)
    opening.make_library(build)


def many_scopes(build: Path, runs: int) -> bool:
    prepare(build)
    profile = str(opening.million_scopes(build))
    return all([judge_with_hurry(build, "1,000,000 scopes", [profile], MANY_SCOPES, runs),
                judge_with_hurry(build, "a comparison of 1,000,000 scopes", ["--compare", profile, profile],
                                 compare_trees("smooth_flux"), runs)])


def many_threads(build: Path, runs: int) -> bool:
    """TAU stores each procedure's figures. Those of a Cube profile's merged rows must be made from all threads."""
    prepare(build)
    tree = opening.generate(build, "100000-threads-tree", "make-run.py", "cubex", 100000, 500, 8, 2)
    messages = opening.generate(build, "100000-senders.ppk", "make-ppk.py", "--messages", 100000, 4, 0, 1, 1)
    inputs = [("500 timers", opening.most_threads(build), TIMERS_OF_MANY_THREADS, judge),
              ("a tree of 500 scopes", tree, TREE_OF_MANY_THREADS, judge_with_hurry),
              ("messages to 6 others", messages, MESSAGES_OF_MANY_RANKS, judge)]
    stored = {profile: opening.store(build, profile) for _, profile, _, _ in inputs}
    return all([*(how(build, f"100,000 threads × {title}, from {place}", [path], steps, runs)
                  for title, profile, steps, how in inputs
                  for place, path in [("the file", str(profile)), ("the library", stored[profile])]),
                judge_with_hurry(build, "a comparison of that tree's file with its trial in the library",
                                 ["--compare", str(tree), stored[tree]], compare_trees("step_10"), runs)])
