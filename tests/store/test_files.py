"""What happens to a document's file outside Centina: git, editors, copies and crashes."""

import json
import shutil
import subprocess

import pytest
from hosting import Hosted, until


def names(design):
    return sorted(record["name"] for record in design.records().values() if record["kind"] == "node")


def saved(design, name):
    """Add a box and wait until the file has it."""
    id = design.call("create_box", name=name)["id"]
    until(lambda: id in design.path.read_text())
    return id


def git(design, *arguments):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    return subprocess.run(["git", *identity, *arguments], cwd=design.folder, check=True, capture_output=True)


def beside(design, name):
    return design.hosted.link(folder=design.folder, document=name)


def test_the_file_has_one_sorted_record_a_line_and_an_edit_changes_only_its_own(design):
    first, _ = saved(design, "A"), saved(design, "B")
    before = design.path.read_text().splitlines()
    assert json.loads("".join(before))["centina"] == 1
    assert before[1:-2] == sorted(before[1:-2])
    design.call("rename_nodes", renames=[{"id": first, "name": "Renamed"}])
    after = until(lambda: "Renamed" in (text := design.path.read_text()) and text).splitlines()
    assert [new.split('"')[1] for old, new in zip(before, after, strict=True) if old != new] == [first]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "not valid UTF-8 JSON at line"),
        (lambda text: text.replace('"centina":1', '"centina":99'), "format 99"),
        (lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1), "line 2 has a merge conflict marker"),
        (lambda text: text.replace('"type":"box"', '"type":"blob"'), 'its type cannot be "blob"'),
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
        until(lambda: name in design.path.read_text())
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
