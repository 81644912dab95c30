"""The library: storing, naming and removing trials, and what other programs and releases do to its file."""
import os
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from cli import PROGRAM, SAMPLES, ask_csv, ask_json, refuse, run
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"
VERSION_1 = Path(__file__).parent.parent / "library" / "library-1.db"


def use(folder):
    os.environ["BALLAST_LIBRARY"] = str(folder / "library.db")
    return folder / "library.db"


def adding(profile, trial, experiment="e"):
    return ["library", "add", str(profile), "--application", "a", "--experiment", experiment, "--trial", trial]


def paths(*words):
    return [trial["path"].removeprefix("library:") for trial in ask_json("library", *words or ["list"])["trials"]]


def query(database, sql):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def answers(profile):
    calls = [["report", "--stat", "stddev"], ["report", "--view", "callers", "--stat", "max"], ["findings"], ["events"]]
    return [run(*call, profile, "--format", "csv").stdout for call in calls]


def test_stored_trial_outlasts_its_files(folder):
    run(*adding(shutil.copytree(STENCIL, folder / "run"), "4/ranks"), "--tag", "first", "--note", "=1+1",
        BALLAST_LIBRARY="", XDG_DATA_HOME=str(folder))
    shutil.rmtree(folder / "run")
    database = folder / "ballast" / "library.db"
    os.environ["BALLAST_LIBRARY"] = str(database)

    assert answers("library:a/e/4/ranks") == answers(STENCIL)
    [row] = ask_csv("library", "list")
    assert [row[key] for key in ["path", "threads", "tags", "note"]] == ["library:a/e/4\\/ranks", "4", "first", "'=1+1"]
    assert query(database, "SELECT count(*) FROM metadata WHERE name = 'pid'") == [(4,)]
    assert query(database, "SELECT total FROM metric") == [(ask_json("report", STENCIL)["total"],)]
    assert query(database, "PRAGMA journal_mode") == [("delete",)]

    run("library", "export", "a/e/4/ranks", "-o", folder / "out.ppk")
    assert answers(folder / "out.ppk") == answers(STENCIL)
    before = database.read_bytes()
    run("library", "export", "a/e/4/ranks", "-o", database, status=1)
    assert database.read_bytes() == before


def test_organising(folder):
    database = use(folder)
    assert "is empty" in run("library", "list").stdout and not database.exists()
    done = run("library", "add", SAMPLES / "stencil-16", folder / "nothing", SAMPLES / "stencil-2", "--application=a",
               "--experiment=e", status=1)
    assert "nothing" in done.stderr and paths() == ["a/e/stencil-2", "a/e/stencil-16"]
    refuse(1, "already is a trial “stencil-2”", *adding(STENCIL, "stencil-2"))
    assert "already stored as library:a/e/stencil-2" in run(*adding(SAMPLES / "stencil-2", "twin", "f")).stderr
    refuse(1, "The nearest are:\n  library:a/f/twin", "report", "library:a/e/twin")

    run("library", "tag", "a/e", "strong", "old")
    run("library", "tag", "a/e/stencil-2", "old", "--remove")
    run("library", "note", "a/f/twin", "the same again")
    assert run("library", "note", "a/f/twin").stdout == "the same again\n"
    assert paths("search", "STRONG", "old") == ["a/e/stencil-16"] and paths("search", "same again") == ["a/f/twin"]

    run("library", "rename", "a/f/twin", "two")
    run("library", "move", "a/f/two", "b/g")
    run("library", "rename", "--application", "a", "c")
    assert paths() == ["b/g/two", "c/e/stencil-2", "c/e/stencil-16"] and paths("list", "b") == ["b/g/two"]

    refuse(2, "--recursive", "library", "remove", "c/e")
    run("library", "remove", "-r", "c/e", "library:b/g/two")
    run("library", "restore", "--application=c", "--experiment=e", "--trial=stencil-2")
    assert paths() == ["c/e/stencil-2"] and len(paths("list", "--removed")) == 2
    size = database.stat().st_size
    run("library", "purge")
    assert database.stat().st_size < size and query(database, "SELECT count(DISTINCT trial_id) FROM part") == [(1,)]
    refuse(1, "No removed trial", "library", "restore", "b/g/two")


