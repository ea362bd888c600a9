"""Model-written: negamax with fail-hard bounds, a fixed point, and AO* with SOLVED labels."""

import math


def label_nodes(problem):
    nodes = [problem.start]
    for node in nodes:
        for children, _ in problem.connectors(node):
            nodes += [child for child in children if child not in nodes]
    solved = {node for node in nodes if problem.is_goal(node)}
    for _ in nodes:
        for node in nodes:
            if any(solved.issuperset(children) for children, _ in problem.connectors(node)):
                solved.add(node)
    return {node: node in solved for node in nodes}


class Node:
    def __init__(self, problem, name):
        self.name, self.cost, self.solved = name, problem.h(name), problem.is_goal(name)
        self.connectors, self.mark, self.parents = None, [], []


def ao_star(problem):
    root = Node(problem, problem.start)
    nodes = {root.name: root}
    while not root.solved:
        if root.cost == math.inf:
            return None
        tip = root
        while tip.connectors is not None:
            tip = next(child for child in tip.mark if not child.solved)
        tip.connectors = []
        for names, cost in problem.connectors(tip.name):
            children = [nodes.setdefault(name, Node(problem, name)) for name in names]
            tip.connectors.append((children, cost))
            for child in children:
                child.parents.append(tip)
        waiting = [tip]
        while waiting:
            node = waiting.pop(0)
            before = node.cost, node.solved
            node.cost = math.inf
            for children, cost in node.connectors:
                total = cost + sum(child.cost for child in children)
                if total <= node.cost:
                    node.cost, node.mark = total, children
            node.solved = node.cost < math.inf and all(child.solved for child in node.mark)
            if (node.cost, node.solved) != before:
                waiting += [parent for parent in node.parents if node in parent.mark]
    return {name: [child.name for child in node.mark] for name, node in nodes.items()}, root.cost


def negamax(problem, state, depth, alpha, beta, cutoff):
    sign = 1 if problem.is_max(state) else -1
    if depth == 0 or problem.is_terminal(state):
        return sign * problem.evaluate(state), None
    choice = None
    for move, child in problem.moves(state):
        window = (-beta, -alpha) if cutoff else (-math.inf, math.inf)
        value = -negamax(problem, child, depth - 1, *window, cutoff)[0]
        if value >= beta:
            cutoff(state, "β" if sign == 1 else "α")
            return beta, move
        if value > alpha:
            alpha, choice = value, move
    return alpha, choice


def alphabeta(problem, depth, cutoff):
    value, move = negamax(problem, problem.start, depth, -math.inf, math.inf, cutoff)
    return (value if problem.is_max(problem.start) else -value), move


def minimax(problem, depth):
    return alphabeta(problem, depth, None)


LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def open_lines(board):
    score = 0
    for line in LINES:
        marks = {board[square] for square in line}
        if marks in ({"X"}, {"O"}):
            return 100 if "X" in marks else -100
        score += (marks <= {"X", "."}) - (marks <= {"O", "."})
    return score
