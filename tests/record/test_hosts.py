"""The recorder inside programs, well-behaved and not. These also run under ThreadSanitizer."""
import os
import signal
import time

from recording import FUNCTIONS, HERE, REGIONS, Trial, call_cli, compile_host, record, run, skip_under, start
from tap_runner import run_tests

PLAIN = {"main": 1, "main;solve": 3}


def test_the_threaded_example_opens_with_its_drift(folder):
    compile_host(folder, f"cc -std=c11 -Wall -Werror -pthread '{HERE}/../../docs/examples/particles.c' FLAGS")
    trial = record(folder, "./a.out")
    assert trial.calls == {"simulate": 4, "simulate;push_particles": 240, "simulate;pthread_barrier_wait": 240}
    assert trial.notices == ""
    assert trial.report("--metric", "particles")["simulate"]["inclusive"] == 200 * 4000 + 40 * 16000

    signatures = trial.signatures("push_particles", "--metric", "particles")
    shapes = sorted([(segment["count"], segment["y0"]) for segment in one["segments"]] for one in signatures)
    assert shapes == [[(20, 4000), (40, 16000)]] + 3 * [[(60, 4000)]], shapes
    findings = trial.ask("findings")["findings"]
    assert ("drift", "push_particles") in [(finding["rule"], finding["scope"]) for finding in findings], findings
    assert "No waits are timed" not in call_cli("findings", trial.path).stdout


def test_a_killed_host_leaves_its_last_state(folder):
    with start(folder, REGIONS, "hang", interval=0.02) as host:
        try:
            deadline = time.monotonic() + 60
            while not list(folder.glob("*/rank0.*")) or Trial(folder).calls.get("main;step", 0) < 50:
                assert time.monotonic() < deadline and host.poll() is None
                time.sleep(0.05)
        finally:
            host.kill()

    trial = Trial(folder / "ballast-recording")
    assert "is still running: rank 0" in trial.notices
    assert trial.calls["worker;done"] == trial.calls["worker;blocked"] == trial.calls["main"] == 1
    assert trial.rows["main"]["inclusive"] >= trial.rows["main;step"]["inclusive"] >= 49_000
    assert trial.rows["worker;blocked"]["inclusive"] >= 49_000
    assert trial.signatures("step")[0]["observations"] >= trial.calls["main;step"] - 1


def test_calls_made_while_the_writer_reads_are_kept_though_the_thread_then_hangs(folder):
    trial = record(folder, REGIONS, "hang_while_held", status=-signal.SIGKILL, interval=0)
    assert trial.calls == {"main": 1, "main;before": 1, "main;during": 1000, "main;hang": 1}
    assert trial.rows["main;hang"]["inclusive"] >= 100_000
    signature, = trial.signatures("during")
    assert signature["observations"] == 1000 and max(one["max"] for one in signature["segments"]) >= 20_000


def test_no_call_is_lost_to_frequent_writing(folder):
    trial = record(folder, REGIONS, "contention", interval=0.01)
    assert trial.notices == ""
    assert trial.calls == {"churn": 3} | {f"churn;step {i}{leaf}": 1200 for i in range(50) for leaf in ("", ";leaf")}
    assert trial.report("--metric", "items")["churn"]["inclusive"] == 120_000
    assert sum(signature["observations"] for signature in trial.signatures("leaf")) == 60_000


def test_cpu_time_is_the_threads_own_also_in_an_open_region(folder):
    trial = record(folder, REGIONS, "clocks", cpu_time=1)
    cpu = trial.report("--metric", "CPU_TIME")
    assert trial.rows["sleep"]["inclusive"] >= 50_000 > 2 * cpu["sleep"]["inclusive"]
    assert 20_000 <= cpu["spin"]["inclusive"] < 45_000


def test_counters_follow_call_paths(folder):
    trial = record(folder, REGIONS, "counters")
    rows = trial.report("--metric", "bytes")
    assert {path: (row["inclusive"], row["exclusive"]) for path, row in rows.items()} == {
        "main": (2200, 0), "main;send": (2200, 2200), "<no region>": (7, 7)}
    assert [metric["name"] for metric in trial.ask("info")["metrics"]] == ["TIME", "bytes", "TIME (counter)"]
    assert trial.notices == ""


def test_timestamps_may_be_on_any_clock(folder):
    trial = record(folder, REGIONS, "own_clock")
    assert "clock of the program’s own" in trial.notices
    segment, = trial.signatures("<no region>", "--metric", "heat")[0]["segments"]
    assert [round(segment[key], 6) for key in ("x0", "y0", "x1", "y1")] == [0, 0, 99, 198]


