"""The three questions that are answered True or False."""

from grader.cases import Case
from grader.checks import Mismatch, show
from grader.messages import Message, from_json, joined
from grader.model.run import Run


def test_answers(case: Case, run: Run, expected: Run) -> None:
    """Every case has both answers in it. `facts` gives the reason for each."""
    wanted = expected.result
    names = list(wanted) if isinstance(wanted, dict) else range(len(wanted))
    got = [show(bool(it) if it in (0, 1) else it) for it in (run.result[name] for name in names)]
    mistake = "" if {*got} <= {"True", "False"} else "wrong-return-form"
    for name, answer, reason in zip(names, got, case.facts["reasons"], strict=True):
        if answer != (right := show(wanted[name])):
            subject = name if isinstance(name, str) else Message("answers.board", "this board")
            message = Message(
                "answers.wrong", "For {subject} you answer {got}; it should be {wanted}."
            )
            message = message.given(subject=subject, got=answer, wanted=right)
            said = joined([message, from_json(reason, parts=20)])
            mistake *= {*got} != {"None"}  # a function that answers nothing is not yet written
            raise Mismatch(
                said,
                kind=got,
                whole=got,
                expected=right,
                actual=answer,
                mistake=mistake,
                exhibit={"item": list(names).index(name)},
            )
