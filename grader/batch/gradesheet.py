"""学习通's grade sheet: a roster that also says when work came in, and takes the marks back."""

from collections.abc import Callable, Sequence

from grader.batch.marks import Mark
from grader.batch.matching import Student
from grader.batch.roster import Roster
from grader.batch.tables import CONTROLS, as_text, csv_bytes, number
from grader.batch.times import platform_time
from grader.batch.workbooks import XLS, XLSX, Cells, filled_workbook
from grader.messages import joined

COLUMNS = {
    "score": ("分数", "成绩", "得分", "分數"),
    "comment": ("作业批语", "批语", "作业评语", "作業批語"),
    "time": ("提交时间", "提交時間"),
}


class GradeSheet:
    """The roster's people are the first of the students and of the marks, in the same order."""

    def __init__(self, roster: Roster) -> None:
        self.roster, self.table = roster, roster.places[0][0][0]
        kinds = {XLS: "xls", XLSX: "xlsx"}
        self.name = f"chaoxing.{kinds.get(roster.data[:4], 'csv')}"
        tables = {table.sheet.position: table for it in roster.places for table, _line in it}
        self._columns = {position: table.columns(COLUMNS) for position, table in tables.items()}

    @classmethod
    def of(cls, roster: Roster | None) -> "GradeSheet | None":
        if not (roster and roster.places):
            return None
        sheet = cls(roster)
        is_one = all(it.keys() >= {"score", "comment"} for it in sheet._columns.values())
        return sheet if is_one else None

    def give_times(self, students: Sequence[Student]) -> bool:
        """To work whose name holds none. Says whether there was any."""
        given = False
        for student, places in zip(students, self.roster.places, strict=False):
            table, line = places[0]
            column = self._columns[table.sheet.position].get("time")
            if column is not None and (untimed := [w for w in student.attempts if not w.submitted]):
                time = platform_time(table.rows[line][column])
                given |= bool(time)
                for work in untimed:
                    work.submitted = time
        return given

    def filled(self, marks: Sequence[Mark], findings: Callable[[Mark], str]) -> bytes:
        """The comment is all that the student sees there, so it names what was found too."""
        cells: dict[tuple[int, int, int], str | float] = {}
        for mark, places in zip(marks, self.roster.places, strict=False):
            for table, line in places:
                row, position = table.rows[line], table.sheet.position
                score, comment = (self._columns[position][it] for it in ("score", "comment"))
                if (given := mark.for_export(bool(row[score].strip()))) is None:
                    continue
                cells[position, line, score] = float(given)
                added = [it for it in (findings(mark), mark.explanation) if it not in row[comment]]
                if added:
                    text = str(joined([row[comment].strip(), *added]))
                    cells[position, line, comment] = CONTROLS.sub("\ufffd", text)
        if self.name.endswith(".csv"):
            return self._csv(cells)
        return filled_workbook(self.roster.data, cells)

    def _csv(self, cells: Cells) -> bytes:
        rows = {line: list(row) for line, row in (self.table.sheet.rows | self.table.rows).items()}
        for (_position, line, column), value in cells.items():
            rows[line][column] = value if isinstance(value, str) else number(value)
        return csv_bytes(map(as_text, row) for row in rows.values())
