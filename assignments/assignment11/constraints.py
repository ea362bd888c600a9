"""The steps of generate-and-test and of forward checking, and the ways in which they go wrong."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from assignments.common import lessons
from grader.messages import N_
from grader.misconceptions import Mistake, Model

Domains = dict[str, list[Any]]


class GenerateAndTest:
    def __init__(self, domains: list[list[Any]], test: Callable[[Any], bool]) -> None:
        self.domains, self.test = domains, test

    def run(self) -> Any:
        return self.pick(filter(self.test, self.candidates()))

    def candidates(self) -> Iterable[tuple[Any, ...]]:
        return product(*self.domains)

    def pick(self, passing: Iterable[tuple[Any, ...]]) -> Any:
        return next(iter(passing), None)


class FirstChangesFastest(GenerateAndTest):
    def candidates(self) -> Iterable[tuple[Any, ...]]:
        return (it[::-1] for it in product(*self.domains[::-1]))


class SortsValues(GenerateAndTest):
    def candidates(self) -> Iterable[tuple[Any, ...]]:
        return product(*map(sorted, self.domains))


class NoRepeats(GenerateAndTest):
    def candidates(self) -> Iterable[tuple[Any, ...]]:
        return (it for it in product(*self.domains) if len(set(it)) == len(it))


class Zips(GenerateAndTest):
    def candidates(self) -> Iterable[tuple[Any, ...]]:
        return zip(*self.domains, strict=False)


class TestsThemAll(GenerateAndTest):
    def pick(self, passing: Iterable[tuple[Any, ...]]) -> Any:
        return super().pick(list(passing))


class ReturnsTheLast(GenerateAndTest):
    def pick(self, passing: Iterable[tuple[Any, ...]]) -> Any:
        return super().pick(list(passing)[::-1])


class ForwardChecking:
    def __init__(
        self, domains: Domains, allowed: Callable[..., bool], trace: Callable[..., None]
    ) -> None:
        self.domains, self.allowed, self.trace = domains, allowed, trace

    def run(self) -> Any:
        return self.extend({}, self.domains)

    def extend(self, assignment: dict[str, Any], left: Domains) -> Any:
        self.show(assignment, left)
        if not left:
            return assignment
        x = self.variable(left)
        for a in self.values(left[x]):
            if all(self.allowed(x, a, y, b) for y, b in assignment.items()):
                pruned = self.prune(x, a, {y: it for y, it in left.items() if y != x})
                if all(pruned.values()):
                    found = self.extend(assignment | {x: a}, pruned)
                    if found or self.gives_up():
                        return found
                left = self.restored(left, pruned)
        return None

    def show(self, assignment: dict[str, Any], left: Domains) -> None:
        self.trace(assignment, left)

    def variable(self, left: Domains) -> str:
        return next(iter(left))

    def values(self, domain: list[Any]) -> list[Any]:
        return domain

    def prune(self, x: str, a: Any, left: Domains) -> Domains:
        return {y: [b for b in left[y] if self.allowed(x, a, y, b)] for y in left}

    def gives_up(self) -> bool:
        return False

    def restored(self, left: Domains, pruned: Domains) -> Domains:
        return left


class NeverPrunes(ForwardChecking):
    def prune(self, x: str, a: Any, left: Domains) -> Domains:
        return left


class PrunesTheNextOnly(ForwardChecking):
    def prune(self, x: str, a: Any, left: Domains) -> Domains:
        return left | super().prune(x, a, dict(list(left.items())[:1]))


class PrunesAfresh(ForwardChecking):
    def prune(self, x: str, a: Any, left: Domains) -> Domains:
        return super().prune(x, a, {y: self.domains[y] for y in left})


class SkipsAfterRemoving(ForwardChecking):
    """As a loop does over a list from which it removes."""

    def prune(self, x: str, a: Any, left: Domains) -> Domains:
        pruned = {y: list(left[y]) for y in left}
        for y, domain in pruned.items():
            for b in domain:
                if not self.allowed(x, a, y, b):
                    domain.remove(b)
        return pruned


class NeverRestores(ForwardChecking):
    def restored(self, left: Domains, pruned: Domains) -> Domains:
        return left | pruned


class GivesUp(ForwardChecking):
    def gives_up(self) -> bool:
        return True


class FewestValuesFirst(ForwardChecking):
    def variable(self, left: Domains) -> str:
        return min(left, key=lambda it: len(left[it]))


class SortedValues(ForwardChecking):
    def values(self, domain: list[Any]) -> list[Any]:
        return sorted(domain)


class Silent(ForwardChecking):
    def show(self, assignment: dict[str, Any], left: Domains) -> None:
        pass


OTHER_ORDER = Mistake(
    "choices-reordered",
    N_("The choices are tried in another order"),
    N_(
        "The handout fixes the order of variables and of values. Another order may be just as "
        "good, but it meets another solution first."
    ),
)
CANDIDATES_MISSED = Mistake(
    "candidates-missed",
    N_("Some candidates are never generated"),
    N_(
        "A generator must be complete: every value of each domain goes with every value of the "
        "others, equal ones too. What is never generated is never found."
    ),
    "central",
)
GOES_ON = Mistake(
    "tests-after-success",
    N_("Testing goes on after a candidate has passed"),
    N_(
        "The first candidate that passes is the answer. Each further test is wasted, and the "
        "space may be far too large to finish."
    ),
)
NO_PRUNING = Mistake(
    "no-forward-check",
    N_("The domains are not pruned"),
    N_(
        "Step 3 strikes out of every later variable's domain what the new value rules out. "
        "Checking only against earlier variables is plain backtracking, which finds a dead end "
        "much later."
    ),
    "central",
)
PARTLY_PRUNED = Mistake(
    "partly-pruned",
    N_("Some values that are ruled out stay in their domains"),
    N_(
        "Step 3 covers every value of every later variable, and starts from the domains that the "
        "call was given. Removing from a list while looping over it skips the next item."
    ),
)
NOT_RESTORED = Mistake(
    "domains-not-restored",
    N_("Pruned values are not put back"),
    N_(
        "A value is ruled out only by the choice that is being tried. Step 5 tries the next value "
        "with the domains as they were, or solutions are lost."
    ),
)
GIVES_UP = Mistake(
    "no-backtracking",
    N_("The first choice that fails ends the search"),
    N_(
        "When a call fails, the caller goes on to its next choice. It fails only when none is left."
    ),
)


def models() -> list[Model]:
    testing = [
        OTHER_ORDER(FirstChangesFastest, SortsValues),
        CANDIDATES_MISSED(NoRepeats, Zips),
        GOES_ON(TestsThemAll, ReturnsTheLast),
    ]
    checking = [
        NO_PRUNING(NeverPrunes),
        PARTLY_PRUNED(PrunesTheNextOnly, PrunesAfresh, SkipsAfterRemoving),
        NOT_RESTORED(NeverRestores),
        GIVES_UP(GivesUp),
        OTHER_ORDER(FewestValuesFirst, SortedValues),
        lessons.TRACE_NOT_CALLED(Silent),
    ]
    return [
        Model("generate_and_test", testing, steps=GenerateAndTest),
        Model("forward_checking", checking, steps=ForwardChecking),
    ]
