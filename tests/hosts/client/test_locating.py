"""The rules that choose a server, and the spellings that name one."""

import os
import socket
from contextlib import ExitStack

import pytest
from systems import IS_WINDOWS

from centina_lab.core.model.addresses import Reference, parse_reference, without_base
from centina_lab.core.model.errors import CentinaError
from centina_lab.core.store.lock import DocumentLock, Owner
from centina_lab.hosts.client import locate, routing, servers


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        (" ab12 ", (None, None, "ab12")),
        ("#ab12", (None, None, "ab12")),
        ("localhost:8888#ab12", ("localhost:8888", None, "ab12")),
        ("localhost:8888/a.centina#ab12", ("localhost:8888", "a.centina", "ab12")),
        ("a.centina#ab12", (None, "a.centina", "ab12")),
        ("http://localhost:1/centina/edit/x/a%20b.centina#ab12", ("http://localhost:1", "x/a b.centina", "ab12")),
        ('[Centina localhost:1/a b.centina#ab12 "No. #1]" · box · 9×9 — use]', ("localhost:1", "a b.centina", "ab12")),
        ("https://hub.example/user/ada/#ab12", ("https://hub.example/user/ada", None, "ab12")),
    ],
)
def test_references(text, reference):
    assert parse_reference(text) == reference


def test_a_hubs_users_are_told_apart_by_their_base_url():
    ada, bob = (
        servers.Server(f"http://127.0.0.1:{port}/user/{name}/", "", addresses=(f"https://hub.example/user/{name}/",))
        for port, name in ((1, "ada"), (2, "bob"))
    )
    reference = parse_reference("https://hub.example/user/bob/x/a.centina#ab12")
    assert routing.choose([reference], [ada, bob]) is bob
    assert without_base(reference.document, bob.url) == "x/a.centina"
    with pytest.raises(CentinaError, match="isn't running"):
        routing.choose([reference], [ada])


def test_only_ids_route_a_call():
    node = {"id": "localhost:1#a", "attrs": {"id": "localhost:2#b"}, "text": "localhost:3#c"}
    args = {"calls": [{"tool": "update_nodes", "args": {"nodes": [node]}}], "html": "localhost:4#d"}
    assert routing.named_servers(args) == [Reference("localhost:1", None, "a")]


@pytest.mark.parametrize(
    ("address", "url", "token"),
    [
        ("localhost:8888", "http://localhost:8888/", ""),
        ("http://localhost:8888/lab/tree/a.ipynb?token=abc", "http://localhost:8888/", "abc"),
        ("https://hub.example/user/lab/lab/workspaces/auto-x", "https://hub.example/user/lab/", ""),
        (
            "https://hub.example/jupyter/user/ada/named/notebooks/a.ipynb",
            "https://hub.example/jupyter/user/ada/named/",
            "",
        ),
        ("https://host.example/base/centina/mcp", "https://host.example/base/", ""),
    ],
)
def test_pasted_addresses(machine, address, url, token):
    assert servers.remote(address)[:2] == (url, token)


def test_the_owner_then_the_kernels_server_then_the_deepest_root_then_the_last_used(machine, monkeypatch):
    deep, outside = machine.project / "deep", machine.folder / "outside"
    document = deep / "a.centina"
    with ExitStack() as listeners:

        def announce(root, pid, **more):
            port = listeners.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            servers.announce(server := servers.Server(f"http://127.0.0.1:{port}/", str(pid), root, pid, **more))
            return server

        private = announce(deep, 1, private=True, used=9)
        assert locate.find(document, deep, anywhere=True) == private
        assert locate.find(None, outside, anywhere=True) is None
        wide, narrow = announce(machine.home, 2, used=5), announce(machine.project, 3, used=1)
        assert os.getppid() not in (2, 3)
        assert locate.find(document, deep, anywhere=True) == narrow
        assert locate.find(document, deep, anywhere=True, private=True) == private
        assert locate.find(None, outside, anywhere=True) == wide
        assert locate.find(None, outside, anywhere=False) is None
        assert locate.find(machine.home / ".cache/a.centina", deep, anywhere=True) is None
        monkeypatch.setenv("JPY_PARENT_PID", "2")
        if IS_WINDOWS:  # There the variable holds a handle.
            monkeypatch.setattr(locate, "kernel_parents", lambda: {2})
        assert locate.find(document, deep, anywhere=True) == wide
        lock = DocumentLock(document)
        assert lock.acquire(Owner(3, narrow.url, False))
        assert locate.find(document, deep, anywhere=True) == narrow
        lock.release()
    assert servers.announced() == []
    assert machine.announcements() == []
