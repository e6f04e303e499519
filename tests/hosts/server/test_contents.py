"""Renaming, moving, copying, uploading and deleting designs with the requests that the file browser makes."""

import json
import random
import shutil
import threading
from contextlib import ExitStack

import pytest
from arbitrary import seeds
from machine import Jupyter
from real_lab import eventually
from systems import linux_only, moves_open_files
from web_host import b64, image_bytes

from centina_lab import Canvas
from centina_lab.hosts.client.client import Client

ACTOR = {"id": "designer", "kind": "cell", "name": "Designer"}


class Files:
    """A folder as the file browser and a program see it."""

    def __init__(self, jupyter, folder, stack):
        self.jupyter, self.folder, self._stack = jupyter, folder, stack

    def api_path(self, name):
        return (self.folder / name).relative_to(self.jupyter.root).as_posix()

    def request(self, method, name, body=None, status=None):
        response = self.jupyter.request(method, f"api/contents/{self.api_path(name)}", self.jupyter.token, json=body)
        assert response.status_code == status if status else response.is_success, response.text
        return response.json() if response.content else None

    def move(self, name, to, status=None):
        self.request("PATCH", name, {"path": self.api_path(to)}, status)

    def copy(self, name, to=""):
        made = self.request("POST", to, {"copy_from": self.api_path(name)})["path"]
        return (self.jupyter.root / made).relative_to(self.folder).as_posix()

    def delete(self, name):
        self.request("DELETE", name)

    def upload(self, name, text):
        self.request("PUT", name, {"type": "file", "format": "text", "content": text})

    def open(self, name):
        return self._stack.enter_context(Client(ACTOR, document=self.folder / name))

    def listed(self):
        paths = (each.relative_to(self.folder) for each in self.folder.rglob("*"))
        return sorted(
            each.as_posix()
            for each in paths
            if each.suffix in (".centina", ".assets") and not any(part.startswith(".") for part in each.parts)
        )

    def header(self, name):
        content = json.loads((self.folder / name).read_bytes())
        return content["id"], content["assets"]

    def poster(self, name="poster.centina"):
        """A design with an image, a version, a branch, and an edit that the file may not have yet."""
        design = self.open(name)
        design.call("upload_asset", {"data": b64(image_bytes("red"))})
        design.call("save_version", {"name": "First"})
        design.call("create_branch", {"name": "Other"})
        design.call("create_page", {"name": "On the branch"})
        design.call("switch_branch", {"name": "main"})
        design.call("create_page", {"name": "Last"})
        return design

    def closed_poster(self, name="poster.centina"):
        """The same, and the server no longer has it open."""
        self.poster("draft.centina").close()

        def move_closes_it():
            """It does once the server has seen that the link is gone."""
            self.move("draft.centina", name)
            if not self.is_open(name):
                return True
            self.move(name, "draft.centina")
            return False

        eventually(move_closes_it)

    def is_open(self, name):
        status = self.jupyter.request("GET", "centina/status", self.jupyter.token).json()
        return str(self.folder / name) in status["documents"]


@pytest.fixture
def files(jupyter, folder):
    (folder / "sub").mkdir()
    with jupyter.machine.inhabited(), ExitStack() as stack:
        yield Files(jupyter, folder, stack)


def pages(design, **args):
    return [page["name"] for page in design.result("ping", args)["pages"]][1:]


def assert_whole(design):
    """The poster has its image, its last edit, its undo steps, its version and its branch."""
    assert "fileWarning" not in design.result("ping")
    assert len(design.result("list_assets")["assets"]) == 1
    assert (pages(design), pages(design, branch="Other")) == (["Last"], ["On the branch"])
    assert [each["name"] for each in design.result("list_versions")["versions"]] == ["First"]
    assert design.result("undo")["undone"] == "create_page"
    design.call("redo")


