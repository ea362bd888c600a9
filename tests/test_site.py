"""`grade site`: what it writes, and what it fetches."""

import hashlib
import io
import zipfile
from collections import defaultdict

import pytest
from sites import hosted
from support import ROOT, Course

from grader.errors import KitError
from grader.site import assets
from grader.site.building import site_files, write_site


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The one file of a pinned package, on a local server."""
    (tmp_path / "mirror/tiny@1").mkdir(parents=True)
    pins = {"npm": {"tiny@1": {"tiny.js": hashlib.sha256(b"sound").hexdigest()}}, "wheels": {}}
    with hosted(tmp_path / "mirror") as host:
        monkeypatch.setattr(assets, "PINS", pins)
        monkeypatch.setattr(assets, "CDN", host.address)
        monkeypatch.setenv("PATH", "")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "mirror/tiny@1/tiny.js"


def test_an_asset_is_fetched_once_and_again_if_it_is_damaged(mirror, tmp_path):
    mirror.write_bytes(b"sound")
    said = []
    for _time in range(2):
        assert assets.assets(tmp_path / "kept", said.append) == {"tiny.js": b"sound"}
    (tmp_path / "kept/tiny.js").write_bytes(b"so")
    assert assets.assets(tmp_path / "kept", said.append) == {"tiny.js": b"sound"}
    assert said == ["Fetching tiny@1 ..."] * 2


@pytest.mark.parametrize(
    ("served", "why"), [(b"other", "not the file that was pinned"), (None, "404")]
)
def test_a_failed_download_says_what_to_do(mirror, tmp_path, served, why):
    if served:
        mirror.write_bytes(served)
    with pytest.raises(KitError, match=f"(?s){why}.*--assets FOLDER"):
        assets.assets(tmp_path / "kept", print)
    assert list((tmp_path / "kept").iterdir()) == []


def test_a_site_holds_no_solution_and_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADE_SEED", "the course's own seed")
    course = Course(ROOT)
    files = site_files(course, [course.assignment("assignment3")], defaultdict(bytes))
    inside = {}
    for name in (it for it in files if it.startswith(("files/kit", "files/assignment"))):
        with zipfile.ZipFile(io.BytesIO(files[name])) as archive:
            inside |= {it: archive.read(it) for it in archive.namelist()}
    assert "assignments/assignment3/key.json" in inside
    private = ("reference/", "/solutions/", "assignment3/cases.py", "assignment3/misconceptions.py")
    assert [it for it in inside if any(part in it for part in private)] == []
    assert not any(b"own seed" in it for it in (files | inside).values())


def test_a_new_site_replaces_the_last_and_nothing_else(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"1", "files/a-1.js": b"1"})
    write_site(tmp_path, {"index.html": b"2", "files/a-2.js": b"2"})
    assert [it.name for it in (tmp_path / "files").iterdir()] == ["a-2.js"]
    with pytest.raises(KitError, match="CNAME is in the way"):
        write_site(tmp_path, {"CNAME": b"theirs", "index.html": b"3"})
    assert [(tmp_path / it).read_bytes() for it in ("CNAME", "index.html")] == [b"mine", b"2"]
