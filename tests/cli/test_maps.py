from xml.etree import ElementTree

from cli import SAMPLES, ask_csv, ask_json, refuse, run, write_profile
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"
KINDS = "heat-map", "stacked", "histogram", "scatter", "messages"


def draw(folder, kind, *words, profile=STENCIL):
    size = "--width", 500, "--height", 360, "--title", ""
    assert run("chart", kind, profile, *size, *words, "-o", folder / "chart.svg").stdout == ""
    return ElementTree.tostring(ElementTree.parse(folder / "chart.svg").getroot())


def write_events(folder, name, host, *events):
    """Each event is (what follows "Message size sent to", count, mean size)."""
    folder.mkdir(exist_ok=True)
    metadata = f"<metadata><attribute><name>Hostname</name><value>{host}</value></attribute></metadata>"
    lines = ["1 templated_functions_MULTI_TIME", "# Name Calls Subrs Excl Incl ProfileCalls # " + metadata,
             '"main" 1 0 5 5 0 GROUP="TAU_USER"', "0 aggregates", f"{len(events)} userevents",
             "# eventname numevents max min mean sumsqr"]
    lines += [f'"Message size sent to {to}" {n} {size} {size} {size} {n * size * size}' for to, n, size in events]
    (folder / name).write_text("\n".join(lines) + "\n")


def ask_pairs(*words):
    return [" ".join(row.values()) for row in ask_csv("messages", *words)]


def test_groups(folder):
    text = " ".join(run("groups", STENCIL).stdout.split())
    assert text.startswith("3 ranks (0, 2, 3) spend their time in sweep") and "Rank 1 spends" in text
    assert [row["threads"] for row in ask_csv("groups", SAMPLES / "stencil-16")] == ["0,2-15", "1"]
    assert [row["threads"] for row in ask_csv("groups", STENCIL, "--threads", "0,2-3")] == ["0,2-3"]
    assert [row["threads"] for row in ask_csv("groups", STENCIL, "--focus", "rebuild_coefficients")] == ["0-3"]
    slow = ask_json("groups", STENCIL)["groups"][1]["procedures"]
    assert slow[0]["name"] == "sweep" and abs(slow[0]["mean"] - 5.202e6) < 1e3 and slow[-1]["name"] is None
    assert any(procedure["is_waiting"] for procedure in slow)
    refuse(1, "only as statistics", "groups", SAMPLES / "stencil-summary")


def test_messages_of_a_ring(folder):
    assert ask_pairs(STENCIL) == [f"{a} {b} 20 40960" for a in range(4) for b in range(4) if (a - b) % 2]
    assert ask_pairs(STENCIL, "--threads", "2") == ["2 1 20 40960", "2 3 20 40960"]
    refuse(1, "TAU_COMM_MATRIX=1", "messages", SAMPLES / "align-static")


def test_messages_count_once(folder):
    run_folder = folder / "run"
    write_events(run_folder, "profile.0.0.0", "oak", ("node 5", 3, 10), ("node 5 : main => MPI_Send()", 2, 10),
                 ("all nodes", 3, 10), ("node 5x", 1, 1), ("node 99999999999", 1, 1))
    write_events(run_folder, "profile.0.0.1", "oak", ("node 5", 1, 70), ("node 2000000000", 1, 0))
    write_events(run_folder, "profile.5.0.0", "elm", ("node 0 : a", 1, 4), ("node 0 : b", 2, 8), ("node 3", 1, 2))
    assert ask_pairs(run_folder) == ["0 5 4 100", "0 2000000000 1 0", "5 0 3 20", "5 3 1 2"]
    assert ask_pairs(run_folder, "--fold", "hosts") == [
        "oak elm 4 100", "oak unknown host 1 0", "elm oak 3 20", "elm unknown host 1 2"]
    pictures = {draw(folder, "messages", *words, profile=run_folder)
                for words in [(), ("--fold", "hosts"), ("--quantity", "count"), ("--quantity", "size")]}
    assert len(pictures) == 4


def test_each_option_changes_the_picture(folder):
    options = {
        "heat-map": [("--color", "difference"), ("--sort", "group"), ("--sort", "cost"), ("--top", 1),
                     ("--scope", "MPI Collective Sync"), ("--fold", "hosts"), ("--select", 1), ("--threads", "0-2")],
        "stacked": [("--unit", "ms"), ("--focus", "sweep")],
        "histogram": [("--bins", 2), ("--scope", "solve"), ("--quantity", "calls"), ("--select", 0, "--zoom")],
        "scatter": [("--y-quantity", "calls"), ("--scope", "sweep", "--y-scope", "solve"),
                    ("--derive", "R={TIME}/{TIME}", "--scope", "sweep", "--y-metric", "TIME")],
    }
    for kind, calls in options.items():
        assert len({draw(folder, kind, *words) for words in [(), *calls]}) == len(calls) + 1, kind
    assert draw(folder, "heat-map") == draw(folder, "heat-map")


def test_refusals(folder):
    output = "-o", folder / "chart.png"
    for kind in KINDS:
        refuse(1, "only", "chart", kind, SAMPLES / "stencil-summary", *output)
        refuse(2, "--select", "chart", kind, STENCIL, "--zoom", *output)
    refuse(2, "--select", "chart", "stacked", STENCIL, "--select", "9", *output)
    refuse(2, "rank, cost, group", "chart", "stacked", STENCIL, "--sort", "name", *output)
    refuse(2, "--sort cost", "chart", "stacked", STENCIL, "--sort", "rank", "--scope", "sweep", *output)
    refuse(1, "--top", "chart", "stacked", STENCIL, "--scope", "main", *output)
    refuse(2, "--y-scope", "chart", "scatter", STENCIL, "--scope", "sweep", *output)
    refuse(2, "--scope", "chart", "histogram", STENCIL, "--derive", "R={TIME}/{TIME}", *output)
    refuse(1, "does not add up", "chart", "heat-map", STENCIL, "--derive", "R={TIME}/{TIME}", *output)
    hostless = write_profile(folder / "run", [("main", 1, 0, 1, 1)], [("main", 1, 0, 2, 2)])
    refuse(1, "hosts", "chart", "heat-map", hostless, "--fold", "hosts", *output)
    assert not (folder / "chart.png").exists()


def test_odd_names_stay_text(folder):
    name = "<b>&amp; %s " + "long" * 200
    profile = write_profile(folder / "run", [(name, 1, 0, 1, 1)], [(name, 1, 0, 9, 9)])
    for kind in KINDS[:4]:
        assert b"<b>" not in draw(folder, kind, profile=profile)
    assert "%s" in run("groups", profile).stdout


run_tests(globals())
