"""The reader, on files that are made here as docs/storage.md says."""
import gzip
import itertools
import json
import math
import struct
import zlib

from recording import HERE, Trial, call_cli
from tap_runner import run_tests

MAGIC = b"\x89BALLAST-REC\r\n\x1a\n"
NONE = 0xffffffff
EPOCH = 1_700_000_000
IDS = itertools.count(1)


def text(words):
    return struct.pack("<I", len(words)) + words.encode()


def make_blocks(rank=0, start=0, job="", n_ranks=0, program="app", has_ended=1, calls=4, clock=None):
    """
    A process of 10 s. Its main is still open, and has called solve for 1 s each time. With a clock, solve also counts
    at its first and last end, 2 s and 8 s, with those two timestamps.
    """
    lags = sorted([2 - clock[0], 8 - clock[1]]) if clock else None
    extremes = [*clock, *lags] if clock else 2 * [math.inf, -math.inf]
    identity = next(IDS)
    process = struct.pack("<4Q6I5d", identity, identity, int((EPOCH + start) * 1000) * 10**6, 10**10, rank, n_ranks, 99,
                          has_ended, 0, 1, 0.05, *extremes) + text(job) + text("node") + text(program)
    names = struct.pack("<2I", 3 if clock else 2, 0) + text("main") + struct.pack("<I", 0) + text("solve")
    counter = b""
    if clock:
        names += struct.pack("<I", 2) + text("bytes")
        counter = struct.pack("<2I2dI9d", 1, 4, 2, 14, 1, clock[0], 7, clock[1], 7, 2, 14, 7, 7, 0)
    thread = (struct.pack("<5I", 2, NONE, 0, 0, 1)
              + struct.pack("<3I2dI", 2 if clock else 1, 1, 0, calls, calls * 1e9, 1)
              + struct.pack("<9d", 2e9, 1e9, 8e9, 1e9, calls, calls * 1e9, 1e9, 1e9, 0)
              + counter + struct.pack("<2I2d", 1, 0, 1e10, 0))
    return [process + bytes(12 * 8), names, thread]


def join(blocks, version=1):
    return MAGIC + struct.pack("<I", version) + b"".join(
        struct.pack("<2I", len(block), zlib.crc32(block)) + block for block in blocks)


def write(folder, name, version=1, **process):
    path = folder / f"{name}.ballast"
    path.write_bytes(join(make_blocks(**process), version))
    return path


def assert_refused(path, words):
    done = call_cli("report", path, status=1)
    assert words in done.stderr and done.stdout == "", done.stderr


def test_a_recording_of_version_1_still_opens():
    trial = Trial(HERE / "version-1")
    assert trial.calls == {"main": 2, "main;grid::relax": 60, "main;write": 2} and trial.notices == ""
    assert trial.report("--metric", "cells")["main"]["inclusive"] == 2 * (10 * 100 + 20 * 300)
    assert [metric["name"] for metric in trial.ask("info")["metrics"]] == ["TIME", "CPU_TIME", "cells"]
    assert [[(one["count"], one["y0"]) for one in signature["segments"]]
            for signature in trial.signatures("grid::relax", "--metric", "cells")] == 2 * [[(10, 100), (20, 300)]]


def test_ranks_lie_on_one_time_axis(folder):
    write(folder, "a", rank=0)
    write(folder, "b", rank=1, start=0.5)
    trial = Trial(folder)
    assert {path: (row["inclusive"], row["exclusive"], row["calls"]) for path, row in trial.rows.items()} == {
        "main": (20e6, 12e6, 2), "main;solve": (8e6, 8e6, 8)}
    assert [[(one["x0"], one["x1"], one["y0"]) for one in signature["segments"]]
            for signature in trial.signatures("solve")] == [[(2, 8, 1e6)], [(2.5, 8.5, 1e6)]]
    assert trial.notices == ""


