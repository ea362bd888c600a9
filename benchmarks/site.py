"""`python dev.py benchmarks.site`: a first visit, and gradings beside the command."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

GRADE = [sys.executable, "-m", "grader"]
ROOT = Path(__file__).parents[1]
CODES = ("assignments/assignment5/solutions/min_of_list.py", "examples/astar_wrong.py")
TIMES = 5


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare(page: Page, file: Path) -> None:
    def in_browser() -> None:
        page.click("#grade")
        page.locator("#result", has_text="/ 100").wait_for()

    def by_command() -> None:
        subprocess.run([*GRADE, "assignment5", file], check=False, stdout=subprocess.DEVNULL)

    write = "code => document.querySelector('.CodeMirror').CodeMirror.setValue(code)"
    page.evaluate(write, file.read_text(encoding="utf-8"))
    pairs = [(seconds(in_browser), seconds(by_command)) for _time in range(TIMES + 1)][1:]
    browser, command = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"{file.name}: {browser:.2f} s, the command {command:.2f} s: {browser / command:.1f} times"
    )


def measure(address: str, site: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, began = browser.new_page(), time.perf_counter()
        page.goto(f"{address}assignment5.html")
        page.locator(".CodeMirror").wait_for()
        print(f"Handout and editor: {time.perf_counter() - began:.2f} s")
        page.get_by_text("Ready.", exact=True).wait_for(timeout=120_000)
        print(f"Python ready: {time.perf_counter() - began:.1f} s")
        size = sum(it.stat().st_size for it in site.rglob("*") if it.is_file())
        print(f"The whole site, which a first visit stores: {size / 1e6:.1f} MB")
        for name in CODES:
            compare(page, ROOT / name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        command = [*GRADE, "site", folder, "--serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                lines = (it.strip() for it in server.stdout or () if it.startswith("http"))
                measure(next(lines), Path(folder))
            finally:
                server.terminate()
