"""Model-written: an entry is the whole path, and its cost is asked of the problem."""

from util import PriorityQueueWithFunction, Queue, Stack


def graph_search(problem, fringe):
    fringe.push([(problem.getStartState(), "Stop", 0)])
    visited = []
    while not fringe.isEmpty():
        path = fringe.pop()
        state = path[-1][0]
        if problem.isGoalState(state):
            return actions(path)
        if state not in visited:
            visited.append(state)
            for step in problem.getSuccessors(state):
                fringe.push([*path, step])
    return []


def actions(path):
    return [action for _, action, _ in path[1:]]


def depthFirstSearch(problem):
    return graph_search(problem, Stack())


def breadthFirstSearch(problem):
    return graph_search(problem, Queue())


def uniformCostSearch(problem):
    return aStarSearch(problem, lambda state, problem: 0)


def aStarSearch(problem, heuristic):
    def f(path):
        return problem.getCostOfActions(actions(path)) + heuristic(path[-1][0], problem)

    return graph_search(problem, PriorityQueueWithFunction(f))