def test_a_real_clock_is_placed_in_the_run_whatever_each_rank_counts_from(folder):
    def list_spans():
        return [(one["x0"], one["x1"]) for signature in trial.signatures("solve", "--metric", "bytes")
                for one in signature["segments"]]

    write(folder, "a", rank=0, clock=(0, 6))
    write(folder, "b", rank=1, start=0.5, clock=(900_000, 900_006))
    trial = Trial(folder)
    assert list_spans() == [(2, 8), (2.5, 8.5)] and trial.notices == ""

    write(folder, "b", rank=1, start=0.5, clock=(100, 700))
    assert list_spans() == [(0, 6), (100, 700)] and "clock of the program’s own" in trial.notices


def test_killed_and_missing_ranks_are_told(folder):
    write(folder, "a", rank=1, n_ranks=5, has_ended=0)
    notices = Trial(folder).notices
    assert "4 ranks are missing from the recording: 0, 2–4." in notices and "still running: rank 1." in notices
    write(folder, "earlier", start=-60)
    assert "1 other run" in Trial(folder).notices.splitlines()[-1]


def test_findings_say_that_no_wait_was_marked(folder):
    write(folder, "a", rank=0)
    assert Trial(folder).ask("findings")["caveat"] is None
    write(folder, "b", rank=1)
    text = " ".join(call_cli("findings", folder).stdout.split())
    assert "No waits are timed" in text and "marks no waits" in text and "is balanced" not in text

    write(folder, "b", rank=1, calls=9)
    answer = Trial(folder).ask("findings")
    assert "No waits are timed" in answer["caveat"] and answer["findings"]
    assert all("may be time spent waiting" in finding["message"] for finding in answer["findings"])


def test_a_recording_beside_a_profile_gives_its_time_data(folder):
    write(folder, "a")
    (folder / "profile.0.0.0").write_text('1 templated_functions\n"f" 1 0 5 5 0\n0 aggregates\n')
    trial = Trial(folder)
    assert trial.calls == {"f": 1} and "Open “a.ballast”" in trial.notices
    assert len(trial.signatures("solve")) == 1


def test_calls_100000_deep(folder):
    depth = 100_000
    process, names, _ = make_blocks()
    paths = struct.pack("<3I", depth, NONE, 0) + b"".join(struct.pack("<2I", caller, 1) for caller in range(depth - 1))
    series = struct.pack("<I", depth) + b"".join(
        struct.pack("<2I2dI", path, 0, 1, 1000 * (depth - path), 0) for path in range(depth))
    (folder / "a.ballast").write_bytes(join([process, names, paths + series + bytes(4)]))
    rows = json.loads(call_cli("report", folder, "--view", "flat", "--format", "json").stdout)["rows"]
    assert {row["name"]: (row["inclusive"], row["exclusive"]) for row in rows} == {
        "main": (depth, 1), "solve": (depth - 1, depth - 1)}


def test_runs_are_told_apart(folder):
    for number, (earlier, later) in enumerate([({"rank": NONE}, {"rank": NONE}), ({}, {}),
                                               ({"job": "1"}, {"job": "2", "rank": 1}),
                                               ({"n_ranks": 2}, {"n_ranks": 4, "rank": 1}),
                                               ({}, {"program": "other", "rank": 1})]):
        (place := folder / str(number)).mkdir()
        first = write(place, "z", calls=1, **earlier)
        write(place, "a", calls=2, start=20, **later)
        for path, calls in (place, 2), (first, 1):
            trial = Trial(path)
            assert trial.calls["main;solve"] == calls and "holds 1 other run" in trial.notices


def test_a_run_that_lost_a_rank_does_not_take_the_next_runs(folder):
    first = write(folder, "a", rank=0, n_ranks=2, calls=1)
    write(folder, "b", rank=1, n_ranks=2, start=60)
    write(folder, "c", rank=0, n_ranks=2, start=60.1)
    assert (Trial(first).calls["main;solve"], Trial(folder).calls["main;solve"]) == (1, 8)


def test_what_may_be_mixed_is_told(folder):
    write(folder, "a", rank=0)
    write(folder, "b", rank=1, start=60)
    assert "may be from different runs" in Trial(folder).notices
    write(folder, "c", rank=1, start=61)
    assert "their ranks may be mixed" in Trial(folder).notices


