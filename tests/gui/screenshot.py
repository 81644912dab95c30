"""Photographs the window for the README and the docs, into the given folder. Run it through scripts/screenshot."""

import pathlib
import re
import shutil
import subprocess
import sys

from driver import SAMPLES, Window

# In the home folder, the samples' paths say nothing of this machine.
samples = shutil.copytree(SAMPLES, pathlib.Path.home() / "samples")


def sample(name):
    return str(samples / name)


def photograph(name, x_window="root"):
    """With a palette, a picture has a third of the size."""
    subprocess.run(["import", "-window", x_window, "-strip", "+dither", "-colors", "256",
                    f"PNG8:{sys.argv[1]}/{name}.png"], check=True)


settings = pathlib.Path.home() / ".config" / "gtk-4.0" / "settings.ini"
# GNOME's defaults. Without animations, no highlight is caught while it fades.
settings.write_text("[Settings]\ngtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\ngtk-enable-animations=0\n")

with Window(sample("stencil-16"), overview=True) as window:
    window.point_at(window.find("label", "Findings"))
    photograph("overview")

    window.press("ctrl+1")
    table = window.table("Top-down")
    for name in ["check_residual", "MPI_Allreduce", "exchange_halo"]:
        table.click_expander(name)
    table.click_row("sweep")
    window.wait(lambda: "rank 1 " in window.chart().description, "the chart of sweep")
    window.point_at(table.widget, y=0.95)
    photograph("window")

    window.switch_to("Threads")
    window.click_text("Group 2")
    window.point_at(window.find("label", "Only rank 1"))
    photograph("threads")

with Window(sample("")) as window:
    window.find("push button", "Import into the Library…").queryAction().doAction(0)
    window.focus("Import Trials")
    window.find("push button", re.compile(r"Import \d+ Trials"))
    photograph("import", window.x_window)
    window.press("Escape")
    window.return_to(re.compile(".*Ballast"))

with Window(sample("drift-a/trace"), overview=True) as window:
    window.click_text("Show Timeline")
    window.find("image", re.compile("Heat map of push_particles.*"))
    window.point_at(window.find("label", "Unit: Automatic"), x=3)
    photograph("timeline")

with Window("--compare", sample("align-static"), sample("align-dynamic")) as window:
    window.press("ctrl+3")
    window.expect(window.table("Flat").selection, ["outer_loop"])
    window.point_at(window.table("Flat").widget, y=0.95)
    photograph("comparing")

with Window(sample("hpctoolkit-solver"), overview=True) as window:
    window.click_text("Hottest line")
    window.expect_text(re.compile("~/samples/.*/grid.h"))
    window.point_at(window.find("label", "Unit: Automatic"), x=3)
    photograph("source")

with Window("--compare", *[sample(f"stencil-{ranks}") for ranks in (2, 4, 8, 16)]) as window:
    window.expect_text("rebuild_coefficients")
    window.click_text("Speed-up")
    window.point_at(window.find("label", "Unit: Automatic"), x=2)
    photograph("scaling")
