"""Callgrind files, written here from calls whose true costs are known."""
import collections
import random

from cli import ask_json, refuse, run
from tap_runner import run_tests

SMALL = """# callgrind format
positions: instr line
event: Both = Ir + 2 * Dr
events: Ir Dr
fl=(1) a.c
fn=(1) main
0x10 16 20 1
cfn=(2) solve
calls=1 +64 50
* * 400
cfi=(2) b.c
cfn=(3) norm
calls=3 0x90 20
+2 +1 400
fn=(2)
0x50 51 60
fi=(2)
+1 -44 40
cfn=(3)
calls=2 0x90 20
* * 300
fl=(2)
fn=(3)
0x90 20 700
totals: 820 1
"""


def part(cost, pid=7, number=1, thread=1, command="./app", trigger="Program termination"):
    return (f"creator: callgrind-3.19.0\npid: {pid}\ncmd: {command}\npart: {number}\nthread: {thread}\n"
            f"desc: Trigger: {trigger}\nevents: Ir\nfn=main\n1 {cost}\ntotals: {cost}\n")


def simulate(seed, marks):
    """A random recursive run as a file, and the true [inclusive, exclusive] of each function and pair."""
    dice, lines, truth = random.Random(seed), ["events: Ir"], collections.defaultdict(lambda: [0, 0])

    def spell(stack):
        return stack[-1] + ("'2" if marks and stack[-1] in stack[:-1] else "")

    def call(stack):
        total = own = dice.randint(100, 900)
        lines.extend([f"fn={spell(stack)}", f"1 {own}"])
        for _ in range(dice.randint(1, 2) if len(stack) < 5 else 0):
            inner = stack + [dice.choice("abcde")]
            cost = call(inner)
            total += cost
            lines.extend([f"fn={spell(stack)}", f"cfn={spell(inner)}", "calls=1 1", f"2 {cost}"])
        for keys in (stack, list(zip(stack, stack[1:]))):
            if keys:
                truth[keys[-1]][0] += total * (keys[-1] not in keys[:-1])
                truth[keys[-1]][1] += own
        return total

    call(["main"])
    return "\n".join(lines) + "\n", truth


def write(folder, text, name="callgrind.out.7"):
    (folder / name).write_bytes(text.encode())
    return folder / name


def rows(path, view, *more):
    found = ask_json("report", path, "--view", view, "--stat", "sum", *more)["rows"]
    return [(row["depth"], row["name"], row["inclusive"], row["exclusive"]) for row in found]


def test_pairs_give_a_tree_and_lines(folder):
    path = write(folder, SMALL)
    assert set(rows(path, "top-down")) == {
        (0, "main", 820, 20), (1, "norm", 400, 400), (1, "solve", 400, 100), (2, "norm", 300, 300)}
    assert {(1, "a.c:51", 60, 60), (1, "b.c:7", 340, 40), (1, "a.c:17", 400, 0)} < set(rows(path, "flat", "--depth", 2))
    assert (0, "main", 822, 22) in rows(path, "flat", "--metric", "Both")


def test_files_as_people_save_them(folder):
    clean = rows(write(folder, SMALL), "top-down")
    for text in ("\ufeff" + SMALL.replace("\n", "\r\n\r\n"), SMALL.replace("\n", "\r").strip()):
        assert rows(write(folder, text), "top-down") == clean


def test_names_and_folders_as_people_have_them(folder):
    place = folder / "Läufe & [1] *"
    place.mkdir()
    path = write(place, SMALL.replace("solve", "lösen <a>").replace("a.c", "größe 1.c"), "CALLGRIND.OUT.7")
    assert (1, "lösen <a>", 400, 100) in rows(place, "top-down")
    assert (1, "größe 1.c:51", 60, 60) in rows(path, "flat", "--depth", 2)


def test_a_call_from_an_earlier_dump_moves_no_position(folder):
    """Valgrind reckons from the last own cost; other writers, as specified, from the last line."""
    body = "fl=a.c\nfn=main\n10 1\nfi=b.h\ncfn=f\ncalls=0 1\n+20 4\n+1 2\nfl=a.c\nfn=f\n1 4\ntotals: 7\n"
    found = rows(write(folder, "creator: callgrind-3.19.0\nevents: Ir\n" + body), "flat", "--depth", 2)
    assert {(1, "b.h:30", 4, 0), (1, "a.c:11", 2, 2), (0, "f", 4, 4)} < set(found) and len(found) == 6, found
    assert (1, "b.h:31", 2, 2) in rows(write(folder, "events: Ir\n" + body), "flat", "--depth", 2)


