"""The steps of any state space, and the ways in which they go wrong."""

from collections.abc import Iterable
from typing import Any

from assignments.common.functions import WRONG_RETURN_FORM, unpaired
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake

Moves = Iterable[tuple[str, Any]]


class Space:
    """The driver explores it, and stops one that is endless."""

    def run(self) -> Any:
        return self.start(), self.successors, self.is_goal

    def start(self) -> Any:
        raise NotImplementedError

    def moves(self, state: Any) -> Moves:
        raise NotImplementedError

    def is_goal(self, state: Any) -> bool:
        raise NotImplementedError

    def successors(self, state: Any) -> list[Any]:
        return [(self.name(action), after, 1) for action, after in self.moves(state)]

    def name(self, action: str) -> str:
        return action


class Capitalised(Space):
    def name(self, action: str) -> str:
        return action.title()


class Pairs(Space):
    def successors(self, state: Any) -> list[Any]:
        return list(self.moves(state))


class EndsAtAGoal(Space):
    def successors(self, state: Any) -> list[Any]:
        return [] if self.is_goal(state) else super().successors(state)


class SkipsSeen(Space):
    def successors(self, state: Any) -> list[Any]:
        seen = vars(self).setdefault("_seen", {self.start()})
        return [it for it in super().successors(state) if not (it[1] in seen or seen.add(it[1]))]


class NoGoal(Space):
    def is_goal(self, state: Any) -> bool:
        return False


class WithoutGoalTest(Space):
    def run(self) -> Any:
        return super().run()[:2]


class InPlace(Space):
    def run(self) -> Any:
        def successors(state: list[Any]) -> list[Any]:
            moves = self.successors(tuple(state))
            state[:] = next((it[1] for it in moves if list(it[1]) != state), state)
            return [(action, state, cost) for action, _, cost in moves]

        return list(self.start()), successors, lambda state: self.is_goal(tuple(state))


class CountsMoves(Space):
    def run(self) -> Any:
        def successors(state: Any) -> list[Any]:
            moves = self.successors(state[0])
            return [(a, (it, self.past(state[1], a)), 1) for a, it, _ in moves if it != state[0]]

        return (self.start(), ""), successors, lambda state: self.is_goal(state[0])

    def past(self, before: str, action: str) -> str:
        return before + "."


class KeepsLastMove(CountsMoves):
    def past(self, before: str, action: str) -> str:
        return action


HISTORY_IN_STATE = Mistake(
    "history-in-state",
    N_("A state records how it was reached"),
    N_(
        "A state describes the situation and nothing else. With the path or the move count in it, "
        "a search never sees that it has been there before, and a finite space becomes endless."
    ),
)
OPERATOR_MISNAMED = Mistake(
    "operator-misnamed",
    N_("An operator has another name than in the handout"),
    N_(
        "The grader applies operators by name, so each must be exactly the handout's string: its "
        "words, its spaces, its case and the number that it counts from."
    ),
    on_paper=False,
)
OPERATOR_MISSING = Mistake(
    "operator-missing",
    N_("An operator is missing"),
    N_(
        "successors lists every operator of the handout that applies, for every jug, column or "
        "direction. Without one, some states cannot be reached."
    ),
)
WRONG_SUCCESSOR_FORM = Mistake(
    "wrong-successor-form",
    N_("A successor is not (action, state, 1)"),
    N_(
        "successors returns a list of triples, even if it is an empty one: the operator's name, "
        "the state that it leads to, and a cost of 1."
    ),
    "central",
    on_paper=False,
)
STATE_CHANGED_IN_PLACE = Mistake(
    "state-changed-in-place",
    N_("successors changes the state that it is given"),
    N_(
        "A search keeps the old state, and applies its other operators to it too. Each successor "
        "needs a copy of its own, and in a grid so does each row."
    ),
    "central",
    on_paper=False,
)
NO_MOVES_FROM_GOAL = Mistake(
    "no-moves-from-goal",
    N_("A goal has no successors"),
    N_(
        "Operators apply in a goal as anywhere else. It is the search that decides to stop there, "
        "and not the space."
    ),
    on_paper=False,
)
SPACE_SKIPS_SEEN = Mistake(
    "space-skips-seen",
    N_("successors leaves out states that it has met before"),
    N_(
        "A space says what can be done in a state, whoever asks and however often. It is the "
        "search that remembers where it has been."
    ),
    on_paper=False,
)


def of_any_space() -> list[Misconception]:
    return unpaired(
        OPERATOR_MISNAMED(Capitalised),
        WRONG_SUCCESSOR_FORM(Pairs),
        STATE_CHANGED_IN_PLACE(InPlace),
        WRONG_RETURN_FORM(WithoutGoalTest),
    )


def of_spaces_with_cycles() -> list[Misconception]:
    return unpaired(
        HISTORY_IN_STATE(CountsMoves, KeepsLastMove),
        NO_MOVES_FROM_GOAL(EndsAtAGoal),
        SPACE_SKIPS_SEEN(SkipsSeen),
    )
