import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Tests share one key cache of their own, and ignore the user's seed and course."""
    os.environ["GRADE_CACHE"] = str(config.rootpath / ".pytest_cache" / "keys")
    for name in ("GRADE_SEED", "GRADE_COURSE", "FORCE_COLOR", "COLUMNS"):
        os.environ.pop(name, None)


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