def test_wrong_calls(folder):
    database = use(folder)
    refuse(2, "add, list", "library")
    refuse(2, "add, import, list", "library", "drop")
    refuse(2, "--application", "library", "add", STENCIL)
    refuse(2, "library rename PLACE NAME", "library", "rename", "a")
    refuse(2, "--trial needs", "library", "remove", "--trial", "t")
    refuse(1, "cannot be empty", *adding(STENCIL, ""))
    refuse(1, "control character", *adding(STENCIL, "t"), "--tag", "a\nb")
    assert not database.exists() and "restore" in run("library", "--help").stdout


def test_derived_metrics_reach_every_command(folder):
    use(folder)
    run(*adding(STENCIL, "t"))
    run("library", "derive", "a/e/t", "Double = 2 * $0")
    refuse(1, "CYCLES", "library", "derive", "a/e/t", "Other={CYCLES}")
    assert run("library", "derive", "a/e/t").stdout == "Double=2 * {TIME}\n"
    lens = ["--hide", "MPI_*", "--threads", "1-2", "--metric", "Double"]
    assert ask_csv("report", "library:a/e/t", *lens) == ask_csv("report", STENCIL, "--derive=Double=2*{TIME}", *lens)
    assert "Double" not in ask_json("report", "library:a/e/t")["metric"]
    run("library", "derive", "a/e/t", "--remove", "Double")
    refuse(1, "Double", "report", "library:a/e/t", "--metric", "Double")


def test_damage_fails_the_command(folder):
    database = use(folder)
    run(*adding(STENCIL, "t"))
    query(database, "UPDATE part SET data = zeroblob(length(data)) WHERE kind = 'values'")
    done = run("threads", "library:a/e/t", "--scope", "sweep", "--format", "csv", status=1)
    assert "library:a/e/t is damaged" in done.stderr and str(database) in done.stderr
    assert "is damaged" in run("library", "export", "a/e/t", "-o", folder / "out.ppk", status=1).stderr
    assert not (folder / "out.ppk").exists()


def test_newer_and_foreign_files_are_left_untouched(folder):
    database = use(folder)

    def assert_refused(words):
        before = database.read_bytes(), database.stat().st_mtime_ns
        for call in [adding(STENCIL, "new"), ["library", "list"], ["library", "purge"], ["report", "library:a/e/t"]]:
            refuse(1, words, *call)
        assert (database.read_bytes(), database.stat().st_mtime_ns) == before and os.listdir(folder) == [database.name]
        database.unlink()

    run(*adding(STENCIL, "t"))
    query(database, "PRAGMA user_version = 2")
    assert_refused("A newer Ballast")
    query(database, "CREATE TABLE recipe (name)")
    assert_refused("not a Ballast library")
    for text in ["x", "Dear diary"]:
        database.write_text(text)
        assert_refused("not a Ballast library")


def test_version_1_still_opens(folder):
    shutil.copy(VERSION_1, use(folder))
    names = ["align-static-depth2", "hpctoolkit-solver", "stencil-4", "stencil-summary"]
    assert paths() == ["samples/v1/" + name for name in names]
    for name in names:
        assert answers("library:samples/v1/" + name) == answers(SAMPLES / name), name
    assert paths("search", "kept", "a note") == ["samples/v1/stencil-4"]
    assert "Double" in [metric["name"] for metric in ask_json("info", "library:samples/v1/stencil-4")["metrics"]]
    again = ask_json("library", "import", "--dry-run", *[str(SAMPLES / name) for name in names])
    assert [trial["result"] for trial in again["trials"]] == ["known"] * len(names), again
    run(*adding(STENCIL, "t"))


def test_writers_at_once(folder):
    database = use(folder)
    writers = [subprocess.Popen([PROGRAM, *adding(STENCIL, name)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
               for name in ["same", "1", "same", "2", "same", "3"]]
    errors = [writer.communicate()[1].decode() for writer in writers]
    assert sorted(writer.returncode for writer in writers) == [0, 0, 0, 0, 1, 1], errors
    assert sum("already is a trial" in error for error in errors) == 2, errors
    assert paths() == ["a/e/1", "a/e/2", "a/e/3", "a/e/same"] and answers("library:a/e/same") == answers(STENCIL)
    assert query(database, "PRAGMA integrity_check") == [("ok",)]


def test_file_that_cannot_grow(folder):
    database = use(folder)
    run(*adding(STENCIL, "old"))
    before = database.read_bytes()
    done = subprocess.run([PROGRAM, *adding(SAMPLES / "stencil-16", "new")], capture_output=True,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before),) * 2))
    assert done.returncode == 1 and str(database) in done.stderr.decode(), done
    assert database.read_bytes() == before and os.listdir(folder) == [database.name]


run_tests(globals())
