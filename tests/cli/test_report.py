import math
import os
import statistics

from cli import SAMPLES, ask_csv, ask_json, refuse, run, write_profile
from tap_runner import Skip, run_tests

STENCIL = SAMPLES / "stencil-4"
KEYS = "depth,kind,name,full_name,file,line,inclusive,exclusive,calls,basis".split(",")


def names(*words):
    return [row["name"] for row in ask_json("report", *words)["rows"]]


def test_json_follows_the_contract():
    report = ask_json("report", STENCIL)
    assert (report["metric"], report["unit"], report["stat"]) == ("TIME", "us", "sum")
    assert all(list(row) == KEYS for row in report["rows"])
    assert sum(row["inclusive"] for row in report["rows"] if row["depth"] == 0) == report["total"]
    assert sum(row["exclusive"] for row in report["rows"]) == report["total"]

    sweep = next(row for row in report["rows"] if row["name"] == "sweep")
    assert [sweep[key] for key in ("kind", "file", "line", "calls", "basis")] == [
        "procedure", "stencil.c", 39, 80, "exact"]
    assert math.isclose(sweep["inclusive"], 5.202e6 + 3 * 4.005e6, rel_tol=1e-3)
    assert (report["rows"][0]["file"], report["rows"][0]["line"]) == (None, None)


def test_csv_has_the_rows_of_json():
    for view in "top-down", "callers", "flat":
        call = "report", STENCIL, "--view", view, "--stat", "stddev"
        rows = ask_csv(*call)
        assert list(rows[0]) == KEYS
        assert [(row["full_name"], float(row["inclusive"])) for row in rows] == [
            (row["full_name"], row["inclusive"]) for row in ask_json(*call)["rows"]]


def test_statistics_agree_with_the_threads():
    call = "report", STENCIL, "--view", "callers", "--sort", "name"
    threads = [ask_json(*call, "--thread", thread)["rows"] for thread in range(4)]
    functions = {"sum": sum, "mean": statistics.fmean, "min": min, "max": max, "stddev": statistics.pstdev}
    for stat, function in functions.items():
        for row, *same in zip(ask_json(*call, "--stat", stat)["rows"], *threads, strict=True):
            for key in "inclusive", "exclusive", "calls":
                assert math.isclose(row[key], function([one[key] for one in same]), abs_tol=1e-6), (stat, row)


def test_depth_top_and_hot_path():
    assert names(STENCIL, "--depth", 2) == [".TAU application", "main"]
    assert names(STENCIL, "--hot-path") == [".TAU application", "main", "solve", "sweep"]
    assert names(STENCIL, "--top", 1, "--depth", 3) == [".TAU application", "main", "solve"]
    assert names(STENCIL, "--view", "flat", "--sort", "exclusive", "--top", 1) == ["sweep"]


def test_default_depths():
    def depth(*words):
        return 1 + max(row["depth"] for row in ask_json("report", *words)["rows"])

    assert depth(SAMPLES / "recurse-full", "--view", "callers") == 3
    assert depth(SAMPLES / "recurse-full", "--view", "callers", "--depth", 5) == 5
    assert depth(SAMPLES / "recurse-full") == 11
    assert depth(SAMPLES / "recurse-depth2") == 4
    assert depth(SAMPLES / "recurse-depth2", "--depth", 99) == 5


def test_pairs_are_marked():
    rows = ask_json("report", SAMPLES / "recurse-depth2")["rows"]
    assert [row["basis"] for row in rows if row["name"] == "refine"] == ["exact", "all-callers"]
    table = run("report", SAMPLES / "recurse-depth2").stdout
    assert "store (all callers)" in table and "caller–callee pairs" in table


def test_pairs_give_the_whole_tree_where_it_is_certain():
    def shape(sample):
        return [(row["depth"], row["name"], row["calls"], row["basis"])
                for row in ask_json("report", SAMPLES / sample, "--sort", "name")["rows"]]

    assert shape("align-static-depth2") == shape("align-static")


