"""How the functions are called. This runs in the student's process.

The result is the first call's. The suite reads the notes: "outcomes" has each different outcome
and how often it came, and "evaluated" the states whose h or fitness was ever asked for.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice, pairwise
from random import Random
from typing import Any

from grader.messages import N_
from grader.problems import State, label
from grader.problems.landscapes import NQueens, line
from grader.recording.perform import Function
from grader.recording.watch import Stop, Watch, WatchedProblem

REPEATS = 60  # so many calls are made twice, to see that rng alone decides them
# Within one call. A right solution needs under a tenth of each, however plainly it is written.
MAX_MOVES, MAX_QUESTIONS = 200, 100_000
MAX_LENGTH = 200  # of any list that is returned
BOARD_SIZE = 60
_PLAIN = {str, int}


def frozen(value: Any, depth: int = 3) -> Any:
    """Tuples in place of lists and sets, so that outcomes can be counted."""
    if type(value) in (list, tuple) and depth and _PLAIN.issuperset(map(type, value)):
        return tuple(value[:MAX_LENGTH])
    if value is None or isinstance(value, (str, int, float)):
        return value
    if depth and hasattr(value, "__iter__"):
        items = islice(value, MAX_LENGTH)
        return tuple([it if type(it) in (str, int) else frozen(it, depth - 1) for it in items])
    return int(value) if hasattr(value, "__index__") else f"<{type(value).__name__} object>"


class Observer:
    """Gives a function the named members of the problem, and notes what it asks of them."""

    def __init__(self, watch: Watch, problem: Any, members: str = "neighbours neighbors h") -> None:
        self.watch, self.real = watch, problem
        self.evaluated: dict[State, None] = {}
        self.drawn: dict[State, None] = {}
        self.paths: dict[Any, None] = {}  # that a climber has returned
        # The kit reads `calls` as the case's size, and shows a mistake on the smallest case.
        watch.calls = BOARD_SIZE * isinstance(problem, NQueens)
        self.begin()
        given = {
            name: getattr(problem, name) for name in ("start", "genes") if name in vars(problem)
        }
        self.problem = WatchedProblem(**given, **{it: getattr(self, it) for it in members.split()})

    def begin(self) -> None:
        self.walk: list[State] = []  # the states that this call has expanded, or climbed from
        self.looked: dict[State, None] = {}  # and those that it has evaluated
        self.questions = 0

    def asked(self, member: str, state: Any) -> Any:
        self.questions += 1
        if self.questions > MAX_QUESTIONS or len(self.walk) > MAX_MOVES:
            self.watch.notes["walk"] = self.walk[:20]
            self.watch.over_budget = True
            raise Stop("budget")
        if isinstance(state, (str, tuple)):
            return state
        if isinstance(state, list) and not isinstance(self.problem.__dict__.get("start"), str):
            return tuple(state)
        raise TypeError(f"problem.{member} takes a state, not a {type(state).__name__}")

    def neighbours(self, state: State) -> Any:
        state = self.asked("neighbours", state)
        if not self.walk or self.walk[-1] != state:
            self.walk.append(state)
        return self.real.neighbours(state)

    neighbors = neighbours

    def h(self, state: State) -> Any:
        state = self.asked("h", state)
        self.looked[state] = None
        return self.real.h(state)

    def fitness(self, individual: State) -> Any:
        individual = self.asked("fitness", individual)
        self.looked[individual] = None
        return self.real.fitness(individual)

    def random_state(self, rng: Random) -> Any:
        self.drawn[state := self.asked("random_state", self.real.random_state(rng))] = None
        return state

    def climb(self, state: State) -> Any:
        self.watch.note("entry", "", len(self.walk))
        self.walk.append(state := self.asked("climb", state))
        return self.real.climb(state)

    def once(self, call: Callable[..., Any], *arguments: Any) -> Any:
        self.begin()
        outcome = frozen(call(self.problem, *arguments))
        self.evaluated.update(self.looked)
        if self.watch.journal and self.watch.journal.is_wanted(outcome):
            raise Stop("exit")  # a replay has no use for the later calls
        return outcome

    def sample(self, call: Callable[[Any, Random], Any], calls: int, seed: int) -> Any:
        """Calls a randomised function many times, with one generator. Gives the first outcome."""
        self.watch.calls += calls // 5  # from 420 calls, a key tries no misconception on the case
        rng, twin = Random(seed), Random(seed)
        outcomes = [self.once(call, rng)]
        state = rng.getstate()
        outcomes.append(self.once(call, rng))
        if rng.getstate() == state:
            self.watch.notes["generator"] = "unused"
            return None
        outcomes += [self.once(call, rng) for _ in range(2, min(calls, REPEATS))]
        if any(self.once(call, twin) != it for it in outcomes):
            # Nothing more is reported, since it could differ from one grading to the next.
            self.watch.notes["generator"] = "unrepeatable"
            return None
        outcomes += [self.once(call, rng) for _ in range(REPEATS, calls)]
        return self.report(outcomes)

    def report(self, outcomes: list[Any]) -> Any:
        counted = list(Counter(outcomes).items())
        self.watch.notes.update(outcomes=counted, evaluated=[*self.evaluated], drawn=[*self.drawn])
        return outcomes[0]

    def row(self, state: State, tables: dict[str, list[str]]) -> None:
        """A step for tables and replays. No test reads these."""
        cut = {name: [text[:60] for text in table] for name, table in tables.items()}
        self.watch.tables.append((len(self.watch.order), cut))
        self.watch.order.append(label(state)[:60])

    def show_path(self, path: Any) -> Any:
        with suppress(TypeError, LookupError, ValueError):  # it may be anything
            for state in path:
                self.row(state, {"h": [f"{self.real.h(state):g}"]})
        return list(path) if isinstance(path, tuple) else path

    def show_groups(self, groups: Any, name: str, measure: str) -> Any:
        value = getattr(self.real, measure)
        with suppress(TypeError, LookupError, ValueError):
            for group in groups:
                ranked = sorted(sorted(group), key=value, reverse=measure == "fitness")
                values = [f"{value(it):g}" for it in ranked]
                self.row(ranked[0], {name: list(map(label, ranked)), measure: values})
            return list(map(list, groups))
        return groups


def in_valleys(function: Function, *rest: Any) -> str:
    """What a climber does where the only way on from the bottom, B, is worse."""

    def reached(*heights: float, start: str = "A") -> tuple[set[State], Any]:
        observer, path = Observer(Watch(0, False), line(heights, start)), None
        try:
            path = observer.once(function, *rest)
        except Stop as stop:
            if stop.cause != "budget":
                raise
        except Exception:
            pass
        return {*observer.walk, *(path if isinstance(path, tuple) else ())}, path

    slopes = {"A": (1, 3, 5), "C": (5, 3, 1)}  # by the foot; a random climber may miss it by chance
    if not rest and all(foot not in reached(*it, start="B")[0] for foot, it in slopes.items()):
        return "upward" if "B" in reached(1, 3)[0] | reached(3, 1)[0] else ""
    seen, path = reached(3, 1, 5)
    if "B" not in seen:
        return "upward" if "B" in reached(1, 3)[0] else ""
    if "C" in seen or path is None or path[-1:] == ("A",) != path or len(path) > 3:
        return "passes"
    if "C" in (shallow := reached(3, 1, 2))[0] or not shallow[1]:
        return "stale"
    return "unlisted" if path == ("A",) else "stops"


@contextmanager
def climbing(function: Function, watch: Watch, problem: Any, *rest: Any) -> Iterator[Observer]:
    """A climb that has gone wrong is followed by a few more, which serve only to tell why."""

    def is_right(path: Any) -> bool:
        lowest = (min(map(problem.h, problem.neighbours(it))) for it in path)
        if not rest and any(problem.h(it) > h for it, h in zip(path[1:], lowest, strict=False)):
            return False  # steepest ascent, which alone takes no rng, passed over the best
        heights = [*map(problem.h, path), min(map(problem.h, problem.neighbours(path[-1])))]
        return all(a > b for a, b in pairwise(heights[:-1])) and heights[-1] >= heights[-2]

    observer = Observer(watch, problem)
    try:
        yield observer
    except (Exception, Stop) as error:
        if watch.over_budget or isinstance(error, IndexError | ValueError):
            watch.notes.update(walk=observer.walk[:20], valleys=in_valleys(function, *rest))
        raise
    with suppress(TypeError, LookupError, ValueError):  # a path may be anything
        if not all(map(is_right, observer.paths)):
            watch.notes["valleys"] = in_valleys(function, *rest)


def steepest_ascent(function: Function, watch: Watch, problem: Any) -> Any:
    with climbing(function, watch, problem) as observer:
        observer.paths[path := observer.once(function)] = None
        return observer.show_path(observer.report([path]))


def stochastic_climb(function: Function, watch: Watch, problem: Any, calls: int, seed: int) -> Any:
    def call(watched: Any, rng: Random) -> Any:
        observer.paths[path := frozen(function(watched, rng))] = None
        return path

    with climbing(function, watch, problem, Random(seed)) as observer:
        return observer.show_path(observer.sample(call, calls, seed))


def first_choice(function: Function, watch: Watch, problem: Any, calls: int, seed: int) -> Any:
    """An outcome is the path, and the other states evaluated that no refusal accounts for."""

    def call(watched: Any, rng: Random) -> Any:
        path, spare = frozen(function(watched, rng)), dict(observer.looked)
        observer.paths[path] = None
        with suppress(TypeError, LookupError, ValueError):
            for state in (problem.start, *path):
                h = problem.h(state)
                spare.pop(state, None)
                for it in problem.neighbours(state):
                    if it in spare and problem.h(it) >= h:
                        del spare[it]
        return path, sorted(spare, key=repr)[:1]

    with climbing(function, watch, problem, Random(seed)) as observer:
        first = observer.sample(call, calls, seed)
        return first and observer.show_path(first[0])


def random_restart(
    function: Function, watch: Watch, problem: Any, tries: int, calls: int, seed: int
) -> Any:
    """An outcome is the result, and the states climbed from."""
    observer = Observer(watch, problem, "h random_state climb")
    first = observer.sample(lambda it, rng: (function(it, tries, rng), observer.walk), calls, seed)
    for start in first[1] if first else ():
        end = problem.climb(start)
        observer.row(end, {N_("From"): [label(start)], N_("h at the end"): [f"{problem.h(end):g}"]})
    return first and first[0]


def local_beam(function: Function, watch: Watch, problem: Any, starts: list[State]) -> Any:
    observer = Observer(watch, problem)
    beams = observer.report([observer.once(function, list(starts))])
    return observer.show_groups(beams, N_("OPEN (the beam)"), "h")


def simulated_annealing(
    function: Function, watch: Watch, problem: Any, calls: int, seed: int, **schedule: float
) -> Any:
    observer = Observer(watch, problem)
    arguments = [schedule[name] for name in ("temperature", "cooling", "steps")]
    first = observer.sample(lambda it, rng: function(it, *arguments, rng), calls, seed)
    return observer.show_path(first)


def genetic(
    function: Function, watch: Watch, problem: Any, calls: int, seed: int, **given: Any
) -> Any:
    def call(watched: Any, rng: Random) -> Any:
        population = list(given["population"])
        return function(watched, population, given["generations"], given["mutation"], rng)

    observer = Observer(watch, problem, "fitness")
    return observer.show_groups(observer.sample(call, calls, seed), N_("Generation"), N_("fitness"))
