"""What the misconceptions of functions that search for no path have in common."""

from grader.messages import N_
from grader.misconceptions import Change, Form, Misconception, Mistake, Model

WRONG_RETURN_FORM = Mistake(
    "wrong-return-form",
    N_("The result is returned in the wrong form"),
    N_(
        "The handout says just what this function returns: which parts, in which order, and of "
        "which type. A caller can use nothing else, however right the work behind it is."
    ),
    on_paper=False,
)
DIAGONAL_MISSED = Mistake(
    "diagonal-missed",
    N_("A diagonal is left out"),
    N_(
        "Diagonals run both ways, down to the left and down to the right, and each counts just "
        "as a row or a column does."
    ),
)


class _Unpaired:
    pass


def unpaired(*misconceptions: Misconception) -> list[Misconception]:
    """For forms that are rare, or that the suite names by itself. No key runs them in pairs."""
    for form in (form for it in misconceptions for form in it.forms):
        form.append(_Unpaired)
    return list(misconceptions)


def model_of(function: str, steps: type, *groups: list[Misconception]) -> Model:
    """It has one misconception for each id, with the forms that it has in any of the groups."""
    by_id: dict[str, Misconception] = {}
    for it in (it for group in groups for it in group):
        forms = [_alone(form, steps) if _Unpaired in form else form for form in it.forms]
        if (first := by_id.setdefault(it.id, it)) is it:
            it.forms = []
        first.forms += forms
    return Model(function, list(by_id.values()), steps=steps)


def _alone(form: Form, steps: type) -> list[Change]:
    """A key pairs the forms that change different steps, so this one claims them all."""
    slip = type(steps.__name__, (*(it for it in form if isinstance(it, type)), steps), {})
    every = {name: getattr(slip, name) for name in dir(slip) if not name.startswith("_")}
    return [type(steps.__name__, (slip,), every)]
