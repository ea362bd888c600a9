from random import Random
from typing import Any

from grader.authoring import Problem

VERSION = 1
SEARCHES = ["bfs"]


class Crossing(Problem):
    """A state is the missionaries and the cannibals on the near bank, and 1 if the boat is too."""

    def __init__(self, people: int, seats: int) -> None:
        self.people, self.seats, self.start = people, seats, (people, people, 1)

    def is_goal(self, state: Any) -> bool:
        return bool(state == (0, 0, 0))

    def h(self, state: Any) -> float:
        """Only astar and ida_star use it. No crossing takes more than a boatful."""
        return float(-(-(state[0] + state[1]) // self.seats))

    def successors(self, state: Any) -> list[Any]:
        near_m, near_c, boat = state
        way, found = -1 if boat else 1, []
        for m in range(self.seats + 1):
            for c in range(self.seats + 1 - m):
                left_m, left_c = near_m + way * m, near_c + way * c
                is_possible = m + c and 0 <= left_m <= self.people and 0 <= left_c <= self.people
                if is_possible and left_m in (0, left_c, self.people):
                    found.append((f"{m}M {c}C", (left_m, left_c, 1 - boat), 1))
        return found


PUBLIC = {"classic": Crossing(3, 2), "four": Crossing(4, 2)}


def draw(random: Random) -> Problem:
    return Crossing(random.randint(2, 6), random.randint(2, 4))
