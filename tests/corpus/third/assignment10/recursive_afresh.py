"""Model-written: recursion throughout, with every q worked out afresh on each pass of AO*."""

import math

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def label_nodes(problem):
    labels = {}

    def label(node):
        if node not in labels:
            if problem.is_goal(node):
                labels[node] = True
            else:
                groups = [[label(kid) for kid in kids] for kids, _ in problem.connectors(node)]
                labels[node] = any(all(group) for group in groups)
        return labels[node]

    label(problem.start)
    return labels


def ao_star(problem):
    expanded, q, mark = {}, {}, {}

    def value(node):
        if node not in q:
            if node not in expanded:
                q[node] = problem.h(node)
            else:
                best = math.inf
                for kids, cost in expanded[node]:
                    total = cost + sum(value(kid) for kid in kids)
                    if total < best:
                        best, mark[node] = total, kids
                q[node] = best
        return q[node]

    def follow(node, solution, tips):
        if problem.is_goal(node) or node in solution:
            return
        if node not in expanded:
            tips.append(node)
            return
        solution[node] = mark[node]
        for kid in mark[node]:
            follow(kid, solution, tips)

    while value(problem.start) < math.inf:
        solution, tips = {}, []
        follow(problem.start, solution, tips)
        if not tips:
            return solution, q[problem.start]
        tip = tips[0]
        expanded[tip] = problem.connectors(tip)
        q.clear()
    return None


def minimax(problem, depth):
    def search(state, left):
        if left == 0 or problem.is_terminal(state):
            return problem.evaluate(state), None
        results = [(search(after, left - 1)[0], move) for move, after in problem.moves(state)]
        choose = max if problem.is_max(state) else min
        return choose(results, key=lambda pair: pair[0])

    return search(problem.start, depth)


def alphabeta(problem, depth, cutoff):
    def search(state, left, alpha, beta):
        if left == 0 or problem.is_terminal(state):
            return problem.evaluate(state), None
        maximising = problem.is_max(state)
        best, best_move = (-math.inf if maximising else math.inf), None
        for move, after in problem.moves(state):
            value, _ = search(after, left - 1, alpha, beta)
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
    lines = ["".join(board[i] for i in line) for line in LINES]
    if "XXX" in lines:
        return 100
    if "OOO" in lines:
        return -100
    return sum("O" not in line for line in lines) - sum("X" not in line for line in lines)
