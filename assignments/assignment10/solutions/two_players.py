"""Model-written: a function for each player, and an AO* that works every cost out afresh."""

INFINITY = float("inf")


def label_nodes(problem):
    labels = {}

    def visit(node):
        labels[node] = problem.is_goal(node)
        for children, _ in problem.connectors(node):
            if all(list(map(visit, children))):
                labels[node] = True
        return labels[node]

    visit(problem.start)
    return labels


def ao_star(problem):
    expanded = set()

    def best(node):
        """The cost, tips and connectors of the best partial solution graph below the node."""
        if problem.is_goal(node):
            return 0, [], {}
        if node not in expanded:
            return problem.h(node), [node], {}
        options = [(INFINITY, [], {})]
        for children, cost in problem.connectors(node):
            tips, graph = [], {node: set(children)}
            for child in children:
                more, its_tips, its_graph = best(child)
                cost, tips, graph = cost + more, tips + its_tips, graph | its_graph
            options.append((cost, tips, graph))
        return min(options, key=lambda option: option[0])

    while True:
        cost, tips, graph = best(problem.start)
        if cost == INFINITY:
            return None
        if not tips:
            return [graph, cost]
        expanded.add(tips[0])


def minimax(problem, depth):
    def value(state, level):
        if level == depth or not problem.moves(state):
            return problem.evaluate(state)
        choose = max if problem.is_max(state) else min
        return choose(value(child, level + 1) for _, child in problem.moves(state))

    best = value(problem.start, 0)
    moves = (move for move, child in problem.moves(problem.start) if value(child, 1) == best)
    return best, next(moves, None)


def alphabeta(problem, depth, cutoff):
    def max_value(state, depth, alpha, beta):
        if problem.is_terminal(state) or depth <= 0:
            return problem.evaluate(state), None
        v, choice = -INFINITY, None
        for move, child in problem.moves(state):
            if v >= beta:
                cutoff(state, "beta")
                break
            reply, _ = min_value(child, depth - 1, max(alpha, v), beta)
            if reply > v:
                v, choice = reply, move
        return v, choice

    def min_value(state, depth, alpha, beta):
        if problem.is_terminal(state) or depth <= 0:
            return problem.evaluate(state), None
        v, choice = INFINITY, None
        for move, child in problem.moves(state):
            if v <= alpha:
                cutoff(state, kind="alpha")
                break
            reply, _ = max_value(child, depth - 1, alpha, min(beta, v))
            if reply < v:
                v, choice = reply, move
        return v, choice

    first = max_value if problem.is_max(problem.start) else min_value
    return first(problem.start, depth, -INFINITY, INFINITY)


def open_lines(board):
    def threes(board, player):
        grid = [board[i : i + 3] for i in (0, 3, 6)]
        diagonals = [[grid[i][i] for i in range(3)], [grid[i][2 - i] for i in range(3)]]
        lines = [*grid, *zip(*grid, strict=True), *diagonals]
        return sum(all(mark == player for mark in line) for line in lines)

    if threes(board, "X") or threes(board, "O"):
        return 100.0 if threes(board, "X") else -100.0
    return threes(board.replace(".", "X"), "X") - threes(board.replace(".", "O"), "O")
