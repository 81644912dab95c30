"""How long large profiles take to open, from their files and from the library, with and without the window."""
import gzip
import os
import subprocess
import sys
from pathlib import Path

from timing import MEGABYTE, ROOT, Timing, compare, judge, time_on_display, time_once, time_side_by_side

FIRST_FRAME = "tests/benchmarks/libfirst-frame.so"
EMPTY_WINDOW = "tests/benchmarks/empty-window"
WINDOW = "src/app/ballast"

# Another tool's command, in which {} stands for the profile. Empty for none.
Peer = list[str]


def generate(build: Path, name: str, generator: str, *arguments: object) -> Path:
    target = build / "benchmark" / name
    if not target.exists():
        print(f"Making {name}", file=sys.stderr)
        unfinished = target.with_name(name + ".part")
        subprocess.run(["rm", "-rf", unfinished], check=True)
        subprocess.run([sys.executable, "-B", Path(__file__).with_name(generator), *map(str, arguments), unfinished],
                       check=True)
        unfinished.rename(target)
    return target


def many_threads(build: Path) -> Path:
    return generate(build, "4096-threads.ppk", "make-ppk.py", 4096, 500, 1500, 2, 0.5)


def most_threads(build: Path) -> Path:
    return generate(build, "100000-threads.ppk", "make-ppk.py", 100000, 500, 0, 1, 1)


def million_scopes(build: Path) -> Path:
    database = generate(build, "million-scopes", "make-experiment.py", 1000000, 2, 16)
    (database / "src").mkdir(exist_ok=True)
    for number in range(400):
        (database / "src" / f"unit{number}.c").touch()
    return database


def cli(build: Path, *arguments: object) -> list[str]:
    return [str(build / "src/cli/ballast-cli"), *map(str, arguments)]


def flat_report(build: Path, profile: object) -> list[str]:
    return cli(build, "report", "--view", "flat", profile)


def make_library(build: Path) -> None:
    database = build / "benchmark" / "library.db"
    database.unlink(missing_ok=True)
    os.environ["BALLAST_LIBRARY"] = str(database)


def store(build: Path, profile: Path) -> str:
    """Returns the trial's path in the library."""
    adding = time_once(cli(build, "library", "add", profile, "--application=a", "--experiment=e",
                           f"--trial={profile.stem}"))
    size = sum(file.stat().st_size for file in (profile.iterdir() if profile.is_dir() else [profile]))
    print(f"  {profile.name} has {size / MEGABYTE:.4g} MB. Storing it takes {adding.seconds:.3g} s,",
          f"and the library then has {os.path.getsize(os.environ['BALLAST_LIBRARY']) / MEGABYTE:.4g} MB")
    return f"library:a/e/{profile.stem}"


def time_with_peer(commands: list[list[str]], runs: int, peer: Peer, profile: Path) -> list[Timing]:
    """Prints how the first of the commands compares with the peer, which runs in the same rounds."""
    if not peer:
        return time_side_by_side(commands, runs)

    *sides, theirs = time_side_by_side([*commands, [word.replace("{}", str(profile)) for word in peer]], runs)
    print(compare("time", sides[0].seconds, theirs.seconds, "s", Path(peer[0]).name))
    print(compare("memory", sides[0].megabytes, theirs.megabytes, "MB", Path(peer[0]).name))
    return sides


def packed_profile(build: Path, runs: int, peer: Peer) -> bool:
    profile = many_threads(build)
    with gzip.open(profile) as stream:
        size = stream.seek(0, os.SEEK_END)

    print(".ppk, 4,096 threads × 2,000 timers × 2 metrics, to the Flat report")
    ours, findings, baseline = time_with_peer(
        [flat_report(build, profile), cli(build, "findings", profile), ["gzip", "-dc", str(profile)]],
        runs, peer, profile)
    return all([judge("time", ours.seconds, baseline.seconds, "s", "gzip -dc", 0.4),
                judge("memory", ours.megabytes, size / MEGABYTE, "MB", "the uncompressed size", 1.1),
                judge("time to the findings", findings.seconds, ours.seconds, "s", "the Flat report", 1.25)])


