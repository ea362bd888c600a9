"""The ways in which local search goes wrong.

Mistakes in one step edit the same text. That keeps them from being tried in pairs, which for a
randomised function would cost hundreds of calls on each case.
"""

from collections.abc import Mapping

from grader.misconceptions import Edit, Form, Misconception, Model


def ignores_rng(function: str, first_line: str) -> Misconception:
    return Misconception(
        "ignores-rng",
        "The run is not decided by rng",
        "Draw every random choice from the rng that you are given, and never seed it. With the "
        "random module, a generator of your own, or anything kept from an earlier call, a seed "
        "no longer repeats a run. If you draw nothing, see which step is left to chance.",
        Edit(first_line, f"rng = Random(0); {first_line}", function),
    )


def sideways(edit: Edit | Form) -> Misconception:
    return Misconception(
        "sideways-moves",
        "An equal neighbour counts as better",
        "Step 2 of hill climbing ends the climb unless a neighbour is strictly better. Moves "
        "between equal states can go back and forth on a plateau for ever.",
        edit,
    )


def gives_up(edit: Edit) -> Misconception:
    return Misconception(
        "gives-up-early",
        "The climb ends while a neighbour is still better",
        "Step 2 of hill climbing ends the climb only when no neighbour at all is better. One "
        "unlucky draw says nothing of the others.",
        edit,
    )


START = "path = [problem.start]"
BEST = "min(problem.neighbours(path[-1]), key=problem.h)"
ANY_BETTER = BEST.replace("problem.h", "lambda n: problem.h(n) >= problem.h(path[-1])")
STOP = "problem.h(best) >= problem.h(path[-1])"

STEEPEST = [
    Misconception(
        "higher-is-better",
        "A higher h is taken to be better",
        "Despite the name of hill climbing, h is a cost here, such as the number of attacks. In "
        "steps 2 and 3, a better state has a lower h.",
        [Edit(BEST, BEST.replace("min", "max")), Edit(STOP, STOP.replace(">=", "<="))],
    ),
    sideways(Edit(STOP, STOP.replace(">=", ">"))),
    Misconception(
        "first-better",
        "A better neighbour is taken, but not the best",
        "In step 3 steepest ascent compares the neighbours with each other, and not only with the "
        "current state. It moves once it has seen them all.",
        Edit(BEST, ANY_BETTER),
        Edit(BEST, ANY_BETTER.replace("]), key", "])[::-1], key")),
    ),
    Misconception(
        "passes-the-top",
        "The climb goes on past a local optimum",
        "Step 2 comes before the move. The best neighbour can still be worse than the current "
        "state, and then the path ends without it.",
        Edit("return path", "return [*path, best]", "steepest_ascent"),
        Edit(STOP, "problem.h(path[-1]) == 0"),
    ),
    Misconception(
        "start-left-out",
        "The path leaves out the start",
        "Step 1 puts the start on the path, so a climb that makes no move still has one state.",
        Edit("return path", "return path[1:]", "steepest_ascent"),
    ),
]

CHOICE = "rng.choices(better, [h - problem.h(n) for n in better])"
BETTER = "[n for n in problem.neighbours(path[-1]) if problem.h(n) < h]"

STOCHASTIC = [
    ignores_rng("stochastic_climb", START),
    sideways(
        [Edit(BETTER, BETTER.replace("<", "<=")), Edit("[h - problem", "[1e-9 + h - problem")]
    ),
    gives_up(
        Edit(BETTER, "[n for n in [rng.choice(problem.neighbours(path[-1]))] if problem.h(n) < h]")
    ),
    Misconception(
        "gains-ignored",
        "A large gain is no likelier than a small one",
        "In step 3 of stochastic climbing, a better neighbour's chance is in proportion to its "
        "gain: the current h less its own.",
        Edit(CHOICE, "[rng.choice(better)]"),
    ),
    Misconception(
        "weighted-by-h",
        "Neighbours are weighted by h, not by their gain",
        "The weight in step 3 is how far h falls: the current h less the neighbour's. The "
        "neighbour's h alone, or its inverse, does not tell that.",
        Edit(CHOICE, "rng.choices(better, [problem.h(n) for n in better])"),
        Edit(CHOICE, "rng.choices(better, [problem.h(n) + 1e-9 for n in better])"),
        Edit(CHOICE, "rng.choices(better, [1 / (problem.h(n) + 1e-9) for n in better])"),
    ),
    Misconception(
        "always-steepest",
        "The best neighbour is always chosen",
        "In step 3 of stochastic climbing every better neighbour has a chance. That is how two "
        "climbs from one start can reach different optima.",
        Edit(CHOICE, "rng.choices([min(better, key=problem.h)])"),
    ),
]

