"""Model-written: shared structures that are changed and put back, and a heap with lazy deletion."""

import heapq


def generate_and_test(domains, test):
    chosen = []

    def fill():
        if len(chosen) == len(domains):
            return list(chosen) if test(chosen) else None
        for value in domains[len(chosen)]:
            chosen.append(value)
            found = fill()
            if found is not None:
                return found
            chosen.pop()
        return None

    return fill()


def forward_checking(domains, allowed, trace):
    live = {x: set(values) for x, values in domains.items()}
    assignment = {}

    def solve():
        trace(assignment, live)
        free = [x for x in domains if x not in assignment]
        if any(not live[x] for x in free):
            return False
        if not free:
            return True
        x = free[0]
        for a in [a for a in domains[x] if a in live[x]]:
            assignment[x] = a
            removed = [(y, b) for y in free[1:] for b in live[y] if not allowed(y, b, x, a)]
            for y, b in removed:
                live[y].discard(b)
            if solve():
                return True
            for y, b in removed:
                live[y].add(b)
            del assignment[x]
        return False

    return assignment if solve() else None


def weighted_astar(problem, weight, trace):
    start = problem.start
    heap, best, closed = [(weight * problem.h(start), 0, start, [start])], {start: 0}, set()
    while heap:
        trace(heap, closed)
        _, g, state, path = heapq.heappop(heap)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return path, g
        closed.add(state)
        for _, child, cost in problem.successors(state):
            if g + cost < best.get(child, float("inf")):
                best[child] = g + cost
                closed.discard(child)
                f = g + cost + weight * problem.h(child)
                heapq.heappush(heap, (f, g + cost, child, [*path, child]))
    return None


def diag(size, row, column):
    squares = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
    down = sum(r - c == row - column for r, c in squares)
    return max(down, sum(r + c == row + column for r, c in squares))


def queens(size, trace):
    placed = []

    def place():
        if len(placed) == size:
            return True
        trace(placed)
        row = len(placed) + 1
        for _, c in sorted((diag(size, row, c), c) for c in range(1, size + 1)):
            if all(c != q and abs(c - q) != row - r for r, q in enumerate(placed, 1)):
                placed.append(c)
                if place():
                    return True
                placed.pop()
        return False

    return placed if place() else None


def distinct_boards(board, plies):
    def images(b):
        rows = [b[0:3], b[3:6], b[6:9]]
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            yield "".join(rows)
            yield "".join(row[::-1] for row in rows)

    def won(b):
        return any(it[s] in ("XXX", "OOO") for it in images(b) for s in SLICES)

    level = {board}
    for _ in range(plies):
        kept = set()
        for b in sorted(level, reverse=True):
            mark = "X" if b.count("X") == b.count("O") else "O"
            for i in range(9):
                child = b[:i] + mark + b[i + 1 :]
                if b[i] == "." and not won(b) and kept.isdisjoint(images(child)):
                    kept.add(child)
        level = kept
    return level


SLICES = slice(0, 3), slice(3, 6), slice(0, 9, 4)
