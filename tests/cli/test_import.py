"""`ballast-cli library import`."""
import csv
import gzip
import io
import os
import shutil
import signal
import sqlite3
import subprocess
import tarfile
import time
from contextlib import closing

from cli import PROGRAM, SAMPLES, ask_json, run, write_profile
from tap_runner import run_tests


def prepare(folder):
    (folder / "tmp").mkdir()
    return {"BALLAST_LIBRARY": str(folder / "library.db"), "TMPDIR": str(folder / "tmp")}


def results(*words, status=0, **env):
    done = run("library", "import", *words, "--format", "csv", status=status, **env)
    return list(csv.DictReader(io.StringIO(done.stdout, newline="")))


def test_a_series_in_an_archive_is_whole_without_it(folder):
    env = prepare(folder)
    for name in ("stencil-2", "stencil-16", "hpctoolkit-solver"):
        shutil.copytree(SAMPLES / name, folder / "runs" / name)
    archive = shutil.make_archive(folder / "runs", "gztar", folder / "runs")

    assert [row["result"] for row in results(archive, "--dry-run", **env)] == ["ready"] * 3
    assert not (folder / "library.db").exists()
    rows = results(archive, **env)
    assert [(row["result"], row["threads"], row["path"]) for row in rows] == [
        ("done", "8", "library:solver/solver/hpctoolkit-solver"),
        ("done", "2", "library:stencil/stencil/stencil-2"),
        ("done", "16", "library:stencil/stencil/stencil-16"),
    ], rows
    assert rows[1]["location"] == f"{archive}/stencil-2"
    assert not list((folder / "tmp").iterdir())
    for row in rows:
        assert ask_json("report", row["path"], **env) == ask_json("report", SAMPLES / row["trial"])
    assert [row["result"] for row in results(folder / "runs", **env)] == ["known"] * 3


def test_a_bad_trial_fails_the_command_but_not_the_others(folder):
    env = prepare(folder)
    (folder / "runs").mkdir()
    (folder / "runs" / "bad.ppk").write_text("PuTTY-User-Key-File-3\n")
    write_profile(folder / "runs" / "good", [("main", 1, 0, 5, 5)])

    done = run("library", "import", folder / "runs", "--application", "A", "--experiment", "E", status=1, **env)
    assert "A/E/good" in done.stdout and "bad.ppk" in done.stderr and "PuTTY" in done.stderr, done
    assert ask_json("info", "library:A/E/good", **env)["threads"] == 1
    run("library", "import", status=2, **env)


def test_a_tar_file_that_stops_between_two_ranks_gives_no_trial(folder):
    env = prepare(folder)
    for style in (tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
        with tarfile.open(folder / "whole.tar", "w", format=style) as archive:
            archive.add(SAMPLES / "stencil-4", "run")
        with tarfile.open(folder / "whole.tar") as archive:
            last = archive.getmember("run/profile.3.0.0")
        data = (folder / "whole.tar").read_bytes()
        (folder / "cut.tar").write_bytes(data[:last.offset])
        (folder / "cut.tgz").write_bytes(gzip.compress(data[:last.offset]))
        (folder / "cut-in-header.tar").write_bytes(data[:last.offset_data - tarfile.BLOCKSIZE])

        rows = results(folder, "--dry-run", status=1, **env)
        assert [row["result"] for row in rows] == ["unreadable"] * 3 + ["ready"], rows
        assert sum("cut short" in row["message"] for row in rows) >= 2, rows


def test_an_archive_past_the_limit_is_refused_unread(folder):
    env = prepare(folder)
    entry = tarfile.TarInfo("run/profile.0.0.0")
    entry.size = 2 * 10**9
    (folder / "huge.tar").write_bytes(entry.tobuf() + bytes(1024))

    [row] = results(folder / "huge.tar", status=1, **env)
    assert row["result"] == "unreadable" and "500 times its size" in row["message"], row
    assert not list((folder / "tmp").iterdir())


def test_a_hang_up_cancels_and_tidies_unless_it_is_ignored(folder):
    env = prepare(folder)
    archive = shutil.make_archive(folder / "run", "zip", SAMPLES / "stencil-2")
    for handling, status in (signal.SIG_DFL, 1), (signal.SIG_IGN, 0):
        with closing(sqlite3.connect(folder / "library.db", isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            program = subprocess.Popen([PROGRAM, "library", "import", archive], env=os.environ | env,
                                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                       preexec_fn=lambda: signal.signal(signal.SIGHUP, handling))
            while not any((folder / "tmp").iterdir()):
                assert program.poll() is None
                time.sleep(0.01)
            program.send_signal(signal.SIGHUP)
            if status != 0:
                program.wait(60)
        assert program.wait(60) == status and not any((folder / "tmp").iterdir())
        assert len(ask_json("library", "list", **env)["trials"]) == 1 - status


run_tests(globals())
