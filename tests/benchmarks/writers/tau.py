"""TAU's text, merged and snapshot profiles, which spell out every call path, and its traces."""
import struct
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from writers.run import Run

START = 1_700_000_000_000_000
SNAPSHOTS = 3
EV_INIT, FLUSH_CLOSE = 60000, 60003


def name_timers(run: Run) -> list[str]:
    """The procedures, and then the paths of all scopes but the root."""
    paths = [run.names[0]]
    for scope in run.scopes[1:]:
        paths.append(f"{paths[run.parents[scope]]} => {run.names[run.procedures[scope]]}")
    return run.names + paths[1:]


def group_of(timer: str) -> str:
    return "TAU_CALLPATH" if "=>" in timer else "TAU_USER"


def measure_timers(run: Run, kind: int, metric: int) -> list[list[int]]:
    """Calls, child calls, exclusive and inclusive cost, in the order of name_timers()."""
    exclusive, inclusive = run.costs(kind, metric)
    paths = [[1, len(run.children[scope]), exclusive[scope], inclusive[scope]] for scope in run.scopes]
    flat = [[0, 0, 0, 0] for _ in run.names]
    running: Counter[int] = Counter()
    for scope, enters in run.walk():
        procedure = run.procedures[scope]
        running[procedure] += 1 if enters else -1
        for column in range(0 if not enters else 4 if running[procedure] == 1 else 3):
            flat[procedure][column] += paths[scope][column]
    return flat + paths[1:]


def spell_attributes(values: dict[str, object]) -> str:
    return "".join(f"<attribute><name>{name}</name><value>{value}</value></attribute>"
                   for name, value in values.items())


def spell_timer(name: str, values: Sequence[float], groups: str) -> str:
    """The values are calls, child calls, exclusive and inclusive cost."""
    return f'"{name}" {" ".join(f"{value:.16G}" for value in values)} 0 GROUP="{groups}" \n'


def spell_text_file(metric: str, timers: list[str], attributes: str = "", events: Sequence[str] = ()) -> str:
    metadata = f" <metadata>{attributes}</metadata>" if attributes else ""
    events_head = f"{len(events)} userevents\n# eventname numevents max min mean sumsqr\n" if events else ""
    return "".join([f"{len(timers)} templated_functions_MULTI_{metric}\n",
                    f"# Name Calls Subrs Excl Incl ProfileCalls #{metadata}\n", *timers, "0 aggregates\n",
                    events_head, *events])


def write_text(run: Run, folder: Path) -> None:
    timers = name_timers(run)
    for metric, metric_name in enumerate(run.metrics):
        def make(kind: int) -> bytes:
            lines = [spell_timer(timer, values, group_of(timer))
                     for timer, values in zip(timers, measure_timers(run, kind, metric)) if values[0]]
            return spell_text_file(metric_name, lines).encode()

        (folder / f"MULTI__{metric_name}").mkdir()
        for thread, content in run.for_each_thread(make):
            (folder / f"MULTI__{metric_name}" / f"profile.{thread}.0.0").write_bytes(content)


def define_events(run: Run) -> str:
    return "".join(f'<event id="{number}"><name>{escape(timer)}</name><group>{group_of(timer)}</group></event>\n'
                   for number, timer in enumerate(name_timers(run)))


def declare_thread(run: Run, thread: int, events: str) -> bytes:
    metrics = "".join(f'<metric id="{number}"><name>{name}</name></metric>' for number, name in enumerate(run.metrics))
    return (f'<thread id="{thread}.0.0.1" node="{thread}" context="0" thread="0"><metadata>'
            f'{spell_attributes({"Starting Timestamp": START})}</metadata></thread>\n'
            f'<definitions thread="{thread}.0.0.1">{metrics}{events}</definitions>\n').encode()


def list_values(run: Run, kind: int, factor: int = 1) -> bytes:
    by_metric = [measure_timers(run, kind, metric) for metric in range(len(run.metrics))]
    lines = [f"{number} {values[0][0] * factor} {values[0][1] * factor} "
             + " ".join(f"{one[2] * factor} {one[3] * factor}" for one in values)
             for number, values in enumerate(zip(*by_metric)) if values[0][0]]
    return "\n".join([f'<interval_data metrics="{" ".join(map(str, range(len(run.metrics))))}">', *lines,
                      "</interval_data>"]).encode()


def write_merged(run: Run, folder: Path) -> None:
    with open(folder / "tauprofile.xml", "wb") as out:
        out.write(f'<profile_xml><definitions thread="*">{define_events(run)}</definitions></profile_xml>\n'.encode())
        for thread, values in run.for_each_thread(lambda kind: list_values(run, kind)):
            out.write(b'<profile_xml>%s<profile thread="%d.0.0.1">%s</profile></profile_xml>\n'
                      % (declare_thread(run, thread, ""), thread, values))
        out.write(b"<profile_xml>%s</profile_xml>\n" % declare_thread(run, 0, ""))


def write_snapshots(run: Run, folder: Path) -> None:
    events = define_events(run)

    def make(kind: int) -> bytes:
        return b"".join(b'<profile_xml><profile thread="THREAD.0.0.1"><name>%s</name><timestamp>%d</timestamp>%s'
                        b"</profile></profile_xml>\n"
                        % (b"final" if count == SNAPSHOTS else b"step", START + count * run.costs(kind, 0)[1][0],
                           list_values(run, kind, count)) for count in range(1, SNAPSHOTS + 1))

    for thread, snapshots in run.for_each_thread(make):
        (folder / f"snapshot.{thread}.0.0").write_bytes(b"<profile_xml>%s</profile_xml>\n%s" % (
            declare_thread(run, thread, events), snapshots.replace(b"THREAD", b"%d" % thread)))


def write_trace(run: Run, folder: Path) -> None:
    """All threads are of one node. Each metric after the first is a running counter."""
    first_counter = FLUSH_CLOSE + 100
    first_timer = first_counter + len(run.metrics)
    record = struct.Struct("<iHHqQ")
    lines = [f'{EV_INIT} TRACER 0 "EV_INIT" none', f'{FLUSH_CLOSE} TRACER 0 "FLUSH_CLOSE" none']
    lines += [f'{first_counter + number} TAUEVENT 1 "{name}" TriggerValue'
              for number, name in enumerate(run.metrics) if number]
    lines += [f'{first_timer + number} TAU_USER 0 "{name} " EntryExit' for number, name in enumerate(run.names)]
    (folder / "events.0.edf").write_text("\n".join(
        [f"{len(lines)} dynamic_trace_events", '# FunctionId Group Tag "Name Type" Parameters', *lines, ""]))

    def make(kind: int) -> bytes:
        costs = [run.costs(kind, metric)[0] for metric in range(len(run.metrics))]
        now = [START] + [0] * (len(costs) - 1)
        records = [record.pack(EV_INIT, 0, 0, 3, START)]
        for scope, enters in run.walk():
            records.append(record.pack(first_timer + run.procedures[scope], 0, 0, 1 if enters else -1, now[0]))
            records += [record.pack(first_counter + number, 0, 0, now[number], now[0]) for number in range(1, len(now))]
            if enters:
                now = [value + column[scope] for value, column in zip(now, costs)]
        return b"".join(records) + record.pack(FLUSH_CLOSE, 0, 0, 0, now[0])

    for thread, content in run.for_each_thread(make):
        records = bytearray(content)
        for offset, byte in enumerate(struct.pack("<H", thread), 6):
            records[offset::record.size] = bytes([byte]) * (len(records) // record.size)
        (folder / f"tautrace.0.0.{thread}.trc").write_bytes(records)
