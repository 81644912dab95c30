import os
import pty
import shutil
import subprocess

from cli import PROGRAM, SAMPLES, ask_csv, ask_json, refuse, run, write_profile
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"


def test_usage():
    assert "report" in run("--help").stdout
    assert "--hot-path" in run("report", "--help").stdout
    assert run("--version").stdout.startswith("ballast-cli ")
    refuse(2, "Usage")
    refuse(2, "no command “repot”", "repot")
    refuse(2, "Give one PROFILE", "info")
    refuse(2, "Give one PROFILE", "info", STENCIL, STENCIL)
    refuse(2, "--bogus", "info", STENCIL, "--bogus")
    refuse(2, "table, csv, json", "info", STENCIL, "--format", "xml")


def test_info():
    info = ask_json("info", SAMPLES / "align-static.ppk")
    assert (info["format"], info["name"], info["threads"]) == ("ppk", "align-static", 16)
    assert {"name": "TIME", "unit": "us", "per_thread": True} in info["metrics"]
    assert not ask_json("info", SAMPLES / "stencil-summary")["metrics"][0]["per_thread"]
    assert {"section": "trial", "name": "threads", "value": "4"} in ask_csv("info", STENCIL)
    assert "4 threads" in run("info", STENCIL).stdout


def test_info_marks_what_differs():
    info = ask_json("info", STENCIL)
    assert info["metadata"]["Executable"] == "./stencil"
    assert "pid" in info["differing_metadata"] and "pid" not in info["metadata"]
    assert ask_json("info", STENCIL, "--thread", 1)["metadata"]["pid"] == "24001"
    assert "pid *" in run("info", STENCIL).stdout


def test_threads():
    rows = ask_csv("threads", STENCIL, "--scope", "sweep")
    assert list(rows[0]) == ["index", "label", "inclusive", "exclusive", "calls"]
    assert [(row["index"], row["label"]) for row in rows] == [(str(rank), f"rank {rank}") for rank in range(4)]
    assert [round(float(row["inclusive"]) / 1e6, 1) for row in rows] == [4.0, 5.2, 4.0, 4.0]
    assert ask_json("threads", STENCIL, "--scope", "sweep")["rows"][1]["calls"] == 20
    assert "rank 1: 1.21 ×" in run("threads", STENCIL, "--scope", "sweep", COLUMNS="99").stdout.replace("\n", " ")


def test_threads_that_never_ran_it_have_zero():
    rows = ask_json("threads", SAMPLES / "align-static", "--scope", "main")["rows"]
    assert [row["calls"] for row in rows] == [1] + [0] * 15


def test_threads_needs_a_known_scope():
    refuse(2, "--scope", "threads", STENCIL)
    refuse(1, "nearest are:\n  sweep", "threads", STENCIL, "--scope", "swep")
    refuse(1, "for each thread", "threads", SAMPLES / "stencil-summary", "--scope", "sweep")


def test_events():
    event = next(row for row in ask_json("events", STENCIL)["rows"] if row["name"] == "Message size sent to node 1")
    assert (event["threads"], event["count"], event["mean"], event["sum"]) == (2, 40, 2048, 40 * 2048)
    assert "Message size sent to node 1" not in [row["name"] for row in ask_csv("events", STENCIL, "--thread", 1)]
    assert "No user event" in run("events", SAMPLES / "recurse-full").stdout


def test_errors_name_the_file_and_the_cause(folder):
    (folder / "key.ppk").write_text("PuTTY-User-Key-File-3: ssh-ed25519\n")
    (folder / "cut.ppk").write_bytes((SAMPLES / "align-static.ppk").read_bytes()[:2000])
    refuse(1, "key.ppk: The file is a PuTTY key", "info", folder / "key.ppk")
    refuse(1, "cut off", "report", folder / "cut.ppk")
    refuse(1, "absent: No such file", "report", folder / "absent")


def test_notices_go_to_standard_error(folder):
    shutil.copytree(STENCIL, folder / "run")
    (folder / "run" / "profile.2.0.0").write_text("")
    done = run("info", folder / "run", "--format", "csv")
    assert "profile.2.0.0" in done.stderr and "trial,threads,3" in done.stdout


def test_odd_paths_and_names(folder):
    write_profile(folder / "-größe: 1", [("größe", 1, 0, 5, 5)])
    done = run("threads", "--scope", "größe", "--format", "csv", "--", "-größe: 1", cwd=folder, LC_ALL="C")
    assert done.stdout.endswith("0,thread 0,5,5,1\n")


def test_full_disk_is_a_failure():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, "report", STENCIL], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "could not be written" in done.stderr


def test_terminal_changes_no_result():
    leader, follower = pty.openpty()
    done = subprocess.run([PROGRAM, "report", STENCIL, "--format", "csv"], stdout=subprocess.PIPE, stderr=follower)
    os.close(follower)
    os.close(leader)
    assert done.returncode == 0 and done.stdout.decode() == run("report", STENCIL, "--format", "csv").stdout


run_tests(globals())
