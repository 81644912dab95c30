"""The shortcuts window lists the keys that the main menu shows. Those must be the keys that are really bound."""

import re
from pathlib import Path
from xml.etree import ElementTree

from tap_runner import run_tests

TOP = Path(__file__).parents[2]
TEMPLATES = [ElementTree.parse(path) for path in sorted(TOP.glob("ui/**/*.ui"))]


def values(element):
    return {child.get("name"): child.text for child in element}


def menu_items():
    return [values(item) for template in TEMPLATES for item in template.iter("item")]


def bound_keys():
    """Pairs of an action and a key, from the templates."""
    shortcuts = [values(each) for template in TEMPLATES for each in template.findall(".//*[@class='GtkShortcut']")]
    return {(each["action"][len("action("):-1], key) for each in shortcuts for key in each["trigger"].split("|")}


def application_keys():
    sources = "".join(path.read_text() for path in TOP.glob("src/app/ballast-application*.c"))
    keys = re.findall(r'\{ "((?:app|win|tab|library)\.[^"]+)", "([^"]+)" \}', sources)
    assert ("app.quit", "<Control>q") in keys
    return keys


def test_every_key_in_a_menu_is_bound():
    shown = {(item["action"], item["accel"]) for item in menu_items() if "accel" in item}
    unbound = shown - bound_keys() - set(application_keys())
    assert shown and not unbound, unbound


def test_every_key_of_the_application_is_in_a_menu():
    listed = {"::".join(filter(None, [item.get("action"), item.get("target")])) for item in menu_items()}
    missing = [action for action, _ in application_keys() if action not in listed]
    assert not missing, missing


def test_no_key_of_the_application_has_two_meanings():
    keys = [key for _, key in application_keys()]
    twice = {key for key in keys if keys.count(key) > 1} | (set(keys) & {key for _, key in bound_keys()})
    assert not twice, twice


run_tests(globals())
