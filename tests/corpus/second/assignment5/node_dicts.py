"""Model-written: dataclass nodes moved between two dicts; ties go to lower h."""

from dataclasses import dataclass


@dataclass
class Node:
    state: object
    h: float
    g: float = 0
    parent: object = None

    def rank(self):
        return self.g + self.h, self.h

    def path(self):
        return [*self.parent.path(), self.state] if self.parent else [self.state]


def astar(problem, trace):
    opened = {problem.start: Node(problem.start, problem.h(problem.start))}
    closed = {}
    while opened:
        trace(opened, closed)
        node = min(opened.values(), key=Node.rank)
        del opened[node.state]
        if problem.is_goal(node.state):
            return node.path(), node.g
        closed[node.state] = node
        for _, s, cost in problem.successors(node.state):
            g = node.g + cost
            if s in opened:
                if g < opened[s].g:
                    opened[s].g = g
                    opened[s].parent = node
            elif s not in closed or g < closed[s].g:
                closed.pop(s, None)
                opened[s] = Node(s, problem.h(s), g, node)
    return None


def squares(board):
    width = round(len(board) ** 0.5)
    return {tile: divmod(i, width) for i, tile in enumerate(board) if tile != 0}


def misplaced(board, goal):
    return len(squares(board).items() - squares(goal).items())


def manhattan(board, goal):
    home = squares(goal)
    total = 0
    for tile, (row, col) in squares(board).items():
        total += abs(row - home[tile][0]) + abs(col - home[tile][1])
    return total
