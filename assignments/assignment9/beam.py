"""The steps of local beam search, and the ways in which they go wrong."""

from typing import Any

from assignments.assignment9 import slips
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import State
from grader.problems.landscapes import LocalProblem

States = list[State]


class Beam(slips.Listing):
    """Each pass asks for neighbours, and the driver stops one that never ends."""

    def __init__(self, problem: LocalProblem, starts: States) -> None:
        self.problem, self.path = problem, [starts]

    def run(self) -> Any:
        while True:
            self.new = self.ranked(self.distinct(self.pool(self.path[-1])))[: self.width()]
            if not self.new or not self.improves(self.path[-1], self.new):
                return self.answer()
            self.path.append(self.new)

    def pool(self, beam: States) -> States:
        return [it for state in beam for it in self.problem.neighbours(state)]

    def distinct(self, pool: States) -> States:
        return list(dict.fromkeys(pool))

    def ranked(self, pool: States) -> States:
        return sorted(pool, key=self.problem.h)

    def width(self) -> int:
        return len(self.path[0])

    def lowest(self, beam: States) -> float:
        return min(map(self.problem.h, beam))

    def improves(self, old: States, new: States) -> bool:
        return self.lowest(new) < self.lowest(old)


class EachItsOwn(Beam):
    def pool(self, beam: States) -> States:
        return [min(self.problem.neighbours(it), key=self.problem.h) for it in beam]


class OfTheBest(Beam):
    def pool(self, beam: States) -> States:
        return super().pool([min(beam, key=self.problem.h)])


class OfTheFirst(Beam):
    def pool(self, beam: States) -> States:
        return super().pool(beam[:1])


class OfTheLast(Beam):
    def pool(self, beam: States) -> States:
        return super().pool(beam[-1:])


class WithTheOld(Beam):
    def pool(self, beam: States) -> States:
        return beam + super().pool(beam)


class WithEarlierPools(Beam):
    def pool(self, beam: States) -> States:
        return super().pool([it for earlier in self.path for it in earlier])


class WithoutTheOld(Beam):
    def pool(self, beam: States) -> States:
        return [it for it in super().pool(beam) if it not in beam]


class WithoutAnySeen(Beam):
    def pool(self, beam: States) -> States:
        return [it for it in super().pool(beam) if not any(it in seen for seen in self.path)]


class BetterThanTheirOwn(Beam):
    def pool(self, beam: States) -> States:
        h = self.problem.h
        return [it for state in beam for it in self.problem.neighbours(state) if h(it) < h(state)]


class WithCopies(Beam):
    def distinct(self, pool: States) -> States:
        return pool


class HighestFirst(Beam):
    def ranked(self, pool: States) -> States:
        return super().ranked(pool)[::-1]


class AsTheyCame(Beam):
    def ranked(self, pool: States) -> States:
        return pool


class ByName(Beam):
    def ranked(self, pool: States) -> States:
        return sorted(pool)


class NoWiderThanTheLast(Beam):
    def width(self) -> int:
        return len(self.path[-1])


class OneNarrower(Beam):
    def width(self) -> int:
        return super().width() - 1


class OneWider(Beam):
    def width(self) -> int:
        return super().width() + 1


class WholePool(Beam):
    def width(self) -> int:
        return 999


class EqualImproves(Beam):
    def improves(self, old: States, new: States) -> bool:
        return self.lowest(new) <= self.lowest(old)


class AgainstTheFirst(Beam):
    def improves(self, old: States, new: States) -> bool:
        return super().improves(old[:1], new)


class AgainstTheStarts(Beam):
    def improves(self, old: States, new: States) -> bool:
        return super().improves(self.path[0], new)


class AgainstTheWorst(Beam):
    def improves(self, old: States, new: States) -> bool:
        return self.lowest(new) < max(map(self.problem.h, old))


class ByTheWorst(Beam):
    def improves(self, old: States, new: States) -> bool:
        return max(map(self.problem.h, new)) < self.lowest(old)


class ByTheSum(Beam):
    def improves(self, old: States, new: States) -> bool:
        return sum(map(self.problem.h, new)) < sum(map(self.problem.h, old))


class WithTheRefused(Beam):
    def answer(self) -> Any:
        return [*self.path, self.new]


