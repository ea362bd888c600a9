"""The same questions as banks of variants, for Moodle's and Canvas's own quizzes."""

import html
import io
import re
import zipfile
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, tostring

from grader.exercises.answers import entries
from grader.exercises.questions.model import Blank, Question, problem_in
from grader.exercises.questions.rules import RULES
from grader.exercises.questions.searches import STEPS
from grader.exercises.quizzes.key import QuizKey
from grader.messages import _

MOST_VARIANTS = 200


def moodle_xml(key: QuizKey) -> bytes:
    """Cloze questions, in a category for each topic."""
    root = Element("quiz")
    for variants in _by_topic(key):
        path = f"$course$/top/{key.assignment}/{variants[0].topic}"
        _add(_add(root, "question", type="category"), "category/text", path)
        for number, question in enumerate(variants, 1):
            node = _add(root, "question", type="cloze")
            _add(node, "name/text", f"{question.title} {number}")
            _add(_add(node, "questiontext", format="html"), "text", _body(question, _cloze))
    return tostring(root, "utf-8", xml_declaration=True)  # type: ignore[no-any-return]


def _cloze(number: int, blank: Blank) -> str:
    def escaped(text: str) -> str:
        """Moodle decodes entities after it has split the options, so they protect anything."""
        return re.sub(
            r"[}{#~/\"\\=%]",
            lambda it: f"&#{ord(it[0])};",
            html.escape(text, quote=False),
        )

    def feedback(typed: str) -> str:
        return f"#{escaped(_(RULES[slip]))}" if (slip := blank.slip_in(typed)) else ""

    if blank.options:
        each = blank.lettered.items()
        options = (
            "=" * (letter == blank.answer) + escaped(it) + feedback(letter) for letter, it in each
        )
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    if blank.kind == "number" and "∞" not in blank.answer:
        right = (f"={it}:0" for it in _spellings(blank))
        wrong = (f"%0%{it}:0{feedback(it)}" for it in blank.slips if "inf" not in it)
        return f"{{1:NUMERICAL:{'~'.join([*right, *wrong])}}}"
    # In a short answer, a star stands for anything.
    forms = ("=" + escaped(it.replace("*", r"\*")) for it in _spellings(blank))
    return f"{{1:SHORTANSWER:{'~'.join(forms)}}}"


def qti_zip(key: QuizKey) -> bytes:
    """QTI 1.2 as Canvas writes it: a quiz that picks one variant from each topic's group."""
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    name, points = f"quiz_{key.assignment}", key.points()
    whole = _add(
        _add(root, "assessment", ident=name, title=_(key.title)), "section", ident="root_section"
    )
    for place, variants in enumerate(_by_topic(key)):
        group = _add(whole, "section", ident=f"{name}_{place}", title=variants[0].title)
        worth = f"{sum(it for (number, _part), it in points.items() if number == place):g}"
        selection = _add(group, "selection_ordering/selection")
        _add(selection, "selection_number", "1")
        _add(selection, "selection_extension/points_per_item", worth)
        for number, question in enumerate(variants, 1):
            item = _add(
                group, "item", ident=f"{name}_{place}_{number}", title=f"{question.title} {number}"
            )
            _fill_item(item, question, worth)
    manifest = Element(
        "manifest", identifier=f"{name}_manifest", xmlns="http://www.imsglobal.org/xsd/imscp_v1p1"
    )
    _add(manifest, "organizations")
    resource = _add(_add(manifest, "resources"), "resource", identifier=name, type="imsqti_xmlv1p2")
    _add(resource, "file", href=f"{name}/{name}.xml")
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path, tree in (("imsmanifest.xml", manifest), (f"{name}/{name}.xml", root)):
            archive.writestr(
                zipfile.ZipInfo(path),
                tostring(tree, "utf-8", xml_declaration=True),
                zipfile.ZIP_DEFLATED,
            )
    return file.getvalue()


