"""The diagnosis, its gates, and the options that restrict a trial."""
import tempfile
from pathlib import Path

from cli import SAMPLES, ask_csv, ask_json, refuse, run
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"
OUTSIDE = ".TAU application"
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


def diagnose(threads, *words, metadata=lambda rank, thread: {}):
    """The findings of a flat profile. `threads` maps (rank, thread) to seconds by timer, all called from OUTSIDE."""
    with tempfile.TemporaryDirectory() as folder:
        for (rank, thread), costs in threads.items():
            pairs = "".join(f"<attribute><name>{name}</name><value>{value}</value></attribute>"
                            for name, value in metadata(rank, thread).items())
            lines = [f'"{OUTSIDE}" 1 {len(costs)} {costs.get(OUTSIDE, 0)}e6 {sum(costs.values())}e6']
            lines += [f'"{name}" 1 0 {cost}e6 {cost}e6' for name, cost in costs.items() if name != OUTSIDE]
            (Path(folder) / f"profile.{rank}.0.{thread}").write_text(
                f"{len(lines)} templated_functions_MULTI_TIME\n"
                f"# Name Calls Subrs Excl Incl ProfileCalls # <metadata>{pairs}</metadata>\n"
                + "".join(f'{line} 0 GROUP="TAU_USER"\n' for line in lines) + "0 aggregates\n")
        return ask_json("findings", folder, *words)["findings"]


def test_idle_gpu_stream_is_no_imbalance():
    roles = [{"work": 90, "cudaDeviceSynchronize": 5, OUTSIDE: 5}, {"kernel": 8, OUTSIDE: 92}]
    threads = {(rank, thread): costs for rank in range(2) for thread, costs in enumerate(roles)}
    assert diagnose(threads, metadata=lambda rank, thread: {"CUDA Stream": 7} if thread else {}) == []


def test_gpu_streams_alone_are_diagnosed():
    threads = {(rank, 0): {"cudaDeviceSynchronize": 90} for rank in range(2)}
    threads |= {(0, 1): {"kernel": 90}, (1, 1): {"kernel": 30, OUTSIDE: 60}}
    (finding,) = diagnose(threads, "--threads", "1,3",
                          metadata=lambda rank, thread: {"CUDA Stream": 7} if thread else {})
    assert (finding["scope"], finding["saving"]) == ("kernel", 30e6)


def test_workers_that_idle_through_start_up_are_not_communicating():
    region = {"OpenMP_PARALLEL_REGION: loop": 55}
    assert diagnose({(0, thread): region | {OUTSIDE if thread else "MPI_Init()": 45} for thread in range(8)}) == []


def test_slow_host_is_named():
    threads = {(rank, 0): {"work": 80} if rank // 4 == 2 else {"work": 40, "MPI_Wait()": 40} for rank in range(16)}
    (finding,) = diagnose(threads, metadata=lambda rank, thread: {"Hostname": f"node{rank // 4}"})
    assert finding["rule"] == "outlier-thread" and "All of them run on node2." in finding["message"]
    (finding,) = diagnose(threads, "--threads", "0-7")
    assert "waiting for 8 ranks (8–15)" in finding["message"]


def test_work_of_two_among_eight_is_serial():
    (finding,) = diagnose({(rank, 0): {"work": 60, "MPI_Barrier()" if rank % 4 else "save": 30} for rank in range(8)})
    assert (finding["rule"], finding["scope"], finding["saving"]) == ("serial-section", "save", 30e6)
    assert "2 ranks (0, 4)" in finding["message"]


def test_uneven_serial_work_is_still_serial():
    threads = {}
    for rank, serial in enumerate([30, 30, 50]):
        threads[rank, 0] = {"OpenMP_PARALLEL_REGION: loop": 50, "read": serial, "MPI_Wait()": 51 - serial}
        threads |= {(rank, thread): {"OpenMP_PARALLEL_REGION: loop": 50, OUTSIDE: 51} for thread in (1, 2, 3)}
    (finding,) = diagnose(threads)
    assert (finding["rule"], finding["scope"], finding["saving"]) == ("serial-section", "read", 50e6)


def test_own_finding_is_not_merged_into_another():
    threads = {(0, 0): {"work": 80, "save": 4}, (1, 0): {"work": 40, "save": 2, "MPI_Wait()": 42}}
    with tempfile.NamedTemporaryFile("w", suffix=".rules") as rules:
        print("[output]\nscope = save\nwhen = share > 0.01\nsaving = max\nsay = Save less.", file=rules, flush=True)
        findings = diagnose(threads, "--rules", rules.name)
    assert [(f["rule"], f["saving"]) for f in findings] == [("load-imbalance", 20e6), ("output", 4e6)]


run_tests(globals())
