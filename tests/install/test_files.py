"""The installed programs, libraries, man pages and completion, used from outside the checkout."""

import functools
import re
import shlex
import subprocess
import sys
from pathlib import Path

from installation import LIB, PREFIX, SAMPLES, SHARE, run
from tap_runner import Skip, run_tests

PROGRAMS = [name for name in ("ballast", "ballast-cli") if (PREFIX / "bin" / name).exists()]
SOURCES = Path(__file__).parents[2]
COUNT_THREADS = r"""
#include <ballast.h>
int main (int argc, char **argv)
{
  g_autoptr (BallastTrial) trial = ballast_trial_open (argv[1], NULL, NULL, NULL);
  g_print ("%u\n", ballast_trial_get_n_threads (trial));
}
"""


def flags(package, *kinds):
    return shlex.split(run("pkg-config", *kinds, package))


@functools.cache
def helps(*words):
    """The --help of this command and of all below it."""
    text = run(*words, "--help")
    found = {words: text}
    for name in re.findall(r"^  ([a-z-]+) +[A-Z]", text, re.MULTILINE):
        if not name.startswith("-"):
            found |= helps(*words, name)
    return found


def options_in(text):
    return set(re.findall(r"^  (?:-\S, )?(--[\w-]+)", text, re.MULTILINE))


def includes_gio(header):
    text = header.read_text()
    others = re.findall('#include "(.*)"', text)
    return "<gio/gio.h>" in text or any(includes_gio(PREFIX / "include/ballast-1" / each) for each in others)


def read_page(name):
    return run("man", "--warnings=w", "--local-file", next(SHARE.glob(f"man/man?/{name}.?")))


def complete_in_bash(*lines):
    """What is offered for the last word of each list of words."""
    script = [f"source {shlex.quote(str(each))}" for each in (SHARE / "bash-completion/completions").iterdir()]
    script.append('compopt() { COMPREPLY=("<$2>"); }')
    for words in lines:
        script += [
            f"COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}",
            f"read -r _ _ function _ < <(complete -p {words[0]})",
            f"$function {words[0]} {shlex.quote(words[-1].removeprefix('='))}",
            'echo "${COMPREPLY[*]}"',
        ]
    return [line.split() for line in run("bash", input="\n".join(script)).splitlines()]


def test_command_line_reads_an_installed_sample(folder):
    assert "sweep" in run("ballast-cli", "report", SAMPLES / "stencil-16", cwd=folder)


def test_each_header_compiles_alone(folder):
    headers = sorted((PREFIX / "include").rglob("*.h"))
    assert not [each for each in headers if "private" in each.name]
    # Nearly all of the time would go into reading GLib's headers again and again.
    (folder / "gio.h").write_text("#include <gio/gio.h>\n")
    compiler = ["cc", "-std=c11", "-Wall", "-Wextra", "-Werror", *flags("ballast-1", "--cflags")]
    run(*compiler, "gio.h", cwd=folder)
    for header in headers:
        precompiled = '#include "gio.h"\n' if includes_gio(header) else ""
        (folder / f"{header.stem}.c").write_text(f'{precompiled}#include "{header}"\n')
    run(*compiler, "-fsyntax-only", *folder.glob("*.c"), cwd=folder)


def test_c_and_cxx_programs_link_the_library(folder):
    for compiler, source in ("cc", folder / "user.c"), ("c++", folder / "user.cc"):
        source.write_text(COUNT_THREADS)
        run(compiler, "-Wall", "-Werror", source, *flags("ballast-1", "--cflags", "--libs"), "-o", folder / "user")
        assert run(folder / "user", SAMPLES / "stencil-16") == "16\n"


def test_recorder_records(folder):
    (folder / "user.c").write_text(
        '#include <ballast-record.h>\nint main (void) { ballast_record_begin ("step"); ballast_record_end ("step"); }'
    )
    run("cc", "user.c", *flags("ballast-record", "--cflags", "--libs"), "-o", "user", cwd=folder)
    run(folder / "user", cwd=folder)
    assert ",step," in run("ballast-cli", "report", "ballast-recording", "--format=csv", cwd=folder)


def test_python_opens_a_profile(folder):
    if not (LIB / "girepository-1.0").exists():
        raise Skip("built without introspection")
    script = (
        "import gi, sys; gi.require_version('Ballast', '1'); from gi.repository import Ballast;"
        "print(Ballast.Trial.open(sys.argv[1], None, None).get_n_threads())"
    )
    assert run(sys.executable, "-c", script, SAMPLES / "stencil-16", cwd=folder) == "16\n"