FIRST = "next((n for n in untried if problem.h(n) < h), None)"

FIRST_CHOICE = [
    ignores_rng("first_choice", START),
    sideways(Edit(FIRST, FIRST.replace("<", "<="))),
    gives_up(Edit(FIRST, FIRST.replace("untried", "untried[:1]"))),
    Misconception(
        "order-not-random",
        "The neighbours are tried in their given order",
        "Step 3 of first-choice climbing tries them in a random order, so that every better one "
        "is as likely. Each call of problem.neighbours gives a new list, in the fixed order.",
        Edit(FIRST, FIRST.replace("untried", "problem.neighbours(path[-1])")),
    ),
    Misconception(
        "evaluates-all",
        "Neighbours are evaluated after a better one is found",
        "In step 3 first-choice climbing moves at once. Sparing the other evaluations is its "
        "whole point, where a state has thousands of neighbours.",
        Edit(FIRST, "next(iter([n for n in untried if problem.h(n) < h]), None)"),
    ),
]

CLIMB = "problem.climb(problem.random_state(rng))"
RETURN = "min(ends, key=problem.h)"

RESTART = [
    ignores_rng("random_restart", "ends = []"),
    Misconception(
        "best-not-kept",
        "The climb that is returned is not the best",
        "Step 3 returns the end with the lowest h of all the climbs, be it the first, the last or "
        "one in between.",
        Edit(RETURN, "ends[-1]"),
    ),
    Misconception(
        "goal-not-noticed",
        "The search restarts after reaching a goal",
        "Step 2 returns a state with h = 0 at once. No further climb can beat it.",
        Edit("problem.h(ends[-1]) == 0", "False"),
    ),
    Misconception(
        "same-start",
        "Every climb begins at the same state",
        "Step 1 draws a new state for each try. From the same start, the climb only finds the "
        "same local optimum again.",
        Edit(CLIMB, "problem.climb(start := start if ends else problem.random_state(rng))"),
    ),
    Misconception(
        "first-try-not-random",
        "The first climb begins at problem.start",
        "Step 1 draws a random state for every try, the first included.",
        Edit(CLIMB, "problem.climb(problem.random_state(rng) if ends else problem.start)"),
    ),
    Misconception(
        "tries-off-by-one",
        "There is one climb too many or too few",
        "tries counts every climb, the first included. Only a goal ends the search sooner.",
        Edit("range(tries)", "range(tries + 1)"),
        Edit("range(tries)", "range(tries - 1)"),
    ),
]

POOL = "[n for state in beams[-1] for n in problem.neighbours(state)]"

