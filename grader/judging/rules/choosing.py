"""Which node goes next. On trees no node is met twice, so nothing else can change the order."""

from collections.abc import Iterator
from typing import Any

from grader.judging.rules.choices import BY_POSITION, Choice, Pass, every_choice, passes_of
from grader.judging.rules.lab import INFORMED, Lab, Observation, Observations, Probe
from grader.messages import Message, Text, joined
from grader.model.passes import numbers_held
from grader.problems import Graph, State

# Together these tell apart all choices that would be named differently; a test holds them to it.
TREES = [
    (
        "S B 15, S L 5, S E 1, B J 9, L C 1, E F 3, E H 12, F K 12, C D 3, C A 5",
        "S 11, B 3, L 15, E 4, F 8, K 5, J 12, H 14, C 13, D 7, A 11",
    ),
    (
        "S H 2, S C 6, S D 3, H E 12, H A 2, D F 2, D K 7, F J 2, A L 7, K B 5",
        "S 5, H 15, C 5, D 13, F 7, E 6, A 11, K 12, J 14, L 3, B 10",
    ),
    (
        "S J 12, S E 8, S F 15, F A 1, F B 4, A H 7, B C 2, B L 9, H D 2, H K 9",
        "S 3, J 6, E 12, F 4, A 13, B 14, C 11, L 2, H 8, D 9, K 5",
    ),
    (
        "S A 1, S B 2, S C 3, A D 0.25, D E 0.25, B F 0.5",
        "S 10, A 2, B 7, C 1.75, D 0.5, E 1.25, F 6",
    ),
]
UNIFORM_COST = Choice("lowest", "g")
_ALWAYS_LOWEST_G = Message(
    "choice.uniform", "Your code always takes the lowest g: it runs uniform-cost search."
)
_UNIFORM, _UNSORTED = "runs-uniform-cost", ["no-reorder"]
RIGHT = {
    "breadth-first": [Choice("oldest"), Choice("oldest, reversed")],
    "depth-first": [Choice("newest"), Choice("newest, reversed")],
    "depth-limited": [Choice("newest"), Choice("newest, reversed")],
    "backtrack": [Choice("newest")],
    "uniform-cost": [UNIFORM_COST],
    "tree": [UNIFORM_COST],
    "greedy": [Choice("lowest", h="h")],
    "local": [Choice("children first", "g", "h")],
    "a-star": [Choice("lowest", "g", "h")],
    "general": [Choice("lowest", "g", "h")],
    "improved": [Choice("nest", "g", "h")],
}

# By the right scheme, then by the code's own.
_WRONG_SCHEME = {
    "lowest": {
        "highest": ["takes-highest"],
        "children first": ["sorts-children-only"],
        "children last": ["sorts-children-only"],
        "children first, highest": ["sorts-children-only", "takes-highest"],
        "children last, highest": ["sorts-children-only", "takes-highest"],
    },
    "children first": {
        "lowest": ["sorts-all-of-open"],
        "highest": ["sorts-all-of-open", "worst-child-first"],
        "children first, highest": ["worst-child-first"],
        "children last": ["queue-for-stack"],
        "children last, highest": ["queue-for-stack", "worst-child-first"],
        "oldest": ["queue-for-stack", "no-reorder"],
        "oldest, reversed": ["queue-for-stack", "no-reorder"],
    },
    "nest": {
        "lowest": ["ignores-fm"],
        "highest": ["takes-highest"],
        "nest, falling": ["fm-falls"],
        "nest, fixed": ["fm-not-raised"],
        "nest, by h": ["nest-by-h"],
        "nest, of all": ["lowest-g-of-all"],
    },
}
_G: dict[str, tuple[str, Text]] = {
    "g": ("", "g"),
    "none": ("ignores-g", ""),
    "step": ("step-cost-as-g", Message("term.step", "the last step's cost")),
    "two steps": ("step-cost-as-g", Message("term.two-steps", "the last two steps' cost")),
    "depth": ("cost-counts-steps", Message("term.depth", "the number of steps")),
    "depth and step": (
        "cost-counts-steps",
        Message("term.depth-and-step", "the parent's depth + the last step's cost"),
    ),
    "parent": ("g-of-parent", Message("term.parent-g", "the parent's g")),
    "step twice": ("step-counted-twice", Message("term.step-twice", "g + the last step's cost")),
    "parent twice": ("step-counted-twice", Message("term.parent-twice", "g + the parent's g")),
    "every g": ("step-counted-twice", Message("term.every-g", "the sum of every g on the path")),
}
_H: dict[str, tuple[str, Text]] = {
    "h": ("", "h"),
    "none": ("ignores-h", ""),
    "parent": ("h-of-parent", Message("term.parent-h", "the parent's h")),
    "every h": ("h-accumulated", Message("term.every-h", "the sum of every h on the path")),
}


