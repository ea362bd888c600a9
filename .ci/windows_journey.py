"""A marker's and a student's whole journey on Chinese Windows, in a folder with a Chinese name.

The current folder holds the kit's source as 工具. The argument is a folder of wheels.
"""

import csv
import json
import locale
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

HERE = Path.cwd()
SOURCE, COURSE, STUDENT = HERE / "工具", HERE / "课程", HERE / "张三的作业"
RIGHT = (SOURCE / "examples/bfs_right.py").read_text(encoding="utf-8")
STACK = RIGHT.replace("popleft", "pop")
LEAVES_A_PROGRAM = """
import subprocess, sys
beat = "import time\\nfor _ in range(300): open({!r}, 'a').write('.'); time.sleep(0.1)"
nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
subprocess.Popen([sys.executable, "-c", beat], **nowhere)
while not __import__("os").path.exists({!r}): pass
"""


def run(*command, cwd, status=0, typed=""):
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON", "GRADE_"))}
    env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": sys.argv[1], "GRADE_CACHE": str(HERE / "缓存")}
    began = time.monotonic()
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=env, input=typed, capture_output=True, encoding="gbk"
    )
    print(f"{time.monotonic() - began:5.1f} s", ascii(command[1:]), flush=True)
    assert done.returncode == status, ascii(done.stdout + done.stderr)
    return done.stdout


def install(folder, *what):
    run(sys.executable, "-m", "venv", ".venv", cwd=folder)
    scripts = folder / ".venv/Scripts"
    run(scripts / "python.exe", "-m", "pip", "install", "--no-compile", *what, cwd=folder)
    return scripts / "grade.exe"


def release():
    COURSE.mkdir()
    settings = (
        'timezone = "Asia/Shanghai"  # 北京时间\n[assignments.assignment3]\ndue = 2026-10-01\n'
    )
    (COURSE / "course.toml").write_text(settings, encoding="gbk")
    grade = install(COURSE, SOURCE)
    assert "已把学生仓库写入" in run(grade, "release", STUDENT, "assignment3", cwd=COURSE)
    return grade


def study():
    grade, file = install(STUDENT, "-r", "requirements.txt"), STUDENT / "assignment3.py"
    assert not list(STUDENT.glob(".venv/Lib/site-packages/openpyxl"))
    assert "截止" in (STUDENT / "assignment3.md").read_text(encoding="utf-8")
    assert "得分：0 / 100" in run(grade, "assignment3", cwd=STUDENT, status=1)
    assert "轮次" in run(grade, "trace", "assignment3", "tree", cwd=STUDENT)
    assert "答案是" in run(
        grade, "practice", "assignment3", "tree", cwd=STUDENT, status=1, typed="?\nquit\n"
    )
    file.write_text(f"# 用栈试试\n{STACK}", encoding="gbk")
    said = run(grade, "assignment3", "--html", "反馈.html", cwd=STUDENT, status=1)
    assert "把 OPEN 表当成了栈" in said
    assert "用栈试试" in (STUDENT / "反馈.html").read_text(encoding="utf-8")
    beats = (HERE / "beats.txt").as_posix()
    file.write_text(RIGHT + LEAVES_A_PROGRAM.format(beats, beats), encoding="utf-8-sig")
    document = json.loads(run(grade, "assignment3", "--json", cwd=STUDENT))
    assert (document["score"], document["warnings"]) == (100, []), ascii(document["warnings"])
    time.sleep(0.5)
    size = Path(beats).stat().st_size
    time.sleep(1)
    assert Path(beats).stat().st_size == size, "a submission's program outlived it"


def mark(grade):
    deep = "/".join(["实验三的代码和实验报告" * 3] * 7)  # past Windows's 260 characters
    spin = "    if problem.is_goal(problem.start):\n        while True: pass\n"
    hangs = RIGHT.replace("    while", f"{spin}    while", 1)
    with zipfile.ZipFile(COURSE / "作业.zip", "w") as download:
        download.writestr("1班/20260001张三/assignment3.py", f"# 队列\n{RIGHT}".encode("gbk"))
        download.writestr("1班/20260002李四/assignment3.py", STACK)
        download.writestr(f"2班/20260003王五/{deep}/assignment3.py", RIGHT)
        download.writestr("2班/20260004赵六/assignment3.py", hangs)
    names = enumerate(["张三", "李四", "王五", "赵六", "孙七"], 20260001)
    roster = "学号,姓名\n" + "".join(f"{number},{name}\n" for number, name in names)
    (COURSE / "名单.csv").write_text(roster, encoding="gbk")
    options = ["--roster", "名单.csv", "--out", "成绩"]
    assert "需人工处理" in run(grade, "batch", "assignment3", "作业.zip", *options, cwd=COURSE)
    with (COURSE / "成绩/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert [rows[it]["score"] for it in ("张三", "王五", "孙七")] == ["100", "100", "0"], ascii(
        rows
    )
    assert "stack-for-queue" in rows["李四"]["diagnoses"], ascii(rows)
    assert 50 < float(rows["赵六"]["score"]) < 100, ascii(rows)
    assert (rows["李四"]["section"], rows["王五"]["section"]) == ("1班", "2班")
    run(grade, "term", "成绩", "--out", "总评.xlsx", "--feedback", cwd=COURSE)
    run(grade, "quiz", "assignment3", "--roster", "名单.csv", "--out", "测验", cwd=COURSE)
    assert (COURSE / "测验/students/20260005_孙七.html").exists()
    run(grade, "worksheet", "assignment3", "--roster", "名单.csv", "--out", "习题", cwd=COURSE)
    assert any("孙七" in it.read_text(encoding="utf-8") for it in COURSE.glob("习题/*.html"))


assert (sys.platform, locale.getencoding()) == ("win32", "cp936")
staff = release()
study()
mark(staff)
print("The Windows journey passed.")
