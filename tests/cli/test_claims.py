"""A profile with statistics alone may claim any number of threads, and must cost no more for it."""
import os
import resource

from cli import ask_json, refuse, run
from tap_runner import run_tests

MOST = 2**31 - 1


def cap_every_command():
    """Children inherit the limits. A sanitizer reserves more memory than any cap would leave it."""
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    if os.environ["BALLAST_SANITIZERS"] == "none":
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def write_database(folder, n_threads):
    columns = [("T:Mean (I)", "$0 / $1", 2 * n_threads), ("T:Mean:num-src (I)", "", n_threads),
               ("T:Mean (E)", "$2 / $3", 2 * n_threads), ("T:Mean:num-src (E)", "", n_threads)]
    header = "".join(f"<Metric i='{i}' n='{name}' v='derived-incr'><MetricFormula t='finalize' frm='{formula}'/>"
                     "</Metric>" for i, (name, formula, _) in enumerate(columns))
    values = "".join(f"<M n='{i}' v='{value}'/>" for i, (_, _, value) in enumerate(columns))
    folder.mkdir()
    (folder / "experiment.xml").write_text(
        "<HPCToolkitExperiment version='2.2'><Header n='test'/><SecCallPathProfile>"
        f"<SecHeader>{header}</SecHeader><SecCallPathProfileData>{values}<PF n='main'>{values}</PF>"
        "</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>")
    return folder


def write_tau_summary(folder, n_threads):
    tables = "".join(f'<derivedentity id="{name}"/><derivedprofile derivedentity="{name}">'
                     '<derivedinterval_data metrics="0">\n'
                     f"0 {n} 0 {2 * n} {2 * n}\n</derivedinterval_data></derivedprofile>"
                     for name, n in [("total", n_threads), ("mean_all", 1), ("mean_no_null", 1)])
    folder.mkdir()
    (folder / "tauprofile.xml").write_text(
        '<profile_xml><definitions thread="*"><metric id="0"><name>T</name></metric>'
        '<event id="0"><name>main</name><group>TAU_USER</group></event></definitions>'
        f"{tables}</profile_xml>")
    return folder


def use(profile, folder):
    assert ask_json("info", profile)["threads"] == MOST
    assert ask_json("report", profile, "--stat", "mean")["rows"][0]["inclusive"] == 2
    assert ask_json("report", profile, "--derive", "twice=2*{T}", "--metric", "twice")["rows"]
    run("findings", profile, "--format", "html")
    run("export", profile)
    run("compare", profile, profile)
    run("chart", "flame", profile, "-o", folder / "flame.svg")
    refuse(1, "only statistics", "report", profile, "--threads", "0")
    refuse(1, "only as statistics", "groups", profile)


def test_billions_of_threads_cost_nothing(folder):
    os.environ["BALLAST_LIBRARY"] = str(folder / "library.db")
    for name, write in ("hpc", write_database), ("tau", write_tau_summary):
        profile = write(folder / name, MOST)
        run("pack", profile, "-o", folder / f"{name}.ppk")
        run("library", "add", profile, "--application", "a", "--experiment", "e")
        run("scaling", write(folder / f"small-{name}", 4), profile)
        for source in profile, folder / f"{name}.ppk", f"library:a/e/{name}":
            use(source, folder)


cap_every_command()
run_tests(globals())
