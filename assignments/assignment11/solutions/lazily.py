"""Model-written: generators that yield every solution, and tables that are dicts of routes."""

from itertools import product


def generate_and_test(domains, test):
    return next(filter(test, product(*domains)), None)


def forward_checking(domains, allowed, trace):
    def solutions(given, left):
        trace(given, left)
        if not left:
            yield given
        elif all(left.values()):
            x, *others = left
            for a in left[x]:
                pruned = {y: [b for b in left[y] if allowed(y, b, x, a)] for y in others}
                yield from solutions({**given, x: a}, pruned)

    return next(solutions({}, domains), None)


def weighted_astar(problem, weight, trace):
    waiting, closed = {problem.start: (0, [problem.start])}, {}
    while waiting:
        trace(list(waiting), list(closed))
        node = min(waiting, key=lambda it: waiting[it][0] + weight * problem.h(it))
        g, route = closed[node] = waiting.pop(node)
        if problem.is_goal(node):
            return route, g
        for _action, child, cost in problem.successors(node):
            known = waiting.get(child) or closed.get(child)
            if known is None or g + cost < known[0]:
                closed.pop(child, None)
                waiting[child] = g + cost, [*route, child]
    return None


def diag(size, row, column):
    return size - min(abs(row - column), abs(row + column - size - 1))


def queens(size, trace):
    def solutions(placed):
        trace(placed)
        if (row := len(placed) + 1) > size:
            yield placed
            return
        for column in sorted(range(1, size + 1), key=lambda it: diag(size, row, it)):
            if all(abs(column - it) not in (0, row - at) for at, it in enumerate(placed, 1)):
                yield from solutions((*placed, column))

    return next(solutions(()), None)


def images(board):
    rows = [board[:3], board[3:6], board[6:]]
    for _turn in range(4):
        rows = ["".join(it) for it in zip(*rows[::-1], strict=True)]
        yield "".join(rows)
        yield "".join(rows[::-1])


def is_won(board):
    lines = (line for it in images(board) for line in (it[:3], it[3:6], it[::4]))
    return any(it in ("XXX", "OOO") for it in lines)


def distinct_boards(board, plies):
    boards = {board}
    for _ply in range(plies):
        boards = {
            max(images(it[:at] + "XO"[it.count("X") - it.count("O")] + it[at + 1 :]))
            for it in boards
            if not is_won(it)
            for at in range(9)
            if it[at] == "."
        }
    return list(boards)