BEAM = [
    Misconception(
        "separate-climbs",
        "Each state keeps its own best neighbour",
        "Step 3 takes the k best of all the neighbours together. Several may come from one "
        "state, which is what sets a beam apart from k separate climbs.",
        Edit(POOL, "[min(problem.neighbours(state), key=problem.h) for state in beams[-1]]"),
        [
            Edit(POOL, "[min(problem.neighbours(state), key=problem.h) for state in beams[-1]]"),
            Edit("dict.fromkeys(pool)", "pool"),
        ],
    ),
    Misconception(
        "best-state-only",
        "Only one state of the beam is expanded",
        "Step 2 pools the neighbours of every state in the beam. A poor state may have the best "
        "neighbour.",
        Edit(POOL, "problem.neighbours(min(beams[-1], key=problem.h))"),
    ),
    Misconception(
        "beam-duplicates",
        "A shared neighbour enters the beam twice",
        "In step 2 a state joins the pool once, however many states it is a neighbour of. Copies "
        "take the places of other states, and narrow the beam.",
        Edit("dict.fromkeys(pool)", "pool"),
    ),
    Misconception(
        "keeps-old-beam",
        "The old beam competes with its neighbours",
        "The pool of step 2 holds neighbours only. A state of the beam stays only if it is a "
        "neighbour of another.",
        Edit(POOL, f"beams[-1] + {POOL}"),
    ),
    Misconception(
        "beam-sideways",
        "The search goes on without an improvement",
        "Step 4 ends the search unless the new beam's best state is strictly better than the old "
        "beam's. Otherwise a plateau keeps it going for ever.",
        Edit(">= min(map", "> min(map"),
    ),
    Misconception(
        "starts-taken-as-sorted",
        "The first state of the beam is taken to be its best",
        "Step 4 compares with the lowest h of the whole old beam. The first beam is starts, which "
        "can be in any order.",
        Edit(">= min(map(problem.h, beams[-1]))", ">= problem.h(beams[-1][0])"),
    ),
]

TEST = "delta <= 0 or rng.random() < exp(-delta / temperature)"
COOL = "temperature *= cooling"

ANNEALING = [
    ignores_rng("simulated_annealing", START),
    Misconception(
        "delta-reversed",
        "Worse moves are welcomed, and better ones left to chance",
        "Δ in step 2 is the neighbour's h less the current one, so it is positive for a worse "
        "neighbour. Step 3 has a minus sign before it.",
        Edit(TEST, "delta >= 0 or rng.random() < exp(delta / temperature)"),
    ),
    Misconception(
        "never-accepts-worse",
        "A worse neighbour is never accepted",
        "Step 3 accepts it with a chance of exp(−Δ/T). Without such moves, annealing is stuck at "
        "the first local optimum, like hill climbing.",
        Edit(TEST, "delta <= 0"),
        Edit(TEST, "delta < 0"),
    ),
    Misconception(
        "always-accepts",
        "A worse neighbour is always accepted",
        "The chance in step 3 is below 1 only if the exponent is negative. Check the sign of Δ, "
        "which is positive for a worse neighbour, and the minus sign before it.",
        Edit(TEST, "delta <= 0 or rng.random() < exp(min(9, delta / temperature))"),
    ),
    Misconception(
        "chance-inverted",
        "exp(−Δ/T) is used as the chance of refusing",
        "In step 3 it is the chance of accepting: near 1 when T is high, and near 0 when T is "
        "low. A uniform draw falls below a number with just that chance.",
        Edit(TEST, TEST.replace("() <", "() >")),
        Edit(TEST, TEST.replace("() <", "() >").replace("<=", "<")),
    ),
    Misconception(
        "temperature-misused",
        "Δ is not divided by the temperature",
        "In step 3 what counts is how large Δ is beside T. A high T should make a worse move "
        "likely, and a low T rare.",
        Edit(TEST, TEST.replace(" / temperature", "")),
        Edit(TEST, TEST.replace("/", "*")),
    ),
    Misconception(
        "delta-from-start",
        "Δ is measured from the start, not from the current state",
        "Step 2 compares the neighbour with the current state. A saved h must change whenever "
        "step 3 accepts a move.",
        Edit(TEST, TEST.replace("delta", "(problem.h(candidate) - problem.h(path[0]))")),
    ),
    Misconception(
        "no-cooling",
        "The temperature does not fall at every step",
        "Step 5 lowers T each time, whether the move was accepted or not. The search settles only "
        "as it cools.",
        Edit(COOL, "pass"),
    ),
    Misconception(
        "cools-too-soon",
        "The temperature falls before it is used",
        "The first step is made at the temperature that you are given. Cooling is step 5.",
        Edit(TEST, TEST.replace("/ temperature", "/ (temperature * cooling)")),
    ),
    Misconception(
        "refusals-not-listed",
        "A refused move adds nothing to the path",
        "Step 4 adds the current state at every step, so after a refusal it is listed again.",
        Edit("append(candidate if accepted else path[-1])", "extend([candidate] * accepted)"),
    ),
]

