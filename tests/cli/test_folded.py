"""Folded stacks: from files, folders and standard input, and as an export."""
import gzip
import math
import random
import re
from collections import Counter

from cli import SAMPLES, ask_csv, ask_json, refuse, run, write_profile
from tap_runner import run_tests

CLEAN = b"main;solve;norm 12\nmain;solve 3\nmain;read input 5\nmain;solve;norm 1\nidle 2\n"
STACKS = {"main;solve;norm": 13, "main;solve": 3, "main;read input": 5, "idle": 2}


def save(path, content=CLEAN):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def parse(text):
    """As flamegraph.pl and its kin would."""
    stacks = Counter()
    for line in text.splitlines():
        stack, count = re.fullmatch(r"([^#].*) (\d+)", line).groups()
        assert not re.search(r"\s[\d.]+$", stack), line
        stacks[stack.rstrip(";")] += int(count)
    return stacks


def fold(*words, **options):
    done = run("export", "--format", "folded", *words, **options)
    return parse(done.stdout), done.stderr


def list_threads(path):
    rows = ask_csv("export", path, "--view", "flat")
    return {row["label"]: float(row["exclusive"]) for row in rows if row["scope"] == "work"}


def test_random_stacks_add_up_and_come_back(folder):
    chance = random.Random(8)
    names = ["main", "f(int, char*)", "f(double)", "step 1", "sys_read_[k]", "a::b<c d>", "go (x.py:3)", "go (x.py:4)"]
    lines = [(";".join(chance.choices(names, k=chance.randint(1, 6))), chance.randint(1, 2**40)) for _ in range(400)]
    path = save(folder / "a.folded", "".join(f"{stack} {count}\n" for stack, count in lines).encode())
    stacks, own, whole = Counter(), Counter(), Counter()
    for stack, count in lines:
        stacks[stack] += count
        own[stack.split(";")[-1]] += count
        whole.update({name: count for name in stack.split(";")})
    rows = ask_csv("export", path, "--view", "flat")
    assert {row["full_name"]: (float(row["exclusive"]), float(row["inclusive"]), row["calls"]) for row in rows} == {
        name: (own[name], whole[name], "") for name in names}
    assert fold(path) == (stacks, "")
    assert fold("-", feed=run("export", "--format", "folded", path).stdout.encode()) == (stacks, "")


def test_files_as_people_save_them(folder):
    for content in (CLEAN.replace(b"\n", b"\r\n"), CLEAN.replace(b"\n", b"\r"), b"\xef\xbb\xbf" + CLEAN, CLEAN.strip(),
                    b"\n" + CLEAN.replace(b"\n", b" \n\t\n"), CLEAN.replace(b" 12", b"\t1.2e1"), gzip.compress(CLEAN),
                    CLEAN.replace(b"norm ", b"norm; ")):
        assert fold(save(folder / "stacks.txt", content)) == (STACKS, ""), content


def test_names_and_folders_as_people_have_them(folder):
    for rank in (0, 1):
        save(folder / "Läufe & [1] *" / f"RANK{rank}.FOLDED", "main;lösen <a> 2\r\n".encode())
    assert fold(folder / "Läufe & [1] *") == ({"main;lösen <a>": 4}, "")


def test_comments_and_stray_lines_are_counted(folder):
    stacks, notices = fold(save(folder / "stacks.txt", b"# main;old 7\n" * 900 + b"Samples: 23\n" + CLEAN + b"a;b -1"))
    assert stacks == STACKS and "902 lines were skipped" in notices and "“Samples: 23”" in notices, notices
    assert "two numbers" in fold("-", feed=b"a;b 1 2\na;c 3 4\n")[1]


def test_a_stack_can_be_longer_than_a_block(folder):
    stack = ";".join(f"frame_{'x' * 300}_{depth}" for depth in range(2000))
    assert fold(save(folder / "deep", f"{stack} 4\n".encode())) == ({stack: 4}, "")
    refuse(1, "Line 6 is longer than 16 MiB", "info", save(folder / "a.folded", CLEAN + b"x" * (17 << 20)))


def test_frames_give_their_locations(folder):
    path = save(folder / "py.txt", b"<module> (app.py:9);fit (C:/a (x86)/m.py:12);dot (libm.so.6);phase (one) 0.25\n")
    rows = ask_csv("report", path, "--view", "flat")
    assert {(row["name"], row["file"], row["line"], row["inclusive"]) for row in rows} == {
        ("<module>", "app.py", "9", "0.25"), ("fit", "C:/a (x86)/m.py", "12", "0.25"), ("dot", "", "", "0.25"),
        ("phase (one)", "", "", "0.25")}, rows


def test_other_text_is_no_profile(folder):
    texts = [b"12:00:01 step 1\n12:00:02 step 2\n", b"# Notes\nIt prints lines such as\nmain;solve 12\nand ends.\n",
             b"1;Ann;Main Street 12\n2;Bo;High Street 3\n", b"int a = 1; // of 2\nfor (;;) x += 1\nend\n", b"1\n2\n3\n",
             b"1 2\n3 4\n", b"pages 12\nfaults 3\n", b"2024-01-01T10:00:00Z;INFO;took 5\n",
             b"step (first half) 1\n", b"failed in main (a.c:3) 1\n"]
    for number, text in enumerate(texts):
        refuse(1, "text that is not a profile", "info", save(folder / f"log.{number}", text))
    refuse(1, "holds no profile", "info", folder)
    save(folder / "real.txt")
    assert [row["format"] for row in ask_csv("library", "import", folder, "--dry-run")] == ["folded"]


