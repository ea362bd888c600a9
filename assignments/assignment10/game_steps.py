"""The steps of minimax and alpha-beta, and each of them done differently."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

from grader.problems.games import Game, Move

Window = tuple[float, float]


@dataclass(slots=True)
class Node:
    state: str
    level: int = 0
    alpha: float = -inf
    beta: float = inf
    maximising: bool = True
    best: float = 0
    move: Move | None = None
    latest: float = 0  # the value of the last move that was tried
    given: Window = (-inf, inf)


class Minimax:
    """Games are finite, and each evaluation is counted against the budget, so every form ends."""

    def __init__(self, problem: Game, depth: int) -> None:
        self.problem, self.depth = problem, depth

    def run(self) -> Any:
        return self.answer(self.search(Node(self.problem.start)))

    def search(self, node: Node) -> Node:
        if self.is_deep_enough(node) or self.is_over(node):
            node.best = self.evaluate(node)
            return node
        node.maximising, node.given = self.is_max(node), (node.alpha, node.beta)
        node.best = self.worst(node)
        for move, state in self.moves(node):
            child = self.search(Node(state, node.level + 1, *self.window(node)))
            node.latest = child.best
            if self.take(node, move, child):
                break
        node.best = self.backed_up(node)
        return node

    def is_deep_enough(self, node: Node) -> bool:
        return node.level == self.depth

    def is_over(self, node: Node) -> bool:
        return self.problem.is_terminal(node.state)

    def evaluate(self, node: Node) -> float:
        return self.problem.evaluate(node.state)

    def is_max(self, node: Node) -> bool:
        return self.problem.is_max(node.state)

    def worst(self, node: Node) -> float:
        return -inf if node.maximising else inf

    def moves(self, node: Node) -> list[tuple[Move, str]]:
        return self.problem.moves(node.state)

    def window(self, node: Node) -> Window:
        return node.alpha, node.beta

    def take(self, node: Node, move: Move, child: Node) -> bool:
        """Gives whether the remaining moves are left out."""
        self.compare(node, move, child)
        return self.stops(node, child)

    def compare(self, node: Node, move: Move, child: Node) -> None:
        if self.is_better(node, child.best):
            node.best, node.move = child.best, move

    def is_better(self, node: Node, value: float) -> bool:
        return value > node.best if node.maximising else value < node.best

    def stops(self, node: Node, child: Node) -> bool:
        return False

    def backed_up(self, node: Node) -> float:
        return node.best

    def answer(self, root: Node) -> Any:
        return root.best, root.move


class AlphaBeta(Minimax):
    def __init__(self, problem: Game, depth: int, cutoff: Callable[[str, str], None]) -> None:
        super().__init__(problem, depth)
        self.cutoff = cutoff

    def stops(self, node: Node, child: Node) -> bool:
        self.tighten(node)
        if is_cut := self.is_cut(node):
            self.report(node, child)
        return is_cut

    def tighten(self, node: Node) -> None:
        if node.maximising:
            node.alpha = max(node.alpha, node.best)
        else:
            node.beta = min(node.beta, node.best)

    def is_cut(self, node: Node) -> bool:
        return node.alpha >= node.beta

    def report(self, node: Node, child: Node) -> None:
        self.cutoff(node.state, "beta" if node.maximising else "alpha")


class FailHard(Minimax):
    """Returning a bound in place of best is right, but it changes how some mistakes show."""

    def backed_up(self, node: Node) -> float:
        return min(max(node.best, node.given[0]), node.given[1])


# Where the search stops


class OneDeeper(Minimax):
    def is_deep_enough(self, node: Node) -> bool:
        return node.level == self.depth + 1


class OneShallower(Minimax):
    def is_deep_enough(self, node: Node) -> bool:
        return node.level == max(1, self.depth - 1)


class CountsRounds(Minimax):
    def is_deep_enough(self, node: Node) -> bool:
        return node.level == 2 * self.depth


class CountsMinsMoves(Minimax):
    def is_deep_enough(self, node: Node) -> bool:
        return node.level == 2 * self.depth - (not self.problem.is_max(self.problem.start))


class CountsMaxsMoves(Minimax):
    def is_deep_enough(self, node: Node) -> bool:
        return node.level == 2 * self.depth - self.problem.is_max(self.problem.start)


class Unlimited(Minimax):
    def is_deep_enough(self, node: Node) -> bool:
        return False


class NeverOver(Minimax):
    def is_over(self, node: Node) -> bool:
        return False


class StartNeverOver(Minimax):
    def is_over(self, node: Node) -> bool:
        return node.level > 0 and super().is_over(node)


class CrashesWithoutMoves(Minimax):
    def backed_up(self, node: Node) -> float:
        return max(node.best for _ in self.moves(node))


class EvaluatesAll(Minimax):
    def moves(self, node: Node) -> list[tuple[Move, str]]:
        self.evaluate(node)
        return super().moves(node)


class FirstMoveOnly(Minimax):
    def moves(self, node: Node) -> list[tuple[Move, str]]:
        return super().moves(node)[:1]


class MovesReversed(Minimax):
    def moves(self, node: Node) -> list[tuple[Move, str]]:
        return super().moves(node)[::-1]


# Whose turn it is


class AlwaysMax(Minimax):
    def is_max(self, node: Node) -> bool:
        return True


class AlwaysTheStarter(Minimax):
    def is_max(self, node: Node) -> bool:
        return self.problem.is_max(self.problem.start)


class SameBelowTheStart(Minimax):
    def is_max(self, node: Node) -> bool:
        return self.problem.is_max(self.problem.start) == (node.level == 0)


class SwapsPlayers(Minimax):
    def is_max(self, node: Node) -> bool:
        return not super().is_max(node)


class StarterMovesTwice(Minimax):
    def is_max(self, node: Node) -> bool:
        return super().is_max(node) == (node.level == 0)


class AlternatesFromMax(Minimax):
    def is_max(self, node: Node) -> bool:
        return node.level % 2 == 0


class StartIsMax(Minimax):
    def is_max(self, node: Node) -> bool:
        return node.level == 0 or super().is_max(node)


class LeavesForTheMover(Minimax):
    """Negamax that does not turn MAX's evaluation round for MIN."""

    def evaluate(self, node: Node) -> float:
        return super().evaluate(node) * (1 if self.problem.is_max(node.state) else -1)


