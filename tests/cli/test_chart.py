import shutil
import struct
from xml.etree import ElementTree

from cli import SAMPLES, refuse, run
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"
FLAME = ("chart", "flame", STENCIL)
THREADS = ("chart", "threads", STENCIL, "--scope", "sweep")


def draw(folder, *words):
    assert run(*words, "-o", folder / "chart.png").stdout == ""
    return (folder / "chart.png").read_bytes()


def get_size(png):
    return struct.unpack(">II", png[16:24])


def test_usage(folder):
    assert "chart" in run("--help").stdout
    assert "flame" in run("chart", "--help").stdout
    options = run("chart", "flame", "--help").stdout
    assert "ballast-cli chart flame" in options and "--hide" in options and "--format" not in options
    refuse(2, "flame, threads", "chart")
    refuse(2, "flame, threads", "chart", STENCIL)
    refuse(2, "-o FILE", *FLAME)
    refuse(2, ".svg, .png or .pdf", *FLAME, "-o", folder / "chart.jpg")
    output = ("-o", folder / "chart.svg")
    refuse(2, "--scope", "chart", "threads", STENCIL, *output)
    refuse(2, "from 200 to 8000", *FLAME, *output, "--width", "9000")
    refuse(2, "from 200 to 8000", *THREADS, *output, "--height", "10")
    refuse(2, "module, imbalance", *FLAME, *output, "--color", "red")
    refuse(2, "only one of them", *FLAME, *output, "--stat", "mean", "--thread", "1")
    refuse(2, "(", *FLAME, *output, "--search", "(", "--search-mode", "regex")
    assert list(folder.iterdir()) == []


def test_formats(folder):
    for call in FLAME, THREADS:
        for name in "a.svg", "a.PDF":
            run(*call, "-o", folder / name)
        assert ElementTree.parse(folder / "a.svg").getroot().tag.endswith("svg")
        assert (folder / "a.PDF").read_bytes().startswith(b"%PDF")


def test_sizes(folder):
    assert get_size(draw(folder, *THREADS, "--width", "300", "--height", "250")) == (600, 500)
    width, height = get_size(draw(folder, *FLAME, "--width", "500"))
    assert width == 1000 and get_size(draw(folder, *FLAME, "--width", "500", "--depth", "2"))[1] < height


def assert_each_differs(folder, call, options):
    pictures = [draw(folder, *call, *words.split()) for words in ["", *options]]
    assert len(set(pictures)) == len(pictures) and draw(folder, *call) == pictures[0]


def test_each_option_changes_the_flame_graph(folder):
    assert_each_differs(folder, FLAME, [
        "--view callers", "--view flat", "--group file", "--stat mean", "--stat max", "--thread 1", "--scope solve",
        "--color imbalance", "--search mpi", "--search mpi_a* --search-mode glob", "--unit ms", "--title Mine",
        "--hide solve", "--derive Twice=2*{TIME}"])


def test_each_option_changes_the_thread_chart(folder):
    assert_each_differs(folder, ("chart", "threads", STENCIL, "--scope", "solve"), [
        "--quantity exclusive", "--quantity calls", "--sort value", "--thread 2", "--unit us",
        "--quantity exclusive --hide sweep", "--derive Twice=2*{TIME}"])


def test_says_why_there_is_no_chart(folder):
    output = ("-o", folder / "chart.svg")
    refuse(1, "no flame graph of “Ratio”", *FLAME, *output, "--derive", "Ratio={TIME}/{TIME}")
    refuse(1, "sweep", "chart", "threads", STENCIL, "--scope", "swep", *output)
    refuse(1, "for each thread", "chart", "threads", SAMPLES / "stencil-summary", "--scope", "sweep", *output)
    refuse(1, "no procedure “sweep”", *FLAME, *output, "--scope", "sweep", "--hide", "sweep")
    refuse(1, "missing", *FLAME, "-o", folder / "missing" / "chart.svg")
    assert list(folder.iterdir()) == []
    assert "No scope matches “zebra”" in run(*FLAME, *output, "--search", "zebra").stderr


def test_profile_is_never_replaced(folder):
    profile = shutil.copy(SAMPLES / "align-static.ppk", folder / "run.png")
    (folder / "alias").symlink_to(folder)
    for output in profile, folder / "alias" / "run.png":
        refuse(2, "would replace the profile", "chart", "flame", profile, "-o", output)
    assert profile.read_bytes() == (SAMPLES / "align-static.ppk").read_bytes()


def test_nothing_is_written_into_a_database(folder):
    database = shutil.copytree(SAMPLES / "hpctoolkit-solver", folder / "db")
    (folder / "alias").symlink_to(database)
    before = sorted(database.rglob("*"))
    for profile in database, database / "experiment.xml":
        for place in database, database / "src", folder / "alias":
            refuse(2, "Nothing is written into a database", "chart", "flame", profile, "-o", place / "chart.svg")
    assert sorted(database.rglob("*")) == before
    run("chart", "flame", database, "-o", folder / "db.svg")
    assert (folder / "db.svg").exists()


def test_axis_title_has_one_unit(folder):
    pictures = []
    for name in "REALTIME (sec)", "REALTIME (s)":
        database = shutil.copytree(SAMPLES / "hpctoolkit-solver", folder / name)
        experiment = database / "experiment.xml"
        experiment.write_text(experiment.read_text().replace("REALTIME (sec)", name))
        pictures.append(draw(folder, "chart", "threads", database, "--scope", "smooth", "--title", ""))
    assert pictures[0] == pictures[1]


run_tests(globals())