def test_copies_count_once_and_any_name_opens(folder):
    content = write(folder, "a").read_bytes()
    (folder / "copy.BALLAST.gz").write_bytes(gzip.compress(content))
    (folder / "renamed").write_bytes(content)
    for path in folder, folder / "copy.BALLAST.gz", folder / "renamed":
        trial = Trial(path)
        assert trial.calls["main;solve"] == 4 and trial.notices == ""


def test_a_newer_version_is_refused(folder):
    older = write(folder, "a")
    write(folder, "b", version=2)
    assert_refused(folder, "b.ballast: The recording has version 2, and this Ballast reads up to version 1")
    assert "version 2" in Trial(older).notices


def test_no_cut_or_changed_file_passes_for_whole(folder):
    path = write(folder, "a")
    whole = path.read_bytes()
    for length in 0, 9, 20, 100, len(join(make_blocks()[:1])), len(join(make_blocks()[:2])), len(whole) - 1:
        path.write_bytes(whole[:length])
        assert_refused(folder, "a.ballast: The recording is cut off.")
    for place in range(0, len(whole), 41):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1:])
        assert_refused(path, "a.ballast: ")
    path.write_bytes(whole + b"\0")
    assert_refused(path, "damaged")

    write(folder, "b", rank=1)
    trial = Trial(folder)
    assert trial.calls["main"] == 1 and "1 file was left out (a.ballast)" in trial.notices


def test_wrong_content_with_right_checksums_is_refused(folder):
    path = folder / "a.ballast"
    cases = [(1, 0, "<I", 2**31), (1, 4, "<I", 2), (1, 8, "<I", NONE), (2, 0, "<I", 2**31), (2, 4, "<I", 0),
             (2, 8, "<I", 2), (2, 24, "<I", 2), (2, 28, "<I", 1), (2, 28, "<I", 2), (2, 40, "<d", -1),
             (2, 48, "<I", NONE), (2, 60, "<d", math.nan), (2, 128, "<I", 2), (0, 16, "<q", -1), (0, 52, "<I", 5000)]
    for block, offset, form, value in cases:
        blocks = [bytearray(block) for block in make_blocks()]
        struct.pack_into(form, blocks[block], offset, value)
        path.write_bytes(join(blocks))
        assert_refused(path, "what the recorder never writes")


def test_limits_are_named(folder):
    path = folder / "a.ballast"
    process, names, _ = make_blocks()
    path.write_bytes(join([process, names, struct.pack("<I", 2_000_001) + bytes(8 * 2_000_001 + 8)]))
    assert_refused(path, "past the limit of 2000000 call paths")

    with path.open("r+b") as file:
        file.truncate(2**30 + 1)
    assert_refused(path, "past the limit of 1024 MiB")

    counters = range(1, 257)
    names = struct.pack("<2I", 1 + len(counters), 0) + text("main")
    names += b"".join(struct.pack("<I", 2) + text(f"c{name}") for name in counters)
    series = b"".join(struct.pack("<2I2dI", 0, 2 + name, 1, 1, 0) for name in counters)
    path.write_bytes(join([process, names, struct.pack("<4I", 1, NONE, 0, len(counters)) + series + bytes(4)]))
    assert_refused(path, "more than 256 metrics")


def test_import_finds_each_run_once(folder):
    for place, starts in ("one", [0]), ("two", [60, 120]):
        (folder / place).mkdir()
        for start, rank in itertools.product(starts, range(2)):
            write(folder / place, f"{start}.{rank}", rank=rank, start=start, calls=1 + start // 60)

    for number, paths in enumerate([[folder], list(folder.glob("*/*.ballast"))]):
        library = {"BALLAST_LIBRARY": str(folder / f".library-{number}.db")}
        call_cli("library", "import", *paths, **library)
        trials = json.loads(call_cli("library", "list", "--format", "json", **library).stdout)["trials"]
        assert [trial["threads"] for trial in trials] == [2, 2, 2], trials


run_tests(globals())
