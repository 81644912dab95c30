"""The window's command line, the IDEs' entries, Open in Editor and Reload."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from driver import PATIENCE, PROGRAM, SAMPLES, Window, labels, sample
from profiles import write_database
from tap_runner import run_tests

ENTRIES = Path(SAMPLES).parent / "ide"
PROGRAMS = {"ballast": PROGRAM, "ballast-cli": Path(PROGRAM).parent.parent / "cli" / "ballast-cli"}
TASKS = json.loads((ENTRIES / "vscode" / "tasks.json").read_text())["tasks"]
NEWS = "A new run has replaced this profile."


def call(*arguments, status=0, cwd=None, program="ballast"):
    done = subprocess.run([PROGRAMS[program], *arguments], cwd=cwd, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == status, done
    return done


def read_entries():
    """Yields each entry's title and the words of its command, with the IDE's variables still in them."""
    for task in TASKS:
        yield task["label"], [task["command"], *task["args"]]
    for tool in ElementTree.parse(ENTRIES / "clion" / "Ballast.xml").iter("tool"):
        options = {option.get("name"): option.get("value") for option in tool.find("exec")}
        yield tool.get("name"), [options["COMMAND"], *shlex.split(options["PARAMETERS"])]
    for path in ENTRIES.glob("eclipse/*.launch"):
        values = {each.get("key").split(".")[-1]: each.get("value") for each in ElementTree.parse(path).getroot()}
        program = re.fullmatch(r"\$\{system_path:(.*)\}", values["ATTR_LOCATION"])[1]
        yield path.stem, [program, *shlex.split(values["ATTR_TOOL_ARGUMENTS"])]
    for path in ENTRIES.glob("qtcreator/*.xml"):
        tool = ElementTree.parse(path)
        arguments = shlex.split(tool.findtext("executable/arguments"))
        yield tool.findtext("displayname"), [tool.findtext("executable/path"), *arguments]


def run_entry(words, project, source):
    variables = [
        (project, ["${workspaceFolder}", "$ProjectFileDir$", "${project_loc}", "%{ActiveProject:Path}"]),
        (source, ["${file}", "$FilePath$", "%{CurrentDocument:FilePath}"]),
        (75, ["${lineNumber}", "$LineNumber$", "%{CurrentDocument:Row}"]),
        ("main", ["${selected_text}"]),
    ]
    for value, names in variables:
        for name in names:
            words = [word.replace(name, str(value)) for word in words]
    return call(*words[1:], program=words[0])


def test_entries_of_each_ide(folder):
    project = folder / "my project"
    source = project / "src" / "deep" / "stencil.c"
    source.parent.mkdir(parents=True)
    shutil.copy(sample("programs/stencil.c"), source)
    for age, (name, original) in enumerate([("out/z", "stencil-16"), ("out/a", "stencil-2")]):
        for file in shutil.copytree(sample(original), project / name).iterdir():
            os.utime(file, (2e9 - 100 * age,) * 2)
    entries = {kind: [w for title, w in read_entries() if kind in title] for kind in ("Open", "Show", "Findings")}
    assert [len(each) for each in entries.values()] == [4, 4, 4]

    pattern = TASKS[-1]["problemMatcher"]["pattern"]
    findings = json.loads(call("findings", project / "out/z", "--format", "json", program="ballast-cli").stdout)
    for words in entries["Findings"]:
        problems = [re.match(pattern["regexp"], line) for line in run_entry(words, project, source).stdout.splitlines()]
        assert [each[pattern["code"]] for each in problems] == [each["rule"] for each in findings["findings"]]
        assert {each[pattern["file"]] for each in problems} == {str(source)}, problems
        line = int(problems[0][pattern["line"]])
        assert findings["findings"][0]["scope"] in "".join(source.read_text().splitlines()[line - 1:line + 1])

    with Window() as window:
        for words in entries["Open"] + entries["Show"][:1]:
            run_entry(words, project, source)
        window.expect(lambda: labels(window.find("list", "Profiles"))[::2], ["out/z", "out/a"])
        window.wait_for_focus("list item", re.compile("out/z.*"))
        window.press("Return")
        window.expect(window.table("Top-down").selection, ["main"])
        window.expect_text(str(source))
        for words in entries["Show"]:
            call("--select", "sweep")
            window.expect(window.table("Top-down").selection, ["sweep"])
            run_entry(words, project, source)
            window.expect(window.table("Top-down").selection, ["main"])

        call("z/profile.3.0.0", "--view", "Flat", "--line", "../src/deep/stencil.c:75", cwd=project / "out")
        window.expect(window.table("Flat").selection, ["main"])
        call("--select", "sweep")
        window.expect(window.table("Flat").selection, ["sweep"])
        call("--line", "src/deep/stencil.c:75:9", cwd=project)
        window.expect(window.table("Flat").selection, ["main"])
        assert "top-down" in call("--view", "tree", status=1).stderr
        assert "\n  TIME" in call("--metric", "TIEM", status=1).stderr
        assert "\n  sweep" in call("--select", "sweeep", status=1).stderr
        window.expect_text(re.compile("There is no procedure “sweeep”. The nearest are: sweep.*"))

        for other in (["--compare", "a"], ["--compare=a"]):
            call("z", *other, "--select", "sweep", cwd=project / "out")
            window.expect_text("Baseline: z")
            window.expect(window.table("Top-down").selection, ["sweep"])
        window.press("ctrl+w", "ctrl+w")
        window.expect_text("Open a Profile")


def write_profile_with_source(folder, name):
    """Its one procedure starts on line 7 of that file."""
    source = folder / name
    source.write_text("line\n" * 30)
    timer = f'"work [{{{name}}} {{7,1}}-{{9,1}}]" 1 0 5 5 0 GROUP="TAU_USER"'
    (folder / "profile.0.0.0").write_text(f"1 templated_functions_MULTI_TIME\n# Name\n{timer}\n0 aggregates\n")
    return source


def test_editor_gets_the_name_as_one_argument(folder):
    source = write_profile_with_source(folder, "-x +cmd %l %f $(y); 'a':b.c")
    record = folder / "arguments"
    editor = folder / "editor"
    editor.write_text(f"#!{sys.executable}\nimport sys\nopen({str(record)!r}, 'w').write(repr(sys.argv[1:]))\n")
    editor.chmod(0o755)
    record.touch()

    with Window(folder) as window:
        def set_command(command):
            settings = Path("~/.config/glib-2.0/settings/keyfile").expanduser()
            changed = settings.with_suffix(".new")
            changed.write_text(f"[org/ballast/Ballast]\neditor='custom'\neditor-command='{command}'\n")
            changed.replace(settings)

        def open_editor(expected):
            window.expect(lambda: window.press("ctrl+alt+e") or record.read_text(), repr(expected))

        window.expect_text(str(source))
        set_command(f"{editor} +%l 100%% %f")
        open_editor(["+7", "100%", str(source)])
        set_command(f"{editor} --goto %f:%l")
        open_editor(["--goto", f"{source}:7"])
        set_command(f'sh -c "{editor} %f"')
        refusal = re.compile("The editor did not open. In the editor’s command, %f must be.*")
        window.wait(lambda: window.press("ctrl+alt+e") or window.look_for("label", refusal), "the refusal")


def test_each_preset_reaches_its_editor(folder):
    source = write_profile_with_source(folder, "-x +cmd %l $(y); 'a'.c")
    presets = {
        "vscode": ["code", "--goto", f"{source}:7"],
        "clion": ["clion", "--line", "7", source],
        "eclipse": ["eclipse", "--launcher.openFile", f"{source}:7"],
        "qtcreator": ["qtcreator", "-client", f"{source}:7"],
        "emacs": ["emacsclient", "--no-wait", "--alternate-editor=emacs", "+7", source],
        "gvim": ["gvim", "--remote-silent", "+7", source],
        "kate": ["kate", "--line", "7", source],
        "gedit": ["gedit", source, "+7"],
    }
    editors = folder / "bin"
    editors.mkdir()
    for program, *_ in presets.values():
        (editors / program).write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\n')
        (editors / program).chmod(0o755)
        (editors / f"{program}.arguments").touch()

    settings = Path("~/.config/glib-2.0/settings/keyfile").expanduser()
    with mock.patch.dict(os.environ, PATH=f"{editors}:{os.environ['PATH']}"), Window(folder) as window:
        window.expect_text(str(source))
        for preset, (program, *arguments) in presets.items():
            settings.with_suffix(".new").write_text(f"[org/ballast/Ballast]\neditor='{preset}'\n")
            settings.with_suffix(".new").replace(settings)
            record = editors / f"{program}.arguments"
            window.expect(lambda: window.press("ctrl+alt+e") or record.read_text().splitlines(),
                          [str(each) for each in arguments])


def test_reload_keeps_the_place_and_the_previous_run(folder):
    old = {"main": [1, 1], "main;a": [1, 1], "main;a;deep": [2, 7], "main;b": [90, 90], "main;b;noise": [50, 50]}
    run = write_database(folder / "run", ["X", "Y"], old)
    with Window(run, "--metric", "Y", "--select", "deep") as window:
        window.expect(window.table("Top-down").selection, ["deep"])
        window.press("ctrl+shift+r")
        outline = window.table("Top-down").outline()

        whole = (run / "experiment.xml").read_text()
        (run / "experiment.xml").write_text(whole[:100])
        window.press("F5")
        window.expect_text(re.compile("Reloading failed, so this is still the earlier run.*", re.DOTALL))
        assert window.look_for("label", NEWS) is None

        shutil.rmtree(run)
        write_database(run, ["Y", "X"], {"main": [1, 1], "main;_new": [0.5, 0.5], **old, "main;a;deep": [33, 2]})
        window.expect_text(NEWS)
        window.click_text("Reload")
        window.expect(lambda: [row for row in window.table("Top-down").outline() if "_new" not in row], outline)
        window.table("Top-down").row("_new")
        window.expect(window.table("Top-down").selection, ["deep"])
        window.expect_text("Metric: Y")
        window.expect_no_text(NEWS)

        window.press("shift+F5")
        window.expect_text("Baseline: run (previous)")
        call("--view", "flat", "--metric", "Y")
        window.wait(lambda: {"7", "33"} <= set(re.findall(r"\d+", " ".join(window.table("Flat").row("deep").cells))),
                    "both runs' values")


run_tests(globals())
