"""Fresh questions in the terminal, one after another."""

from rich.table import Table as Grid

from grader.exercises.answers import tidy
from grader.exercises.practice import Practice
from grader.exercises.questions.model import Blank, Question, problem_in
from grader.exercises.questions.rules import RULES
from grader.exercises.questions.searches import STEPS
from grader.exercises.questions.stepping import Marker
from grader.messages import _
from grader.report.console import console, printable


class Drill:
    def __init__(self, practice: Practice, count: int | None) -> None:
        self.practice, self.count, self.screen = practice, count, console()
        self.asked = self.right = 0

    def run(self) -> None:
        self.screen.print(_("Type - for nothing, ? to be shown, or quit."))
        while self.asked != self.count:
            self._show(question := self.practice.next())
            results = (
                [self._table(question)]
                if question.rows
                else list(map(self._blank, question.blanks))
            )
            self.asked, self.right = self.asked + 1, self.right + all(results)
            self.practice.answered(all(results))

    def _show(self, question: Question) -> None:
        self.screen.print(f"\n{self.asked + 1}. {question.title}", style="bold")
        self.screen.print("\n".join(question.text))
        if problem := problem_in(question.given):
            self.screen.print("\n" + "\n".join(f"  {line}" for line in problem.describe()) + "\n")
        if table := question.shown:
            grid = Grid(*table.headings, box=None, padding=(0, 2))
            for row in table.rows:
                grid.add_row(*row)
            self.screen.print(grid)

    def _typed(self, prompt: str) -> str:
        while not (text := tidy(input(printable(f"{prompt} ")))):
            pass
        if text.casefold().rstrip(".。!") in ("quit", "exit", "退出"):
            raise EOFError
        return text

    def _blank(self, blank: Blank) -> bool:
        options = [f"  ({letter}) {option}" for letter, option in blank.lettered.items()]
        typed = self._typed(
            "\n".join([blank.label, *options, ">"]) if options else f"{blank.label} >"
        )
        return self._say(blank.accepts(typed), blank.worded(blank.answer), blank.slip_in(typed))

    def _table(self, question: Question) -> bool:
        """Each row is corrected at once, so the next starts from the right one."""
        assert question.rows
        steps, results = STEPS[question.search](question.given), []
        for number, (_name, *right) in enumerate(question.rows.rows):
            marker = Marker(steps)
            for row in question.rows.rows[:number]:
                marker.judge(row[1:])
            typed = [
                self._typed(f"{question.rows.headings[0]} {number + 1}, {it.heading} >")
                for it in steps.columns()
            ]
            judged = marker.judge(typed)
            results.append(self._say(judged.is_right, " | ".join(right), judged.slip))
        self.screen.print("  " + _("The search is over."))
        return all(results)

    def _say(self, is_right: bool, answer: str, slip: str) -> bool:
        if is_right:
            self.screen.print("  " + _("Right."), style="green")
        else:
            self.screen.print("  " + _("The answer: {answer}", answer=answer), style="red")
        if slip:
            self.screen.print(
                "  " + _("That fits a mistake. The rule is: {rule}", rule=_(RULES[slip])),
                style="bold",
            )
        return is_right
