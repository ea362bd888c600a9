"""Reading a list of nodes as people type it."""

import re
import unicodedata
from collections.abc import Iterable

from grader.messages import _

NOTHING = {"-", "–", "—", "∅", "[]", "{}", "done", "none", "empty", "stop", "无", "空", "结束"}
_WORD = re.compile(r"[\w.]+")
_NUMBER = re.compile(r"\d*\.?\d+")
_NOTE = re.compile(r"(?<=\w)\s*(\(\s*([fgh]\s*=?\s*)?[\d.]+\s*\)|[:=]\s*[\d.]+)")  # A(7), A=7
_KINDS = {"α": "alpha", "β": "beta", "alpha": "alpha", "beta": "beta"}


class Unclear(ValueError):
    """The answer is not wrong; it could not be read. The message says what to type."""


def tidy(typed: str) -> str:
    """Full-width letters and punctuation become plain ones."""
    return unicodedata.normalize("NFKC", typed).strip()


class Reader:
    """`labels` are the states that are known. If they are `complete`, any other is a slip of the
    finger."""

    def __init__(self, labels: Iterable[str], complete: bool) -> None:
        labels = list(labels)
        self._names = {name.casefold(): name for name in labels} | {name: name for name in labels}
        self._complete = complete
        self._tuples = any(name.startswith("(") for name in labels)

    def nodes(self, text: str) -> list[str]:
        if self._tuples:
            groups = re.findall(r"\(([^()]*)\)", text) or re.findall(r"\[([^][]*)\]", text)
            return [f"({' '.join(_WORD.findall(group))})" for group in groups or [text]]
        words = _WORD.findall(_NOTE.sub("", text))
        return [node for word in words for node in self._word(word)]

    def _word(self, word: str) -> list[str]:
        # As it is, without a full stop, without its f as in A7, or run together as in ABC.
        bare = word.rstrip(".")
        for parts in ([word], [bare], [bare.rstrip("0123456789.")], list(bare)):
            found = [self._names.get(it) or self._names.get(it.casefold()) for it in parts]
            if all(found):
                return list(filter(None, found))
        if self._complete:
            raise Unclear(_("There is no node {node}.", node=word[:30]))
        return [word]

    def pointers(self, text: str) -> list[str]:
        nodes = self.nodes(text)
        if len(nodes) % 2:
            raise Unclear(_("Give each node with its new parent, as in B->A."))
        return [f"{child}->{parent}" for child, parent in zip(nodes[::2], nodes[1::2], strict=True)]

    def cutoff(self, text: str) -> list[str]:
        words = [
            word
            for word in _WORD.findall(re.sub("剪枝|处|在", " ", text))
            if word.casefold() != "at"
        ]
        kinds = [_KINDS[word.casefold()] for word in words if word.casefold() in _KINDS]
        nodes = self.nodes(" ".join(word for word in words if word.casefold() not in _KINDS))
        if len(kinds) != 1 or len(nodes) != 1:
            raise Unclear(_("Give the node and the kind, as in C alpha."))
        return [f"{nodes[0]}:{kinds[0]}"]

    def number(self, text: str) -> list[str]:
        if not _NUMBER.fullmatch(text := text.rstrip(".。")):
            raise Unclear(_("Give one number."))
        return [f"{float(text):.12g}"]
