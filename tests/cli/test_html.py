"""The findings as a page."""
from xml.etree import ElementTree

from cli import SAMPLES, ask_json, refuse, run
from tap_runner import run_tests

STENCIL = SAMPLES / "stencil-4"


def page(*words, **options):
    return ElementTree.fromstring(run("findings", *words, "--format", "html", **options).stdout)


def texts(root, style):
    return [paragraph.text for paragraph in root.findall(f".//p[@class='{style}']")]


def test_page_says_what_json_says():
    root, data = page(STENCIL), ask_json("findings", STENCIL)
    assert texts(root, "message") == [finding["message"] for finding in data["findings"]] != []
    assert texts(root, "value")[1:] == [f"{figure:.1%}" for figure in data["efficiency"].values()]
    assert "Highest: rank 1, " in root.find(".//article//svg").get("aria-label")
    assert texts(root, "remark") == []
    assert [caption.text for caption in root.iter("figcaption")] == [
        "sweep", "Work and waiting", "Costliest procedures", "Messages of the whole run"]


def test_page_says_what_was_left_out():
    assert texts(page(STENCIL, "--focus", "solve", "--threads", "1,3", "--hide", "check_*"), "remark") == [
        "These figures cover only what ran inside solve.",
        "These figures cover only 2 ranks (1, 3).",
        "A filter moves the cost of hidden scopes to their callers: --hide “check_*”",
    ]


def test_balanced_run_says_so():
    root = page(SAMPLES / "align-dynamic")
    assert root.find(".//article") is None and "is balanced" in texts(root, "card verdict")[0]


def test_page_is_utf8_in_any_locale_and_gates_still_trip():
    assert " · 4 ranks · " in texts(page(STENCIL, "--fail-on", "any", status=3, LC_ALL="C"), "dim")[0]


def test_other_commands_have_no_page():
    refuse(2, "It takes one of: table, csv, json.", "report", STENCIL, "--format", "html")


run_tests(globals())