@pytest.mark.parametrize("state", ["open", "closed"])
@pytest.mark.parametrize("to", ["flyer.centina", "sub/poster.centina", "sub/Plakat \u00e4 [1].v2.centina"])
def test_a_design_that_is_renamed_or_moved_takes_its_assets_and_history_along(files, to, state):
    design = files.poster() if state == "open" else files.closed_poster()
    id = files.header("poster.centina")[0]
    files.move("poster.centina", to)
    assets = to.replace(".centina", ".assets")
    assert files.listed() == [assets, to]
    assert files.header(to) == (id, assets.removeprefix("sub/"))
    assert_whole(design or files.open(to))
    assert files.listed() == [assets, to]


def test_a_folder_moves_with_its_open_designs_and_no_call_is_lost_meanwhile(files):
    design = files.poster("sub/poster.centina")
    stop = threading.Event()
    added = []

    def work():
        while not stop.is_set():
            added.append(design.result("add_guides", {"guides": [{"axis": "v", "position": len(added)}]}))

    worker = threading.Thread(target=work)
    worker.start()
    try:
        for step in range(3):
            files.move(f"sub{step or ''}", f"sub{step + 1}")
        files.move("sub3/poster.centina", "flyer.centina")
    finally:
        stop.set()
        worker.join()
    records = design.result("dump_document")["records"]
    assert sum(record["kind"] == "guide" for record in records.values()) == len(added) > 0
    assert files.listed() == ["flyer.assets", "flyer.centina"]
    assert pages(design, branch="Other") == ["On the branch"]


@pytest.mark.parametrize("state", ["open", "closed"])
@pytest.mark.parametrize("to", ["", "sub", "saved as.centina"])
def test_a_copy_has_all_of_the_design_and_shares_nothing_with_it(files, to, state):
    files.poster() if state == "open" else files.closed_poster()
    first = files.copy("poster.centina", to)
    second = files.copy(first, "sub")
    assert len({files.header(each)[0] for each in ("poster.centina", first, second)}) == 3
    assert (files.folder / first).with_suffix(".assets").name == files.header(first)[1]
    copy = files.open(first)
    assert_whole(copy)
    copy.call("create_page", {"name": "Only here", "branch": "Other"})
    copy.close()
    files.delete(first)
    assert_whole(files.open("poster.centina"))
    files.delete("poster.centina")
    assert_whole(files.open(second))


def test_the_designs_of_a_copied_folder_are_independent(files):
    original = files.poster("sub/poster.centina")
    copy = f"{files.copy('sub')}/poster.centina"
    assert files.header(copy)[0] != files.header("sub/poster.centina")[0]
    assert files.listed() == sorted(
        ["sub/poster.assets", "sub/poster.centina", copy, copy.replace(".centina", ".assets")]
    )
    assert_whole(files.open(copy))
    assert_whole(original)


def test_designs_that_share_a_folder_of_assets_keep_working(files):
    files.poster().call("save_document")
    for name in ("second", "third"):
        shutil.copy(files.folder / "poster.centina", files.folder / f"{name}.centina")
    files.delete("third.centina")
    files.move("poster.centina", "sub/flyer.centina")
    assert files.listed() == ["poster.assets", "second.centina", "sub/flyer.assets", "sub/flyer.centina"]
    assert_whole(files.open("sub/flyer.centina"))
    assert "fileWarning" not in files.open("second.centina").result("ping")
    files.delete("second.centina")
    assert files.listed() == ["sub/flyer.assets", "sub/flyer.centina"]


def test_nothing_that_has_the_name_is_overwritten_or_deleted(files):
    design = files.poster()
    files.open("taken.centina").call("create_page", {"name": "Mine"})
    files.move("poster.centina", "taken.centina", status=409)
    (theirs := files.folder / "notes.assets/figure.png").parent.mkdir()
    theirs.write_text("A figure of notes.md")
    files.move("poster.centina", "notes.centina")
    assert files.header("notes.centina")[1] == "notes-2.assets"
    assert_whole(design)
    (kept := files.folder / "notes-2.assets/readme.txt").write_text("Put here by hand")
    files.delete("notes.centina")
    assert theirs.exists() and kept.exists()
    assert pages(files.open("taken.centina")) == ["Mine"]


