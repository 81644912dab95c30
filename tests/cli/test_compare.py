import json
import shutil
import struct

from cli import SAMPLES, ask_csv, ask_json, refuse, run, write_profile
from tap_runner import run_tests

STATIC, DYNAMIC = SAMPLES / "align-static", SAMPLES / "align-dynamic"
DATABASE = next(SAMPLES.glob("*/experiment.xml")).parent


def test_the_wait_is_blamed(folder):
    result = ask_json("compare", STATIC, DYNAMIC)
    first = result["rows"][0]
    assert (result["view"], result["stat"], first["name"]) == ("flat", "mean", "outer_loop")
    assert first["change"] == first["other_exclusive"] - first["base_exclusive"] and -0.94e6 < first["change"] < -0.93e6
    assert first["ratio"] == first["other_exclusive"] / first["base_exclusive"]
    assert [(cause["name"], cause["wait"]) for cause in result["causes"]] == [("outer_loop", True)]
    assert [(finding["fate"], finding["scope"]) for finding in result["findings"]] == [("gone", "inner_loop")]
    assert round(result["growth"], 2) == -0.47 and result["other"]["load_balance"] > 0.95

    words = " ".join(run("compare", STATIC, DYNAMIC).stdout.split())
    assert "align-dynamic takes 46.9% less time than align-static" in words
    assert "The wait in outer_loop fell by 937 ms" in words and "went away" in words
    assert ask_json("compare", DYNAMIC, STATIC)["findings"][0]["fate"] == "new"


def test_a_finding_about_the_whole_run_stays_whoever_leads_it(folder):
    runs = [write_profile(folder / wait, *[[("work", 1, 0, 1e6, 1e6), (wait, 1, 0, 9e6, 9e6)]] * 2)
            for wait in ("MPI_Recv()", "MPI_Allreduce()")]
    assert [(finding["fate"], finding["rule"]) for finding in ask_json("compare", *runs)["findings"]] == [
        ("kept", "communication-bound")]


def test_a_trial_against_itself(folder):
    for profile in STATIC, DATABASE:
        for view in "top-down", "callers", "flat":
            result = ask_json("compare", profile, profile, "--view", view, "--stat", "sum", "--fail-above", "0")
            alone = ask_json("report", profile, "--view", view)["rows"]
            assert {row["change"] for row in result["rows"]} == {0} and result["causes"] == []
            assert sorted(row["other_inclusive"] for row in result["rows"]) == sorted(row["inclusive"] for row in alone)
    assert "takes as long as" in run("compare", STATIC, STATIC).stdout
    assert "the same metadata" in run("compare", STATIC, STATIC, "--metadata").stdout


def test_columns_and_order(folder):
    base = write_profile(folder / "a", [("=gone", 1, 0, 5, 5), ("grew", 1, 3, 1, 1), ("fell", 1, 0, 9, 9)])
    other = write_profile(folder / "b", [("came", 1, 0, 2, 2), ("grew", 1, 0, 4, 4), ("fell", 1, 0, 2, 2)])
    assert run("compare", base, other, "--format", "csv").stdout.splitlines() == [
        "depth,kind,name,full_name,base_inclusive,other_inclusive,base_exclusive,other_exclusive,change,ratio",
        "0,procedure,fell,fell,9,2,9,2,-7,0.22222222222222221",
        "0,procedure,'=gone,'=gone,5,,5,,-5,0",
        "0,procedure,grew,grew,1,4,1,4,3,4",
        "0,procedure,came,came,,2,,2,2,",
    ]
    assert "came (only in b)" in run("compare", base, other).stdout
    assert [row["name"] for row in ask_csv("compare", base, other, "--top", "1", "--sort", "ratio")] == ["grew"]
    refuse(1, "a: This profile does not say who called whom", "compare", base, other, "--view", "top-down")


def test_the_gate(folder):
    base = write_profile(folder / "a", [("main", 1, 0, 100, 100)], [("main", 1, 0, 100, 100)])
    other = write_profile(folder / "b", [("main", 1, 0, 110, 110)], [("main", 1, 0, 10, 10)])
    tripped = run("compare", base, other, "--fail-above", "9.5", "--format", "csv", status=3)
    assert "10.0% more time" in tripped.stderr and "main" in tripped.stdout
    run("compare", base, other, "--fail-above", "10%")
    run("compare", other, base, "--fail-above", "0")
    refuse(2, "a percentage", "compare", base, other, "--fail-above", "2,5")
    refuse(2, "two profiles", "compare", base)
    refuse(1, "nowhere", "compare", base, folder / "nowhere")