def test_rare_spellings(folder):
    start = "creator: callgrind-3.19.0\nevents: Ir\n"
    for text in (start + "fn=(1) main\nfn=(2) f\nfn=(3) (2)'(1)\n1 5\ntotals: 5\n",
                 "positions:\nevents: Ir\nfn=f\n5\n", "events: Ir Dr\nfn=f\n1 5 .\n2 . 1\n"):
        assert [(name, own) for _, name, _, own in rows(write(folder, text), "flat")] == [("f", 5)], text


def test_ids_of_any_size_can_be_defined_anew(folder):
    text = f"events: Ir\nfn=(1) a\nfn=({2**32 + 1}) b\nfn=({2**64 - 1}) c\n1 1\nfn=(1)\n1 2\nfn=(1) d\nfn=(1)\n1 3\n"
    found = rows(write(folder, text + f"fn=({2**32 + 1})\n1 4\n"), "flat")
    assert {name: own for _, name, _, own in found} == {"c": 1, "a": 2, "d": 3, "b": 4}


def test_each_line_keeps_its_calls_of_one_function(folder):
    calls = "".join(f"cfn=f\ncalls=1 9\n{line} {cost}\n" for line, cost in [(1, 1), (2, 2), (1, 4), (3, 8), (2, 16)])
    found = rows(write(folder, f"events: Ir\nfl=a.c\nfn=main\n{calls}fn=f\n9 31\n"), "flat", "--depth", 2)
    assert {name: cost for depth, name, cost, _ in found if depth} == {"a.c:1": 5, "a.c:2": 18, "a.c:3": 8, "a.c:9": 31}


def test_recursion_is_exact_or_empty(folder):
    for seed in range(12):
        text, truth = simulate(seed, marks=seed % 3 > 0)
        for depth, name, *values in rows(write(folder, text), "callers", "--depth", 2):
            if depth == 0:
                callee = name
                assert None not in values[0 if "'2" in text else 1:], (seed, name)
            for value, wanted in zip(values, truth[(name, callee) if depth else name]):
                assert value in (wanted, None), (seed, name, callee, value, wanted)


def test_folded_stacks_add_up(folder):
    text, truth = simulate(1, marks=True)
    done = run("export", write(folder, text), "--format", "folded")
    assert sum(int(line.split()[-1]) for line in done.stdout.splitlines()) == truth["main"][0] and done.stderr == ""


def test_a_file_is_a_process_and_a_folder_its_ranks(folder):
    empty = write(folder, "")
    write(folder, part(1, trigger="Client Request"), "callgrind.out.7.1-01")
    write(folder, part(20, number=2), "callgrind.out.7-01")
    thread = write(folder, part(300, number=2, thread=2), "callgrind.out.7-02")
    write(folder, part(4000, pid=8), "callgrind.out.8-01")
    for path, threads, total in ((thread, 2, 321), (empty, 2, 321), (folder, 3, 4321)):
        assert (ask_json("info", path)["threads"], rows(path, "flat")[0][3]) == (threads, total), path
    write(folder, part(5, pid=9, command="./other"), "callgrind.out.9-01")
    refuse(1, "Open one of them", "info", folder)


def test_a_missing_end_has_a_notice(folder):
    path = write(folder, part(1, trigger="Client Request"), "callgrind.out.7.1-01")
    assert "end of the run is missing" in run("info", path).stderr
    cachegrind = "cmd: ./app\nevents: Ir\nfl=a.c\nfn=main\n1 5\n"
    assert "end of the run is missing" in run("info", write(folder, cachegrind, "cachegrind.out.1")).stderr
    assert run("info", write(folder, cachegrind + "summary: 5\n", "cachegrind.out.1")).stderr == ""


def test_damage_is_refused(folder):
    for text, words in ((part(5).replace("totals: 5\n", ""), "cut off"), (SMALL[:SMALL.index("* * 300")], "cut off"),
                        (SMALL.replace("700", "701"), "do not add up"),
                        (SMALL.replace("fn=(2)\n", "fn=(9)\n"), "Line 15")):
        refuse(1, words, "info", write(folder, text))


def test_a_line_that_also_ran_outside_a_focus_has_no_share_of_it(folder):
    (folder / "callgrind.out.7").write_text(SMALL)
    table = run("report", folder / "callgrind.out.7", "--focus", "solve", "--view", "flat", "--group", "file").stdout
    line = next(line for line in table.splitlines() if "b.c:20 (all callers)" in line)
    assert "700" in line and "%" not in line, line


run_tests(globals())
