"""Builds courses for the tests of the desk and the term, and works the desk as a browser would."""

import io
import re
import subprocess
import sys
from contextlib import contextmanager

from batch_support import RIGHT, STACK, batch, write

from grader.course.course import Course
from grader.desk.server import make_app
from grader.desk.state import Desk
from grader.term.finding import open_books

SETTINGS = """
[late]
percent_per_day = 10
[assignments.assignment3]
due = 2026-10-01T23:59:00
[assignments.assignment3.rubric.report]
title = "Report"
weight = 20
comments = ["Clear", { text = "No analysis", points = -5 }]
"""
ROSTER = "id,name,section\n20260001,Ann,A\n20260002,Bob,A\n20260003,Cy,B\n20260004,Di,B\n"
ANN, BOB, CY, DI = (f"2026000{n}" for n in range(1, 5))


def entry(user, file, day=1):
    return f"Lab_{user}_attempt_2026-10-{day:02}-09-00-00_{file}"


def small_course(folder):
    """Ann is on time, Bob two days late, and Cy has no report. Di's work has no name on it."""
    download = {
        entry(ANN, "assignment3.py"): RIGHT,
        entry(ANN, "report.md"): "# Ann's report",
        entry(BOB, "assignment3.py", 3): RIGHT + "# by Bob\n",
        entry(BOB, "report.md", 3): "# Bob's report",
        entry(CY, "assignment3.py"): STACK,
        entry("guest", "assignment3.py"): RIGHT + "# who am I\n",
        entry("guest", "report.md"): "# Guest's report",
    }
    write(folder, {"course.toml": SETTINGS, "roster.csv": ROSTER, "in": download})
    regrade(folder, "--roster", folder / "roster.csv")
    return folder


def regrade(folder, *options):
    return batch(folder / "in", folder / "marks", "--course", folder, *options)


class Window:
    """One marker's page, with no browser."""

    def __init__(self, folder, marker="Wang"):
        course = Course.read(folder)
        self.desk = Desk(open_books([folder], course), course, marker, [folder])
        self.client = make_app(self.desk, "token").test_client()

    def get(self, path, **query):
        response = self.client.get(f"/token/{path}", query_string=query)
        assert response.status_code == 200, response.text
        return response

    def student(self, key):
        return self.get("a/assignment3/student", key=key).text

    def seen(self, key):
        return re.search(r'name="seen" value="(.*?)"', self.student(key))[1]

    def post(self, action, key, seen=None, **fields):
        """The refusal, if there is one."""
        fields |= {"key": key, "seen": self.seen(key) if seen is None else seen}
        return self.client.post(f"/token/a/assignment3/{action}", data=fields).json.get("error")

    def mark(self, key, points, seen=None, **more):
        return self.post("parts", key, seen, **{"points:report": points}, **more)

    def regrade(self, key, field, value, why="Agreed", **more):
        return self.post("regrade", key, field=field, value=value, why=why, **more)

    def entries(self, key):
        """Those that have a button, newest first or in conflict."""
        return re.findall(r'name="entry" value="(.*?)"', self.student(key))

    def undo(self, key):
        return self.post("restore", key, entry=self.entries(key)[0], undo="")

    def merge(self, data):
        sent = {"marks": (io.BytesIO(data), "theirs.sqlite")}
        return self.client.post("/token/merge", data=sent).json


@contextmanager
def running_desk(folder, *options):
    command = [sys.executable, "-m", "grader", "desk", "--name", "Wang", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, next(it.strip() for it in process.stdout if it.startswith("http"))
        finally:
            process.kill()


def word_file(text):
    from docx import Document
    from PIL import Image

    document, picture, file = Document(), io.BytesIO(), io.BytesIO()
    document.add_heading("实验报告")
    document.add_table(1, 1).cell(0, 0).text = text
    Image.new("RGB", (40, 20), "blue").save(picture, "PNG")
    document.add_picture(picture)
    document.save(file)
    return file.getvalue()


def pdf_file(text):
    """With a script that a viewer would run."""
    stream = f"BT /F 24 Tf 50 700 Td ({text}) Tj ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.alert\\(1\\))>>>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
trailer <</Root 1 0 R>>
""".encode()