class AnswerForTheMover(Minimax):
    def answer(self, root: Node) -> Any:
        return root.best * (1 if self.problem.is_max(root.state) else -1), root.move


# The best value and move


class MaxFromZero(Minimax):
    def worst(self, node: Node) -> float:
        return 0 if node.maximising else inf


class BothFromZero(Minimax):
    def worst(self, node: Node) -> float:
        return 0


class FromABillion(Minimax):
    def worst(self, node: Node) -> float:
        return -1e9 if node.maximising else 1e9


class EqualIsBetter(Minimax):
    def is_better(self, node: Node, value: float) -> bool:
        return value == node.best or super().is_better(node, value)


class KeepsLastMove(Minimax):
    def compare(self, node: Node, move: Move, child: Node) -> None:
        super().compare(node, move, child)
        node.move = move


class KeepsFirstMove(Minimax):
    def compare(self, node: Node, move: Move, child: Node) -> None:
        first = move if node.move is None else node.move
        super().compare(node, move, child)
        node.move = first


class KeepsNoMove(Minimax):
    def answer(self, root: Node) -> Any:
        return root.best, None


class KeepsChildsMove(Minimax):
    def compare(self, node: Node, move: Move, child: Node) -> None:
        super().compare(node, move if child.move is None else child.move, child)


class KeepsState(Minimax):
    def compare(self, node: Node, move: Move, child: Node) -> None:
        super().compare(node, child.state, child)


class BacksUpLatest(Minimax):
    def backed_up(self, node: Node) -> float:
        return node.latest


class ValueAlone(Minimax):
    def answer(self, root: Node) -> Any:
        return root.best


# The bounds


class CutsIfCrossed(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return node.alpha > node.beta


class MaxCutsIfCrossed(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return node.best > node.beta if node.maximising else node.best <= node.alpha


class MinCutsIfCrossed(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return node.best >= node.beta if node.maximising else node.best < node.alpha


class NeverCuts(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return False


class OnlyMaxCuts(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return node.maximising and super().is_cut(node)


class OnlyMinCuts(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return not node.maximising and super().is_cut(node)


class CutsIfOpen(AlphaBeta):
    def is_cut(self, node: Node) -> bool:
        return node.alpha <= node.beta


class ParentsBoundOnly(AlphaBeta):
    def window(self, node: Node) -> Window:
        return (node.best, inf) if node.maximising else (-inf, node.best)


class FreshAtTheStart(AlphaBeta):
    def window(self, node: Node) -> Window:
        return super().window(node) if node.level else (-inf, inf)


class HandsDownSwapped(AlphaBeta):
    def window(self, node: Node) -> Window:
        return node.beta, node.alpha


class TightensTheOther(AlphaBeta):
    def tighten(self, node: Node) -> None:
        if node.maximising:
            node.beta = min(node.beta, node.best)
        else:
            node.alpha = max(node.alpha, node.best)


class OverwritesBound(AlphaBeta):
    def tighten(self, node: Node) -> None:
        if node.maximising:
            node.alpha = node.best
        else:
            node.beta = node.best


class SharesBounds(AlphaBeta):
    def tighten(self, node: Node) -> None:
        node.alpha, node.beta = getattr(self, "_bounds", (-inf, inf))
        super().tighten(node)
        self._bounds = node.alpha, node.beta


class CutsBeforeComparing(AlphaBeta):
    def take(self, node: Node, move: Move, child: Node) -> bool:
        if child.best >= node.beta if node.maximising else child.best <= node.alpha:
            self.report(node, child)
            return True
        return super().take(node, move, child)


# Reporting


class GoesOn(AlphaBeta):
    def stops(self, node: Node, child: Node) -> bool:
        super().stops(node, child)
        return False


class SwapsNames(AlphaBeta):
    def report(self, node: Node, child: Node) -> None:
        self.cutoff(node.state, "alpha" if node.maximising else "beta")


class ReportsChild(AlphaBeta):
    def report(self, node: Node, child: Node) -> None:
        self.cutoff(child.state, "beta" if node.maximising else "alpha")


class ReportsTwice(AlphaBeta):
    def report(self, node: Node, child: Node) -> None:
        super().report(node, child)
        super().report(node, child)


class Silent(AlphaBeta):
    def report(self, node: Node, child: Node) -> None:
        pass
