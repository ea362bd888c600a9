"""The steps of random restart, and the ways in which they go wrong."""

from random import Random
from typing import Any

from assignments.assignment9 import slips
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import State
from grader.problems.landscapes import LocalProblem


class Restart:
    def __init__(self, problem: LocalProblem, tries: int, rng: Random) -> None:
        self.problem, self.tries, self.rng = problem, tries, rng
        self.starts: list[State] = []
        self.ends: list[State] = []

    def run(self) -> Any:
        for _ in range(self.limit()):
            self.starts.append(self.begin())
            self.ends.append(self.climb(self.starts[-1]))
            if self.is_done():
                break
        return self.answer()

    def limit(self) -> int:
        return self.tries

    def begin(self) -> State:
        return self.problem.random_state(self.rng)

    def climb(self, start: State) -> State:
        return self.problem.climb(start)

    def is_done(self) -> bool:
        return self.problem.h(self.ends[-1]) == 0

    def answer(self) -> Any:
        return min(self.ends, key=self.problem.h)


class OneMore(Restart):
    def limit(self) -> int:
        return self.tries + 1


class OneFewer(Restart):
    def limit(self) -> int:
        return self.tries - 1


class Once(Restart):
    def limit(self) -> int:
        return 1


class Tenfold(Restart):
    def limit(self) -> int:
        return 10 * self.tries


class DrawsOnce(Restart):
    def begin(self) -> State:
        return self.starts[0] if self.starts else super().begin()


class FromTheLastEnd(Restart):
    def begin(self) -> State:
        return self.ends[-1] if self.ends else super().begin()


class FirstFromTheStart(Restart):
    def begin(self) -> State:
        return super().begin() if self.starts else self.problem.start


class NoClimb(Restart):
    def climb(self, start: State) -> State:
        return start


class ClimbsTwice(Restart):
    def climb(self, start: State) -> State:
        super().climb(start)
        return super().climb(start)


class NeverDone(Restart):
    def is_done(self) -> bool:
        return False


class LastEnd(Restart):
    def answer(self) -> Any:
        return self.ends[-1]


class HighestEnd(Restart):
    def answer(self) -> Any:
        return self.ends[-1] if self.is_done() else max(self.ends, key=self.problem.h)


class BestStart(Restart):
    def answer(self) -> Any:
        return self.starts[self.ends.index(super().answer())]


class LowestH(Restart):
    def answer(self) -> Any:
        return self.problem.h(super().answer())


BEST_NOT_KEPT = Mistake(
    "best-not-kept",
    N_("The climb that is returned is not the best"),
    N_(
        "Step 3 returns the end with the lowest h of all the climbs, be it the first, the last or "
        "one in between."
    ),
)
GOAL_NOT_NOTICED = Mistake(
    "goal-not-noticed",
    N_("The search restarts after reaching a goal"),
    N_("Step 2 returns a state with h = 0 at once. No further climb can beat it."),
)
SAME_START = Mistake(
    "same-start",
    N_("A new climb does not begin at a new random state"),
    N_(
        "Step 1 draws a new state for each try. From the same start, or from where the last climb "
        "ended, the climb only finds the same local optimum again."
    ),
    "central",
)
FIRST_TRY_NOT_RANDOM = Mistake(
    "first-try-not-random",
    N_("The first climb begins at problem.start"),
    N_("Step 1 draws a random state for every try, the first included."),
)
TRIES_OFF_BY_ONE = Mistake(
    "tries-off-by-one",
    N_("There is one climb too many or too few"),
    N_("tries counts every climb, the first included. Only a goal ends the search sooner."),
)
TRIES_IGNORED = Mistake(
    "tries-ignored",
    N_("The number of climbs is not set by tries"),
    N_(
        "Step 3 goes back to step 1 until there have been tries climbs, and no longer. Only a "
        "goal ends the search sooner."
    ),
    on_paper=False,
)
NO_CLIMB = Mistake(
    "no-climb",
    N_("The random states are never climbed from"),
    N_("Step 1 hands each random state to problem.climb. Without that, this is only guessing."),
    "central",
    on_paper=False,
)
CLIMBS_TWICE = Mistake(
    "climbs-twice",
    N_("One try climbs more than once"),
    N_(
        "Each call of problem.climb counts as a try. Call it once, and keep the state that it "
        "returns."
    ),
    on_paper=False,
)
START_RETURNED = Mistake(
    "start-returned",
    N_("The state where a climb began is returned"),
    N_(
        "Steps 2 and 3 return the state that problem.climb gives back. The random state is only "
        "where it set out."
    ),
    on_paper=False,
)


def model() -> Model:
    wrong = unpaired(
        slips.IGNORES_RNG(slips.OwnGenerator),
        BEST_NOT_KEPT(LastEnd),
        slips.HIGHER_IS_BETTER(HighestEnd),
        GOAL_NOT_NOTICED(NeverDone),
        SAME_START(DrawsOnce, FromTheLastEnd),
        FIRST_TRY_NOT_RANDOM(FirstFromTheStart),
        TRIES_OFF_BY_ONE(OneMore, OneFewer),
        TRIES_IGNORED(Once, Tenfold),
        NO_CLIMB(NoClimb),
        CLIMBS_TWICE(ClimbsTwice),
        START_RETURNED(BestStart),
        WRONG_RETURN_FORM(LowestH),
    )
    return model_of("random_restart", Restart, wrong)
