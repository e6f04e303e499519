"""What happens to a document's file outside Centina: git, editors, copies and crashes."""

import json
import random
import shutil
import subprocess

import pytest
from arbitrary import seeds
from hosting import Hosted, until
from systems import moves_open_files
from web_host import b64, image_bytes

from centina_lab.core.store.lock import owner_of

FILE_OR_FOLDER = ["file", pytest.param("folder", marks=moves_open_files)]


def names(design):
    return sorted(record["name"] for record in design.records().values() if record["kind"] == "node")


def saved(design, name):
    """Add a box, and have the file take it."""
    id = design.call("create_box", name=name)["id"]
    design.call("save_document")
    return id


def git(design, *arguments):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    return subprocess.run(["git", *identity, *arguments], cwd=design.folder, check=True, capture_output=True)


def beside(design, name):
    return design.hosted.link(folder=design.folder, document=name)


def test_the_file_has_one_record_a_line_in_a_lasting_order_and_an_edit_changes_only_its_own(design):
    first, second = saved(design, "A"), saved(design, "B")
    before = design.path.read_text().splitlines()
    assert json.loads("".join(before))["centina"] == 1
    ids = [line.split('"')[1] for line in before[1:-1] if line.strip()]
    assert sorted(ids) == sorted(design.records())
    assert (ids.index(second), ids[-1]) == (ids.index(first) + 1, "document")
    design.call("rename_nodes", renames=[{"id": first, "name": "Renamed"}])
    after = until(lambda: "Renamed" in (text := design.path.read_text()) and text).splitlines()
    assert [new.split('"')[1] for old, new in zip(before, after, strict=True) if old != new] == [first]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "not valid UTF-8 JSON at line"),
        (lambda text: text.replace('"centina":1', '"centina":99'), "format 99"),
        (lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1), "line 2 has a merge conflict marker"),
        (lambda text: text.replace('"type":"box"', '"type":"Blob!"'), 'its type cannot be "Blob!"'),
        (lambda text: text.replace("design.assets", "../other.assets"), "assets folder"),
        (lambda text: '{"cells": []}', "not a Centina document"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause_and_left_alone(design, damage, cause):
    saved(design, "A")
    (copy := design.folder / "damaged.centina").write_text(text := damage(design.path.read_text()))
    assert cause in design.refused("open_document", path="damaged.centina")
    assert copy.read_text() == text


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent=4).encode(),
    ],
)
def test_a_file_that_an_editor_saved_opens_whole_and_is_not_rewritten(design, resave):
    saved(design, "Café")
    (copy := design.folder / "resaved.centina").write_bytes(data := resave(design.path.read_text("utf-8")))
    assert beside(design, copy.name).records() == design.records()
    assert copy.read_bytes() == data


def test_edits_wait_in_the_journal_while_the_open_file_is_damaged(design):
    saved(design, "A")
    good = design.path.read_text()
    design.path.write_text("{ half typed")
    assert "cannot be opened" in design.call("create_box", name="B")["fileWarning"]
    assert design.path.read_text() == "{ half typed"
    design.path.write_text(good)
    until(lambda: '"B"' in design.path.read_text())
    assert names(design) == ["A", "B"]


def test_a_git_checkout_loads_as_one_step_that_the_person_can_undo(design):
    saved(design, "A")
    for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
        git(design, *command)
    assert git(design, "ls-files").stdout.split() == [b"design.centina"]
    saved(design, "B")
    git(design, "checkout", ".")
    assert names(design) == ["A"]
    assert design.view().call("undo")["undone"] == "Load the changed file"
    assert names(design) == ["A", "B"]


def test_git_merges_edits_of_different_nodes(design):
    ids = sorted(saved(design, f"Box {number}") for number in range(3))

    def commit_rename(id, name):
        design.call("rename_nodes", renames=[{"id": id, "name": name}])
        design.call("save_document")
        git(design, "commit", "-am", name)

    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "First"], ["checkout", "-b", "other"]):
        git(design, *command)
    commit_rename(ids[0], "Theirs")
    git(design, "checkout", "main")
    commit_rename(ids[2], "Ours")
    git(design, "merge", "other", "-m", "Merge")
    assert {"Ours", "Theirs"} < set(names(design))


def test_nodes_that_a_merge_left_without_a_parent_come_to_the_page(design):
    parent = design.box()
    child = design.box(parent)
    saved(design, "Last")
    lines = [line for line in design.path.read_text().splitlines() if not line.startswith(f'"{parent}"')]
    (design.folder / "merged.centina").write_text("\n".join(lines))
    merged = beside(design, "merged.centina")
    assert merged.records()[child]["place"][0] == merged.call("ping")["page"]


