"""The containers and helpers of `util`, with the attributes that students' code reaches into."""

import heapq
import random
import sys
from collections.abc import Callable
from typing import Any, NoReturn

__all__ = [
    "Counter",
    "PriorityQueue",
    "PriorityQueueWithFunction",
    "Queue",
    "Stack",
    "heapq",
    "manhattanDistance",
    "raiseNotDefined",
    "random",
    "sys",
]

# Each hears of a container and its entries just before one is taken.
listeners: list[Callable[[object, list[Any]], None]] = []


def overheard(pop: Callable[..., Any]) -> Callable[..., Any]:
    def popping(container: Any, *arguments: Any) -> Any:
        entries = getattr(container, "heap", None) or getattr(container, "list", None)
        for listener in listeners if isinstance(entries, list) else ():
            listener(container, list(entries or ())[::-1])
        return pop(container, *arguments)

    return popping


class Stack:
    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list.append(item)

    @overheard
    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class Queue:
    __init__, pop, isEmpty = Stack.__init__, Stack.pop, Stack.isEmpty

    def push(self: Any, item: Any) -> None:
        self.list.insert(0, item)


class PriorityQueue:
    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    @overheard
    def pop(self) -> Any:
        return heapq.heappop(self.heap)[2]

    def isEmpty(self) -> bool:
        return not self.heap

    def update(self, item: Any, priority: Any) -> None:
        """Adds the item, or lowers the priority of an equal one, which keeps its turn in a tie."""
        at = next((index for index, entry in enumerate(self.heap) if entry[2] == item), None)
        if at is None:
            self.push(item, priority)
        elif priority < self.heap[at][0]:
            self.heap[at] = priority, self.heap[at][1], item
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, priorityFunction: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict[Any, Any]):
    def __missing__(self, key: Any) -> int:
        self[key] = 0
        return 0

    def copy(self) -> "Counter":
        return Counter(self)

    def totalCount(self) -> Any:
        return sum(self.values())

    def argMax(self) -> Any:
        return max(self, key=self.__getitem__, default=None)

    def sortedKeys(self) -> list[Any]:
        return sorted(self, key=lambda key: -self[key])


def manhattanDistance(xy1: Any, xy2: Any) -> Any:
    return sum(abs(xy1[axis] - xy2[axis]) for axis in (0, 1))


def raiseNotDefined() -> NoReturn:
    raise NotImplementedError