def test_timestamps_of_a_real_clock_lie_where_they_were_taken(folder):
    trial = record(folder, REGIONS, "uptime_clock")
    segment, = trial.signatures("<no region>", "--metric", "heat")[0]["segments"]
    assert 0.05 <= segment["x0"] <= segment["x1"] - 0.5 and trial.notices == ""


def test_misuse_is_counted_and_harms_nothing(folder):
    trial = record(folder, REGIONS, "misuse")
    assert trial.calls == {"outer": 1, "outer;inner": 1, "reused 0": 3, "reused 1": 3, 1024 * "x": 1, "<unnamed>": 1,
                           "caf\ufffd": 1, "numbers": 1}
    for words in "longjmp(): 1.", "were ignored: 1.", "beyond 1e30: 7.", "no memory left: 9.":
        assert words in trial.notices, trial.notices


def test_memory_is_limited_and_the_loss_is_told(folder):
    trial = record(folder, REGIONS, "many_paths", memory=1)
    n_kept = len(trial.calls) - 1
    assert 100 < n_kept < 1000 and f"own time: {4000 - n_kept}. Raise BALLAST_RECORD_MEMORY" in trial.notices
    assert len(trial.notices.splitlines()) == 1


def test_exit_from_another_thread_while_threads_run(folder):
    trial = record(folder, REGIONS, "exit_elsewhere", interval=0.01)
    assert (trial.calls["main"], trial.calls["churn"], trial.notices) == (1, 2, "")


def test_the_process_ends_with_its_last_thread(folder):
    skip_under("thread", "the sanitizer's own thread keeps the process alive")
    assert run(folder, REGIONS, "main_ends_first") == ("buffered", "")
    assert Trial(folder).calls == {"main": 1, "brief": 1}


def test_the_smallest_stack_is_enough_to_write(folder):
    assert record(folder, REGIONS, "small_stack").calls == PLAIN


def test_short_threads_share_records(folder):
    trial = record(folder, REGIONS, "short_threads")
    assert trial.calls == {"brief": 1000} and "first 256: 744." in trial.notices
    assert trial.ask("info")["threads"] == 256


def test_a_forked_child_records_only_its_own_calls(folder):
    trial = record(folder, REGIONS, "forks", interval=0)
    assert len(os.listdir(trial.path)) == 2 and trial.notices == ""
    assert trial.calls == {"main": 2, "main;before": 1, "main;launch": 2, "main;child": 1, "main;after": 1}
    assert trial.report("--thread", 1)["main;child"]["calls"] == 1


def test_the_children_of_a_parent_that_records_nothing_are_one_run(folder):
    trial = record(folder, REGIONS, "only_children")
    assert (trial.calls, trial.notices) == ({"child": 2}, "")


def test_a_forked_child_returns_through_its_parents_functions(folder):
    skip_under("thread", "the sanitizer allows no new thread after a fork")
    # LeakSanitizer would look in the child for the parent's other thread, and complain.
    trial = record(folder, FUNCTIONS, "forks", ASAN_OPTIONS="detect_leaks=0")
    assert trial.calls == {"main": 2, "main;forks": 2, "main;forks;leaf": 1, "main;forks;leaf;inlined": 1}
    assert trial.notices == ""


def test_the_host_may_change_directory_and_close_descriptors(folder):
    assert record(folder, REGIONS, "tidy_up", interval=0.01).calls == {"main": 1, "main;step": 300}
    assert os.listdir(folder / "elsewhere") == ["own"]


def test_the_writer_takes_no_signal(folder):
    assert record(folder, REGIONS, "waits_for_signal", interval=0.01).calls == {"step": 2}


def test_an_unwritable_folder_is_said_once(folder):
    (folder / "file").touch()
    assert run(folder, REGIONS, "plain", dir="file/below") == (
        "", f"ballast-record: Cannot write the recording in {folder.resolve()}/file/below: Not a directory. "
        "Recording stops, and the program goes on.\n")


def test_a_full_disk_ends_the_recording_and_leaves_the_last_file(folder):
    _, errors = run(folder, REGIONS, "disk_fills", interval=0.01)
    assert errors.count("\n") == 1 and "File too large" in errors
    trial = Trial(folder / "ballast-recording")
    assert trial.calls == PLAIN and len(os.listdir(trial.path)) == 1 and "could not write" in trial.notices


