"""Model-written: a deque of states, with dicts of parents and running costs."""

from collections import deque


def bfs(problem, trace):
    frontier = deque([problem.start])
    explored = set()
    came_from = {}
    spent = {problem.start: 0}

    def answer(state):
        path = [state]
        while path[-1] != problem.start:
            path.append(came_from[path[-1]])
        path.reverse()
        return path, spent[state]

    while frontier:
        trace(frontier, explored)
        current = frontier.popleft()
        if problem.is_goal(current):
            return answer(current)
        explored.add(current)
        for _, nxt, cost in problem.successors(current):
            if nxt in explored or nxt in frontier:
                continue
            came_from[nxt] = current
            spent[nxt] = spent[current] + cost
            if problem.is_goal(nxt):
                return answer(nxt)
            frontier.append(nxt)
    return None
