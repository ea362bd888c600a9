"""The states that a run's labels stand for, learnt by going where the run went."""

from grader.problems import Graph, Problem, State


class Space:
    def __init__(self, problem: Problem, two_way: bool = False) -> None:
        self.problem = problem
        self.start = problem.label(problem.start)
        self.goal = problem.label(problem.goal) if two_way else ""
        known = problem.states() if isinstance(problem, Graph) else [problem.start]
        known += [problem.goal] if two_way else []
        self._states: dict[str, State] = {problem.label(it): it for it in known}
        self._steps: dict[tuple[str, bool], dict[str, float]] = {}

    def steps(self, node: str, backward: bool = False) -> dict[str, float]:
        """The cheapest step to each successor, in their order."""
        if node not in self._states:
            return {}
        if (node, backward) not in self._steps:
            onward = self.problem.predecessors if backward else self.problem.successors
            costs = self._steps[node, backward] = {}
            for _, state, cost in onward(self._states[node]):
                self._states[child := self.problem.label(state)] = state
                costs[child] = min(cost, costs.get(child, cost))
        return self._steps[node, backward]

    def all_steps(self, node: str, backward: bool = False) -> list[tuple[str, float]]:
        """With each of several edges to one node."""
        onward = self.problem.predecessors if backward else self.problem.successors
        found = onward(self._states[node]) if self.steps(node, backward) else []
        return [(self.problem.label(state), cost) for _, state, cost in found]

    def h(self, node: str) -> float | None:
        return self.problem.h(self._states[node]) if node in self._states else None

    def is_goal(self, node: str) -> bool:
        return node in self._states and self.problem.is_goal(self._states[node])

    def is_dead_end(self, node: str) -> bool:
        return node in self._states and self.problem.is_dead_end(self._states[node])
