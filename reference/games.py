"""AND/OR graphs (labelling and AO*) and games (minimax, alpha-beta, an evaluation function)."""

from collections.abc import Callable
from math import inf
from operator import itemgetter

from grader.problems.games import AndOrGraph, Connector, Game, Move

SolutionGraph = dict[str, tuple[str, ...]]
Choice = tuple[float, Move | None]


def label_nodes(problem: AndOrGraph) -> dict[str, bool]:
    solved: dict[str, bool] = {}

    def label(node: str) -> bool:
        if node in solved:  # step 1
            return solved[node]
        if problem.is_goal(node):  # step 2
            solved[node] = True
        else:
            ways = [[label(m) for m in children] for children, _ in problem.connectors(node)]
            solved[node] = any(all(way) for way in ways)  # steps 3 and 4
        return solved[node]

    label(problem.start)
    return solved


def ao_star(problem: AndOrGraph) -> tuple[SolutionGraph, float] | None:
    q = {problem.start: problem.h(problem.start)}  # step 1
    expanded: dict[str, list[Connector]] = {}
    marked: SolutionGraph = {}

    def follow_marks(node: str) -> list[str]:
        return [node, *(below for m in marked.get(node, ()) for below in follow_marks(m))]

    def revise(node: str) -> None:
        old = q[node]
        ways = [(cost + sum(q[m] for m in children), children) for children, cost in expanded[node]]
        q[node], marked[node] = min(ways, key=itemgetter(0), default=(inf, ()))  # step 6
        if q[node] != old:  # step 7
            parents = [p for p in expanded if any(node in way for way, _ in expanded[p])]
            for parent in parents:
                revise(parent)

    while q[problem.start] < inf:  # step 2
        best = follow_marks(problem.start)  # step 3
        tips = [node for node in best if node not in expanded and not problem.is_goal(node)]
        if not tips:  # step 4
            return {node: marked[node] for node in best if node in marked}, q[problem.start]
        n = tips[0]  # step 5
        expanded[n] = problem.connectors(n)
        for children, _ in expanded[n]:
            for m in children:
                q.setdefault(m, problem.h(m))
        revise(n)
    return None


def minimax(problem: Game, depth: int) -> Choice:
    def search(state: str, left: int) -> Choice:
        if left == 0 or problem.is_terminal(state):  # step 1
            return problem.evaluate(state), None
        maximising = problem.is_max(state)
        best, best_move = -inf if maximising else inf, None  # step 2
        for move, child in problem.moves(state):
            value, _ = search(child, left - 1)  # step 3
            if value > best if maximising else value < best:  # step 4
                best, best_move = value, move
        return best, best_move  # step 5

    return search(problem.start, depth)


def alphabeta(problem: Game, depth: int, cutoff: Callable[[str, str], None]) -> Choice:
    def search(state: str, left: int, alpha: float, beta: float) -> Choice:
        if left == 0 or problem.is_terminal(state):  # step 1
            return problem.evaluate(state), None
        maximising = problem.is_max(state)
        best, best_move = -inf if maximising else inf, None  # step 2
        for move, child in problem.moves(state):
            value, _ = search(child, left - 1, alpha, beta)  # step 3
            if value > best if maximising else value < best:  # step 4
                best, best_move = value, move
            if maximising:  # step 5
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta:  # step 6
                cutoff(state, "beta" if maximising else "alpha")
                break
        return best, best_move  # step 7

    return search(problem.start, depth, -inf, inf)


def open_lines(board: str) -> int:
    rows = [board[0:3], board[3:6], board[6:9]]
    columns = [board[0::3], board[1::3], board[2::3]]
    lines = [*rows, *columns, board[0::4], board[2:7:2]]
    if "XXX" in lines or "OOO" in lines:
        return 100 if "XXX" in lines else -100
    open_for_x = sum("O" not in line for line in lines)
    open_for_o = sum("X" not in line for line in lines)
    return open_for_x - open_for_o