def _fill_item(item: Element, question: Question, worth: str) -> None:
    """One question cannot have both blanks and menus there, so a choice is typed as its letter."""
    metadata = _add(item, "itemmetadata/qtimetadata")
    for label, value in (
        ("question_type", "fill_in_multiple_blanks_question"),
        ("points_possible", worth),
    ):
        _add(field := _add(metadata, "qtimetadatafield"), "fieldlabel", label)
        _add(field, "fieldentry", value)

    def gap(number: int, blank: Blank) -> str:
        options = "".join(f"<br>({letter}) {_text(it)}" for letter, it in blank.lettered.items())
        return f"[blank{number}]{options}"

    shown = _add(item, "presentation")
    _add(_add(shown, "material"), "mattext", _body(question, gap), texttype="text/html")
    scoring, blanks = _add(item, "resprocessing"), _blanks(question)
    _add(
        _add(scoring, "outcomes"),
        "decvar",
        maxvalue="100",
        minvalue="0",
        varname="SCORE",
        vartype="Decimal",
    )
    for number, blank in enumerate(blanks):
        response = _add(shown, "response_lid", ident=f"response_blank{number}")
        _add(response, "material/mattext", f"blank{number}")
        options = _add(response, "render_choice")
        for place, text in enumerate(_spellings(blank)):
            option = _add(options, "response_label", ident=f"{number + 1}{place:03}")
            _add(_add(option, "material"), "mattext", text, texttype="text/plain")
        condition = _add(scoring, "respcondition")
        _add(
            _add(condition, "conditionvar"),
            "varequal",
            f"{number + 1}000",
            respident=f"response_blank{number}",
        )
        _add(condition, "setvar", f"{100 / len(blanks):.2f}", varname="SCORE", action="Add")


def _by_topic(key: QuizKey) -> list[tuple[Question, ...]]:
    each = zip(*(quiz.questions for quiz in key.quizzes[:MOST_VARIANTS]), strict=True)
    return [variants[:1] if variants[0].topic.startswith("own-") else variants for variants in each]


def _blanks(question: Question) -> list[Blank]:
    """A platform cannot follow through, so of a table it asks for one column."""
    if not question.rows:
        return question.blanks
    steps = STEPS[question.search](question.given)
    column = steps.columns()[steps.telling]
    rows = question.rows.rows
    return [
        Blank(
            f"{question.rows.headings[0]} {row[0]}, {column.heading}:",
            column.kind,
            row[1:][steps.telling],
        )
        for row in rows
    ]


def _spellings(blank: Blank) -> list[str]:
    """Both platforms ignore case, and nothing else."""
    if blank.kind not in ("nodes", "sequence"):
        return [
            blank.answer,
            *blank.also,
            *[blank.answer.replace("∞", "inf")] * ("∞" in blank.answer),
        ]
    nodes = entries(blank.answer)
    nodes = sorted(nodes) if blank.kind == "nodes" else nodes
    return list(dict.fromkeys(gap.join(nodes) or "-" for gap in (" ", "", ",", ", ", "，", "、")))


def _body(question: Question, gap: Callable[[int, Blank], str]) -> str:
    parts = [f"<p>{_text(it)}</p>" for it in question.text]
    if problem := problem_in(question.given):
        parts.append(f"<pre>{_text(chr(10).join(problem.describe()))}</pre>")
    if table := question.shown:
        rows = (
            "".join(f"<td>{_text(it)}</td>" for it in row) for row in (table.headings, *table.rows)
        )
        parts.append(f'<table border="1" cellpadding="4"><tr>{"</tr><tr>".join(rows)}</tr></table>')
    blanks = _blanks(question)
    if question.rows:
        parts.append(f"<p>{_text(_('Make the table on paper, and type only these cells.'))}</p>")
    elif any(it.kind == "nodes" for it in blanks):
        parts.append(
            f"<p>{_text(_('Where order does not matter, list nodes alphabetically.'))}</p>"
        )
    return "".join(
        [*parts, *(f"<p>{_text(it.label)} {gap(n, it)}</p>" for n, it in enumerate(blanks))]
    )


def _text(text: str) -> str:
    """Braces begin a gap in Moodle, and brackets in Canvas."""
    return re.sub(r"[][{}]", lambda it: f"&#{ord(it[0])};", html.escape(text, quote=False))


def _add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text and re.sub(r"[\x00-\x08\x0b-\x1f]", "", text), attributes
    return parent
