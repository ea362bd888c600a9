"""Model-written: classes with unhashable states, Dijkstra, cycle parity and linear conflicts."""

import heapq
from dataclasses import dataclass
from functools import lru_cache


@dataclass
class Shelf:
    room: list  # the empty space in each jug, not the water


class water_jugs:
    def __init__(self, capacities, target):
        self.sizes, self.target = capacities, target
        self.start = Shelf(list(capacities))

    def is_goal(self, shelf):
        return self.sizes[0] - shelf.room[0] == self.target

    def successors(self, shelf):
        result = []
        for i, size in enumerate(self.sizes):
            for name, room in (("empty", size), ("fill", 0)):
                if shelf.room[i] != room:
                    after = Shelf([*shelf.room[:i], room, *shelf.room[i + 1 :]])
                    result.append((f"{name} {i}", after, 1))
            for j in range(len(self.sizes)):
                room = shelf.room[:]
                while i != j and room[i] < size and room[j] > 0:
                    room[i] += 1
                    room[j] -= 1
                if room != shelf.room:
                    result.append((f"pour {i} {j}", Shelf(room), 1))
        return result


class queens:
    def __init__(self, n):
        self.n, self.start = n, set()

    def is_goal(self, squares):
        return len(squares) == self.n

    def successors(self, squares):
        row = len(squares)
        return [
            (f"column {c + 1}", squares | {(row, c)}, 1)
            for c in reversed(range(self.n))
            if not any(c == x or row - c == y - x or row + c == y + x for y, x in squares)
        ]


class sliding_puzzle:
    def __init__(self, board, goal, width):
        self.start, self.goal = (
            [list(it[i : i + width]) for i in range(0, len(it), width)] for it in (board, goal)
        )

    def is_goal(self, grid):
        return grid == self.goal

    def successors(self, grid):
        r = next(r for r, row in enumerate(grid) if 0 in row)
        c, result = grid[r].index(0), []
        moves = {"up": (r - 1, c), "down": (r + 1, c), "left": (r, c - 1), "right": (r, c + 1)}
        for name, (y, x) in moves.items():
            if y in range(len(grid)) and x in range(len(grid[0])):
                new = [row[:] for row in grid]
                new[r][c], new[y][x] = new[y][x], 0
                result.append((name, new, 1.0))
        return result


def is_admissible(problem, states):
    for state in states:
        heap, done = [(0, state)], set()
        while heap:
            g, node = heapq.heappop(heap)
            if problem.is_goal(node):
                if problem.h(state) > g:
                    return False
                break
            if node not in done:
                done.add(node)
                for _, child, cost in problem.successors(node):
                    heapq.heappush(heap, (g + cost, child))
    return True


def is_consistent(problem, states):
    h = problem.h
    slack = [cost + h(m) - h(n) for n in states for _, m, cost in problem.successors(n)]
    return min(slack, default=0) >= 0 and not any(h(n) for n in states if problem.is_goal(n))


def solvable(board, goal):
    """Each move is one exchange, and takes the blank one square."""
    width, tiles, swaps = round(len(board) ** 0.5), list(board), 0
    for i, tile in enumerate(goal):
        j = tiles.index(tile)
        if i != j:
            tiles[i], tiles[j] = tiles[j], tiles[i]
            swaps += 1
    return (swaps + sum(divmod(board.index(0), width) + divmod(goal.index(0), width))) % 2 == 0


@lru_cache(maxsize=None)  # noqa: UP033
def line_cost(tiles, line, is_row, goal):
    """The moves across this line, plus 2 for each tile that has to leave it to let others by."""
    homes = [divmod(goal.index(tile), 3)[:: 1 if is_row else -1] for tile in tiles if tile]
    staying = [place for home, place in homes if home == line]
    longest = []
    for i, place in enumerate(staying):
        longest.append(1 + max([longest[j] for j in range(i) if staying[j] < place], default=0))
    across = sum(abs(home - line) for home, _ in homes)
    return across + 2 * (len(staying) - max(longest, default=0))


def heuristic(board, goal):
    total = 0
    for i in range(3):
        total += line_cost(board[3 * i : 3 * i + 3], i, True, goal)
        total += line_cost(board[i::3], i, False, goal)
    return total
