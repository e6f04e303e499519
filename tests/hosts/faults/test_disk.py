"""A disk that takes no more, and a folder that the server may not write."""

from contextlib import contextmanager

import psutil
from hosting import until
from machine import refusal
from systems import linux_only
from web_host import b64, image_bytes

pytestmark = linux_only("it sets the limits of a running process")


def pages(client):
    return [page["name"] for page in client.result("ping")["pages"]][1:]


@contextmanager
def read_only(*folders):
    for folder in folders:
        folder.chmod(0o555)
    try:
        yield
    finally:
        for folder in folders:
            folder.chmod(0o755)


def test_a_full_disk_refuses_each_write_and_loses_nothing(server, client, file):
    box = client.result("create_box")["id"]
    client.call("create_page", {"name": "Kept"})
    client.call("save_document")
    saved, before = file.read_bytes(), client.result("dump_document")
    with server.limited(psutil.RLIMIT_FSIZE, 0):
        for tool in ("create_page", "save_version", "create_branch"):
            assert "Free some space" in refusal(client, tool, name="Refused"), tool
        assert "Free some space" in refusal(client, "undo")
        assert "free space" in refusal(client, "upload_asset", data=b64(image_bytes()))
        assert "cannot be written" in refusal(client, "get_component", nodeId=box, path=str(file.with_suffix(".html")))
        assert "free space" in refusal(client, "create_file", name=str(file.parent / "new/b"))
        assert client.result("dump_document") == before
    assert file.read_bytes() == saved
    assert [each.name for each in file.parent.rglob("*.part*")] == []
    client.call("create_page", {"name": "Later"})
    assert pages(client) == ["Kept", "Later"]
    until(lambda: "Later" in file.read_text())
    client.call("create_file", {"name": str(file.parent / "new/b")})
    assert (file.parent / "new/.centina/.gitignore").read_text() == "*\n"


def test_a_file_that_changes_while_the_disk_is_full_is_loaded_later_and_not_overwritten(server, client, file):
    client.call("create_page", {"name": "Ours"})
    client.call("save_document")
    with server.limited(psutil.RLIMIT_FSIZE, 0):
        file.write_text(file.read_text().replace("Ours", "Theirs"))
        for _ in range(2):
            assert "journal" in client.result("ping")["fileWarning"]
    assert "fileWarning" not in client.result("create_page", {"name": "Later"})
    assert pages(client) == ["Theirs", "Later"]


def test_edits_wait_in_the_journal_while_the_folder_is_read_only(client, file):
    client.call("ping")
    with read_only(file.parent):
        client.call("create_page", {"name": "Waiting"})
        assert "Permission denied" in refusal(client, "save_document")
        assert "kept in the journal" in client.result("ping")["fileWarning"]
        assert "Waiting" not in file.read_text()
    until(lambda: "Waiting" in file.read_text())
    until(lambda: "fileWarning" not in client.result("ping"))


def test_a_read_only_folder_is_named_as_the_cause_of_not_opening(client, file):
    client.call("ping")
    (shelf := file.parent / "shelf").mkdir()
    (copy := shelf / "a.centina").write_bytes(file.read_bytes())
    with read_only(shelf):
        assert "folder must be writable" in refusal(client, "open_document", path=str(copy))
    assert list(shelf.iterdir()) == [copy]
    assert client.result("open_document", {"path": str(copy)})["path"] == str(copy)


def test_a_document_that_closes_in_a_read_only_folder_leaves_the_server_answering(client, file):
    client.call("ping")
    with read_only(file.parent / ".centina"):
        file.rename(file.with_name("b.centina"))
        assert "folder must be writable" in refusal(client, "ping")
    assert client.result("ping")["document"].endswith("b.centina")
