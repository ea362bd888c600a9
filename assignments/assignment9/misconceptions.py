"""The ways in which local search goes wrong.

The suite names the mistakes of the randomised functions by itself, so they are never run in
pairs, which would cost hundreds of calls on each case.
"""

from collections.abc import Mapping

from assignments.assignment9 import annealing, beam, climbing, genetic, restart
from grader.misconceptions import Model


def models(switches: Mapping[str, str]) -> list[Model]:
    return [*climbing.models(), *(it.model() for it in (restart, beam, annealing, genetic))]
