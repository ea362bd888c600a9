"""Which picture each kind of problem gets, and what its nodes say."""

from grader.messages import _
from grader.model.case import Inputs
from grader.problems import Graph, Maze, State
from grader.problems.games import AndOrGraph, GameTree
from grader.report.drawing import Drawing, Node, draw_graph
from grader.report.geometry import Box

MAX_NODES, MAX_EDGES = 120, 500


def graph_of(problem: object) -> Graph | None:
    graph = problem.graph() if hasattr(problem, "graph") else problem
    return graph if isinstance(graph, Graph) else None


def is_too_large(graph: Graph) -> bool:
    return len(graph.edges) > MAX_EDGES or len(graph.states()) > MAX_NODES


def drawing_of(
    inputs: Inputs, room: tuple[float, float], costs: bool | None = None
) -> Drawing | None:
    """None if it is no graph, or too large. Costs show by default unless they are all 1."""
    problem = inputs.get("problem")
    if isinstance(problem, Maze):
        return _draw_maze(problem)
    if (graph := graph_of(problem)) is None or is_too_large(graph):
        return None
    states = graph.states()
    notes: dict[State, str] = {
        state: f"h={graph.h(state):g}" for state in states if graph.estimates
    }
    notes |= dict.fromkeys(graph.dead_ends, _("dead"))
    squares: frozenset[State] = frozenset()
    if isinstance(problem, GameTree):
        last = inputs.get("depth", len(states))
        notes = {node: _game_note(problem, node, last) for node in problem.depths}
        squares = frozenset(node for node in problem.depths if problem.is_max(node))
    elif isinstance(problem, AndOrGraph):
        joints = {"&".join(children) for _, children, _ in problem.reductions if children[1:]}
        notes |= dict.fromkeys(joints, _("AND"))
        squares = frozenset(joints)
    if costs is None:
        costs = any(cost != 1 for _, _, cost in graph.edges)
    return draw_graph(graph, room, costs=costs, notes=notes, squares=squares)


def _game_note(game: GameTree, node: str, last_depth: int) -> str:
    if game.is_terminal(node) or game.depths[node] == last_depth:
        return f"{game.evaluate(node):g}"
    return "MAX" if game.is_max(node) else "MIN"


def _draw_maze(maze: Maze) -> Drawing:
    nodes, walls = [], []
    for row, marks in enumerate(maze.rows):
        for column, mark in enumerate(marks):
            centre = complex(column, row) * 52
            if mark == "#":
                walls.append(Box(centre, 52, 52))
            else:
                name = mark if mark in "SG" else ""
                box, note = Box(centre, 38, 38, 5), f"{row} {column}"
                nodes.append(Node(maze.label((row, column)), box, name, note, mark == "G"))
    return Drawing(nodes, walls=walls)
