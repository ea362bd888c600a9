"""The desk as a running program, in a real browser."""

import io
import threading
from fractions import Fraction
from random import Random
from urllib.parse import urlsplit

import openpyxl
import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from batch_support import RIGHT, gradebook, scores, write, zipped
from desk_support import SETTINGS, entry, pdf_file, regrade, running_desk, word_file
from playwright.sync_api import expect
from support import ROOT, reference_source, run_grade

pytestmark = pytest.mark.lengthy
SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)><img src='http://localhost:9/a.png'>"


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on(
        "request", lambda it: urlsplit(it.url).hostname in (None, "127.0.0.1") or faults.append(it)
    )
    yield page
    page.close()
    assert not faults


def test_a_term_from_downloads_to_workbook(page, tmp_path):
    """The code is right, worth 100, or absent, so every total can be worked out here."""
    random, students = Random(0), [f"2026{n:04}" for n in range(150)]
    codes = {"assignment3": RIGHT, "assignment4": reference_source("dfs"), "assignment5": ""}
    codes["assignment5"] = (ROOT / "assignments/assignment5/solutions/min_of_list.py").read_bytes()
    weights = {"assignment3": 2, "assignment4": 3, "assignment5": 5}
    settings = f"{SETTINGS}[assignments.assignment4]\ndue = 2026-10-01T23:59:00\n[term.weights]\n"
    roster = "".join(f"{it},学生{n},{n % 3 + 1}班\n" for n, it in enumerate(students))
    write(tmp_path / "course.toml", settings + "".join(f"{a} = {b}\n" for a, b in weights.items()))
    write(tmp_path / "roster.csv", f"学号,姓名,班级\n{roster}")
    report = {it: random.randint(0, 20) for it in students}
    marks, to_mark, word = (
        {it: dict.fromkeys(codes, Fraction(0)) for it in students},
        [],
        word_file("x"),
    )
    for name, code in codes.items():
        files = {}
        for student in students:
            if random.random() < 0.05 and student not in students[:3]:
                continue
            late, marks[student][name] = random.choice([0, 0, 0, 1, 2]), Fraction(100)
            user = "guest" if (name, student) == ("assignment5", students[2]) else student
            files[entry(user, f"{name}.py", 1 + late)] = code
            if name == "assignment3":
                files[entry(user, "报告.docx", 1 + late)] = word
                to_mark.append(student)
                marks[student][name] = Fraction(80 + report[student])
            if name != "assignment5":
                marks[student][name] *= 1 - Fraction(late, 10)
        write(tmp_path / f"{name}.zip", zipped(files))
        arguments = name, f"{name}.zip", "--out", f"marks/{name}", "--roster", "roster.csv"
        assert run_grade("batch", *arguments, cwd=tmp_path).returncode == 0

    with running_desk(tmp_path) as (_, address):
        page.goto(address)
        page.get_by_text(f"{len(to_mark)} to mark").click()
        for student in to_mark:
            expect(page.locator("h1")).to_contain_text(student)
            page.wait_for_load_state("domcontentloaded")
            expect(page.locator("[type=number]")).to_be_focused()
            page.keyboard.type("b" if report[student] == 15 else str(report[student]))
            page.keyboard.press("Enter")
        expect(page.get_by_role("status").first).to_have_text("All in this share are marked.")
        page.goto(f"{address}a/assignment4/student?key={students[1]}")
        page.select_option("[name=field]", "score")
        page.fill("[name=value]", "101")
        page.fill("#regrade [name=why]", "Copied")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not a number from 0 to 100")
        page.fill("[name=value]", "12.5")
        page.keyboard.press("Enter")
        expect(page.locator("#mark h2")).to_have_text("12.5 / 100")
        marks[students[1]]["assignment4"] = Fraction(25, 2)
        page.goto(f"{address}a/assignment5/")
        page.locator("#attention").get_by_text("guest").click()
        page.fill("[name=owner]", "学生2")
        page.fill("#owner [name=why]", "Sent from a friend's account")
        page.get_by_role("button", name="Give it to them").click()
        expect(page.locator("h1")).to_contain_text("学生2")
        page.goto(address)
        with page.expect_download() as download:
            page.get_by_text("The workbook").click()
        from_desk = io.BytesIO(download.value.path().read_bytes())
    assert run_grade("term", "marks", "--out", "term.xlsx", cwd=tmp_path).returncode == 0
    exact = {it: sum(marks[it][name] * w for name, w in weights.items()) / 10 for it in students}
    for file in (from_desk, tmp_path / "term.xlsx"):
        header, *lines = openpyxl.load_workbook(file)["Term"].values
        found = {line[0]: Fraction(str(line[header.index("total")])) for line in lines}
        assert found == exact