def test_a_copy_made_with_cp_moves_in_beside_its_original_and_each_keeps_its_branches(files):
    files.closed_poster("sub/poster.centina")
    shutil.copytree(files.folder / "sub", files.folder / "backup")
    with files.open("backup/poster.centina") as copy:
        copy.call("create_page", {"name": "Only in the copy", "branch": "Other"})
    files.move("backup/poster.centina", "sub/backup.centina")
    assert pages(files.open("sub/backup.centina"), branch="Other") == ["On the branch", "Only in the copy"]
    files.delete("sub/backup.centina")
    assert_whole(files.open("sub/poster.centina"))


def test_images_follow_a_design_through_a_linked_folder_outside_the_root(files, tmp_path):
    files.closed_poster()
    (files.folder / "shared").symlink_to(tmp_path)
    files.move("poster.centina", "shared/poster.centina")
    assert len(list(tmp_path.glob("poster.assets/*.png"))) == 1
    files.copy("shared/poster.centina", "sub")
    assert len(list(files.folder.glob("sub/poster.assets/*.png"))) == 1
    files.move("shared/poster.centina", "poster.centina")
    assert_whole(files.open("poster.centina"))


def test_a_copy_that_fails_half_way_says_what_to_do(files):
    files.closed_poster()
    (files.folder / "sub/.centina").write_text("In the way")
    reply = files.request("POST", "sub", {"copy_from": files.api_path("poster.centina")}, status=500)
    assert "its images and history could not be copied" in reply["message"]


def test_dropping_a_design_on_another_replaces_it_as_lab_does(files):
    design, replaced = files.poster(), files.open("sub/poster.centina")
    replaced.call("upload_asset", {"data": b64(image_bytes("blue"))})
    files.move("poster.centina", "sub/poster.centina.1f0c")
    files.delete("sub/poster.centina")
    files.move("sub/poster.centina.1f0c", "sub/poster.centina")
    assert files.listed() == ["sub/poster.assets", "sub/poster.centina"]
    assert_whole(design)
    assert pages(replaced) == ["Last"]


@pytest.mark.parametrize("order", [("centina", "assets"), ("assets", "centina")])
def test_a_design_and_its_folder_may_be_selected_together(files, order):
    design = files.poster()
    for suffix in order:
        files.move(f"poster.{suffix}", f"sub/poster.{suffix}")
    assert files.listed() == ["sub/poster.assets", "sub/poster.centina"]
    assert_whole(design)
    for suffix in order:
        files.delete(f"sub/poster.{suffix}")
    assert files.listed() == []


@linux_only("it looks into the trash")
def test_a_deleted_design_is_in_the_trash_whole_and_its_name_is_free(files):
    files.closed_poster()
    files.delete("poster.centina")
    assert files.listed() == [] and not list(files.folder.glob(".centina/*.sqlite"))
    trash = files.jupyter.machine.home / ".local/share/Trash"
    for info in trash.glob("info/*.trashinfo"):
        former = info.read_text().partition("Path=")[2].splitlines()[0]
        if files.folder.name in former:
            (trash / "files" / info.stem).rename(trash.parent / former)
    assert_whole(files.open("poster.centina"))


@pytest.mark.parametrize("how", ["in Jupyter", "with rm"])
def test_a_canvas_on_the_name_of_a_deleted_design_is_empty(files, how):
    path = files.folder / "poster.centina"
    with Canvas(path) as first:
        first.create_page(name="Deleted")
        files.delete(path.name) if how == "in Jupyter" else path.unlink()
        with Canvas(path) as second:
            assert len(second.ping()["pages"]) == 1
            assert second.get_history()["steps"] == []


