"""The commands of the README and the tutorial run as printed, in a stand-in for the source tree."""
import os
import re
import shlex
import subprocess
from pathlib import Path

from cli import PROGRAM
from tap_runner import run_tests

TOP = Path(__file__).parents[2]
BUILD = Path(PROGRAM).parents[2]
SANITIZERS = os.environ["BALLAST_SANITIZERS"]
# Other tests cover building, Python and the window. Of the window's commands, this checks that the profiles are there.
LEFT_OUT = re.compile(r"^(scripts/|build/python/).*|(?<=\S) &$", re.MULTILINE)
PRELUDE = """
ballast() { for word; do [ "$word" = --compare ] || [ -e "$word" ]; done; }
cc() { command cc "$@" %s; }
""" % ("" if SANITIZERS == "none" else shlex.quote("-fsanitize=" + SANITIZERS))


def follow(page, folder):
    (folder / "build").mkdir()
    for name in ["data", "docs"]:
        (folder / name).symlink_to(TOP / name)
    for name in ["src", "meson-uninstalled"]:
        (folder / "build" / name).symlink_to(BUILD / name)
    script = "".join(re.findall(r"```sh\n(.*?)```", (TOP / page).read_text(), re.DOTALL))
    done = subprocess.run(["bash", "-euc", PRELUDE + LEFT_OUT.sub("", script)], cwd=folder, capture_output=True,
                          text=True, env=os.environ | {"BALLAST_LIBRARY": str(folder / "library.db")}, timeout=240)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def test_readme(folder):
    assert "Uneven iterations in inner_loop" in follow("README.md", folder)


def test_tutorial(folder):
    printed = follow("docs/tutorial.md", folder)
    tutorial = (TOP / "docs" / "tutorial.md").read_text()
    for fact in ["1.30 s", "1.03 s", "grid.h:17", "46.9% less time", "outer_loop", "rebuild_coefficients"]:
        assert fact in printed and fact in tutorial, fact
    for name in ["align-static.ppk", "speedup.svg", "ballast-recording"]:
        assert (folder / "build" / "tutorial" / name).stat().st_size > 0


run_tests(globals())
