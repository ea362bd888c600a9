"""Model-written: tuples and closures, Dijkstra backward from the goals, and reversed pairs."""

import heapq
import math


def water_jugs(capacities, target):
    def changed(state, amounts):
        return tuple(amounts.get(k, litres) for k, litres in enumerate(state))

    def successors(state):
        out = []
        for i, size in enumerate(capacities):
            out.append((f"fill {i}", changed(state, {i: size}), 1))
            out.append((f"empty {i}", changed(state, {i: 0}), 1))
            for j in range(len(capacities)):
                if j != i:
                    flow = min(state[i], capacities[j] - state[j])
                    after = changed(state, {i: state[i] - flow, j: state[j] + flow})
                    out.append((f"pour {i} {j}", after, 1))
        return out

    return (0,) * len(capacities), successors, lambda state: state[0] == target


def queens(n):
    def safe(state, col):
        row = len(state)
        return all(c != col and abs(c - col) != row - r for r, c in enumerate(state))

    def successors(state):
        return [(f"column {c}", (*state, c), 1) for c in range(1, n + 1) if safe(state, c)]

    return (), successors, lambda state: len(state) == n


def sliding_puzzle(board, goal, width):
    def successors(state):
        blank = state.index(0)
        options = []
        if blank % width > 0:
            options.append(("left", blank - 1))
        if blank >= width:
            options.append(("up", blank - width))
        if blank % width < width - 1:
            options.append(("right", blank + 1))
        if blank + width < len(state):
            options.append(("down", blank + width))
        for name, other in options:
            tiles = list(state)
            tiles[blank], tiles[other] = tiles[other], 0
            yield name, tuple(tiles), 1

    return tuple(board), successors, lambda state: state == tuple(goal)


def is_admissible(problem, states):
    into = {s: [] for s in states}
    for s in states:
        for _, t, cost in problem.successors(s):
            into[t].append((s, cost))
    heap = [(0, s) for s in states if problem.is_goal(s)]
    heapq.heapify(heap)
    true = {}
    while heap:
        d, s = heapq.heappop(heap)
        if s not in true:
            true[s] = d
            for earlier, cost in into[s]:
                heapq.heappush(heap, (d + cost, earlier))
    return all(problem.h(s) <= true.get(s, math.inf) for s in states)


def is_consistent(problem, states):
    for s in states:
        if problem.is_goal(s) and problem.h(s) != 0:
            return False
        for _, t, cost in problem.successors(s):
            if problem.h(s) > cost + problem.h(t):
                return False
    return True


def solvable(board, goal):
    width = math.isqrt(len(board))

    def parity(squares):
        tiles = [t for t in squares if t != 0]
        total = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
        if width % 2 == 0:
            total += squares.index(0) // width
        return total % 2

    return parity(board) == parity(goal)


def heuristic(board, goal):
    total = 0
    for i, tile in enumerate(board):
        if tile == 0:
            continue
        j = goal.index(tile)
        away = abs(i // 3 - j // 3) + abs(i % 3 - j % 3)
        total += away
        if away == 1 and i < j and board[j] != 0 and board[j] == goal[i]:
            total += 2
    return total