def experiment(build: Path, runs: int, peer: Peer) -> bool:
    database = million_scopes(build)
    print("experiment.xml, 1,000,000 scopes × 2 metrics, to the Flat report")
    ours, baseline = time_with_peer(
        [flat_report(build, database), ["xmllint", "--sax", "--noout", str(database / "experiment.xml")]],
        runs, peer, database)
    return all([judge("time", ours.seconds, baseline.seconds, "s", "xmllint --sax --noout", 1.5),
                judge("memory", ours.megabytes, 250, "MB", "the limit", 1)])


def text_profiles(build: Path, runs: int, peer: Peer) -> bool:
    folder = generate(build, "16384-ranks", "make-tau-text.py", 16384, 50)
    counts = [["sh", "-c", f'cd "$0" && cat profile.* | {count}', str(folder)] for count in ("LC_ALL=C wc", "wc -l")]

    print("A folder of 16,384 text profiles of 101 timers, to the Flat report")
    ours, words, lines = time_with_peer([flat_report(build, folder), *counts], runs, peer, folder)
    print(compare("time", ours.seconds, lines.seconds, "s", "cat | wc -l"))
    return judge("time", ours.seconds, words.seconds, "s", "cat | wc", 3)


def library(build: Path, runs: int) -> bool:
    profile = many_threads(build)
    print("The 4,096 threads from the library")
    make_library(build)
    trial = store(build, profile)
    flat, findings, baseline = time_side_by_side(
        [flat_report(build, trial), cli(build, "findings", trial), ["gzip", "-dc", str(profile)]], runs)
    return all([judge("time to the Flat report", flat.seconds, baseline.seconds, "s", "gzip -dc", 0.05),
                judge("time to the findings", findings.seconds, baseline.seconds, "s", "gzip -dc", 0.05),
                judge("memory", max(flat.megabytes, findings.megabytes), 100, "MB", "the limit", 1)])


def build_windows(build: Path) -> None:
    subprocess.run([ROOT / "scripts/install-packages", "test"], check=True)
    subprocess.run([ROOT / "scripts/build", WINDOW, FIRST_FRAME, EMPTY_WINDOW, "data/gschemas.compiled"], check=True)


def until_shown(build: Path, widget: str, program: str, *arguments: object) -> list[str]:
    """The command, ending at the first frame that has such a widget."""
    library = os.environ.get("BALLAST_LIBRARY", "")
    return ["env", f"BALLAST_LIBRARY={library}", f"AWAITED_WIDGET={widget}", f"LD_PRELOAD={build / FIRST_FRAME}",
            str(build / program), *map(str, arguments)]


def overview(build: Path, profile: object) -> list[str]:
    return until_shown(build, "BallastFindingCard", WINDOW, profile)


def stored_overview(build: Path, runs: int) -> bool:
    build_windows(build)
    profiles = [most_threads(build), generate(build, "16-threads.ppk", "make-ppk.py", 16, 500, 0, 1, 1)]
    print("100,000 threads × 500 timers from the library, to the Overview with its findings")
    make_library(build)
    trials = [store(build, profile) for profile in profiles]

    results = []
    texts = [cli(build, "findings", trial) for trial in trials]
    for place, (large, small) in [("in the window", time_on_display([overview(build, one) for one in trials], runs)),
                                  ("on the command line", time_side_by_side(texts, runs))]:
        results += [judge(f"time {place}", large.seconds, small.seconds, "s", "16 threads", 5),
                    judge(f"memory {place}", large.megabytes, 200, "MB", "the limit", 1)]
    return all(results)


def launch(build: Path, runs: int) -> bool:
    build_windows(build)
    profile = generate(build, "256-ranks.ppk", "make-ppk.py", 256, 125, 375, 1, 1)
    make_library(build)
    ours, empty = time_on_display([overview(build, profile), until_shown(build, "AdwHeaderBar", EMPTY_WINDOW)], runs)
    print("The window, from launch to the Overview of 256 ranks × 500 timers")
    return judge("time", ours.seconds, empty.seconds, "s", "an empty libadwaita window", 2)