def test_python_profiles_open_under_any_name(folder):
    py_spy = {"<module> (a.py:3)": 10, "<module> (a.py:4)": 20, "<module> (a.py:5);f (a.py:1)": 3}
    austin = {"P6360;T6360;a.py:<module>:5": 186, "P6360;T0:6361;a.py:f:1": 90}
    for stacks in (py_spy, {"<module> (a.py)": 30}, austin):
        text = "".join(f"{stack} {count}\n" for stack, count in stacks.items())
        assert fold(save(folder / "profile.txt", text.encode())) == (stacks, "")


def test_damage_is_named(folder):
    for words, content in [("UTF-16", CLEAN.decode().encode("utf-16")), ("empty", b""), ("not a profile", b"hello\n"),
                           ("cut off", gzip.compress(CLEAN)[:-6]), ("Line 2501", CLEAN * 500 + bytes(9) + CLEAN)]:
        refuse(1, words, "info", save(folder / "a.folded", content))


def test_a_folder_is_a_run(folder):
    for number in (10, 9, 100):
        save(folder / "pids" / f"perf.{number}.txt", b"main;work %d\n" % number)
    assert list(list_threads(folder / "pids").values()) == [9, 10, 100]
    assert "ranks of one run: perf.9.txt, perf.10.txt, perf.100.txt" in fold(folder / "pids")[1]

    for rank in (0, 1, 3):
        save(folder / "run" / f"rank{rank}.folded", b"main;work %d\n" % (rank + 1))
    save(folder / "run" / "rank1.folded.gz", gzip.compress(b"main;work 2\n"))
    save(folder / "run" / "rank4.folded", b"main;work 1000\n" * 999 + bytes(4))
    save(folder / "run" / "all.folded")
    stacks, notices = fold(folder / "run")
    assert stacks == {"main;work": 7}
    assert all(words in notices for words in ("all.folded", "missing", "rank1.folded.gz", "rank4.folded")), notices
    assert fold(folder / "run" / "rank3.folded") == ({"main;work": 4}, "")


def test_samples_inside_a_wait_are_waiting(folder):
    for rank, work in enumerate([300] * 5 + [900] + [300] * 2):
        save(folder / f"rank{rank}.folded", b"main;sweep %d\nmain;PMPI_Allreduce;poll_cq %d\n" % (work, 910 - work))
    text = " ".join(run("findings", folder).stdout.split())
    assert "sweep is slow on rank 5" in text and "wait for it in PMPI_Allreduce" in text, text


def test_separate_runs_are_not_summed(folder):
    for names in ("before after", "run1 run2", "app-v1 app-v2", "4ranks 8ranks", "2026-03-01 2026-03-02", "a0 a1 b"):
        for name in names.split():
            save(folder / names / f"{name}.folded")
        refuse(1, "Open one of them", "info", folder / names)


def test_standard_input(folder):
    assert fold("-", feed=gzip.compress(CLEAN)) == (STACKS, "")
    assert fold("-", feed=(SAMPLES / "align-static.ppk").read_bytes()) == fold(SAMPLES / "align-static.ppk")
    assert "solve" in run("compare", save(folder / "a.folded"), "-", feed=CLEAN.replace(b" 3", b" 30")).stdout
    run("pack", "-", "-o", folder / "a.ppk", feed=CLEAN)
    assert fold(folder / "a.ppk")[0] == STACKS
    library = {"BALLAST_LIBRARY": str(folder / "library.db")}
    run("library", "import", "-", "--application", "a", "--experiment", "b", feed=CLEAN, **library)
    assert fold("library:a/b/stdin", **library) == (STACKS, "")
    refuse(1, "-: The file is empty", "info", "-")


def test_the_export_adds_up():
    for sample, *words in [("recurse-depth2",), ("phases",), ("sampling",), ("hpctoolkit-solver",),
                           ("stencil-summary",), ("stencil-4", "--hide", "MPI*", "--view", "flat")]:
        total = ask_json("report", SAMPLES / sample, "--top", "1", *words)["total"]
        stacks, notices = fold(SAMPLES / sample, *words)
        factor = re.search(r"times (\d+)", notices)
        assert math.isclose(sum(stacks.values()), total * int(factor[1] if factor else 1), rel_tol=1e-4), sample
    refuse(1, "add up", "export", "--format", "folded", SAMPLES / "align-static", "--derive", "r={TIME}/{CPU_TIME}")
    refuse(2, "one metric", "export", "--format", "folded", "-", "--metric", "a", "--metric", "b")


def test_names_cannot_break_the_export(folder):
    write_profile(folder, [("#a;b", 1, 0, 1.5, 1.5), ("a;b", 1, 0, 2, 2), ("a:b", 1, 0, 3, 3), ("c\v 4", 1, 0, 4, 4)])
    stacks, notices = fold(folder)
    assert sorted(stacks.values()) == [1500, 2000, 3000, 4000] and "times 1000" in notices, stacks
    assert not any(";" in stack for stack in stacks), stacks


run_tests(globals())