def test_nothing_is_recorded_after_the_stop(folder):
    trial = record(folder, REGIONS, "stops")
    assert (trial.calls, trial.notices) == ({"main": 1}, "") and trial.rows["main"]["inclusive"] < 200_000


def test_settings(folder):
    assert run(folder, REGIONS, "plain", off=1) == ("", "") and os.listdir(folder) == []
    _, errors = run(folder, REGIONS, "plain", dir="a/b", tolerance="0.25", interval="soon", LC_ALL="de_DE.UTF-8")
    assert errors.count("\n") == 1 and "BALLAST_RECORD_INTERVAL=soon is ignored" in errors
    assert Trial(folder / "a/b").ask("signatures")["tolerance"] == 0.25


def test_the_rank_is_the_launchers(folder):
    batch = {"SLURM_PROCID": 0, "SLURM_JOB_ID": 7}
    for rank, name in enumerate(["BALLAST_RECORD_RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "PALS_RANKID",
                                 "FLUX_TASK_RANK", "SLURM_PROCID"], 1):
        run(folder, REGIONS, "plain", dir=name, **batch | {name: rank})
        assert os.listdir(folder / name)[0].startswith(f"rank{rank}.")


def test_ranks_are_one_trial_and_a_second_run_overwrites_nothing(folder):
    for rank in 0, 2:
        run(folder, REGIONS, "plain", SLURM_PROCID=rank, SLURM_STEP_NUM_TASKS=4, SLURM_JOB_ID=7, SLURM_STEP_ID=0)
    first = {path: path.read_bytes() for path in folder.glob("*/*")}
    trial = record(folder, REGIONS, "plain", SLURM_PROCID=1, SLURM_STEP_NUM_TASKS=4, SLURM_JOB_ID=7, SLURM_STEP_ID=1)
    assert trial.calls == PLAIN and "holds 1 other run" in trial.notices
    assert all(path.read_bytes() == content for path, content in first.items())

    trial = Trial(max(first))
    assert trial.calls == {"main": 2, "main;solve": 6}
    assert "2 ranks are missing from the recording: 1, 3." in trial.notices
    earlier, later = (signature["segments"] for signature in trial.signatures("solve"))
    assert earlier[-1]["x1"] < later[0]["x0"]


def test_functions_have_their_names_and_paths(folder):
    trial = record(folder, FUNCTIONS, "nested")
    assert trial.calls == {"main": 1, "main;nested": 1, "main;nested;leaf": 3, "main;nested;leaf;inlined": 3,
                           "main;nested;descend": 1, "main;nested;descend;descend": 1}
    assert trial.rows["main;nested"]["file"] == "functions.c" and trial.notices == ""


def test_deep_recursion_is_cut_at_the_limit(folder):
    trial = record(folder, FUNCTIONS, "deep")
    assert len(trial.calls) == 512 + 2 and trial.calls["main;deep;leaf"] == 1
    assert len(trial.notices.splitlines()) == 1 and f"own time: {5000 - 510}." in trial.notices


def test_longjmp_ends_the_calls_that_it_leaves(folder):
    trial = record(folder, FUNCTIONS, "jumps")
    assert trial.calls == {"main": 1, "main;jumps": 1, "main;jumps;descend": 10, "main;jumps;descend;descend": 10}
    assert "longjmp(): 20." in trial.notices
    assert record(folder, FUNCTIONS, "deep_jumps").calls["main;deep_jumps;leaf"] == 1


def test_signal_handlers_disturb_no_count(folder):
    trial = record(folder, FUNCTIONS, "signals", interval=0.01)
    assert trial.calls["main;signals;leaf"] == trial.calls["main;signals;leaf;inlined"] == 200_000
    assert "longjmp" not in trial.notices and "not open" not in trial.notices


def test_a_handler_on_its_own_stack_ends_no_call(folder):
    trial = record(folder, FUNCTIONS, "signal_stack")
    assert trial.calls["main;signal_stack;raise_signal;leaf"] == 1 and trial.notices == ""


def test_a_handler_may_jump_out_of_the_recorder(folder):
    skip_under("thread", "the sanitizer cannot be jumped out of")
    trial = record(folder, FUNCTIONS, "handlers_jump", interval=0.01)
    assert trial.calls["main;handlers_jump;nested;leaf"] == 3


def test_a_handler_may_exit_from_inside_the_recorder(folder):
    skip_under("thread", "the sanitizer forbids exit() in a handler")
    for _ in range(5):
        trial = record(folder, FUNCTIONS, "handler_exits")
        assert trial.calls["main;handler_exits;leaf"] >= 1 and "killed" not in trial.notices


run_tests(globals())
