"""When the search ends: at a goal, at a start that is one, and when there is none."""

from grader.judging.rules.answers import PATH, is_right, lists_actions
from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message

# By position, name, cost or h, the goal's turn comes between those of its two siblings.
MIDDLE = "S A 1, S G 2, S K 3", "S 2, A 1, G 2, K 3"
_ASKS_ANYWAY = {"successors-called-twice", "expands-goal", "no-stop-at-goal"}
_BAD_PATHS = {
    "path-aliased",
    "path-incomplete",
    "wrong-answer-form",
    "cost-counts-steps",
    "h-accumulated",
    "",
}


def moment(lab: Lab) -> Observations:
    probe, wanted = lab.run(*MIDDLE), lab.rules.goal_test
    others = [node for node in probe.firsts if node in ("A", "K")]
    if not lab.tells_route or "S" not in probe.order:
        return
    if len(others) == 2 and lab.choice:
        sentence = Message(
            "goal.passed",
            "The turn of the goal G comes before that of {node}, yet {node} is expanded.",
        )
        yield Observation("no-stop-at-goal", sentence.given(node=others[1]), probe, _test(probe))
    elif "G" in probe.order:
        sentence = Message("goal.expanded", "The goal G is expanded.")
        yield Observation("expands-goal", sentence, probe, probe.call_of("G"), ("order",))
    if not others and wanted == "selection" and lab.choice and probe.run.returned:
        sentence = Message(
            "goal.early",
            "The search ends as soon as G is generated, although a sibling is ahead of G in OPEN.",
        )
        yield Observation("goal-test-early", sentence, probe, _test(probe))
    elif len(others) == 1 and wanted == "generation":
        sentence = Message(
            "goal.late",
            "Expanding S generates the goal G, yet the search goes on to expand {node}.",
        )
        yield Observation("goal-test-late", sentence.given(node=others[0]), probe, _test(probe))


def _test(probe: Probe) -> tuple[str, int]:
    """The line that first tested the goal."""
    return ("tests", probe.tested.index("G")) if "G" in probe.tested else ("end", 0)


def corners(lab: Lab) -> Observations:
    road = lab.run("S A 1, A G 1").run
    if not (road.returned and road.result):
        return
    probe = lab.run("S A 1", goals="S")
    is_failure = probe.run.result is None and bool(probe.order or not lab.rules.is_pacman)
    is_missed = not probe.run.returned or is_failure or "A" in probe.order
    is_wrong = not is_right(lab, probe.run.result, ["S"], 0) and not lab.found & _BAD_PATHS
    if (is_missed and "no-stop-at-goal" not in lab.found) or is_wrong:
        sentence = Message(
            "goal.start",
            "The start is a goal, and your code {ending}. The answer is {right}.",
            ending=probe.ending,
            right="[]" if lists_actions(lab) else "(['S'], 0)",
        )
        yield Observation("start-goal-missed", sentence, probe, aspects=PATH)
    elif probe.order and lab.rules.is_pacman and not lab.found & _ASKS_ANYWAY:
        sentence = Message("goal.start-expanded", "The start is a goal, and is expanded.")
        yield Observation("expands-goal", sentence, probe, probe.call_of("S"))
    probe = lab.run("S A 1, S B 2")
    is_handled = probe.run.returned and probe.run.result is None
    is_through = len(probe.firsts) == 3 or lab.rules.algorithm == "bidirectional"
    if is_through and not (
        is_handled or lab.rules.is_pacman or lab.found & {"failure-as-cutoff", "cutoff-returned"}
    ):
        sentence = Message(
            "goal.none", "When nothing is left to try, your code {ending}.", ending=probe.ending
        )
        yield Observation("no-solution-mishandled", sentence, probe)