def test_a_serial_part_is_not_diluted(folder):
    def make(name, cost):
        ranks = [[("work", 1, 0, 100, 100)] for _ in range(50)]
        ranks[0].append(("write", 1, 0, cost, cost))
        return write_profile(folder / name, *ranks)
    assert ask_json("compare", make("a", 10), make("b", 60))["causes"] == [
        {"name": "write", "wait": False, "base": 10, "other": 60}]


def test_units_and_names(folder):
    copy = shutil.copytree(DATABASE, folder / "copy")
    text = (copy / "experiment.xml").read_text()
    (copy / "experiment.xml").write_text(text.replace("(sec)", "(usec)"))
    ratios = {round(row["ratio"] * 1e6, 9) for row in ask_json("compare", DATABASE, copy)["rows"] if row["ratio"]}
    assert ratios == {1}

    paired = run("compare", STATIC, DYNAMIC, "--other-metric", "CPU_TIME", "--format", "csv")
    assert "TIME is compared with CPU_TIME" in paired.stderr
    refuse(1, "“stencil-2” has no metric like CPU_TIME", "compare", STATIC, SAMPLES / "stencil-2",
           "--metric", "CPU_TIME")
    refuse(1, "only one of them is a time", "compare", STATIC, DYNAMIC, "--derive", "R={TIME}/{CPU_TIME}",
           "--other-metric", "TIME")


def test_restrictions_apply_to_both(folder):
    runs = SAMPLES / "stencil-2", SAMPLES / "stencil-16"
    options = "--focus", "check_residual", "--hide", "MPI Coll*", "--threads", "0", "--stat", "sum"
    rows = ask_json("compare", *runs, *options)["rows"]
    for side, profile in zip(("base", "other"), runs):
        alone = ask_json("report", profile, "--view", "flat", *options)["rows"]
        assert {r["name"]: r[side + "_exclusive"] for r in rows} == {r["name"]: r["exclusive"] for r in alone}
    hot_path = ask_csv("compare", *runs, "--view", "top-down", "--hot-path")
    assert [row["name"] for row in hot_path][-2:] == ["solve", "sweep"]
    assert ask_json("compare", *runs, "--thread", "1")["thread"] == 1
    refuse(1, "stencil-2", "compare", *runs, "--thread", "9")


def test_a_full_name_hides_the_same_code_after_it_moved(folder):
    for name, line in ("a", 1), ("b", 5):
        slow = f"void slow(char *) [{{a.c}} {{{line},1}}-{{9,1}}]"
        write_profile(folder / name, [("main", 1, 1, 2, 10), (slow, 1, 0, 8, 8), (f"main => {slow}", 1, 0, 8, 8)])
    done = run("compare", folder / "a", folder / "b", "--hide", slow, "--format", "json")
    rows = [(row["name"], row["base_exclusive"], row["other_exclusive"]) for row in json.loads(done.stdout)["rows"]]
    assert rows == [("main", 10, 10)] and "No scope matches" not in done.stderr, done


def test_metadata_and_labels(folder):
    first = shutil.copytree(SAMPLES / "stencil-2", folder / "monday" / "run")
    second = shutil.copytree(SAMPLES / "stencil-4", folder / "friday" / "run")
    assert ask_json("compare", first, second)["other"]["name"] == "friday/run"
    differing = {row["name"] for row in ask_csv("compare", first, second, "--metadata")}
    assert "Starting Timestamp" in differing and "TAU Version" not in differing


def test_charts(folder):
    def draw(*words):
        run("chart", *words, "-o", folder / "chart.png", "--title", "")
        return (folder / "chart.png").read_bytes()
    paired = draw("compare", STATIC, DYNAMIC, "--width", "800", "--height", "300")
    assert struct.unpack(">II", paired[16:24]) == (1600, 600)
    assert paired == draw("compare", STATIC, DYNAMIC, "--width", "800", "--height", "300", "--scope", "outer_loop")
    assert draw("diff-flame", STATIC, DYNAMIC) != draw("diff-flame", STATIC, DYNAMIC, "--baseline")
    refuse(2, "--scope", "chart", "compare", STATIC, STATIC, "-o", folder / "a.svg")
    refuse(1, "nearest", "chart", "diff-flame", STATIC, DYNAMIC, "--scope", "outer", "-o", folder / "a.svg")


run_tests(globals())
