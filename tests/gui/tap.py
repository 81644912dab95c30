"""Runs the test_ functions of a module, and reports each in the Test Anything Protocol."""

import inspect
import pathlib
import sys
import tempfile
import traceback


def run(namespace):
    """A test that takes an argument gets an empty folder. Names on the command line choose among the tests."""
    tests = [(name, test) for name, test in namespace.items() if name.startswith("test_")]
    tests = [(name, test) for name, test in tests if name in sys.argv[1:] or len(sys.argv) == 1]
    failures = 0

    print(f"1..{len(tests)}", flush=True)
    for number, (name, test) in enumerate(tests, 1):
        try:
            with tempfile.TemporaryDirectory() as folder:
                test(*[pathlib.Path(folder) for _ in inspect.signature(test).parameters])
            print(f"ok {number} {name}", flush=True)
        except Exception:
            failures += 1
            print(f"not ok {number} {name}")
            print("".join(f"# {line}\n" for line in traceback.format_exc().splitlines()), end="", flush=True)
    sys.exit(1 if failures or not tests else 0)
