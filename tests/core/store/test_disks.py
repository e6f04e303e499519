"""The file systems of macOS and Windows: names that ignore case, names that are reserved, and files that are busy."""

import asyncio
import json
import os
import shutil
import unicodedata
from contextlib import closing
from pathlib import Path, PureWindowsPath

import psutil
import pytest
from hosting import Hosted
from machine import Jupyter, Machine
from web_host import b64, image_bytes

from centina_lab.core.store import disk
from centina_lab.hosts.client.client import Client

DECOMPOSED = unicodedata.normalize("NFD", "Café.centina")


@pytest.fixture
def ignoring_case(tmp_path):
    (tmp_path / "probe").touch()
    if not (tmp_path / "PROBE").exists():
        pytest.skip("this disk tells upper case from lower case")
    return tmp_path


def test_a_path_gets_the_spelling_of_the_disk(tmp_path, monkeypatch):
    def fold(path):
        return unicodedata.normalize("NFC", str(path)).lower()

    (tmp_path / "Work").mkdir()
    (file := tmp_path / "Work" / DECOMPOSED).touch()
    existing = {fold(each) for each in (file, *file.parents)}
    monkeypatch.setattr(os.path, "lexists", lambda path: fold(path) in existing)
    assert disk.real_path(tmp_path / "wORK/CAFÉ.centina").parts[-2:] == ("Work", DECOMPOSED)
    assert disk.real_path(tmp_path / "work/New/a.centina").parts[-3:] == ("Work", "New", "a.centina")


def test_names_that_differ_in_case_stay_apart_where_the_disk_keeps_them_apart(tmp_path):
    (tmp_path / "a").touch()
    if (tmp_path / "A").exists():
        pytest.skip("this disk ignores case")
    assert disk.real_path(tmp_path / "A").name == "A"
    (tmp_path / "A").touch()
    assert [disk.real_path(tmp_path / name).name for name in "aA"] == ["a", "A"]


def test_every_spelling_is_one_document_and_its_history_follows_a_new_spelling(ignoring_case):
    (root := ignoring_case / "Root").mkdir()
    with Hosted(ignoring_case / "rOOT") as hosted:
        first = hosted.link(folder=root, document="poster.centina")
        first.call("create_page", name="One")
        second = hosted.link(folder=ignoring_case / "ROOT", document="POSTER.centina")
        second.call("create_page", name="Two")
        assert first.records() == second.records()
        first.call("save_document")

        (root / "poster.centina").rename(root / "Poster.centina")
        assert hosted.link(folder=root, document="Poster.centina").records() == first.records()
    (root / "Poster.centina").rename(root / "flyer.centina")
    with Hosted(root) as hosted:
        link = hosted.link(document="flyer.centina")
        assert link.call("ping")["rev"] == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"C:\work\out\a b.png", None),
        (r"C:\work\..\work\console.png", None),
        (r"\\files\designs\a.png", None),
        (r"\\elsewhere\share\a.png", "another computer"),
        ("//elsewhere/share/a.png", "another computer"),
        (r"\\.\pipe\a.png", "a pipe"),
        (r"C:\work\notes.ipynb:a.png", "no ':'"),
        (r"C:\work\what?.png", "no '?'"),
        (r"C:\work\aux\a.png", "name aux"),
        (r"C:\work\COM1.tar.png", "name COM1"),
        (r"C:\work\out.\a.png", "a dot or a space"),
    ],
)
def test_paths_that_windows_would_misread(text, cause):
    fault = disk.windows_fault(PureWindowsPath(text), PureWindowsPath(r"\\Files\Designs"))
    assert cause in fault if cause else fault is None


def test_on_windows_a_tool_refuses_such_a_path(design, monkeypatch):
    box = design.box(width=9, height=9)
    monkeypatch.setattr(disk, "IS_WINDOWS", True)
    assert "reserves the name nul" in design.refused("get_component", nodeId=box, path="nul.html")


def test_on_windows_a_save_waits_for_a_program_that_has_the_file_open(design, monkeypatch):
    design.call("ping")
    refusals, replace = [], Path.replace

    def busy_twice(source, target):
        if target == design.path and len(refusals) < 2:
            refusals.append(source)
            raise PermissionError(13, "The file is in use")
        return replace(source, target)

    monkeypatch.setattr(disk, "IS_WINDOWS", True)
    monkeypatch.setattr(Path, "replace", busy_twice)
    design.call("create_page", name="Saved")
    assert "fileWarning" not in design.call("save_document")
    assert len(refusals) == 2
    assert json.loads(design.path.read_bytes())["records"] == design.records()


def test_on_windows_no_file_of_a_folder_is_open_while_it_is_copied_or_deleted(design, monkeypatch):
    design.call("create_page", name="Kept")
    design.call("create_branch", name="Other")
    records, copy = design.records(), design.folder.with_name(f"{design.folder.name}-copy")

    def open_files():
        return [each.path for each in psutil.Process().open_files() if design.folder in Path(each.path).parents]

    async def do_copy():
        assert not open_files()
        return shutil.copytree(design.folder, copy)

    async def do_delete(_):
        assert not open_files()
        shutil.rmtree(design.folder)

    monkeypatch.setattr(disk, "IS_WINDOWS", True)
    assert open_files()
    asyncio.run(design.hosted.host.copy(design.folder, do_copy))
    assert design.records() == design.hosted.link(folder=copy, document=design.path.name).records() == records
    view = design.view()
    asyncio.run(design.hosted.host.delete(design.folder, do_delete))
    assert "deleted or moved" in view.start("create_page", {})()["error"]["message"]
    assert not design.folder.exists()


def test_a_new_spelling_from_the_file_browser_keeps_the_assets_and_the_history(ignoring_case):
    machine = Machine(ignoring_case)
    with closing(machine), machine.inhabited():
        jupyter = Jupyter(machine).start()
        with Client({"id": "a", "kind": "cell", "name": "A"}, document="poster.centina") as client:
            client.call("create_image", {"src": client.result("upload_asset", {"data": b64(image_bytes())})["src"]})
            body = {"path": "Poster.centina"}
            assert jupyter.request("PATCH", "api/contents/poster.centina", jupyter.token, json=body).is_success
            assert "fileWarning" not in client.result("ping")
            assert client.result("undo")["undone"] == "create_image"
            client.call("save_document")
        assert sorted(each.name for each in machine.project.glob("[!.]*")) == ["Poster.assets", "Poster.centina"]
