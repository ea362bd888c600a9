"""What only the Pacman project's interface lets code get wrong."""

from grader.judging.rules.answers import ROAD, STATES, is_right
from grader.judging.rules.lab import Lab, Observation, Observations
from grader.messages import Message
from grader.problems.graphs import Grid

CORRIDOR = Grid([((1, 1), (2, 1), 1), ((2, 1), (2, 2), 1), ((2, 2), (1, 2), 1)], (1, 1), [(1, 2)])


def interface(lab: Lab) -> Observations:
    road = lab.run(*ROAD)
    if road.run.notes.get("misestimated") and not road.run.returned:
        lab.is_blind = True
        sentence = Message("pacman.estimate", "Your code {ending}.", ending=road.ending)
        yield Observation("h-wrong-argument", sentence, road)
    elif not is_right(lab, road.run.result, STATES, 0):
        maze = lab.run_on(CORRIDOR)
        if maze.run.result == ["East", "North", "West"]:
            sentence = Message(
                "pacman.maze",
                "Your code finds its way along a corridor of a maze. On this graph, it {ending}.",
            )
            yield Observation("maze-only", sentence.given(ending=road.ending), road)
