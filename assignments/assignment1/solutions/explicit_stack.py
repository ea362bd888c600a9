"""Model-written: no recursion, but a stack of frames that hold the untried rules."""

from collections import deque
from dataclasses import dataclass


@dataclass
class Frame:
    states: list
    moves: list
    untried: deque | None = None


def backtrack1(problem, datalist, bound, trace):
    stack = [Frame(list(datalist), [])]
    while stack:
        top = stack[-1]
        state, *earlier = top.states
        if top.untried is None:
            trace(top.states)
            looped = state in earlier
            if not looped and problem.is_goal(state):
                return top.moves
            too_deep = len(top.moves) >= bound
            if looped or problem.is_dead_end(state) or too_deep:
                stack.pop()
                continue
            top.untried = deque(problem.rules(state))
        if top.untried:
            rule = top.untried.popleft()
            child = problem.apply(rule, state)
            stack.append(Frame([child, *top.states], [*top.moves, rule]))
        else:
            stack.pop()
    return None
