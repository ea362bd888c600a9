"""What searches take from `game`, `pacman` and `searchAgents`."""

from math import dist
from typing import Any, ClassVar

from grader.problems.graphs import COMPASS
from grader.recording.pacman.util import manhattanDistance

__all__ = [
    "Actions",
    "Agent",
    "Directions",
    "GameState",
    "cornersHeuristic",
    "euclideanHeuristic",
    "foodHeuristic",
    "manhattanHeuristic",
]

_CLOCKWISE = ["North", "East", "South", "West"]


def _turned(quarters: int) -> dict[str, str]:
    turns = {it: _CLOCKWISE[(index + quarters) % 4] for index, it in enumerate(_CLOCKWISE)}
    return turns | {"Stop": "Stop"}


class Directions:
    NORTH, EAST, SOUTH, WEST = _CLOCKWISE
    STOP = "Stop"
    RIGHT: ClassVar = _turned(1)
    REVERSE: ClassVar = _turned(2)
    LEFT: ClassVar = _turned(3)


class Actions:
    @staticmethod
    def reverseDirection(action: str) -> str:
        return Directions.REVERSE.get(action, action)

    @staticmethod
    def directionToVector(direction: str, speed: float = 1.0) -> tuple[float, float]:
        dx, dy = ({it: move for move, it in COMPASS.items()} | {"Stop": (0, 0)})[direction]
        return dx * speed, dy * speed

    @staticmethod
    def vectorToDirection(vector: tuple[float, float]) -> str:
        dx, dy = ((it > 0) - (it < 0) for it in vector)
        return COMPASS.get((0 if dy else dx, dy), "Stop")


class Agent:
    """Only ever imported."""


class GameState:
    """Only ever imported."""


def manhattanHeuristic(position: Any, problem: Any, info: Any = None) -> Any:
    return manhattanDistance(position, problem.goal)


def euclideanHeuristic(position: Any, problem: Any, info: Any = None) -> float:
    return dist(position, problem.goal)


def cornersHeuristic(state: Any, problem: Any) -> float:
    raise TypeError("this heuristic belongs to another problem; use the one that is passed in")


foodHeuristic = cornersHeuristic
