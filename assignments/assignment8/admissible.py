"""The steps of the check for admissibility, and the ways in which they go wrong."""

from functools import cached_property
from math import inf

from assignments.assignment8 import checking
from assignments.assignment8.consistent import Consistency
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import State

Steps = list[tuple[State, State, float]]
Costs = dict[State, float]


class Admissibility(checking.Check):
    def passes(self, state: State) -> bool:
        cost = self._costs[state]
        return self.is_within(self.h(state), cost if cost < inf else self.unreachable())

    @cached_property
    def _costs(self) -> Costs:
        costs = dict.fromkeys(self.states, inf) | dict.fromkeys(self.goals(), 0.0)
        self.relax(costs, [(n, m, self.price(cost)) for n, m, cost in self.steps()])
        return costs

    def goals(self) -> list[State]:
        return list(filter(self.problem.is_goal, self.states))

    def steps(self) -> Steps:
        return [(n, m, cost) for n in self.states for _, m, cost in self.problem.successors(n)]

    def price(self, cost: float) -> float:
        return cost

    def relax(self, costs: Costs, steps: Steps) -> None:
        for n, m, cost in steps * len(costs):
            if cost + costs[m] < costs[n]:
                costs[n] = cost + costs[m]

    def unreachable(self) -> float:
        return inf


class StrictUnlessZero(Admissibility):
    def is_within(self, estimate: float, bound: float) -> bool:
        return estimate < bound or not estimate


class AlongEachStep(Admissibility):
    def passes(self, state: State) -> bool:
        return Consistency(self.problem, self.states).passes(state)


class FirstGoal(Admissibility):
    def goals(self) -> list[State]:
        return super().goals()[:1]


class LastGoal(Admissibility):
    def goals(self) -> list[State]:
        return super().goals()[-1:]


class Backward(Admissibility):
    def steps(self) -> Steps:
        return [(m, n, cost) for n, m, cost in super().steps()]


class BothWays(Admissibility):
    def steps(self) -> Steps:
        return [it for n, m, cost in super().steps() for it in ((n, m, cost), (m, n, cost))]


class FromTheStart(Backward):
    def goals(self) -> list[State]:
        return [self.problem.start]


class UnitSteps(Admissibility):
    def price(self, cost: float) -> float:
        return 1


class OnePass(Admissibility):
    def relax(self, costs: Costs, steps: Steps) -> None:
        for n, m, cost in steps:
            costs[n] = min(costs[n], cost + costs[m])


class Searches(Admissibility):
    """A search from each state that keeps the first path to every other, breadth first."""

    def relax(self, costs: Costs, steps: Steps) -> None:
        goals = self.goals()
        for state in costs:
            waiting, seen = [(0.0, state)], {state}
            while waiting and (taken := self.take(waiting))[1] not in goals:
                for n, m, cost in steps:
                    if n == taken[1] and m not in seen:
                        seen.add(m)
                        waiting.append((taken[0] + cost, m))
            costs[state] = taken[0] if taken[1] in goals else inf

    def take(self, waiting: list[tuple[float, State]]) -> tuple[float, State]:
        return waiting.pop(0)


class SearchesDepthFirst(Searches):
    def take(self, waiting: list[tuple[float, State]]) -> tuple[float, State]:
        return waiting.pop()


class SearchesCheapestFirst(Searches):
    def take(self, waiting: list[tuple[float, State]]) -> tuple[float, State]:
        waiting.sort()
        return waiting.pop(0)


class DeadEndFails(Admissibility):
    def unreachable(self) -> float:
        return -1


class DeadEndIsFree(Admissibility):
    def unreachable(self) -> float:
        return 0


class ABillion(Admissibility):
    def unreachable(self) -> float:
        return 1e9


COUNTS_STEPS = Mistake(
    "counts-steps",
    N_("The true cost is taken to be the number of steps"),
    N_(
        "h* is the cost of the cheapest path to a goal. Steps differ in cost, and the cheapest "
        "path need not have the fewest."
    ),
    "central",
)
CHECKS_CONSISTENCY = Mistake(
    "checks-consistency",
    N_("Consistency is checked instead"),
    N_(
        "Admissibility compares h with the whole cost to a goal, not with the next step. A "
        "heuristic can drop steeply along one step and still never overestimate."
    ),
)
EDGES_REVERSED = Mistake(
    "edges-reversed",
    N_("The cost is measured from the goal, not to it"),
    N_(
        "Steps go one way. To find h* by working outward from the goals, follow each step "
        "backward, from the successor to the state that it came from."
    ),
    "central",
)
BOTH_WAYS = Mistake(
    "both-ways",
    N_("Steps are followed in both directions"),
    N_("The graph is directed: a step from n to m gives no way from m to n."),
)
FIRST_GOAL_ONLY = Mistake(
    "first-goal-only",
    N_("The cost is measured to only one of the goals"),
    N_("Step 1: h* is the cost to whichever goal is cheapest to reach, and it is 0 at each."),
)
DEAD_END_REFUSED = Mistake(
    "dead-end-refused",
    N_("An estimate is refused where no goal can be reached"),
    N_(
        "Step 1: where no goal can be reached h* is infinite, so no estimate there is too high. "
        "No finite number will do in its place."
    ),
)
COST_FROM_START = Mistake(
    "cost-from-start",
    N_("h is compared with the cost from the start"),
    N_(
        "h* is the cost that is still to come, from the state to a goal. The cost of getting to "
        "the state is g, which h says nothing about."
    ),
    "central",
    on_paper=False,
)
FIRST_PATH_KEPT = Mistake(
    "first-path-kept",
    N_("The first path that is found is taken to be the cheapest"),
    N_(
        "Step 1 needs the cheapest path. A state that has been seen can still be reached more "
        "cheaply, and a goal that has been generated can too."
    ),
)
TOO_FEW_PASSES = Mistake(
    "too-few-passes",
    N_("The costs are not worked out to the end"),
    N_(
        "One pass over the steps gets h* right only near the goals. Go on until no cost changes, "
        "or take the states in order of cost."
    ),
    on_paper=False,
)


def model() -> Model:
    common = [
        checking.STRICT_COMPARISON(StrictUnlessZero),
        COUNTS_STEPS(UnitSteps),
        EDGES_REVERSED(Backward),
        FIRST_GOAL_ONLY(FirstGoal),
        DEAD_END_REFUSED(DeadEndFails),
    ]
    rarer = unpaired(
        CHECKS_CONSISTENCY(AlongEachStep),
        BOTH_WAYS(BothWays),
        FIRST_GOAL_ONLY(LastGoal),
        DEAD_END_REFUSED(DeadEndIsFree, ABillion),
        COST_FROM_START(FromTheStart),
        FIRST_PATH_KEPT(Searches, SearchesDepthFirst, SearchesCheapestFirst),
        TOO_FEW_PASSES(OnePass),
        checking.GOAL_NOT_CHECKED(checking.SkipsGoals),
    )
    return model_of("is_admissible", Admissibility, common, rarer, checking.of_any_check())
