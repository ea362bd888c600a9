"""A public case in the terminal: the student predicts each step. It needs only the answer key."""

from collections import Counter

from rich.padding import Padding

from grader.exercises.answers import NOTHING, Reader, Unclear, tidy
from grader.messages import N_, _, joined
from grader.model.case import Case
from grader.model.key import Key
from grader.model.questions import NEXT, POINTERS, SEQUENCES, Question, questions
from grader.problems import Graph
from grader.report.console import console, printable
from grader.report.results import result_text

HELP = N_("Type - for nothing, done when the search is over, ? to be shown, or quit.")
PROMPTS = {
    POINTERS: N_("Which pointers were redirected (as B->A)?"),
    "DATALIST": N_("What is DATALIST in the next call, newest first?"),
    "PATH": N_("What is PATH at the next node, from the start?"),
    "THRESHOLD": N_("An iteration begins. What is its threshold?"),
    "Cut-off": N_("Where is there a cut-off now, and of which kind (as C alpha)?"),
}
MAX_NAMED = 2  # an answer that more misconceptions give says little about any of them


class Rehearsal:
    def __init__(self, key: Key, case: Case) -> None:
        self.key, self.case, self.screen = key, case, console()
        self.scripts = {
            reading: questions(case, case.true_run(reading)) for reading in case.expected
        }
        self.readings = list(self.scripts)  # those that fit every step so far
        self.asked = self.right = 0
        self.finished = False
        self.reader = _reader(case)

    def run(self) -> None:
        self.screen.print(
            _("{function}, case {case}", function=self.case.function, case=self.case.name),
            style="bold",
        )
        self.screen.print("\n".join([*self.case.describe(), "", _(HELP), ""]))
        while script := self.scripts[self.readings[0]][self.asked :]:
            self._judge(script[0], self._ask(script[0]))
            self.asked += 1
        self.finished = True
        result = result_text(self.case, self.case.expected[self.readings[0]].result)
        self.screen.print("\n" + _("Result: {result}", result=result))

    def _ask(self, question: Question) -> list[str] | None:
        """None if the student wants to be shown."""
        read = {
            POINTERS: self.reader.pointers,
            "Cut-off": self.reader.cutoff,
            "THRESHOLD": self.reader.number,
        }.get(question.name, self.reader.nodes)
        while True:
            text = tidy(input(printable(f"{self._prompt(question)} ")))
            word = text.casefold().rstrip(".。!")
            if word in ("quit", "exit", "退出"):
                raise EOFError
            if word == "?" or word in NOTHING:
                return None if word == "?" else []
            try:
                if not (entries := read(text) if text else []):
                    raise Unclear(_(HELP))
                return entries
            except Unclear as error:
                self.screen.print(f"  {error}")

    def _prompt(self, question: Question) -> str:
        if question.name != NEXT:
            return _(
                PROMPTS.get(question.name, N_("What does {table} hold now?")),
                table=_(question.name),
            )
        if "leaves" in self.case.points:
            return _("Which leaf is evaluated next?")
        has_open = any(it.name == "OPEN" for it in self.scripts[self.readings[0]])
        return _("Which node is taken next?") if has_open else _("Which node is expanded next?")

    def _fitting(self, question: Question, entries: list[str]) -> list[str]:
        return [
            reading
            for reading, script in self.scripts.items()
            for it in script[self.asked : self.asked + 1]
            if it.name == question.name and it.accepts(entries)
        ]

    def _judge(self, question: Question, entries: list[str] | None) -> None:
        fitting = [] if entries is None else self._fitting(question, entries)
        if kept := [reading for reading in self.readings if reading in fitting]:
            self.readings, self.right = kept, self.right + 1
            self.screen.print("  " + _("Right."), style="green")
            return
        if question.answer or question.name == POINTERS:
            truth = _("The answer is {answer}.", answer=" ".join(question.answer) or _("none"))
        else:
            truth = _("The search is over.")
        if entries is None:
            self.screen.print(f"  {truth}")
        else:
            self.screen.print(
                f"  {joined([_('No.'), *_faults(question, entries), truth])}", style="red"
            )
            self._explain(question, entries, fitting)
        fitting = self._fitting(question, question.answer)
        self.readings = [reading for reading in self.readings if reading in fitting]

    def _explain(self, question: Question, entries: list[str], fitting: list[str]) -> None:
        if fitting:
            name = joined(map(_, self.readings[0].split(", ")), ", ")
            advice = _("Keep to one convention. So far yours is: {name}.", name=name)
            self.screen.print(f"  {advice}")
            return
        names = dict.fromkeys(
            slip.id
            for slip in self.key.slips.get(self.case.name, [])
            if (slip.question, slip.reading in self.readings) == (self.asked, True)
            and Question(question.name, slip.answer).accepts(entries)
        )
        for number, name in enumerate(names if len(names) <= MAX_NAMED else []):
            title, hint = self.key.lessons[self.case.function][name].worded()
            opening = (
                N_("Or this: {title}.") if number else N_("Your answer fits this mistake: {title}.")
            )
            self.screen.print(f"  {_(opening, title=title)}", style="bold")
            self.screen.print(Padding(hint, (0, 0, 0, 2), expand=False))


def _reader(case: Case) -> Reader:
    problem = case.inputs.get("problem")
    graph = problem.graph() if problem is not None and hasattr(problem, "graph") else problem
    runs = case.expected.values()
    labels = [label for run in runs for label in run.order]
    if isinstance(graph, Graph):
        return Reader([*map(graph.label, graph.states()), *labels], complete=True)
    tables = (table for run in runs for shot in run.tables for table in shot.tables.values())
    return Reader([*labels, *(label for table in tables for label in table)], complete=False)


def _faults(question: Question, entries: list[str]) -> list[str]:
    """What is off in a list, where the answer alone would not make it plain."""
    if not entries or not question.answer or len(entries) == len(question.answer) == 1:
        return []
    ours, yours = Counter(question.answer), Counter(entries)
    if ours == yours and question.name in SEQUENCES:
        return [_("The order is wrong.")]
    faults = ((N_("Missing: {nodes}."), ours - yours), (N_("Too many: {nodes}."), yours - ours))
    return [_(what, nodes=" ".join(it.elements())[:200]) for what, it in faults if it]