def test_a_rename_keeps_the_history_and_a_copy_starts_its_own(design):
    saved(design, "A")
    shutil.copy(design.path, design.folder / "copy.centina")
    copy = design.hosted.link(folder=design.folder, document="copy.centina", actor_id=design.hello["actor"]["id"])
    assert "nothing to undo" in copy.refused("undo")
    saved(copy, "In the copy")
    design.path.rename(design.folder / "renamed.centina")
    assert design.call("undo")["undone"] == "create_box"
    assert design.call("ping")["document"].endswith("renamed.centina")
    assert (names(design), names(copy)) == ([], ["A", "In the copy"])
    assert not design.path.exists()


@pytest.mark.parametrize("what", FILE_OR_FOLDER)
def test_everyone_follows_a_move_to_another_folder_with_the_unsaved_edits(design, what):
    saved(design, "A")
    design.call("create_branch", name="Other")
    design.call("create_box", name="On the branch")
    design.call("switch_branch", name="main")
    design.call("create_box", name="B")
    elsewhere = design.hosted.new_folder()
    (design.path if what == "file" else design.folder).rename(
        elsewhere / design.path.name if what == "file" else elsewhere
    )
    newcomer = design.hosted.link(folder=elsewhere, document=design.path.name)
    assert names(newcomer) == ["A", "B"]
    assert design.call("undo")["undone"] == "create_box"
    assert names(newcomer) == ["A"]
    assert design.call("find_nodes", name="On the branch", branch="Other")["nodes"]
    assert not design.path.exists()


def test_history_follows_a_closed_file_to_another_folder_but_not_into_another_clone(tmp_path):
    first, moved, clone = (tmp_path / name / "a.centina" for name in ("first", "moved", "clone"))
    with Hosted(tmp_path) as hosted:
        design = hosted.link(document=str(first))
        design.call("create_page", name="Second")
        design.call("create_branch", name="Other")
    for file, text in ((moved, first.read_text()), (clone, first.read_text().replace("Second", "Older"))):
        file.parent.mkdir()
        file.write_text(text)
    first.unlink()
    with Hosted(tmp_path) as hosted:
        assert "no branch" in hosted.link(document=str(clone)).refused("switch_branch", name="Other")
        design = hosted.link(document=str(moved))
        assert len(design.call("ping", branch="Other")["pages"]) == 2
        assert design.view().call("undo")["undone"] == "create_page"


@pytest.mark.parametrize("what", FILE_OR_FOLDER)
def test_a_deleted_file_is_reported_and_comes_back_with_the_next_edit(design, what):
    saved(design, "A")
    design.path.unlink() if what == "file" else shutil.rmtree(design.folder)
    assert "has been deleted" in design.call("ping")["fileWarning"]
    assert not design.path.exists()
    design.call("create_box", name="B")
    until(lambda: "fileWarning" not in design.call("ping"))
    assert '"A"' in design.saved().decode()
    assert design.call("undo")["undone"] == "create_box"
    assert list(design.folder.glob(".centina/*.sqlite"))


@moves_open_files
def test_the_journal_and_the_lock_come_back_after_git_clean(tmp_path):
    with Hosted(tmp_path) as hosted:
        design = hosted.link(document="a.centina", actor_id="same")
        design.call("create_page", name="Second")
        for command in (["init"], ["add", "."], ["clean", "-xfd"]):
            git(design, *command)
        design.call("create_page", name="Third")
        assert owner_of(design.path)
    with Hosted(tmp_path) as hosted:
        design = hosted.link(document="a.centina", actor_id="same")
        assert [design.call("undo")["undone"] for _ in range(2)] == ["create_page"] * 2


def test_edits_made_during_a_merge_conflict_are_kept_as_a_version_that_the_reply_names(design):
    id = saved(design, "A")

    def commit_rename(name):
        design.call("rename_nodes", renames=[{"id": id, "name": name}])
        design.call("save_document")
        git(design, "commit", "-am", name)

    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "First"], ["checkout", "-b", "other"]):
        git(design, *command)
    commit_rename("Theirs")
    git(design, "checkout", "main")
    commit_rename("Ours")
    with pytest.raises(subprocess.CalledProcessError):
        git(design, "merge", "other")
    assert "merge conflict marker" in design.call("create_box", name="Meanwhile")["fileWarning"]
    assert "merge conflict marker" in design.refused("save_document")
    assert "<<<<<<<" in design.path.read_text()
    git(design, "checkout", "--theirs", ".")
    assert "Before the file changed on disk" in design.call("ping")["fileWarning"]
    assert names(design) == ["Theirs"]
    design.call("restore_version", version="Before the file changed on disk")
    assert names(design) == ["Meanwhile", "Ours"]


