"""Assignment 9: local search. Read the handout, then `grade assignment9`.

A lower h is better. Draw every random choice from rng, never from the random module.
"""


def steepest_ascent(problem):
    """Return the states from problem.start to where no neighbour is better."""
    raise NotImplementedError


def stochastic_climb(problem, rng):
    """Return the path of a climb that draws a better neighbour in proportion to its gain."""
    raise NotImplementedError


def first_choice(problem, rng):
    """Return the path of a climb that takes the first better neighbour, in a random order."""
    raise NotImplementedError


def random_restart(problem, tries, rng):
    """Return the best state that problem.climb reaches from at most `tries` random states."""
    raise NotImplementedError


def local_beam(problem, starts):
    """Return the list of beams, beginning with starts."""
    raise NotImplementedError


def simulated_annealing(problem, temperature, cooling, steps, rng):
    """Return steps + 1 states: the start, then the current state after each step."""
    raise NotImplementedError


def genetic(problem, population, generations, mutation, rng):
    """Return generations + 1 lists of individuals, beginning with population."""
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems.landscapes import line

    print(steepest_ascent(line([0, 4, 7, 9, 5, 3, 3, 1], start="D")))
