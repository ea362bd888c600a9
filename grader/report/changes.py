"""What has changed between two gradings of the same work."""

from collections.abc import Iterator

from grader.grading.pipeline import Result
from grader.messages import _, ngettext
from grader.model.key import Key
from grader.report.findings import findings

MAX_NAMED = 4


def changes(key: Key, before: Result, after: Result) -> Iterator[tuple[str, str]]:
    """Lines, each with its style. Nothing, unless both were graded."""
    if {before.document["status"], after.document["status"]} != {"graded"}:
        return
    then, now = _passed(before), _passed(after)
    old, new = before.document["score"], after.document["score"]
    if then == now:
        yield _("Since your last try: the same tests pass."), "bold"
    else:
        yield _("Since your last try: from {old} to {new} points.", old=old, new=new), "bold"
    if count := len(now - then):
        yield ngettext("{count} test now passes.", "{count} tests now pass.", count), "green"
    if count := len(then - now):
        yield (
            ngettext(
                "{count} test that passed now fails.", "{count} tests that passed now fail.", count
            ),
            "red",
        )
    was, present = _mistakes(key, before), _mistakes(key, after)
    # A new fault can hide an old one, so "mended" is said only where all its tests pass.
    for title in [it for it in was if it not in present and was[it] <= now][:MAX_NAMED]:
        yield _("Mended: {finding}", finding=title), "green"
    for title in [it for it in present if it not in was][:MAX_NAMED]:
        yield _("Newly seen: {finding}", finding=title), "red"


def _passed(result: Result) -> set[str]:
    return {test["name"] for test in result.document["tests"] if test["outcome"] == "passed"}


def _mistakes(key: Key, result: Result) -> dict[str, set[str]]:
    """The tests that each finding costs, by its title."""
    return {it.title: {test["name"] for test in it.tests} for it in findings(key, result)}