@pytest.mark.parametrize("what", ["sub/poster.centina", pytest.param("sub", marks=moves_open_files)])
def test_who_has_a_deleted_design_open_can_save_it_again_whole(files, what):
    design = files.poster("sub/poster.centina")
    files.delete(what)
    assert "has been deleted" in design.result("ping")["fileWarning"]
    assert files.listed() == []
    design.call("save_document")
    assert files.listed() == ["sub/poster.assets", "sub/poster.centina"]
    assert_whole(design)


def test_an_upload_of_a_design_that_is_here_is_a_copy_and_an_empty_file_is_a_new_design(files):
    files.poster().call("save_document")
    text = (files.folder / "poster.centina").read_text()
    for chunk, part in ((1, text[:200]), (-1, text[200:])):  # As Lab sends a file of over 1 MB.
        files.request(
            "PUT", "sub/poster (1).centina", {"type": "file", "format": "text", "content": part, "chunk": chunk}
        )
    assert files.header("sub/poster (1).centina")[0] != files.header("poster.centina")[0]
    files.delete("poster.centina")
    assert "fileWarning" not in files.open("sub/poster (1).centina").result("ping")
    files.upload("poster.centina", "")
    made = files.open("poster.centina")
    assert "fileWarning" not in made.result("create_page", {"name": "New"})
    assert pages(made) == ["New"]


def test_a_damaged_design_moves_with_its_assets_and_stays_as_it_is(files):
    files.closed_poster()
    file = files.folder / "poster.centina"
    file.write_text(text := file.read_text().replace("\n", "\n<<<<<<< HEAD\n", 1))
    files.move("poster.centina", "sub/poster.centina")
    assert files.listed() == ["sub/poster.assets", "sub/poster.centina"]
    assert (files.folder / "sub/poster.centina").read_text() == text


def test_a_canvas_knows_its_new_path(files):
    with Canvas(files.folder / "poster.centina") as canvas:
        files.move("poster.centina", "sub/flyer.centina")
        assert canvas.path == files.folder / "sub/flyer.centina"
        canvas.path.rename(files.folder / "last.centina")
        assert canvas.path == files.folder / "last.centina"
        assert repr(canvas) == "Canvas('last.centina')"


def test_a_design_that_a_private_server_holds_moves_with_its_agent_under_a_synchronous_manager(machine):
    with ExitStack() as stack:
        files = Files(Jupyter(machine), machine.project, stack)
        design = files.poster()
        assert design.server.private
        manager = "jupyter_server.services.contents.largefilemanager.LargeFileManager"
        files.jupyter.start(f"--ServerApp.contents_manager_class={manager}", "--FileContentsManager.delete_to_trash=0")
        files.move("poster.centina", "flyer.centina")
        assert_whole(design)
        files.delete(files.copy("flyer.centina"))
        assert files.listed() == ["flyer.assets", "flyer.centina"]

        # With no trash, Jupyter deletes only empty folders. One that its designs have left is empty.
        (files.folder / "sub").mkdir()
        files.move("flyer.centina", "sub/flyer.centina")
        files.request("DELETE", "sub", status=400)
        files.move("sub/flyer.centina", "flyer.centina")
        files.delete("sub")
        assert_whole(design)


@pytest.mark.parametrize("seed", seeds(1))
def test_after_any_steps_in_the_file_browser_every_design_is_whole(files, seed):
    chance = random.Random(seed)
    files.poster().close()
    names = ["poster.centina"]
    for _ in range(16):
        name, free = chance.choice(names), f"{chance.choice(['', 'sub/'])}{chance.choice('abc')}.centina"
        step = chance.choice(["move", "move", "copy", "delete", "open"])
        if step == "move" and free not in names:
            files.move(name, free)
            names[names.index(name)] = free
        elif step == "copy":
            names.append(files.copy(name, chance.choice(["", "sub"])))
        elif step == "delete" and len(names) > 1:
            files.delete(name)
            names.remove(name)
        else:
            files.open(name).call("ping")
    assert files.listed() == sorted([*names, *(name.replace(".centina", ".assets") for name in names)])
    for name in names:
        assert_whole(files.open(name))
