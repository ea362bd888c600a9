"""Model-written: a list with a moving head; the cost is added up along the finished path."""


def bfs(problem, trace):
    came_from = {problem.start: None}

    def finish(goal):
        path = [goal]
        while came_from[path[-1]] is not None:
            path.append(came_from[path[-1]])
        path = path[::-1]
        total = 0
        for i in range(len(path) - 1):
            total += next(c for _, s, c in problem.successors(path[i]) if s == path[i + 1])
        return path, total

    if problem.is_goal(problem.start):
        return finish(problem.start)
    found = [problem.start]
    head = 0
    while head < len(found):
        trace(found[head:], found[:head])
        current = found[head]
        head += 1
        for _, child, _ in problem.successors(current):
            if child in came_from:
                continue
            came_from[child] = current
            if problem.is_goal(child):
                return finish(child)
            found.append(child)
    return None
