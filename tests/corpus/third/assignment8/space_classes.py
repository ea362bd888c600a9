"""Model-written: classes with lists as states, Bellman-Ford, and cached goal positions."""

from itertools import combinations, permutations


class Jugs:
    def __init__(self, capacities, target):
        self.sizes, self.target = capacities, target
        self.start = [0 for _ in capacities]

    def is_goal(self, state):
        return state[0] == self.target

    def successors(self, state):
        moves = []
        for i in range(len(state)):
            if state[i] < self.sizes[i]:
                moves.append((f"fill {i}", state[:i] + [self.sizes[i]] + state[i + 1 :], 1))
            if state[i] > 0:
                moves.append((f"empty {i}", state[:i] + [0] + state[i + 1 :], 1))
        for i, j in permutations(range(len(state)), 2):
            new = state[:]
            while new[i] > 0 and new[j] < self.sizes[j]:
                new[i] -= 1
                new[j] += 1
            moves.append((f"pour {i} {j}", new, 1))
        return moves


class Chessboard:
    def __init__(self, n):
        self.n = n
        self.start = frozenset()

    def is_goal(self, placed):
        return len(placed) == self.n

    def successors(self, placed):
        row = len(placed) + 1
        attacked = set()
        for r, c in placed:
            attacked |= {c, c + (row - r), c - (row - r)}
        free = set(range(1, self.n + 1)) - attacked
        return [("column " + str(c), placed | {(row, c)}, 1) for c in free]


class Puzzle:
    def __init__(self, board, goal, width):
        self.start = [list(board[k : k + width]) for k in range(0, len(board), width)]
        self.goal = goal
        self.steps = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}

    def is_goal(self, grid):
        return tuple(tile for row in grid for tile in row) == tuple(self.goal)

    def successors(self, grid):
        r = next(k for k, row in enumerate(grid) if 0 in row)
        c = grid[r].index(0)
        moves = []
        for name, (dr, dc) in self.steps.items():
            if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]):
                new = [row[:] for row in grid]
                new[r][c], new[r + dr][c + dc] = new[r + dr][c + dc], 0
                moves.append((name, new, 1))
        return moves


def water_jugs(capacities, target):
    return Jugs(capacities, target)


def queens(n):
    return Chessboard(n)


def sliding_puzzle(board, goal, width):
    return Puzzle(board, goal, width)


def is_admissible(problem, states):
    arcs = [(n, m, cost) for n in states for _, m, cost in problem.successors(n)]
    star = {n: 0 if problem.is_goal(n) else float("inf") for n in states}
    for _ in range(len(states)):
        for n, m, cost in arcs:
            star[n] = min(star[n], cost + star[m])
    too_high = [n for n in states if problem.h(n) > star[n]]
    return not too_high


def is_consistent(problem, states):
    h = {n: problem.h(n) for n in states}
    zero_at_goals = all(h[n] == 0 for n in states if problem.is_goal(n))
    slack = [cost + h[m] - h[n] for n in states for _, m, cost in problem.successors(n)]
    return zero_at_goals and all(gap >= 0 for gap in slack)


def signature(board):
    side = round(len(board) ** 0.5)
    count = sum(1 for a, b in combinations(board, 2) if a > b > 0)
    blank_row = board.index(0) // side
    return count if side % 2 else count + blank_row


def solvable(board, goal):
    return (signature(board) - signature(goal)) % 2 == 0


HOMES = {}
PAIRS = [(k, k + 1) for k in range(9) if k % 3 != 2] + [(k, k + 3) for k in range(6)]


def heuristic(board, goal):
    if goal not in HOMES:
        HOMES[goal] = {tile: divmod(k, 3) for k, tile in enumerate(goal)}
    home = HOMES[goal]
    distance = 0
    for k, tile in enumerate(board):
        if tile:
            distance += abs(k // 3 - home[tile][0]) + abs(k % 3 - home[tile][1])
    swaps = 0
    for a, b in PAIRS:
        if board[a] and board[b] and (board[a], board[b]) == (goal[b], goal[a]):
            swaps += 1
    return distance + 2 * swaps
