"""The class's pairs to look at, with their reasons and what people made of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.batch.decisions import PAIR
from grader.batch.directory import Directory
from grader.batch.marks import Mark, sentences
from grader.batch.record import Row
from grader.batch.store import BatchFolder
from grader.batch.tables import Cell
from grader.copies.pairs import Pair, Source, similar_pairs
from grader.course.assignment import Assignment
from grader.messages import _, languages, speaking

STRONG = 0.3  # honest pairs seldom reach it, so one that does needs a person


@dataclass(frozen=True)
class Flag:
    pair: Pair
    a: Mark
    b: Mark

    @property
    def subject(self) -> tuple[Mark, str]:
        """Whose entry holds the verdict, and in which field."""
        first, second = sorted((self.a, self.b), key=lambda mark: mark.student.key)
        return first, PAIR + second.student.key

    @property
    def verdict(self) -> str:
        mark, field = self.subject
        return mark.decided.values.get(field, "")

    @property
    def is_open(self) -> bool:
        return self.pair.score >= STRONG and not self.verdict

    @property
    def reason(self) -> str:
        pair = self.pair
        if pair.identical > 2:
            return _("{count} students have this very code, but for spacing.", count=pair.identical)
        if pair.identical:
            return _("The code is identical, but for spacing.")
        found = []
        if count := min(map(len, pair.lines["structure"])):
            found.append(
                _("Lines built alike, in a way that is rare in the class: {count}.", count=count)
            )
        if count := min(map(len, pair.lines["comments"])):
            found.append(
                _("Lines of comment or text with the same rare wording: {count}.", count=count)
            )
        if pair.names:
            found.append(_("Rare names in both: {names}.", names=", ".join(pair.names)))
        if pair.same_mistake:
            found.append(
                _(
                    "Both go wrong in just the same way, as {count} in the class do.",
                    count=pair.same_mistake,
                )
            )
        return sentences(found)


def code_of(folder: BatchFolder, digest: str) -> str:
    """A submission and its own modules, as one text."""
    files = saved[1] if (saved := folder.load(digest, "source/")) else {}
    return "\n".join(files[name].decode("utf-8", "replace") for name in sorted(files))


def compare(rows: Sequence[Row], folder: BatchFolder, assignment: Assignment) -> list[Pair]:
    """Each student's last attempt."""
    sources, directory = [], Directory([row.person for row in rows])
    for row in rows:
        if (last := row.hand_ins[-1]).summary.found_code:
            members = directory.members(row.person.group, row.person.section)
            groups = frozenset(
                [f"work {last.owner or row.key}", *(f"group {it}" for it in members[:1])]
            )
            behaviour = last.summary.behaviour if last.summary.has_replay else ""
            sources.append(Source(row.key, code_of(folder, last.digest), groups, behaviour))
    skeletons, handouts = [], []
    for language in languages():
        with speaking(language):
            skeletons.append(assignment.skeleton())
            handouts.append(assignment.handout())
    return similar_pairs(sources, "\n".join(skeletons), "\n".join(handouts))


def flags(pairs: Sequence[Pair], marks: Mapping[str, Mark]) -> list[Flag]:
    """`marks` has unmatched work under its owner's mark, once it has one."""
    found = (Flag(it, marks[it.a], marks[it.b]) for it in pairs)
    return [flag for flag in found if flag.a is not flag.b]


def table(found: Sequence[Flag]) -> Iterator[Sequence[Cell]]:
    yield "student_a", "student_b", "similarity", "reason", "verdict", "name_a", "name_b"
    for it in found:
        a, b = it.a.student, it.b.student
        yield a.key, b.key, it.pair.score, it.reason, it.verdict, a.person.name, b.person.name
