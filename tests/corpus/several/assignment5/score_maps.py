"""Model-written: a heap with lazy deletion, g scores in a dict, and coordinates by divmod."""

from heapq import heappop, heappush


def astar(problem, trace):
    heap = [(problem.h(problem.start), problem.start)]
    g_score = {problem.start: 0}
    previous = {}
    closed = set()
    while heap:
        trace(heap, closed)
        _, current = heappop(heap)
        if current in closed:
            continue
        if problem.is_goal(current):
            path = [current]
            while path[0] in previous:
                path.insert(0, previous[path[0]])
            return path, g_score[current]
        closed.add(current)
        for _, other, cost in problem.successors(current):
            tentative = g_score[current] + cost
            if other in g_score and tentative >= g_score[other]:
                continue
            g_score[other] = tentative
            previous[other] = current
            closed.discard(other)
            estimate = problem.h(other)
            heappush(heap, (tentative + estimate, other))
    return None


def misplaced(board, goal):
    count = 0
    for i in range(len(board)):
        if board[i] != 0 and board[i] != goal[i]:
            count += 1
    return count


def manhattan(board, goal):
    width = round(len(board) ** 0.5)
    total = 0
    for index, tile in enumerate(board):
        if tile == 0:
            continue
        row, col = divmod(index, width)
        home_row, home_col = divmod(goal.index(tile), width)
        total += abs(row - home_row) + abs(col - home_col)
    return total
