"""Model-written: a recursive DFS, and the other three with a table of parents."""

import util
from game import Directions

assert Directions.REVERSE[Directions.NORTH] == Directions.SOUTH


def depthFirstSearch(problem):
    seen = set()

    def below(state):
        if problem.isGoalState(state):
            return []
        seen.add(state)
        for successor, action, _ in problem.getSuccessors(state):
            if successor not in seen and (rest := below(successor)) is not None:
                return [action, *rest]
        return None

    return below(problem.getStartState())


def actions_to(state, came_from):
    backward = util.Stack()
    while came_from[state]:
        state, action = came_from[state]
        backward.push(action)
    return [backward.pop() for _ in range(len(backward.list))]


def breadthFirstSearch(problem):
    line, came_from = util.Queue(), {problem.getStartState(): None}
    line.push(problem.getStartState())
    while not problem.isGoalState(state := line.pop()):
        for successor, action, _ in problem.getSuccessors(state):
            if successor not in came_from:
                came_from[successor] = state, action
                line.push(successor)
    return actions_to(state, came_from)


def aStarSearch(problem, heuristic=lambda state, problem=None: 0):
    start = problem.getStartState()
    heap, came_from, g = util.PriorityQueue(), {start: None}, {start: 0}
    heap.push(start, 0)
    while not problem.isGoalState(state := heap.pop()):
        for successor, action, cost in problem.getSuccessors(state):
            if successor not in g or g[state] + cost < g[successor]:
                came_from[successor], g[successor] = (state, action), g[state] + cost
                heap.update(successor, g[successor] + heuristic(successor, problem=problem))
    return actions_to(state, came_from)


uniformCostSearch = aStarSearch
