"""Model-written: a PriorityQueue of (f, state), parent dicts and a closed check."""

from queue import PriorityQueue


def walk_back(came_from, state):
    path = []
    while state is not None:
        path.append(state)
        state = came_from[state]
    path.reverse()
    return path


def astar(problem, trace):
    pq = PriorityQueue()
    pq.put((0, problem.start))
    g_score = {problem.start: 0}
    came_from = {problem.start: None}
    done = set()
    while not pq.empty():
        trace(pq, done)
        current = pq.get()[1]
        if current in done:
            continue
        if problem.is_goal(current):
            return walk_back(came_from, current), g_score[current]
        done.add(current)
        for _, other, cost in problem.successors(current):
            tentative = g_score[current] + cost
            if other in g_score and tentative >= g_score[other]:
                continue
            if other in done:
                done.remove(other)
            came_from[other] = current
            g_score[other] = tentative
            pq.put((tentative + problem.h(other), other))
    return None


def misplaced(board, goal):
    count = 0
    for i in range(len(board)):
        if board[i] != 0 and board[i] != goal[i]:
            count += 1
    return count


def manhattan(board, goal):
    size = int(len(board) ** 0.5)
    distance = 0
    for tile in range(1, len(board)):
        a, b = board.index(tile), goal.index(tile)
        distance += abs(a // size - b // size) + abs(a % size - b % size)
    return distance
