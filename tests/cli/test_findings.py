"""The diagnosis, its gates, and the options that restrict a trial."""
import tempfile
from pathlib import Path

from cli import SAMPLES, ask_csv, ask_json, refuse, run
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"
OWN_RULE = "[big]\nwhen = share > 0.5\nsay = {scope} is big.\n"


def rules_of(*words, **env):
    return [finding["rule"] for finding in ask_json("findings", *words, **env)["findings"]]


def test_json_has_the_figures():
    result = ask_json("findings", STENCIL)
    efficiency, (finding,) = result["efficiency"], result["findings"]
    assert abs(efficiency["load_balance"] * efficiency["communication"] - efficiency["parallel"]) < 1e-12
    assert (finding["scope"], finding["threads"], finding["worst_thread"]) == ("sweep", 4, 1)
    assert abs(finding["saving"] - 897e3) < 1e3 and "MPI_Allreduce" in finding["related"]
    assert ask_json("findings", STENCIL, LC_ALL="de_DE.UTF-8") == result
    assert ask_csv("findings", STENCIL)[0]["message"] == finding["message"]
    assert "sweep is out of balance" in run("findings", STENCIL).stdout


def test_gate():
    assert "sweep" in run("findings", STENCIL, "--fail-on", "load-imbalance", status=3).stdout
    run("findings", STENCIL, "--fail-on", "any", status=3)
    run("findings", STENCIL, "--fail-on", "serial-section")
    refuse(2, "load-imbalance", "findings", STENCIL, "--fail-on", "load-imbalanse")


def test_own_rules_from_an_option_and_from_the_config_folder():
    with tempfile.TemporaryDirectory() as config:
        path = Path(config) / "ballast" / "rules" / "own.rules"
        path.parent.mkdir(parents=True)
        path.write_text(OWN_RULE)
        assert rules_of(STENCIL, "--rules", path) == ["load-imbalance", "big"]
        assert rules_of(STENCIL, XDG_CONFIG_HOME=config) == ["load-imbalance", "big"]
        path.write_text(OWN_RULE.replace("share", "shore"))
        refuse(1, "own.rules:2:", "findings", STENCIL, "--rules", path)
        refuse(1, "missing.rules", "findings", STENCIL, "--rules", path.with_name("missing.rules"))


def test_threads():
    assert rules_of(STENCIL, "--threads", "0,2-3") == []
    rows = ask_json("threads", STENCIL, "--scope", "sweep", "--threads", "1,3")["rows"]
    flat = ask_json("report", STENCIL, "--view", "flat", "--stat", "mean", "--threads", "1,3")["rows"]
    assert [row["index"] for row in rows] == [1, 3]
    assert next(row["exclusive"] for row in flat if row["name"] == "sweep") == sum(r["exclusive"] for r in rows) / 2
    refuse(2, "--threads", "report", STENCIL, "--threads", "first")
    refuse(1, "no thread 4", "report", STENCIL, "--threads", "0-4")
    refuse(1, "statistics", "report", SAMPLES / "stencil-summary", "--threads", "0")


def test_focus():
    whole, focused = ask_json("report", STENCIL, "--view", "flat"), ask_json("report", STENCIL, "--focus", "solve")
    assert focused["total"] == next(row["inclusive"] for row in whole["rows"] if row["name"] == "solve")
    assert focused["rows"][0]["name"] == "solve"
    assert rules_of(STENCIL, "--focus", "solve") == ["load-imbalance"]
    assert rules_of(STENCIL, "--focus", "rebuild_coefficients") == []
    refuse(1, "nothing", "report", STENCIL, "--focus", "nothing")


run_tests(globals())
