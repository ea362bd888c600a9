"""What could give a copy away. The code is only split into words, so it need not even parse."""

import builtins
import keyword
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from itertools import combinations

# By a trait's hash, the lines that have it.
Traits = dict[int, list[int]]
KINDS = ("structure", "names", "comments")
MAX_CHARACTERS = 200_000
MOST_USES = 10  # of one variable, that are paired with each other

_TOKEN = re.compile(
    r"""(?P<prose>\#[^\n]*|\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z))"""
    r"""|(?P<text>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)"""
    r"|(?P<name>[^\W\d]\w*)|(?P<end>[\n;])|(?P<sign>\d+|[^\s\\])|\\\n",
    re.DOTALL,
)
_WORD = re.compile(r"[\u2e80-\ud7af]{1,2}|[^\W_\u2e80-\ud7af]+")
_LANGUAGE = {*keyword.kwlist, *dir(builtins)} - {"next", "open", "list", "dir", "id", "sum"}
_METHODS = {name for kind in (list, dict, set, deque) for name in dir(kind)}
_METHODS |= {"put", "empty", "push", "heappush", "heappop", "isEmpty"}


def traits_of(code: str, vocabulary: Collection[str] = ()) -> dict[str, Traits]:
    """By kind. `vocabulary` holds the attributes that a student is not free to rename."""
    found: dict[str, Traits] = {kind: defaultdict(list) for kind in KINDS}
    uses: dict[str, dict[int, int]] = defaultdict(dict)
    for line, words in _statements(code[:MAX_CHARACTERS], vocabulary, found["comments"]):
        if words[0] == "def":
            _link(uses, found["structure"])
        names = list(dict.fromkeys(it for it in words if it[0] == "$" and it[1:]))
        shape = hash(tuple(names.index(it) if it in names else it for it in words))
        found["structure"][shape].append(line)
        for place, name in enumerate(names):
            found["names"][hash(name)].append(line)
            uses[name].setdefault(hash((shape, place)), line)
    _link(uses, found["structure"])
    return found


def _link(uses: dict[str, dict[int, int]], structure: Traits) -> None:
    """Two statements that share a variable still do after any renaming or reordering."""
    for statements in uses.values():
        for one, other in combinations(sorted(list(statements)[:MOST_USES]), 2):
            structure[hash((one, other))] += statements[one], statements[other]
    uses.clear()


def _statements(
    code: str, vocabulary: Collection[str], comments: Traits
) -> Iterator[tuple[int, list[str]]]:
    """Each one's first line and its words, with a $ before a name that the student chose."""
    words: list[str] = []
    line = start = 1
    depth = 0
    for token in _TOKEN.finditer(code + "\n"):
        kind, text = token.lastgroup, token[0]
        start = start if words else line
        if kind == "name":
            is_given = words[-1:] == ["."] and (text in _METHODS or text in vocabulary)
            words.append(text if is_given or text in _LANGUAGE else f"${text}")
        elif kind == "sign":
            depth = max(0, depth + (text in "([{") - (text in ")]}"))
            words.append(text)
        elif kind == "end" and words and (not depth or len(words) > 200):
            yield start, words
            words, depth = [], 0
        elif kind in ("prose", "text"):
            words += ["''"] * (kind == "text")
            for offset, part in enumerate(text.casefold().split("\n")):
                said = _WORD.findall(part)
                for phrase in zip(said, said[1:], said[2:], strict=False):
                    comments[hash(phrase)].append(line + offset)
        line += text.count("\n")
