"""The model answer. Answer keys are made from it, and students never get it."""

from grader.authoring import Problem, Solution


def walk(problem: Problem) -> Solution | None:
    path, total = [problem.start], 0.0  # step 1
    while not problem.is_goal(path[-1]):  # step 2
        steps = [(cost, m) for _, m, cost in problem.successors(path[-1]) if m not in path]
        if not steps:  # step 3
            return None
        cost, state = min(steps)  # step 4
        path.append(state)
        total += cost
    return path, total
