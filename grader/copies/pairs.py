"""Everyone transcribes the same pseudocode, so only what few others have counts as evidence."""

import heapq
import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations

from grader.copies.traits import KINDS, Traits, traits_of

# What each kind counts for, and how much of it is too little to go by.
SHARES = {"structure": 0.6, "names": 0.15, "comments": 0.25}
SLACK = {"structure": 20, "names": 3, "comments": 8}
SAME_MISTAKE = 0.15
MOST_HOLDERS = 20  # of a rare trait, in however large a class; this keeps the time linear
WORTH_A_LOOK = 0.15
MOST_PAIRS = 200
MOST_NAMES = 8
FEWEST_TRAITS = 5
HEAPS = 31


@dataclass(frozen=True, slots=True)
class Source:
    owner: str
    code: str
    # Sources that have one of these in common are a group's, and are not paired.
    groups: frozenset[str] = frozenset()
    # Equal for code that goes wrong in the same way, and empty for code that is right.
    behaviour: str = ""


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    score: float
    # How many students have this very code, but for its spacing.
    identical: int = 0
    # How many students' code goes wrong just as theirs does, if few.
    same_mistake: int = 0
    # What both have and few others do: names, and by kind the lines in each one's code.
    names: tuple[str, ...] = ()
    lines: dict[str, tuple[list[int], list[int]]] = field(default_factory=dict)


def similar_pairs(sources: Sequence[Source], given: str, handout: str = "") -> list[Pair]:
    """The most suspicious first. Nothing in the `given` code, or in the handout, counts."""
    return _Class(sources, given, handout).pairs()


def _repeated(texts: Sequence[Sequence[int]]) -> Counter[int]:
    """Most traits occur once, and counting all at the same time would take too much memory."""
    heaps = [array("q") for _ in range(HEAPS)]
    for trait in chain.from_iterable(texts):
        heaps[trait % HEAPS].append(trait)
    return Counter({it: n for heap in heaps for it, n in Counter(heap).items() if n > 1})


class _Class:
    def __init__(self, sources: Sequence[Source], given: str, handout: str) -> None:
        self.vocabulary = set(re.findall(r"\.(\w+)", f"{given} {handout}"))
        known = traits_of(given, self.vocabulary)
        quoted = traits_of("".join(f"#{it}\n" for it in handout.splitlines()))["comments"]
        known["comments"] |= quoted
        alike: dict[int, list[Source]] = defaultdict(list)
        for source in sources:
            alike[hash("".join(source.code.split()))].append(source)
        # Equal texts count once, or a ring of copiers would make their own code look common.
        self.texts: list[list[Source]] = []
        self.traits: dict[str, list[array[int]]] = {kind: [] for kind in KINDS}
        for holders in alike.values():
            found = traits_of(holders[0].code, self.vocabulary)
            own = {kind: array("q", found[kind].keys() - known[kind].keys()) for kind in KINDS}
            if len(own["structure"]) >= FEWEST_TRAITS:
                self.texts.append(holders)
                for kind in KINDS:
                    self.traits[kind].append(own[kind])
        self.size = len(sources)
        self.rare = min(MOST_HOLDERS, max(3, len(self.texts) // 8))
        self.counts = {kind: _repeated(self.traits[kind]) for kind in KINDS}
        self.behaviours = Counter(it[0].behaviour for it in self.texts)

    def pairs(self) -> list[Pair]:
        near = heapq.nlargest(MOST_PAIRS, self._near(), key=lambda it: it.score)
        found = sorted([*self._identical(), *near], key=lambda it: (-it.score, it.a, it.b))
        codes = {source.owner: source.code for holders in self.texts for source in holders}
        limit = max(MOST_PAIRS, sum(it.score == 1 for it in found))
        return [it if it.identical else self._with_evidence(it, codes) for it in found[:limit]]

    def _identical(self) -> Iterator[Pair]:
        for holders in self.texts:
            # Code that much of the class has was probably shown in a lecture.
            is_common = len(holders) > max(10, self.size // 5)
            each = combinations(holders, 2)
            if len(holders) > 5:
                each = ((holders[0], it) for it in holders[1:])  # type: ignore[assignment]
            for one, other in each:
                if not one.groups & other.groups:
                    score = WORTH_A_LOOK if is_common else 1
                    yield Pair(one.owner, other.owner, score, identical=len(holders))

    def _near(self) -> Iterator[Pair]:
        weights = [0.0, *(self._weight(count) for count in range(1, self.rare + 1))]
        totals = {
            kind: [
                sum(weights[n] for it in traits if (n := self.counts[kind].get(it, 1)) <= self.rare)
                for traits in self.traits[kind]
            ]
            for kind in KINDS
        }
        earlier: dict[str, dict[int, list[int]]] = {kind: defaultdict(list) for kind in KINDS}
        for number in range(len(self.texts)):
            shared: dict[str, dict[int, float]] = {kind: defaultdict(float) for kind in KINDS}
            for kind in KINDS:
                sums, counts = shared[kind], self.counts[kind]
                for trait in self.traits[kind][number]:
                    if 1 < (count := counts[trait]) <= self.rare:
                        for other in earlier[kind][trait]:
                            sums[other] += weights[count]
                        earlier[kind][trait].append(number)
                        if len(earlier[kind][trait]) == count:
                            del earlier[kind][trait]
            for other in sorted(shared["structure"].keys() | shared["comments"].keys()):
                parts = {
                    kind: shared[kind].get(other, 0)
                    / (math.sqrt(totals[kind][number] * totals[kind][other]) + SLACK[kind])
                    for kind in KINDS
                }
                if pair := self._pair(self.texts[other], self.texts[number], parts):
                    yield pair

    def _weight(self, holders: int) -> float:
        return 1 / math.sqrt(max(holders - 1, 1))

    def _pair(
        self, ones: list[Source], others: list[Source], parts: dict[str, float]
    ) -> Pair | None:
        score, behaviour = sum(SHARES[it] * parts[it] for it in KINDS), ones[0].behaviour
        alike = self.behaviours[behaviour] if behaviour == others[0].behaviour != "" else 0
        if alike > max(2, self.rare // 3):
            alike = 0
        score += (1 - score) * SAME_MISTAKE * self._weight(alike) if alike else 0
        if score < WORTH_A_LOOK:
            return None
        apart = ((a, b) for a in ones[:20] for b in others[:20] if not a.groups & b.groups)
        return next((Pair(a.owner, b.owner, round(score, 3), 0, alike) for a, b in apart), None)

    def _with_evidence(self, pair: Pair, codes: dict[str, str]) -> Pair:
        a, b = (traits_of(codes[owner], self.vocabulary) for owner in (pair.a, pair.b))
        rare = {
            kind: {
                it
                for it in a[kind].keys() & b[kind].keys()
                if 1 < self.counts[kind][it] <= self.rare
            }
            for kind in KINDS
        }

        def lines(traits: Traits, kind: str) -> list[int]:
            return sorted({line for trait in rare[kind] for line in traits[trait]})

        words = dict.fromkeys(re.findall(r"\w+", codes[pair.a]))
        return replace(
            pair,
            names=tuple(it[:40] for it in words if hash(f"${it}") in rare["names"])[:MOST_NAMES],
            lines={it: (lines(a[it], it), lines(b[it], it)) for it in ("structure", "comments")},
        )
