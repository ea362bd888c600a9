import os
import shutil
from contextlib import suppress

import pytest
from hypothesis import settings

from grader.messages import use_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Lengthy too, by the start of their ids: they verify, build keys, grade classes, or wait.
LENGTHY = (
    "test_aside.py::test_a_key_built_in_forks",
    "test_authoring.py::test_a_misconception_that_spins",
    "test_authoring.py::test_list_grade_batch_and_release",
    "test_batch.py::test_a_rerun_grades_only",
    "test_batch.py::test_layouts",
    "test_batch.py::test_marks_of_record",
    "test_batch.py::test_the_secret_seed_is_the_default",
    "test_batch_mishaps.py::test_staff_are_told_when_the_deadline",
    "test_batch_mishaps.py::test_the_exports_are_all_new",
    "test_batch_page.py::",
    "test_corpus.py::test_a_sample_of_wrong_solutions",
    "test_cs188.py::test_a_batch_of_project_folders",
    "test_executors.py::test_a_second_executor_gives_the_same_document[hangs",
    "test_fairness.py::test_a_hang_on_the_second_call",
    "test_language.py::test_a_batch_is_worded_again",
    "test_language.py::test_a_students_course_file",
    "test_local_search.py::test_two_mistakes_in_one",
    "test_local_search.py::test_unseeded_randomness",
    "test_real_classes.py::",
    "test_release.py::test_a_started_notebook",
    "test_replay.py::test_a_page_replaces_only",
    "test_replay.py::test_boards",
    "test_replay.py::test_forged_runs",
    "test_replay.py::test_only_the_staffs_page",
    "test_sheets_in_bulk.py::test_every_cell",
    "test_sheets_in_bulk.py::test_the_first_wrong_row",
    "test_sheets_in_bulk.py::test_what_each_mistake",
    "test_steady_scores.py::test_a_hang_costs_the_same",
    "test_steady_scores.py::test_hangs_do_not_shorten",
    "test_textbook.py::test_without_reopening",
    "test_verify.py::test_a_switch_moves",
    "test_verify.py::test_a_weak_or_unfair_suite_is_refused[HIDDEN",
    "test_verify.py::test_a_wrong_heuristic_loses",
    *(f"test_verify.py::test_every_suite_is_fair_and_sharp[assignment{n}]" for n in range(2, 6)),
    "test_verify.py::test_seeds_share",
    "test_verify.py::test_under_other_conventions",
    "test_worksheets.py::test_a_sheet_prints_cleanly",
)


def pytest_configure(config):
    """Tests share one key cache of their own, and ignore the user's seed, course and language."""
    os.environ["GRADE_CACHE"] = str(config.rootpath / ".pytest_cache" / "keys")
    os.environ["LANGUAGE"] = "en"
    for name in ("GRADE_SEED", "GRADE_COURSE", "GRADE_LANG", "FORCE_COLOR", "COLUMNS"):
        os.environ.pop(name, None)


@pytest.hookimpl(tryfirst=True)  # before -m has chosen
def pytest_collection_modifyitems(items):
    for item in items:
        is_listed = f"{item.path.name}::{item.name}".startswith(LENGTHY)
        if is_listed and not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.lengthy)


@pytest.fixture(scope="session", autouse=True)
def share_out_the_keys(request):
    """A whole run needs every practice key. Left to the tests, workers build the same ones."""
    worker = getattr(request.config, "workerinput", None)
    if worker and request.config.args_source == pytest.Config.ArgsSource.TESTPATHS:
        from support import ROOT, Course, key_for

        number, assignments = int(worker["workerid"][2:]), Course(ROOT).assignments()
        for assignment in list(assignments.values())[number :: worker["workercount"]]:
            with suppress(Exception):  # its own tests will say what is wrong
                key_for(assignment)


@pytest.fixture(autouse=True)
def back_to_english():
    """A command that runs in this process sets the language for the whole of it."""
    yield
    os.environ["LANGUAGE"] = "en"
    use_language("en")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)("needs chromium")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        flags += ["--no-sandbox"] if is_root else []
        launched = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield launched
        launched.close()