SEPARATE_CLIMBS = Mistake(
    "separate-climbs",
    N_("Each state keeps its own best neighbour"),
    N_(
        "Step 3 takes the k best of all the neighbours together. Several may come from one state, "
        "which is what sets a beam apart from k separate climbs."
    ),
    "central",
)
BEST_STATE_ONLY = Mistake(
    "best-state-only",
    N_("Only one state of the beam is expanded"),
    N_(
        "Step 2 pools the neighbours of every state in the beam. A poor state may have the best "
        "neighbour."
    ),
    "central",
)
BEAM_DUPLICATES = Mistake(
    "beam-duplicates",
    N_("A shared neighbour enters the beam twice"),
    N_(
        "In step 2 a state joins the pool once, however many states it is a neighbour of. Copies "
        "take the places of other states, and narrow the beam."
    ),
)
KEEPS_OLD_BEAM = Mistake(
    "keeps-old-beam",
    N_("The old beam competes with its neighbours"),
    N_(
        "The pool of step 2 is made afresh, and holds the current beam's neighbours only. An "
        "earlier state stays only if it is one of them."
    ),
)
BEAM_SIDEWAYS = Mistake(
    "beam-sideways",
    N_("The search goes on without an improvement"),
    N_(
        "Step 4 ends the search unless the new beam's best state is strictly better than the old "
        "beam's. Otherwise a plateau keeps it going for ever."
    ),
)
STARTS_TAKEN_AS_SORTED = Mistake(
    "starts-taken-as-sorted",
    N_("The first state of the beam is taken to be its best"),
    N_(
        "Step 4 compares with the lowest h of the whole old beam. The first beam is starts, which "
        "can be in any order."
    ),
    "corner",
)
POOL_FILTERED = Mistake(
    "pool-filtered",
    N_("Some neighbours are kept out of the pool"),
    N_(
        "Step 2 pools every neighbour, even one that is worse, that is in the beam, or that was "
        "in an earlier one. Step 3 alone decides which of them stay."
    ),
)
POOL_NOT_RANKED = Mistake(
    "pool-not-ranked",
    N_("The new beam is not chosen by h"),
    N_(
        "Step 3 ranks the pool by h before it keeps k states. Neither a state's name nor the "
        "order in which it was found counts."
    ),
    "central",
    on_paper=False,
)
WRONG_WIDTH = Mistake(
    "wrong-width",
    N_("The beam has the wrong width"),
    N_(
        "Step 3 keeps k states, where k is the number of starts. It keeps fewer only from a "
        "smaller pool, and the next beam can be full again."
    ),
)
BEAMS_MISCOMPARED = Mistake(
    "beams-miscompared",
    N_("The beams are not compared by their best states"),
    N_(
        "Step 4 sets the new beam's lowest h against the lowest h of the beam just before it. No "
        "other state, and no earlier beam, has a say."
    ),
)
REFUSED_BEAM_LISTED = Mistake(
    "refused-beam-listed",
    N_("The beam that brings no improvement is returned too"),
    N_(
        "Step 4 comes before step 5. A new beam that is no better ends the search, and stays out "
        "of the list."
    ),
)


def model() -> Model:
    common = [
        SEPARATE_CLIMBS(EachItsOwn),
        BEST_STATE_ONLY(OfTheBest),
        BEAM_DUPLICATES(WithCopies),
        KEEPS_OLD_BEAM(WithTheOld),
        BEAM_SIDEWAYS(EqualImproves),
        STARTS_TAKEN_AS_SORTED(AgainstTheFirst),
        POOL_FILTERED(WithoutTheOld),
        REFUSED_BEAM_LISTED(WithTheRefused),
    ]
    rarer = unpaired(
        SEPARATE_CLIMBS([EachItsOwn, WithCopies]),
        BEST_STATE_ONLY(OfTheFirst, OfTheLast),
        KEEPS_OLD_BEAM(WithEarlierPools),
        POOL_FILTERED(WithoutAnySeen, BetterThanTheirOwn),
        slips.HIGHER_IS_BETTER(HighestFirst),
        POOL_NOT_RANKED(AsTheyCame, ByName),
        WRONG_WIDTH(NoWiderThanTheLast, OneNarrower, OneWider, WholePool),
        BEAMS_MISCOMPARED(AgainstTheStarts, AgainstTheWorst, ByTheWorst, ByTheSum),
        slips.START_LEFT_OUT(slips.WithoutStart),
        WRONG_RETURN_FORM(slips.EndAlone),
    )
    return model_of("local_beam", Beam, common, rarer)
