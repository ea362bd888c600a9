"""What the questions on concepts are made with."""

from collections.abc import Mapping, Sequence
from random import Random

from grader.exercises.questions.model import Blank, Kind, is_same, listed


def blank(
    label: str, kind: Kind, answer: object, slips: Mapping[str, object] | None = None
) -> Blank:
    """`slips` gives what each mistake would answer. One that is right here names nothing."""

    def text(value: object) -> str:
        if isinstance(value, int | float):
            return f"{value:.10g}"
        return value if isinstance(value, str) else listed(value)

    wrong = {name: text(it) for name, it in (slips or {}).items()}
    alone = {it: name for name, it in wrong.items() if list(wrong.values()).count(it) == 1}
    return Blank(
        label,
        kind,
        text(answer),
        slips={it: name for it, name in alone.items() if not is_same(kind, it, text(answer))},
    )


def choice(
    random: Random,
    label: str,
    right: str,
    wrong: Sequence[str],
    slips: Mapping[str, str] | None = None,
) -> Blank:
    """`slips` gives the option that each mistake would pick."""
    options = list(dict.fromkeys([right, *wrong]))
    random.shuffle(options)
    letters = {option: chr(ord("a") + n) for n, option in enumerate(options)}
    named = {letters[it]: name for name, it in (slips or {}).items() if it != right}
    return Blank(label, "choice", letters[right], options, named)


def letters(random: Random, count: int) -> list[str]:
    """Without S and G, which mean something, and without those that look like digits."""
    return sorted(random.sample("ABCDEFHJKLMNPQRTUVWXY", count))
