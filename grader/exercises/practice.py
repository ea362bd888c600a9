"""Which question comes next in practice. What went wrong comes back, in a fresh form."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from random import Random

from grader.exercises.questions.model import Question
from grader.exercises.questions.topics import Topic, ask

GAP = 2  # questions until a topic that went wrong is asked again


class Practice:
    def __init__(self, topics: Mapping[str, Topic], random: Random, memory: Path) -> None:
        """`memory` keeps the topics that are owed from one sitting to the next."""
        self.topics, self.random, self.memory = topics, random, memory
        self.owed: list[str] = []
        with suppress(OSError, ValueError, TypeError, KeyError):  # It is only a convenience.
            self.owed = [it for it in json.loads(memory.read_bytes())["owed"] if it in topics]
        self._order = list(dict.fromkeys([*self.owed, *topics]))

    def next(self) -> Question:
        return ask(self.topics[self._order[0]], self.random)

    def answered(self, is_right: bool) -> None:
        topic = self._order.pop(0)
        self._order.insert(len(self._order) if is_right else GAP - 1, topic)
        self.owed = [it for it in self.owed if it != topic] + [topic] * (not is_right)
        with suppress(OSError):
            self.memory.parent.mkdir(parents=True, exist_ok=True)
            self.memory.write_text(json.dumps({"version": 1, "owed": self.owed}), encoding="utf-8")
