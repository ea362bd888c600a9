"""Model-written: nested recursive helpers, and an AO* that revises parents upward."""

import math

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]


def label_nodes(problem):
    labels = {}

    def label(node):
        if node in labels:
            return labels[node]
        solved = problem.is_goal(node)
        for children, _ in problem.connectors(node):
            results = [label(child) for child in children]
            if all(results):
                solved = True
        labels[node] = solved
        return solved

    label(problem.start)
    return labels


def ao_star(problem):
    q = {problem.start: problem.h(problem.start)}
    options, marks, parents = {}, {}, {}

    def walk(node, seen, tips):
        if node in seen or problem.is_goal(node):
            return
        seen.add(node)
        if node not in options:
            tips.append(node)
        for child in marks.get(node, ()):
            walk(child, seen, tips)

    def revise(node):
        old, best = q[node], math.inf
        for children, cost in options[node]:
            total = cost + sum(q[child] for child in children)
            if total < best:
                best, marks[node] = total, children
        q[node] = best
        if best != old:
            for parent in parents.get(node, []):
                revise(parent)

    while q[problem.start] < math.inf:
        seen, tips = set(), []
        walk(problem.start, seen, tips)
        if not tips:
            return {node: marks[node] for node in seen}, q[problem.start]
        tip = tips[0]
        options[tip] = problem.connectors(tip)
        for children, _ in options[tip]:
            for child in children:
                q.setdefault(child, problem.h(child))
                parents.setdefault(child, []).append(tip)
        revise(tip)
    return None


def minimax(problem, depth):
    def search(state, left):
        if left == 0 or problem.is_terminal(state):
            return problem.evaluate(state), None
        maximising = problem.is_max(state)
        best = -math.inf if maximising else math.inf
        best_move = None
        for move, child in problem.moves(state):
            value, _ = search(child, left - 1)
            if (maximising and value > best) or (not maximising and value < best):
                best, best_move = value, move
        return best, best_move

    return search(problem.start, depth)


def alphabeta(problem, depth, cutoff):
    def search(state, left, alpha, beta):
        if left == 0 or problem.is_terminal(state):
            return problem.evaluate(state), None
        maximising = problem.is_max(state)
        best = -math.inf if maximising else math.inf
        best_move = None
        for move, child in problem.moves(state):
            value, _ = search(child, left - 1, alpha, beta)
            if maximising and value > best:
                best, best_move = value, move
                alpha = max(alpha, best)
            elif not maximising and value < best:
                best, best_move = value, move
                beta = min(beta, best)
            if alpha >= beta:
                cutoff(state, "beta" if maximising else "alpha")
                break
        return best, best_move

    return search(problem.start, depth, -math.inf, math.inf)


def open_lines(board):
    lines = ["".join(board[i] for i in line) for line in ROWS + COLUMNS + DIAGONALS]
    if "XXX" in lines:
        return 100
    if "OOO" in lines:
        return -100
    for_x = sum("O" not in line for line in lines)
    for_o = sum("X" not in line for line in lines)
    return for_x - for_o
