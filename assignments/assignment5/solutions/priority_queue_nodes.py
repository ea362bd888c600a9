"""Model-written: ordered dataclass nodes in a PriorityQueue; ties go to the larger g."""

from dataclasses import dataclass, field
from queue import PriorityQueue


@dataclass(order=True)
class Node:
    rank: tuple
    state: object = field(compare=False)
    g: float = field(compare=False)
    parent: object = field(compare=False)

    def solution(self):
        node, states = self, []
        while node:
            states.insert(0, node.state)
            node = node.parent
        return states, self.g


def astar(problem, trace):
    frontier = PriorityQueue()
    reached = {}
    explored = set()

    def add(state, g, parent):
        reached[state] = Node((g + problem.h(state), -g), state, g, parent)
        frontier.put(reached[state])

    add(problem.start, 0, None)
    while not frontier.empty():
        trace(frontier, explored)
        node = frontier.get()
        if node is not reached[node.state]:
            continue
        if problem.is_goal(node.state):
            return node.solution()
        explored.add(node.state)
        for _, state, step in problem.successors(node.state):
            g = node.g + step
            if state in reached and reached[state].g <= g:
                continue
            explored.discard(state)
            add(state, g, node)
    return None


def squares(board):
    width = round(len(board) ** 0.5)
    return {tile: divmod(i, width) for i, tile in enumerate(board) if tile != 0}


def misplaced(board, goal):
    home = squares(goal)
    return len([tile for tile, at in squares(board).items() if at != home[tile]])


def manhattan(board, goal):
    now, home = squares(board), squares(goal)
    return sum(abs(now[t][0] - home[t][0]) + abs(now[t][1] - home[t][1]) for t in now)
