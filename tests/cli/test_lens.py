"""Filters, derived metrics and groups on the command line."""
import math

from cli import SAMPLES, ask_csv, ask_json, refuse, run
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"


def flat(*words):
    return {row["name"]: row for row in ask_json("report", STENCIL, "--view", "flat", *words)["rows"]}


def test_hide_moves_cost_to_the_caller():
    before, after = flat(), flat("--hide", "check_residual", "--hide", "MPI Collective*")
    assert set(before) - set(after) == {"check_residual", "MPI Collective Sync"}
    assert after["solve"]["exclusive"] == before["solve"]["exclusive"] + before["check_residual"]["exclusive"]
    assert after["MPI_Allreduce"]["exclusive"] == before["MPI_Allreduce"]["inclusive"]


def test_every_filter_keeps_the_total():
    total, unfiltered = ask_json("report", STENCIL)["total"], list(flat().values())
    for option in "--hide", "--hide-below", "--hide-subtree":
        for pattern in "solve", "group:MPI", "file:stencil.c", ".TAU application", "*[{stencil.c} {39,1}*":
            done = ask_json("report", STENCIL, "--view", "flat", option, pattern)
            assert sum(row["exclusive"] for row in done["rows"]) == done["total"] == total, (option, pattern)
            assert (done["rows"] == unfiltered) == (option == "--hide-below" and pattern[0] == "*"), (option, pattern)


def test_hidden_root_gets_a_row():
    rows = ask_json("report", STENCIL, "--hide", ".TAU*", "--depth", 1)["rows"]
    assert [row["name"] for row in rows] == ["main", "<hidden>"]


def test_pattern_that_hits_nothing_is_noticed():
    assert "No scope matches “swep”" in run("report", STENCIL, "--hide", "swep").stderr
    assert run("report", STENCIL, "--hide", "sweep").stderr == ""


def test_runtimes():
    assert "MPI Collective Sync" not in flat("--hide-runtimes")


def test_saved_filter(folder):
    (folder / "ballast").mkdir()
    (folder / "ballast" / "saved.ini").write_text("[Ballast]\nversion=1\n[filter Quiet]\nrules=hide;group;MPI;\n")
    rows = ask_json("report", STENCIL, "--view", "flat", "--filter", "Quiet", XDG_DATA_HOME=str(folder))["rows"]
    assert [row["name"] for row in rows if "MPI" in row["name"]] == []
    assert "Loud" in run("report", STENCIL, "--filter", "Loud", status=1, XDG_DATA_HOME=str(folder)).stderr


def test_threads_follow_filters_and_formulas():
    call = "threads", STENCIL, "--scope", "solve", "--hide-below", "solve", "--derive", "S={TIME} / 1e6"
    rows = ask_json(*call)["rows"]
    assert all(row["exclusive"] == row["inclusive"] for row in rows) and 5.9 < rows[0]["inclusive"] < 6.1


def test_derived_metric():
    derive = "--derive", "Per call={TIME} / calls", "--derive", "Twice = 2 * {Per call}"
    sweep = flat()["sweep"]
    assert flat(*derive)["sweep"]["exclusive"] == 2 * sweep["exclusive"] / sweep["calls"]
    assert flat(*derive, "--metric", "TIME")["sweep"] == sweep
    slowest = flat(*derive, "--metric", "Per call", "--stat", "max")["sweep"]["inclusive"]
    assert math.isclose(slowest, 260e3, rel_tol=1e-3)


def test_division_by_zero_is_empty():
    rows = ask_csv("report", STENCIL, "--derive", "X={TIME} / child_calls")
    assert {row["inclusive"] == "" for row in rows if row["name"] == "sweep"} == {True}
    assert rows[0]["inclusive"] != ""


def test_formula_errors_show_their_place():
    refuse(2, "at character 10:\n  {TIME} + * 2\n           ^", "report", STENCIL, "--derive", "X={TIME} + * 2")
    refuse(2, "NAME=FORMULA", "report", STENCIL, "--derive", "{TIME}")
    refuse(1, "nearest are:\n  TIME", "report", STENCIL, "--derive", "X={TIEM}")


def test_groups():
    rows = ask_json("report", STENCIL, "--view", "flat", "--group", "file")
    assert [(row["kind"], row["name"]) for row in rows["rows"] if row["depth"] == 0] == [
        ("file", "<unknown file>"), ("file", "stencil.c")]
    assert sum(row["exclusive"] for row in rows["rows"] if row["depth"] == 0) == rows["total"]
    assert [row["kind"] for row in ask_json("report", STENCIL, "--group", "module")["rows"][:3]] == [
        "module", "file", "procedure"]
    refuse(2, "only for --view flat", "report", STENCIL, "--view", "callers", "--group", "file")


run_tests(globals())