def next_node(lab: Lab) -> Observations:
    probes = [lab.run(edges, h) for edges, h in TREES]
    rights = RIGHT[lab.rules.algorithm]
    passes = [it for probe in probes for it in passes_of(probe.problem, probe.firsts)]
    if unfinished := [it for it in probes if len(it.firsts) < len(it.problem.states()) - 1]:
        # Too few passes would fit many rules.
        lab.is_blind = True
        if "maze-only" not in lab.found:
            yield _gives_up(lab, unfinished[0])
        return
    lab.choice = next((it for it in rights if it.fits(passes)), None)
    if lab.choice:
        return
    fitting = best_fits(lab.rules.algorithm, passes)
    lab.choice = _likeliest(lab, fitting, probes)
    mistakes = departures(lab.rules.algorithm, lab.choice) if lab.choice else []
    if not fitting and _holds(rights[0], probes):
        mistakes = ["no-reorder"]
    if not fitting and rights[0].scheme == "nest" and not any(map(_is_beaten, passes)):
        mistakes = ["fm-wrong"]
    for mistake in mistakes or [""]:
        yield _shown(lab, mistake, rights, probes)
    lab.is_blind = mistakes == [_UNIFORM] and lab.rules.algorithm == "depth-limited"


def _is_beaten(now: Pass) -> bool:
    """Whatever f_m is, a node with a lower g and a lower f would go first."""
    by_f = RIGHT["a-star"][0].preferred(now)
    return any(node in by_f for node in UNIFORM_COST.preferred(now))


def given_priority(lab: Lab) -> Observations:
    """General graph search orders OPEN by whatever it is given, and not always by g + h."""
    right, probe = Choice("lowest", h="h"), lab.run(*TREES[0], priority="h")
    passes = passes_of(probe.problem, probe.firsts)
    if lab.choice and lab.choice.scheme == "lowest" and not right.fits(passes):
        mistake = "ignores-priority" if lab.choice.fits(passes) else ""
        if mistake not in lab.found:
            yield _shown(lab, mistake, [right], [probe], priority="h")


def level_with_f_m(lab: Lab) -> Observations:
    probe = lab.run("S A 1, S B 3", "S 10, A 9, B 1")
    if lab.choice == RIGHT["improved"][0] and probe.goes_before("A", "B"):
        sentence = Message(
            "choice.level",
            "Pass 2 takes A, whose f of 10 equals f_m, while B waits with an f of 4, below f_m.",
        )
        yield Observation("fm-not-strict", sentence, probe)


def wrong_order(probe: Probe) -> Observation:
    """Of a search that is not even of the kind that was asked for."""
    return Observation(_UNIFORM, _ALWAYS_LOWEST_G, probe)


def best_fits(algorithm: str, passes: list[Pass]) -> list[Choice]:
    """The choices that explain every pass with the fewest mistakes."""
    choices = every_choice(algorithm in INFORMED, algorithm == "improved")
    fitting = {it: len(departures(algorithm, it)) for it in choices if it.fits(passes)}
    return [it for it, count in fitting.items() if count == min(fitting.values())]


