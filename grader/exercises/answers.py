"""Reading answers as people type it."""

import re
import unicodedata
from collections.abc import Iterable

from grader.messages import _

NOTHING = {"-", "–", "—", "∅", "[]", "{}", "done", "none", "empty", "stop", "无", "空", "结束"}
_WORD = re.compile(r"[\w.]+")
_NUMBER = re.compile(r"\d*\.?\d+")
_NOTE = re.compile(r"(?<=\w)\s*(\(\s*([fgh]\s*=?\s*)?[\d.]+\s*\)|[:=]\s*[\d.]+)")  # A(7), A=7
_ENTRY = re.compile(r"([A-Z])\s*(?:\(([^()]*\d\s*)\)|[:=,]?\s*(\d+(?:\.\d+)?))?")
_BRACKETS = str.maketrans("【】", "()")
_DIGITS = "零一二三四五六七八九"
MAX_TYPED = 300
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


def entries(typed: str) -> list[str]:
    """Nodes of one letter each, with any numbers: `a7, B（f=3+5=8） c` gives A(7), B(8) and C."""
    text = tidy(typed)[:MAX_TYPED]
    if text.casefold().rstrip(".。") in NOTHING or not text.strip("-–—−[]{}() "):
        return []
    found = []
    for letter, note, bare in _ENTRY.findall(text.upper().translate(_BRACKETS)):
        value = _NUMBER.findall(note or bare)
        found.append(f"{letter}({float(value[-1]):g})" if value else letter)
    return found or ["?"]


def number_in(typed: str) -> float | None:
    text = re.sub(r"\s|(?<=\d),(?=\d{3}\b)", "", tidy(typed)[:MAX_TYPED].casefold()).rpartition(
        "="
    )[2]
    text = re.sub("[−–—负]", "-", text).rstrip(".。个次步").replace(",", ".").replace("。", ".")
    text = re.sub(r"^(第|row|pass|step)|(行|轮|层|st|nd|rd|th)$", "", text)
    if spelt := re.fullmatch(f"(?:([{_DIGITS}]?)(十))?([{_DIGITS}]?)", text.replace("两", "二")):
        tens, ten, ones = spelt.groups()
        return 10 * _DIGITS.index(tens or "一") * bool(ten) + _DIGITS.index(ones) if text else None
    if infinite := re.fullmatch(r"([+-]?)正?(∞|oo|inf(inity)?|无穷大?)", text):
        return float(f"{infinite[1]}inf")
    return float(text) if re.fullmatch(r"[+-]?\d*\.?\d+", text) else None


def words(typed: str) -> str:
    """Without case, spaces and the punctuation of sentences. A* is still not A."""
    return re.sub(r"[\s,;:!?'\"()、。“”‘’]|\.(?!\d)", "", tidy(typed).casefold())