SELECT = "x, y = rng.choices(parents, weights, k=2)"
CUT = "rng.randrange(1, len(x))"
CHILDREN = "history.append([breed(parents, weights) for _ in parents])"
MUTATE = "if rng.random() < mutation:\n            child[rng.randrange(len(child))] ="


def drawn_once(select: str, cut: str, once: str) -> Form:
    """`once` is worked out for each generation, and `select` and `cut` can use it."""
    return [
        Edit(f"{SELECT}\n        cut = {CUT}", f"{select}\n        cut = {cut}"),
        Edit(CHILDREN, f"once = {once}; {CHILDREN}"),
    ]


GENETIC = [
    ignores_rng("genetic", "history = [population]"),
    Misconception(
        "fitness-ignored",
        "Fitter individuals are not chosen more often",
        "In step 1 an individual's chance is its share of the generation's total fitness. Without "
        "that, nothing makes the population improve.",
        Edit(SELECT, "x, y = rng.choices(parents, k=2)"),
    ),
    Misconception(
        "parents-distinct",
        "An individual is never paired with itself",
        "Step 1 draws each parent from the whole generation, so both may be the same individual.",
        Edit(SELECT, f"{SELECT}; y = parents[parents.index(x) - 1]"),
    ),
    Misconception(
        "cut-at-an-end",
        "The cut can fall at an end",
        "In step 2 each parent gives at least one gene. A cut before the first gene or after the "
        "last only copies a parent.",
        Edit(CUT, "rng.randrange(len(x))"),
        Edit(CUT, "rng.randint(0, len(x))"),
    ),
    Misconception(
        "cut-not-random",
        "The cut is always in the middle",
        "Step 2 draws the cut afresh for each child. With a fixed cut, the genes within a half "
        "are never recombined.",
        Edit(CUT, "len(x) // 2"),
    ),
    Misconception(
        "children-share-draws",
        "The children of a generation share their parents or their cut",
        "Steps 1 and 2 draw afresh for every child, and a pair of parents has one child. Some "
        "books make two from each pair; this handout does not.",
        drawn_once("x, y = once", CUT, "rng.choices(parents, weights, k=2)"),
        drawn_once(SELECT, "once", "rng.randrange(1, len(parents[0]))"),
        drawn_once(
            "x, y = once[:2] or rng.choices(parents, weights, k=2)",
            f"once[2] if once else {CUT}; once[:] = [] if once else [y, x, cut]",
            "[]",
        ),
    ),
    Misconception(
        "elitism",
        "The fittest individual survives",
        "In step 4 nobody survives: every member of the new generation is bred. Keeping the best "
        "is a common variant, but not this one.",
        Edit(CHILDREN, f"{CHILDREN}; history[-1][0] = max(parents, key=problem.fitness)"),
    ),
    Misconception(
        "mutates-each-gene",
        "Several genes of a child can mutate",
        "Step 3 decides once for the whole child, and then changes one gene at most.",
        Edit(MUTATE, "for i in range(len(x)):\n          if rng.random() < mutation: child[i] ="),
    ),
    Misconception(
        "no-mutation",
        "No mutation reaches the next generation",
        "Step 3 is the only source of a gene that no parent has. The changed child is the one that "
        "joins the new generation.",
        Edit(MUTATE, "if rng.random() < mutation:\n            _ ="),
    ),
    Misconception(
        "population-not-replaced",
        "Parents come from an older generation",
        "In step 4 the children replace their parents, and the next children are bred from them "
        "alone.",
        Edit("parents = history[-1]", "parents = population"),
    ),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [
        Model("steepest_ascent", STEEPEST),
        Model("stochastic_climb", STOCHASTIC),
        Model("first_choice", FIRST_CHOICE),
        Model("random_restart", RESTART),
        Model("local_beam", BEAM),
        Model("simulated_annealing", ANNEALING),
        Model("genetic", GENETIC),
    ]