def departures(algorithm: str, choice: Choice) -> list[str]:
    right, scheme = RIGHT[algorithm][0], choice.scheme
    if choice in RIGHT[algorithm]:
        return []
    if choice == UNIFORM_COST:
        return ["ignores-h" if right[1:] == ("g", "h") and algorithm != "local" else _UNIFORM]
    if (algorithm, scheme) == ("backtrack", "newest, reversed"):
        return ["rules-reversed"]
    if algorithm == "breadth-first" and choice == Choice("lowest", "depth"):
        return [""]  # level by level, in some order of its own
    if right.scheme in BY_POSITION:
        swapped = {"newest": "stack-for-queue", "oldest": "queue-for-stack"}
        return [swapped.get(scheme.removesuffix(", reversed"), "ranks-open")]
    found = [] if scheme == right.scheme else _WRONG_SCHEME[right.scheme].get(scheme, _UNSORTED)
    if scheme in BY_POSITION:
        return found
    g = "" if choice.g == right.g else "adds-g" if right.g == "none" else _G[choice.g][0]
    return [*found, *filter(None, [g, "" if choice.h == right.h else _H[choice.h][0]])]


def _likeliest(lab: Lab, fitting: list[Choice], probes: list[Probe]) -> Choice | None:
    """A queue and a rank by depth take the same order. The code's own numbers tell which it is."""
    algorithm = lab.rules.algorithm
    for choice in fitting:
        if _holds(choice, probes) or lab.found.issuperset(departures(algorithm, choice)):
            return choice
    # Among siblings, a term that they all share does what none does. The plainest comes first.
    if fitting and fitting[0].scheme.startswith((*BY_POSITION, "children")):
        return fitting[0]
    agree = len({tuple(departures(algorithm, it)) for it in fitting}) == 1
    return fitting[0] if agree else None


def _holds(choice: Choice, probes: list[Probe]) -> bool:
    """The entries of OPEN carry just these priorities, give or take a constant."""
    offsets = set()
    for probe in probes:
        nodes = {it.taken.name: it.taken for it in passes_of(probe.problem, probe.firsts)[1:]}
        ranks: dict[str, float] = {}
        for _, held in zip(probe.run.tables, numbers_held(probe.run), strict=False):
            ranks |= held.get("f") or held.get("rank", {})
        if choice.scheme in BY_POSITION or not ranks.keys() >= nodes.keys():
            return False
        offsets |= {ranks[name] - choice.priority(node) for name, node in nodes.items()}
    return len(offsets) == 1


def _gives_up(lab: Lab, probe: Probe) -> Observation:
    small = lab.run("S A 1, S B 2, A C 3, B D 4", "S 4, A 1, B 3, C 5, D 2")
    edges = {(str(a), str(b)) for a, b, _ in probe.problem.edges if b in probe.order}
    is_one_road = len(edges) == len({parent for parent, _ in edges})
    is_dropped = bool(edges) and (is_one_road or lab.rules.algorithm != "backtrack")
    shown = small if len(small.firsts) < 5 else probe
    left = [b for a, b, _ in shown.problem.edges if a in shown.order and b not in shown.order]
    sentence = Message(
        "choice.gave-up",
        "{node} is never expanded, although no goal was found: your code {ending}.",
        node=left[0] if shown.order and left else "S",
        ending=shown.ending,
    )
    if not shown.run.returned:
        sentence = Message(
            "choice.stopped", "Before it has been through a small tree, your code {ending}."
        ).given(ending=shown.ending)
    return Observation(
        "drops-successors" if is_dropped and probe.run.returned else "", sentence, shown
    )


def _shown(
    lab: Lab, mistake: str, rights: list[Choice], probes: list[Probe], **inputs: Any
) -> Observation:
    """On the smallest part of a tree on which the mistake still decides a pass."""
    own = lab.choice if mistake else None
    mended = _mended(lab.rules.algorithm, own, mistake)
    faults = list(_faults(probes, rights, mended)) or list(_faults(probes, rights, None))
    probe, now, right, other = min(faults, key=lambda it: len({*it[1].taken.path, *it[3]}))
    kept = {*now.taken.path, *other}
    edges = [edge for edge in probe.problem.edges if edge[1] in kept]
    estimates: dict[State, float] = {
        state: h for state, h in probe.problem.estimates.items() if state in kept
    }
    small = lab.run_on(Graph(edges, "S", ["G"], estimates), **inputs)
    probe, now, right, other = next(_faults([small], rights, mended), (probe, now, right, other))
    sentence = joined([_wrong_turn(right, now, other[-1]), _explanation(own, now, other[-1])])
    is_about_h = mistake in ("h-of-parent", "h-accumulated")
    place = ("estimates", -1) if is_about_h else ("end", 0)
    return Observation(mistake, sentence, probe, place, shows_ranks=True)