def test_samples_stay_out_of_the_total():
    report = ask_json("report", SAMPLES / "sampling", "--view", "flat")
    assert sum(row["exclusive"] for row in report["rows"] if row["basis"] == "exact") == report["total"] == 1515246
    assert sum(row["calls"] for row in report["rows"] if row["name"] == "[SAMPLE] heavy_kernel") == 231


def test_profile_without_paths_opens_on_flat():
    snapshots = SAMPLES / "steady" / "snapshots"
    done = run("report", snapshots)
    assert "Flat" in done.stdout and "no call paths" in done.stderr
    refuse(1, "TAU_CALLPATH=1", "report", snapshots, "--view", "top-down")


def test_metric_is_wall_clock_unless_chosen():
    assert ask_json("report", SAMPLES / "align-static")["metric"] == "TIME"
    assert ask_json("report", SAMPLES / "align-static", "--metric", "cpu_time")["metric"] == "CPU_TIME"
    refuse(1, "CPU_TIME", "report", SAMPLES / "align-static", "--metric", "CPUTIME")


def test_unknown_values_are_empty(folder):
    write_profile(folder, [("a", 1, 0, "NAN", 4), ("b", 1, 0, "1E+20", "1E+20")])
    assert [(row["name"], row["exclusive"]) for row in ask_json("report", folder)["rows"]] == [("b", 1e20), ("a", None)]
    assert ask_csv("report", folder)[1]["exclusive"] == ""


def test_names_stay_text(folder):
    odd = ["=cmd()", "+1", "-x", "@y", 'say "hi", twice', "é\x1b[2J\x1f\\"]
    write_profile(folder, [(name, 1, 0, 9 - i, 9 - i) for i, name in enumerate(odd)])
    assert [row["full_name"] for row in ask_json("report", folder, LC_ALL="C")["rows"]] == odd
    assert [row["full_name"] for row in ask_csv("report", folder)] == ["'" + name for name in odd[:4]] + odd[4:]
    assert "\x1b" not in run("report", folder).stdout


def test_only_tables_follow_the_locale():
    if "LOCPATH" not in os.environ:
        raise Skip("no German locale")
    for form in "csv", "json":
        call = "report", STENCIL, "--stat", "mean", "--format", form
        assert run(*call, LC_ALL="de_DE.UTF-8").stdout == run(*call, LC_ALL="C").stdout
    assert "17,2 s" in run("report", STENCIL, LC_ALL="de_DE.UTF-8").stdout


def test_table_fits_the_terminal(folder):
    write_profile(folder, [("begin_" + "x" * 300 + "_end", 1, 0, 5, 5)])
    lines = run("report", folder, COLUMNS="80").stdout.splitlines()
    assert max(map(len, lines)) == 80
    assert "begin_" in lines[-1] and lines[-1].endswith("_end")


def test_long_table_says_what_it_leaves_out(folder):
    write_profile(folder, [("big", 1, 0, 10000, 10000)] + [(f"small{i}", 1, 0, 1, 1) for i in range(100)])
    table = run("report", folder).stdout
    assert "small0" not in table and "--all" in table
    assert "small99" in run("report", folder, "--all").stdout


def test_rows_behind_links_are_limited(folder):
    procedures = [f"p{i}" for i in range(25)]
    timers = [("main", 1, 25, 0, 625)] + [(name, 26, 25, 26, 600) for name in procedures]
    timers += [(f"{a} => {b}", 1, 1, 1, 25) for a in ["main"] + procedures for b in procedures]
    done = run("report", write_profile(folder, timers), "--depth", 20, "--format", "csv")
    assert "not expanded" in done.stderr and done.stdout.count("\n") < 300000


def test_wrong_calls():
    refuse(2, "top-down, callers, flat", "report", STENCIL, "--view", "up")
    refuse(2, "whole number", "report", STENCIL, "--depth", "0")
    refuse(2, "whole number", "report", STENCIL, "--thread", "-1")
    refuse(2, "only one", "report", STENCIL, "--thread", 1, "--stat", "max")
    refuse(1, "the last is 3 (rank 3)", "report", STENCIL, "--thread", 4)
    refuse(1, "only statistics", "report", SAMPLES / "stencil-summary", "--thread", 0)


run_tests(globals())