def test_a_kill_loses_no_mark_that_was_confirmed(page, tmp_path):
    students = [f"2026{n:04}" for n in range(60)]
    write(tmp_path, {"course.toml": SETTINGS, "in": {entry(it, "a.py"): RIGHT for it in students}})
    regrade(tmp_path)
    confirmed, random = {}, Random(0)
    script = """async ([keys, start]) => {
        const saved = [];
        await Promise.allSettled([0, 1, 2].map(async (lane) => {
            for (const key of keys.filter((key, n) => n % 3 == lane)) {
                const points = key % 20, why = "Asked";
                const [to, form] = key % 2 ? ["parts", {"points:report": points}]
                    : ["regrade", {field: "score", value: 80 + points, why}];
                const body = new URLSearchParams({key, ...form});
                const answer = await fetch(start + to, {method: "POST", body});
                if ((await answer.json()).to) saved.push(key);
            }
        }));
        return saved;
    }"""
    cut_short = 0
    while left := [it for it in students if it not in confirmed]:
        with running_desk(tmp_path) as (process, address):
            assert confirmed.items() <= scores(tmp_path / "marks").items()
            page.goto(address)
            killer = threading.Timer(random.uniform(0.1, 0.5), process.kill)
            killer.start()
            saved = page.evaluate(script, [left, f"{address}a/assignment3/"])
            killer.join()
        cut_short += len(saved) < len(left)
        confirmed |= {it: str(80 + int(it) % 20) for it in saved}
    assert cut_short
    regrade(tmp_path)
    assert scores(tmp_path / "marks") == confirmed


def test_reports_are_shown_and_run_nothing(page, tmp_path):
    from PIL import Image

    Image.new("RGB", (30, 10)).save(picture := io.BytesIO(), "PNG")
    markdown = f"# 报告\n\n![](C:\\Users\\me\\图.png)\n\n{SCRIPT}\n\n[x](javascript:alert(3))"
    reports = {
        "1": {"a.docx": word_file(SCRIPT)},
        "2": {"a.pdf": pdf_file("The second report")},
        "3": {
            "a.zip": zipped({"r/a.md": markdown.encode("gbk"), "r/img/图.png": picture.getvalue()})
        },
        "4": {"a.doc": (ROOT / "tests/inputs/report.doc").read_bytes()},
        "5": {"a.docx": f"<html>{SCRIPT}</html>"},
    }
    files = {it: own | {"assignment3.py": f"{RIGHT}# {SCRIPT} {it}"} for it, own in reports.items()}
    write(tmp_path, {"course.toml": SETTINGS, "in": files})
    regrade(tmp_path)
    with running_desk(tmp_path) as (process, address):
        sockets = [
            it for it in psutil.Process(process.pid).net_connections() if it.status == "LISTEN"
        ]
        assert {it.laddr.ip for it in sockets} == {"127.0.0.1"}
        page.goto(f"{address}a/assignment3/marking")
        report = page.frame_locator("#report").locator("body")
        for words, width in [
            (SCRIPT, 40),
            ("", 1400),
            ("报告", 30),
            ("扩展节点数", 400),
            ("cannot be shown", 0),
        ]:
            expect(report).to_contain_text(words)
            if width:
                expect(report.locator("img").first).to_have_js_property("naturalWidth", width)
                page.keyboard.press("]")
        page.keyboard.type("b")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text("Saved: 5")
    assert gradebook(tmp_path / "marks")["5"]["rubric:report"] == "15"


def test_the_sample_term_in_chinese(page, tmp_path):
    with running_desk(tmp_path, "--sample", "sample", "--lang", "zh") as (_, address):
        for path in (
            "",
            "a/assignment5/marking",
            "a/assignment5/student?key=20260004",
            "a/assignment5/",
        ):
            page.goto(address + path)
            assert page.get_attribute("html", "lang") == "zh"
            assert [
                it["id"]
                for it in Axe().run(page, options={"iframes": False}).response["violations"]
            ] == []
        page.get_by_text("English").click()
        page.click("#alike a")
        page.locator("#pairs a").first.click()
        expect(page.locator(".halves h2 a")).to_contain_text(["20260004", "20260008"])
        assert "show_table" in "".join(page.locator(".marked").all_inner_texts())
        before = scores(tmp_path / "sample/marks/assignment5")
        page.get_by_role("button", name="Copied").click()
        expect(page.locator("#pairs tbody tr").first).to_contain_text("Copied")
        assert scores(tmp_path / "sample/marks/assignment5") == before
        page.goto(f"{address}a/assignment5/")
        page.locator("#misconceptions summary").first.click()
        page.get_by_text("A replay for the lecture").first.click()
        expect(page.locator("#sides svg").first).to_be_visible()
        assert "2026" not in page.inner_text("body") and "hidden-" not in page.inner_text("body")


def test_enter_goes_to_the_next_empty_part_before_it_saves(browser, tmp_path):
    settings = SETTINGS + "[assignments.assignment3.rubric.style]\nweight = 10\n"
    regrade(write(tmp_path, {"course.toml": settings, "in/ann/assignment3.py": RIGHT}))
    with running_desk(tmp_path) as (_, address), browser.new_page() as page:
        page.goto(f"{address}a/assignment3/marking")
        for points in ("15", "9"):
            page.keyboard.type(points)
            page.keyboard.press("Enter")
        expect(page.get_by_role("status").first).to_have_text("All in this share are marked.")
    assert gradebook(tmp_path / "marks")["ann"]["score"] == "94"  # 70 for the code
