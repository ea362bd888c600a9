"""Model-written: tuple states with closures, and Bellman-Ford for the true costs."""

import math


def water_jugs(capacities, target):
    def successors(state):
        moves = []
        for i, size in enumerate(capacities):
            moves.append((f"fill {i}", state[:i] + (size,) + state[i + 1 :], 1))
            moves.append((f"empty {i}", state[:i] + (0,) + state[i + 1 :], 1))
            for j in range(len(capacities)):
                if i == j:
                    continue
                jugs = list(state)
                amount = min(state[i], capacities[j] - state[j])
                jugs[i] -= amount
                jugs[j] += amount
                moves.append((f"pour {i} {j}", tuple(jugs), 1))
        return moves

    return (0,) * len(capacities), successors, lambda state: state[0] == target


def queens(n):
    def safe(state, col):
        row = len(state)
        return all(c != col and abs(c - col) != row - r for r, c in enumerate(state))

    def successors(state):
        return [(f"column {c}", state + (c,), 1) for c in range(1, n + 1) if safe(state, c)]

    return (), successors, lambda state: len(state) == n


def sliding_puzzle(board, goal, width):
    height = len(board) // width
    steps = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}

    def successors(state):
        blank = state.index(0)
        row, col = divmod(blank, width)
        moves = []
        for name, (dr, dc) in steps.items():
            if 0 <= row + dr < height and 0 <= col + dc < width:
                other = blank + dr * width + dc
                tiles = list(state)
                tiles[blank], tiles[other] = tiles[other], 0
                moves.append((name, tuple(tiles), 1))
        return moves

    return board, successors, lambda state: state == goal


def is_admissible(problem, states):
    true_cost = {s: 0 if problem.is_goal(s) else math.inf for s in states}
    edges = [(s, m, cost) for s in states for _, m, cost in problem.successors(s)]
    for _ in states:
        for s, m, cost in edges:
            true_cost[s] = min(true_cost[s], cost + true_cost[m])
    return all(problem.h(s) <= true_cost[s] for s in states)


def is_consistent(problem, states):
    for s in states:
        if problem.is_goal(s) and problem.h(s) != 0:
            return False
        for _, m, cost in problem.successors(s):
            if problem.h(s) > cost + problem.h(m):
                return False
    return True


def solvable(board, goal):
    width = math.isqrt(len(board))

    def parity(layout):
        tiles = [t for t in layout if t != 0]
        total = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
        if width % 2 == 0:
            total += layout.index(0) // width
        return total % 2

    return parity(board) == parity(goal)


def heuristic(board, goal):
    total = 0
    for here, tile in enumerate(board):
        if tile == 0:
            continue
        home = goal.index(tile)
        distance = abs(here // 3 - home // 3) + abs(here % 3 - home % 3)
        total += distance
        swapped = board[home] != 0 and board[home] == goal[here]
        if swapped and distance == 1 and here < home:
            total += 2
    return total