def _mended(algorithm: str, own: Choice | None, mistake: str) -> Choice | None:
    """The code's choice with that one of its mistakes put right."""
    right = RIGHT[algorithm][0]
    for part in Choice._fields if own and own.scheme not in BY_POSITION else ():
        assert own
        mended = own._replace(**{part: getattr(right, part)})
        if mended[1:] != ("none", "none") and mistake not in departures(algorithm, mended):
            return mended
    return None


def _faults(
    probes: list[Probe], rights: list[Choice], mended: Choice | None
) -> Iterator[tuple[Probe, Pass, Choice, tuple[str, ...]]]:
    """Each wrong pass, with the path to a node that it passed over."""
    for probe in probes:
        passes = passes_of(probe.problem, probe.firsts)
        faults = [(now, rights[0], it) for now in passes for it in rights[0].preferred(now)]
        if len(rights) > 1:  # either order of siblings will do, if it is kept to
            right = min(rights, key=lambda it: sum(bool(it.preferred(now)) for now in passes))
            faults = [(now, right, it) for now in passes for it in right.preferred(now)]
            faults = [it for it in faults if it[0].taken.family != it[2].family] or faults
        for now, right, other in faults:
            if mended is None or other in mended.preferred(now):
                yield probe, now, right, other.path


def _wrong_turn(right: Choice, now: Pass, passed_over: str) -> Message:
    taken, other = now.taken, next(it for it in now.waiting if it.name == passed_over)
    values = {"number": now.number, "taken": taken.name, "other": other.name}
    if right.scheme in BY_POSITION and taken.family == other.family:
        return Message(
            "choice.siblings",
            "Pass {number} takes {taken} before its sibling {other}, against the order that "
            "siblings keep to.",
            **values,
        )
    if right.scheme.startswith("oldest"):
        message = Message(
            "choice.older",
            "Pass {number} takes {taken} while {other}, which joined OPEN earlier, waits.",
        )
        return message.given(**values)
    if right.scheme != "lowest" and right.scheme != "nest" and taken.family != other.family:
        message = Message(
            "choice.newer",
            "Pass {number} takes {taken} while {other}, which joined OPEN later, waits.",
        )
        return message.given(**values)
    if right.scheme == "nest":
        return Message(
            "choice.nest",
            "Pass {number} takes {taken} (g {g}, f {f}) while {other} (g {other_g}, f {other_f}) "
            "waits, and f_m should be {f_m}.",
            g=sum(taken.costs),
            f=right.priority(taken),
            other_g=sum(other.costs),
            other_f=right.priority(other),
            f_m=max(map(right.priority, now.before)),
            **values,
        )
    return Message(
        "choice.lower",
        "Pass {number} takes {taken} ({name} {high}) while {other} ({name} {low}) waits.",
        name="g" if right.h == "none" else "h" if right.g == "none" else "f",
        high=right.priority(taken),
        low=right.priority(other),
        **values,
    )


def _explanation(own: Choice | None, now: Pass, passed_over: str) -> Text:
    if own == UNIFORM_COST:
        return _ALWAYS_LOWEST_G
    if own is None or own.scheme != "lowest":
        return ""
    other = next(it for it in now.waiting if it.name == passed_over)
    return Message(
        "choice.formula",
        "Your code goes by {formula} throughout: {low} for {taken}, and {high} for {other}.",
        formula=joined([_G[own.g][1], _H[own.h][1]], " + "),
        low=own.priority(now.taken),
        taken=now.taken.name,
        high=own.priority(other),
        other=other.name,
    )
