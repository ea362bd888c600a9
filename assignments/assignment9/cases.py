"""The cases of local search.

A randomised family has no `exposes`: keeping only the seeds on which a mistake shows would bias
them, and void the bound in odds.py. Its hidden cases are the public ones' shapes, with other
names, numbers and seeds, so that each mistake is far outside chance.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

from grader.cases import Family, Inputs, Public
from grader.messages import N_
from grader.problems.landscapes import DigitSum, Landscape, NQueens, line

Draw = Callable[[Random], Inputs]
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
VERBS = {"local_beam": N_("Best is"), "genetic": N_("Best is"), "random_restart": N_("Ends at")}
HANDOUT = [0, 4, 7, 9, 5, 3, 3, 1]
MANY = 3000  # calls: too many to try each misconception on, and enough to see a small bias
# On these, each mistaken formula gives other odds than the rest, so the suite can name it.
TELLING = {
    "several gains",
    "the order of trying",
    "moves of every size",
    "three unequal parents",
    "two generations",
}


def landscape(heights: str, links: str) -> Landscape:
    """The first state is the start."""
    pairs = [it.split() for it in heights.split(",")]
    return Landscape({state: float(h) for state, h in pairs}, pairs[0][0], links.split())


def options(function: str, kind: str, inputs: Inputs, *, ties: bool = True) -> dict[str, Any]:
    """Boards are too large for counting, and a case of many calls is there only for that."""
    board = isinstance(inputs["problem"], NQueens)
    big = inputs.get("calls", 0) >= 1000
    ties = ties or board or "calls" in inputs
    tells = {"tells": True} if kind in TELLING else {}
    return {
        "function": function,
        "aspects": ("steps",) if board else ("odds",) if big else (),
        "weight": 2 if kind in ("fast cooling", "one individual is far fitter") else 1,
        "time_factor": 4 if big else 1,
        "study": lambda _: {"verb": VERBS.get(function, N_("Is at")), "ties": ties} | tells,
    }


def public(function: str, prefix: str, **cases: tuple[str, Inputs]) -> list[Public]:
    return [
        Public(
            f"{prefix}-{name.replace('_', '-')}",
            kind,
            inputs | ({"seed": 7} if "calls" in inputs else {}),
            **options(function, kind, inputs, ties=False),
        )
        for name, (kind, inputs) in cases.items()
    ]


def on(problem: Any, calls: int = 0, **more: Any) -> Inputs:
    return {"problem": problem, **more} | ({"calls": calls} if calls else {})


def anneal(problem: Any, calls: int, heat: float, cooling: float = 1, steps: int = 1) -> Inputs:
    return on(problem, calls, temperature=heat, cooling=cooling, steps=steps)


def breed(problem: Any, calls: int, population: str, mutation: float = 0, count: int = 1) -> Inputs:
    individuals = [tuple(map(int, it)) for it in population.split()]
    return on(problem, calls, population=individuals, generations=count, mutation=mutation)


FORK = landscape("S 10, A 9, B 1, C 12", "SA SB SC")
SHELF = landscape("S 6, A 4, B 3, C 6, D 8, E 3, F 2", "SA SB SC SD BE AF")
TWO_FORKS = landscape("S 12, A 10, B 6, C 11, D 5, E 2, F 14", "SA SB SC SF BD BE AD")
SIZES = landscape("S 1.5, A 0, B 2.25, C 1.5, D 0.5", "SA SB SC AD")
DIGITS = DigitSum(range(1, 10))

STEEPEST = {
    "line": ("the handout's landscape", on(line(HANDOUT, "D"))),
    "fork": ("a good neighbour before the best", on(landscape("S 5, A 4, B 2, C 7", "SA SB SC"))),
    "valley": ("a local optimum", on(line([6, 4, 2, 3, 0]))),
    "plateau": ("a plateau", on(line([3, 1, 1, 2]))),
    "stuck": ("a start that is a local optimum", on(line([3, 2, 5, 0], "B"))),
    "queens": ("eight queens", on(NQueens("56745676"))),
}
BEAM = {
    "line": ("the handout's landscape", on(line(HANDOUT, "C"), starts=["C", "E"])),
    "crowd": (
        "one state with all the good neighbours",
        on(landscape("A 5, B 6, C 4, D 1, E 2", "AC BD BE"), starts=["A", "B"]),
    ),
    "shared": ("a shared neighbour", on(line([5, 1, 6, 3]), starts=["A", "C"])),
    "adjacent": ("neighbours within the beam", on(line([1, 2, 3, 9], "B"), starts=["B", "C"])),
    "left": (
        "a good state that is left behind",
        on(line([1, 2, 8, 9, 5, 0], "B"), starts=["B", "D"]),
    ),
    "plateau": ("a plateau", on(line([6, 2, 2, 7, 8, 9]), starts=["A", "F"])),
    "narrow": (
        "fewer neighbours than places",
        on(landscape("A 6, B 7, C 4, D 1, E 2", "AC BC CD CE"), starts=["A", "B"]),
    ),
    "unsorted": ("the best start is not the first", on(line([8, 5, 9, 4, 2]), starts=["A", "E"])),
    "queens": ("five queens", on(NQueens("11111"), starts=[(1,) * 5, (1, 2, 3, 4, 5), (3,) * 5])),
}
STOCHASTIC = {
    "line": ("the handout's landscape", on(line([1, *HANDOUT[1:]], "D"), 60)),
    "fork": ("a small gain and a large one", on(FORK, 250)),
    "high": ("gains that are small beside h", on(line([99.1, 100, 99.9], "B"), 250)),
    "shelf": ("plateaus", on(SHELF, 100)),
    "queens": ("five queens", on(NQueens("11111"), 12)),
    "gains": ("several gains", on(landscape("S 6, A 5.5, B 2, C 4.5, D 7", "SA SB SC SD"), 420)),
    "many": ("many calls", on(TWO_FORKS, MANY)),
}
FIRST_CHOICE = {
    "line": ("the handout's landscape", on(line(HANDOUT, "D"), 60)),
    "fork": ("the order of trying", on(FORK, 200)),
    "shelf": ("plateaus", on(SHELF, 100)),
    "queens": ("five queens", on(NQueens("11111"), 12)),
    "many": ("many calls", on(landscape("S 5, A 4, B 1, C 3, D 6, E 7", "SA SB SD SE SC"), MANY)),
}
RESTART = {
    "line": ("the handout's landscape", on(line(HANDOUT, "D"), 100, tries=3)),
    "no_goal": ("no goal", on(line([1, 5, 2, 6, 3], "B"), 100, tries=3)),
    "queens": ("five queens", on(NQueens("11111"), 16, tries=3)),
}
ANNEALING = {
    "line": ("the handout's landscape", anneal(line(HANDOUT, "F"), 40, 2, 0.9, 6)),
    "hot": ("a high temperature", anneal(line([1, 3]), 200, 16)),
    "cold": ("a low temperature", anneal(line([1, 1.25]), 200, 0.125)),
    "unit": ("a temperature of 1", anneal(line([1, 3]), 200, 1)),
    "cooling": ("fast cooling", anneal(line([1, 5]), 400, 20, 0.05, 2)),
    "downhill": ("no worse neighbour", anneal(line([1, 4, 4], "B"), 100, 1)),
    "descent": ("a step down, then a way up", anneal(line([9, 1, 1.75]), 150, 1, 1, 2)),
    "goal": ("a goal on the way", anneal(line([2, 0, 1]), 90, 2, 0.9, 4)),
    "sizes": ("moves of every size", anneal(SIZES, 2000, 2, 0.4, 3)),
    "queens": ("five queens", anneal(NQueens("13524"), 20, 16, 0.5, 8)),
    "many": ("many calls", anneal(line([0, 3, 1, 2], "C"), MANY, 3, 0.5, 3)),
}
GENETIC = {
    "selection": ("one individual is far fitter", breed(DIGITS, 80, "11 99")),
    "pairs": ("two genes each", breed(DIGITS, 400, "13 31")),
    "cuts": ("four genes each", breed(DIGITS, 80, "1234 4321")),
    "siblings": ("children side by side", breed(DIGITS, 250, "124 412")),
    "mutation": ("equal parents", breed(DigitSum([1, 2]), 150, "111 111", 0.6)),
    "generations": ("two generations", breed(DIGITS, 400, "13 91", count=2)),
    "three": ("three unequal parents", breed(DigitSum([1, 3, 6]), 600, "1111 3333 6666", 0.3)),
    "queens": ("five queens", breed(NQueens("24155"), 12, "24155 32541 15243 43213", 0.25, 2)),
    "many": ("many calls", breed(DigitSum([1, 2, 5]), 1000, "111 252 525", 0.6)),
    "many_generations": ("many calls of two generations", breed(DIGITS, 1000, "19 91", count=2)),
}
RANDOMISED = {
    "stochastic_climb": ("stochastic", STOCHASTIC),
    "first_choice": ("first-choice", FIRST_CHOICE),
    "random_restart": ("restart", RESTART),
    "simulated_annealing": ("annealing", ANNEALING),
    "genetic": ("genetic", GENETIC),
}
PUBLIC = [
    *public("steepest_ascent", "steepest", **STEEPEST),
    *public("local_beam", "beam", **BEAM),
    *(it for name, (prefix, cases) in RANDOMISED.items() for it in public(name, prefix, **cases)),
]


def rugged(random: Random, *, plateaus: bool = False) -> Inputs:
    """A ring with short cuts."""
    states = random.sample(LETTERS, random.randint(10, 14))
    ring = list(zip(states, [*states[1:], states[0]], strict=True))
    cuts = [it for it in combinations(states, 2) if it not in ring and it[::-1] not in ring]
    links = random.sample([*ring, *random.sample(cuts, 5)], len(ring) + 5)
    count = len(states)
    levels = random.choices(range(1, 13), k=count) if plateaus else random.sample(range(16), count)
    heights = {state: level / 2 for state, level in zip(states, levels, strict=True)}
    return on(Landscape(heights, max(heights, key=heights.__getitem__), links))


def board(random: Random, size: int) -> NQueens:
    """A poor one, so that there is a choice of better neighbours."""
    return NQueens(random.choices(random.sample(range(1, size + 1), 2), k=size))


def rugged_beam(random: Random, *, plateaus: bool = False) -> Inputs:
    problem = rugged(random, plateaus=plateaus)["problem"]
    poor = sorted(problem.heights, key=problem.h)[4:]
    return on(problem, starts=random.sample(poor, random.randint(2, 3)))


def queens_beam(random: Random) -> Inputs | None:
    boards = [board(random, 6) for _ in range(3)]
    starts = [it.start for it in boards]
    return on(boards[0], starts=starts) if len(set(starts)) == 3 else None


def disguised(random: Random, inputs: Inputs) -> Inputs:
    """The same odds, with other names and numbers."""
    problem = inputs["problem"]
    changes: Inputs = {"seed": random.getrandbits(32)} if "calls" in inputs else {}
    if isinstance(problem, Landscape):
        name = dict(zip(problem.heights, random.sample(LETTERS, problem.count), strict=True))
        # Scaling h would scale T, and some cases are about the size of T.
        scale = 1 if "temperature" in inputs else random.choice([0.25, 0.5, 2, 3])
        is_free = "temperature" in inputs and all(problem.heights.values())  # a goal stays one
        shift = random.randint(0, 20) if is_free else 0
        heights = {name[it]: h * scale + shift for it, h in problem.heights.items()}
        links = [(name[a], name[b]) for a, b in problem.links]
        changes["problem"] = Landscape(heights, name[str(problem.start)], links)
        if "starts" in inputs:
            changes["starts"] = [name[it] for it in inputs["starts"]]
    elif isinstance(problem, DigitSum):
        scale = random.randint(2, 9)
        changes["problem"] = DigitSum(gene * scale for gene in problem.genes)
        changes["population"] = [tuple(it * scale for it in x) for x in inputs["population"]]
    elif "population" in inputs:
        changes["population"] = random.sample(inputs["population"], len(inputs["population"]))
    elif "temperature" not in inputs:
        changes["problem"] = board(random, problem.size)
    return inputs | changes


def variations(function: str, kind: str, inputs: Inputs, count: int) -> Family:
    kind = kind.replace("the handout's landscape", "a line")
    return Family(
        kind, lambda random: disguised(random, inputs), count, **options(function, kind, inputs)
    )


def family(
    function: str, kind: str, draw: Callable[[Random], Any], exposes: Sequence[str], count: int = 2
) -> Family:
    settings = options(function, kind, {"problem": None})
    return Family(
        kind, draw, count, tuple(exposes), where=lambda run: len(run.order) > 2, **settings
    )


# Where a case is the only one to show some mistake, the key needs two hidden ones like it.
TWICE = {
    "plateaus",
    "fast cooling",
    "a step down, then a way up",
    "two genes each",
    "four genes each",
    "children side by side",
    "equal parents",
    "two generations",
    "three unequal parents",
    "moves of every size",
    "one individual is far fitter",
    "no goal",
    "a goal on the way",
    "gains that are small beside h",
}
HIDDEN = [
    family("steepest_ascent", "plateaus", partial(rugged, plateaus=True), ["sideways-moves"]),
    family("steepest_ascent", "local optima", rugged, ["first-better", "passes-the-top"], 3),
    family("steepest_ascent", "queens", lambda random: on(board(random, 6)), ["first-better"]),
    family("local_beam", "plateaus", partial(rugged_beam, plateaus=True), ["beam-sideways"]),
    family("local_beam", "shared neighbours", rugged_beam, ["beam-duplicates", "keeps-old-beam"]),
    family("local_beam", "uneven neighbours", rugged_beam, ["separate-climbs", "best-state-only"]),
    family("local_beam", "queens", queens_beam, [], 1),
    *(variations("local_beam", *BEAM[name], 2) for name in ("narrow", "adjacent", "unsorted")),
    *(
        variations(function, kind, inputs, 1 + (kind in TWICE))
        for function, (_, cases) in RANDOMISED.items()
        for kind, inputs in cases.values()
    ),
]