def test_python_launcher_runs_an_example(folder):
    if not (LIB / "girepository-1.0").exists():
        raise Skip("built without introspection")
    example = SHARE / "ballast" / "examples" / "threads.py"
    text = run(PREFIX / "bin" / "ballast-python", example, SAMPLES / "align-static", cwd=folder,
               env={"PATH": "/usr/bin:/bin"})
    assert "inner_loop is slowest on thread 0" in text


def test_man_pages_have_every_command_and_option():
    for program in PROGRAMS:
        page = read_page(program)
        assert "@" not in page and "/dev/null" not in page and str(Path.home()) + "/." not in page
        for words, text in helps(program).items():
            section = page
            if words[1:]:
                section = re.search(rf"^   {' '.join(words[1:])}\n(.*?)^ {{0,3}}\S", page, re.M | re.S)[1]
            wanted = {each for each in options_in(text) if not each.startswith("--help")}
            assert wanted <= set(re.findall(r"--[\w-]+", section)), words
        real = set(re.findall(r"--[\w-]+", "".join(helps(program).values())))
        assert set(re.findall(r"--[\w-]+", page)) <= real | {"--version"}


def test_recorder_page_has_every_function_and_setting():
    page = read_page("ballast-record")
    functions, settings = r"\bballast_record_\w+", r"\bBALLAST_RECORD_\w+"
    header = (PREFIX / "include/ballast-record.h").read_text()
    assert set(re.findall(functions, page)) == set(re.findall(functions, header))
    sources = "".join(each.read_text() for each in (SOURCES / "src/record").glob("*.c"))
    assert set(re.findall(settings, page)) == set(re.findall(f'"({settings})"', sources))


def test_launcher_page_has_every_variable():
    if not (LIB / "girepository-1.0").exists():
        raise Skip("built without introspection")
    launcher = (PREFIX / "bin" / "ballast-python").read_text()
    variables = set(re.findall(r"\$\{([A-Z_]+)", launcher))
    assert variables and variables <= set(read_page("ballast-python").replace(",", " ").split())


def test_bash_offers_every_command_and_option():
    commands = {words: text for program in PROGRAMS for words, text in helps(program).items()}
    for (words, text), offered in zip(commands.items(), complete_in_bash(*([*each, "--"] for each in commands))):
        assert set(offered) == (options_in(text) or {"--help"}), words
    for words, offered in zip(commands, complete_in_bash(*([*each, ""] for each in commands))):
        assert offered == ([each[-1] for each in commands if each[:-1] == words] or ["<default>"]), words


def test_bash_offers_values_that_are_taken():
    report = ["ballast-cli", "report"]
    assert complete_in_bash(
        [*report, "--view", "c"], [*report, "--view", "=", "f"], [*report, "--view", "="], [*report, "--top", ""]
    ) == [["callers"], ["flat"], ["top-down", "callers", "flat"], []]
    for command, option in ("report", "--sort"), ("report", "--stat"), ("report", "--unit"), ("findings", "--format"):
        call = ["ballast-cli", command, option]
        refusal = subprocess.run([*call, "?", SAMPLES / "stencil-2"], capture_output=True, text=True).stderr
        offered = set(complete_in_bash([*call, ""])[0])
        assert offered and offered <= set(re.search(r"one of: (.*)\.", refusal)[1].split(", ")), (call, offered)


def test_zsh_completes(folder):
    script = """
        zmodload zsh/zpty; zpty shell zsh -f -i
        zpty -w shell "fpath=(${(q)1} \\$fpath); autoload compinit; compinit -u -D; $2() { print -r got:\\${*}:end }"
        zpty -w shell "$2 $3"
        zpty -r shell line '*got:[^$]*:end*' && print -r -- $line
    """
    functions = next(SHARE.glob("zsh/*"))
    (folder / "solver.ppk").touch()
    for program, typed, completed in [
        ("ballast-cli", "cha\tfla\t--vi\tcal\tsol\t", "chart flame --view=callers solver.ppk"),
        ("ballast", "--comp\tsol\t", "--compare solver.ppk"),
    ]:
        if program in PROGRAMS:
            shown = run("timeout", "60", "zsh", "-fc", script, "zsh", functions, program, typed, cwd=folder)
            assert f"got:{completed}:end" in shown, shown


run_tests(globals())