def test_a_missing_assets_folder_is_named_until_it_is_back(design):
    source = design.call("upload_asset", data=b64(image_bytes("red")))["src"]
    [id] = design.call("write_html", html=f"<img src='{source}'>")["ids"]
    before = design.records()
    away = (design.folder / "design.assets").rename(design.folder / "away")
    assert "design.assets/ beside" in design.call("ping")["fileWarning"]
    assert source in design.call("get_component", nodeId=id, path="a.html")["warnings"][0]
    assert design.records() == before
    away.rename(design.folder / "design.assets")
    assert "fileWarning" not in design.call("ping")
    next((design.folder / "design.assets").iterdir()).unlink()
    assert "lacks 1 of" in design.call("ping")["fileWarning"]
    assert "fileWarning" not in design.call("upload_asset", data=b64(image_bytes("red")))


def test_undo_revisions_and_retries_outlast_a_restart_and_the_file_needs_no_journal(tmp_path):
    def session():
        return hosted.link(document="a.centina", actor_id="same")

    with Hosted(tmp_path) as hosted:
        first = session().call("create_page", name="Second", idempotencyKey="once")
        records = session().records()
    shutil.copy(tmp_path / "a.centina", alone := hosted.new_folder() / "a.centina")
    with Hosted(tmp_path) as hosted:
        assert session().call("create_page", name="Second", idempotencyKey="once") == first
        assert session().records() == hosted.link(folder=alone.parent, document="a.centina").records() == records
        assert session().call("undo")["rev"] == first["rev"] + 1


def test_a_damaged_journal_is_set_aside_and_revisions_do_not_repeat(tmp_path):
    with Hosted(tmp_path) as hosted:
        rev = hosted.link(document="a.centina").call("create_page", name="Second")["rev"]
    next((tmp_path / ".centina").glob("*.sqlite")).write_bytes(b"not a database" * 100)
    with Hosted(tmp_path) as hosted:
        design = hosted.link(document="a.centina")
        reply = design.call("create_page", name="Third")
        assert "set aside" in reply["fileWarning"]
        assert reply["rev"] > rev + 1
        assert len(design.call("ping")["pages"]) == 3


@pytest.mark.parametrize("seed", seeds(1))
def test_damage_anywhere_in_a_journal_costs_at_most_the_history(hosted, design, tmp_path, seed):
    chance = random.Random(seed)
    with Hosted(tmp_path) as first:
        source = first.link(document="a.centina", actor_id="same")
        for number in range(8):
            source.call("add_guides", guides=[{"axis": "v", "position": number * 100 + each} for each in range(40)])
        records = source.records()
    [journal] = tmp_path.glob(".centina/*.sqlite")
    whole, set_aside = journal.read_bytes(), 0
    for page in range(0, len(whole), 4096 * 2):
        folder, start = hosted.new_folder(), page + chance.choice([0, 4096]) + chance.choice([0, 2000, 3800])
        shutil.copytree(tmp_path, folder, dirs_exist_ok=True)
        rest = chance.randbytes(200) + whole[start + 200 :] if chance.random() < 0.8 else b""
        (folder / ".centina" / journal.name).write_bytes(whole[:start] + rest)
        copy = hosted.link(folder=folder, document="a.centina", actor_id="same")
        set_aside += "set aside" in copy.call("ping").get("fileWarning", "")
        assert copy.records() == records
        copy.edit("create_page")
        for tool in ("get_history", "list_versions", "list_runs", *["undo"] * 9):
            assert copy.start(tool, {})().get("error", {}).get("code") != "error", (start, tool)
    assert set_aside


def test_edits_that_only_a_damaged_journal_has_are_recovered(tmp_path):
    with Hosted(tmp_path) as hosted:
        design = hosted.link(document="a.centina")
        design.call("create_page", name="Filed")
        filed = design.saved()
        design.path.write_text("{ so that no save goes through")
        design.call("create_page", name="Only in the journal")
    design.path.write_bytes(filed)
    [journal] = tmp_path.glob(".centina/*.sqlite")
    journal.write_bytes(journal.read_bytes().replace(b'"Filed"', b'"Filed\0'))
    with Hosted(tmp_path) as hosted:
        assert "set aside" in hosted.link(document="a.centina").call("ping")["fileWarning"]
    assert "Only in the journal" in design.path.read_text()
