"""The search tree that a run's frames grow. A state that is reached twice is in it twice."""

from dataclasses import dataclass

from grader.report.replay.frames import Frame

MAX_NODES = 1500


@dataclass
class Twig:
    label: str
    parent: int  # -1 for a root
    born: int  # the first frame that shows it
    note: str = ""
    number: int = 0  # its place in the order of expansion
    expanded: int = -1  # the frame in which it is
    withered: int = -1  # the frame from which a new round has replaced it


class Tree:
    def __init__(self, frames: list[Frame]) -> None:
        self.twigs: list[Twig] = []
        self.currents: list[int] = []  # by frame
        self._below: dict[tuple[int, str], int] = {}
        self._latest: dict[str, int] = {}
        self._count = 0
        for at, frame in enumerate(frames):
            if frame.restarts:
                self._wither(at)
            is_end = at == len(frames) - 1
            self.currents.append(self._grow(at, frame, frames[at - 1] if at else None, is_end))

    def _wither(self, at: int) -> None:
        for twig in self.twigs:
            twig.withered = at if twig.withered < 0 else twig.withered
        self._below, self._latest, self._count = {}, {}, 0

    def _add(self, label: str, parent: int, at: int) -> int:
        if (parent, label) not in self._below:
            if len(self.twigs) >= MAX_NODES:
                return -1
            self._below[parent, label] = self._latest[label] = len(self.twigs)
            self.twigs.append(Twig(label, parent, at))
        return self._below[parent, label]

    def _grow(self, at: int, frame: Frame, before: Frame | None, is_end: bool) -> int:
        """A node hangs below the one whose expansion brought it in, or brought it back."""
        origin = self.currents[-1] if before and not frame.restarts else -1
        is_on_path = frame.branch is not None and not (is_end and before and before.branch is None)
        for child in before.children if before and origin >= 0 and not is_on_path else ():
            assert before
            node = frame.nodes.get(child)
            is_listed = node is not None or child == frame.current
            # Where no table shows what was kept, every new successor is drawn.
            is_blind = not any(it.mark == "open" for it in before.nodes.values()) or is_end
            is_new = child not in self._latest and (is_listed or is_blind)
            old = self.twigs[self._latest[child]].parent if child in self._latest else origin
            is_moved = (
                node and node.parent == before.current and old != origin and node.mark == "open"
            )
            if is_new or (is_moved and self.twigs[old].label != before.current):
                self._add(child, origin, at)
        current = -1
        if is_on_path:
            for label in frame.branch or []:
                current = self._latest[label] = self._add(label, current, at)
            for child in frame.children:
                if child in frame.nodes and child not in (frame.branch or []):
                    self._latest[child] = self._add(child, current, at)
        else:
            for label in [*frame.nodes, frame.current]:
                if label and label not in self._latest:
                    parent = frame.nodes[label].parent if label in frame.nodes else ""
                    self._add(label, self._latest.get(parent, -1), at)
            current = self._latest.get(frame.current, -1)
        for label, node in frame.nodes.items():
            if node.note and self._latest.get(label, -1) >= 0:
                self.twigs[self._latest[label]].note = (
                    self.twigs[self._latest[label]].note or node.note
                )
        if frame.turn is not None and current >= 0:
            self._count += 1
            if not self.twigs[current].number:
                self.twigs[current].number, self.twigs[current].expanded = self._count, at
        return current
