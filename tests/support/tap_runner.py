"""Runs a module's test_* functions and reports them in the Test Anything Protocol."""
import inspect
import os
import sys
import tempfile
import traceback
from pathlib import Path


class Skip(Exception):
    """The machine lacks what the test needs."""


def run_tests(namespace):
    """A test that takes an argument gets a folder of its own. TESTS in the environment names the ones to run."""
    tests = [(name, value) for name, value in namespace.items() if name.startswith("test_")]
    tests = [(name, test) for name, test in tests if name in os.environ.get("TESTS", name).split()]
    failed = not tests
    print(f"1..{len(tests)}")
    for number, (name, test) in enumerate(tests, 1):
        try:
            with tempfile.TemporaryDirectory() as folder:
                test(*[Path(folder) for _ in inspect.signature(test).parameters])
            print(f"ok {number} {name}")
        except Skip as reason:
            print(f"ok {number} {name} # SKIP {reason}")
        except Exception:
            failed = True
            print(f"not ok {number} {name}")
            traceback.print_exc()
        sys.stdout.flush()
    sys.exit(failed)
