"""A seeded synthetic run, which every writer puts in its own format."""
import random
from collections.abc import Callable, Iterator
from functools import cache

KINDS_OF_THREADS = 7
SCOPES_PER_PROCEDURE = 4


class Run:
    """A tree of calls in pre-order, each made once on every thread. Costs are whole numbers.

    The first `depth` scopes are one chain: of different procedures or, if it is `recursive`, of one below main.
    The others hang from the chain's top at random. Thread t has the costs of the kind t % KINDS_OF_THREADS.
    """

    def __init__(self, threads: int, scopes: int, depth: int, metrics: int, recursive: bool):
        self.threads = threads
        self.metrics = ["TIME"] + [f"COUNTER_{number}" for number in range(1, metrics)]
        self.kinds = range(min(threads, KINDS_OF_THREADS))
        rng = random.Random(1)

        procedures = [min(scope, 1) if recursive else scope for scope in range(depth)]
        children: list[dict[int, int]] = [{procedures[scope + 1]: scope + 1} for scope in range(depth - 1)] + [{}]
        first, count = procedures[-1] + 1, max(4, scopes // SCOPES_PER_PROCEDURE)
        while len(procedures) < scopes:
            parent, procedure = rng.randrange(depth - 1, len(procedures)), first + rng.randrange(count)
            if children[parent if parent >= depth else 0].setdefault(procedure, len(procedures)) == len(procedures):
                procedures.append(procedure)
                children.append({})

        self.parents: list[int] = []
        self.procedures: list[int] = []
        stack = [(0, -1)]
        while stack:
            scope, parent = stack.pop()
            stack += [(child, len(self.parents)) for child in reversed(children[scope].values())]
            self.parents.append(parent)
            self.procedures.append(procedures[scope])

        self.scopes = range(len(self.parents))
        self.names = ["main"] + [f"step_{number}" for number in range(1, max(procedures) + 1)]
        self.children: list[list[int]] = [[] for _ in self.scopes]
        for scope in self.scopes[1:]:
            self.children[self.parents[scope]].append(scope)
        self.bases = [rng.randint(50, 100) for _ in self.scopes]
        # Most of the cost is at the chain's end, so that the hot path leads there.
        self.bases[depth - 1] *= 2 * len(self.bases)
        self.costs = cache(self.compute_costs)

    def compute_costs(self, kind: int, metric: int) -> tuple[list[int], list[int]]:
        """Each scope's exclusive and inclusive cost."""
        exclusive = [base * (4 + (kind + metric + procedure) % KINDS_OF_THREADS)
                     for base, procedure in zip(self.bases, self.procedures)]
        inclusive = exclusive[:]
        for scope in reversed(self.scopes[1:]):
            inclusive[self.parents[scope]] += inclusive[scope]
        return exclusive, inclusive

    def walk(self) -> Iterator[tuple[int, bool]]:
        """Each scope twice: with True as it is entered, and with False as it is left."""
        stack: list[int] = []
        for scope in self.scopes:
            while stack and stack[-1] != self.parents[scope]:
                yield stack.pop(), False
            stack.append(scope)
            yield scope, True
        yield from ((scope, False) for scope in reversed(stack))

    def for_each_thread(self, make: Callable[[int], bytes]) -> Iterator[tuple[int, bytes]]:
        """Each thread with what `make` gives for its kind."""
        made = [make(kind) for kind in self.kinds]
        return ((thread, made[thread % KINDS_OF_THREADS]) for thread in range(self.threads))
