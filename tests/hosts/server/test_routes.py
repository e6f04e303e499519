"""Every route, allowed and denied, on a real server under a base URL."""

import json
import os
import re
import stat

import pytest
import websocket
from machine import Jupyter
from real_lab import eventually

from centina_lab.hosts.server.extension import ROUTES as HANDLERS

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
MCP = {"json": {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}}
ACCEPT = {"Accept": "application/json, text/event-stream"}
ROUTES = [  # method, route, the action that it needs, whether an agent's token opens it, its status when allowed
    ("POST", "mcp", "execute", True, 200),
    ("GET", "socket", "execute", True, 400),  # Past the guard, a plain GET is no WebSocket.
    ("GET", "edit/a.centina", "read", True, 200),
    ("GET", "static/headless.js", "read", True, 200),
    ("GET", "files/made%20here.svg", "read", True, 200),
    ("GET", "status", "read", True, 200),
    ("GET", "tools", "read", True, 200),
    ("POST", "token", "execute", False, 200),
    ("POST", "stop", "execute", False, 409),  # Only a private server stops.
]


@pytest.mark.parametrize(("method", "route", "action", "for_agents", "allowed"), ROUTES)
def test_a_route_lets_in_only_whom_it_should(jupyter, method, route, action, for_agents, allowed):
    (jupyter.root / "made here.svg").write_text("<svg/>")

    def status(token, **headers):
        body = MCP if route == "mcp" else {}
        return jupyter.request(method, f"centina/{route}", token, ACCEPT | headers, **body).status_code

    agent = jupyter.agent_token()
    assert status(jupyter.token) == allowed
    assert status(agent) == (allowed if for_agents else 403)
    assert status(jupyter.token, **{"X-Forbid": f"{action} centina"}) == 403
    assert status(agent, Origin="https://foreign.example") == status(agent, Host="foreign.example") == 403
    assert status(jupyter.token, Origin="https://named.example") == allowed
    assert status(jupyter.token, Origin=f"http://127.0.0.1:{jupyter.port}") == allowed


@pytest.mark.parametrize(("pattern", "handler"), HANDLERS, ids=[pattern for pattern, _ in HANDLERS])
def test_no_method_of_any_route_serves_a_stranger_or_leaves_the_root(jupyter, pattern, handler):
    assert any(re.fullmatch(pattern, route) for _, route, *_ in ROUTES), "say in ROUTES whom it lets in"
    name, takes_a_path = re.match(r"\w+", pattern)[0], re.compile(pattern).groups
    outside = [jupyter.machine.home / f"outside.{suffix}" for suffix in ("centina", "html", "js")]
    for file in outside:
        file.write_text("not to be served")
    for method in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"):

        def status(path, token, method=method, **headers):
            return jupyter.request(method, f"centina/{name}{path}", token, ACCEPT | headers).status_code

        path = "/a.centina" if takes_a_path else ""
        refused = 401 if name == "mcp" else 403
        expected = 302 if handler.is_page and method in "GET HEAD" else refused
        assert status(path, None) == status(path, "wrong") == expected
        assert status(path, jupyter.token, Origin="https://foreign.example") == 403
        assert status(path, jupyter.token, Host="foreign.example") == 403
    for file in outside if takes_a_path else ():
        for escape in (f"..%2F{file.name}", f"%2e%2e/{file.name}", f"{'..%2F' * 20}{file}", str(file)):
            assert status(f"/{escape}", jupyter.token, "GET") in (403, 404), escape


def test_an_agents_token_opens_nothing_of_jupyter(jupyter):
    token = jupyter.agent_token()
    for route in ("api/contents", "api/kernels", "api/sessions"):
        assert jupyter.request("GET", route, token).status_code == 403
    assert "set-cookie" not in jupyter.request("GET", "centina/status", token).headers
    assert token not in jupyter.log.read_text()


def connect(jupyter, token, **options):
    address = f"ws{jupyter.url.removeprefix('http')}centina/socket"
    return websocket.create_connection(address, 60, header={"Authorization": f"Bearer {token}"}, **options)


def test_revoking_the_token_disconnects_its_agents(jupyter):
    old = jupyter.agent_token()
    link = connect(jupyter, old)
    new = jupyter.machine.run("token", "--renew").stdout.strip()
    assert link.recv_data()[0] == websocket.ABNF.OPCODE_CLOSE
    assert [jupyter.request("GET", "centina/status", token).status_code for token in (old, new)] == [403, 200]


def test_an_agents_token_cannot_pose_as_the_person(jupyter):
    link = connect(jupyter, jupyter.agent_token())
    link.send(json.dumps({"type": "hello", "view": "v", "document": "a.centina"}))
    assert json.loads(link.recv())["type"] == "failure"
    link.close()


def test_downloads_are_inert_and_stay_in_the_root(jupyter, folder):
    (folder / "page.html").write_text("<script>alert(1)</script>")
    (folder / "work.ipynb").write_text("{}")
    (folder / ".hidden").mkdir()
    (folder / ".hidden/a.html").write_text("hidden")
    (outside := jupyter.machine.home / "outside.html").write_text("outside")
    (folder / "link.html").symlink_to(outside)

    def get(path):
        return jupyter.request("GET", f"centina/{path}", jupyter.agent_token())

    page = get(f"files/{folder.name}/page.html")
    assert page.text == "<script>alert(1)</script>"
    assert (page.headers["Content-Security-Policy"], page.headers["X-Content-Type-Options"]) == ("sandbox", "nosniff")
    for name in ("a.gif", "a.mp4", "a.webm", "a.xliff", "data.csv"):
        (folder / name).write_text("made")
        assert get(f"files/{folder.name}/{name}").status_code == (404 if name == "data.csv" else 200)
    inside = ("work.ipynb", ".hidden/a.html", "link.html", "missing.png", "a%00.png")
    for path in (*(f"{folder.name}/{name}" for name in inside), "..%2Foutside.html", str(outside)):
        assert get(f"files/{path}").status_code == 404, path
    assert "outside the root" in get("edit/..%2Fa.centina").json()["message"]


def test_the_editor_page_keeps_a_files_name_as_text_and_drops_the_token(jupyter):
    page = jupyter.request("GET", "centina/edit/%22%3E%3Cb%3E%20%7Bx%7D.centina", jupyter.token).text
    assert 'data-base-url="/user/ada/" data-document="&quot;&gt;&lt;b&gt; {x}.centina"' in page
    arrival = jupyter.request("GET", f"centina/edit/a.centina?token={jupyter.token}")
    assert arrival.headers["Location"] == "/user/ada/centina/edit/a.centina"
    assert "set-cookie" in arrival.headers
    assert jupyter.request("GET", "centina/edit", jupyter.token).headers["Location"].endswith(".centina")


def test_a_socket_is_refused_to_a_foreign_page_and_opens_no_document_outside_the_root(jupyter):
    for options in ({"origin": "https://foreign.example"}, {"host": "foreign.example"}):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            connect(jupyter, jupyter.token, **options)
    link = connect(jupyter, jupyter.token)
    link.send(json.dumps({"type": "hello", "view": "v", "cwd": str(jupyter.machine.home), "document": "../a.centina"}))
    assert "outside the root" in json.loads(link.recv())["error"]["message"]
    link.close()


def test_calls_count_as_activity_and_pings_do_not(jupyter):
    def last_activity():
        return jupyter.request("GET", "api/status", jupyter.token).json()["last_activity"]

    link = connect(jupyter, jupyter.agent_token())
    before = last_activity()
    for message in ({"type": "hello", "actor": {"id": "a", "kind": "agent", "name": "A"}}, {"type": "ping"}):
        link.send(json.dumps(message))
        link.recv()
    assert last_activity() == before
    link.send(json.dumps({"type": "call", "n": 1, "tool": "list_tools", "args": {}}))
    eventually(lambda: last_activity() > before)
    link.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_the_user_can_read_the_announcement_and_the_token(jupyter):
    jupyter.agent_token()
    files = [*jupyter.machine.runtime.glob("centina-server-*"), *jupyter.machine.runtime.glob("centina-*.token")]
    assert len(files) > 1 and {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_agents_can_be_turned_off_and_the_start_loads_nothing_heavy(machine):
    server = Jupyter(machine, CENTINA_MCP="0", PYTHONPROFILEIMPORTTIME="1").start()
    imported = {line.rpartition("|")[2].strip() for line in server.log.read_text().splitlines()}
    assert "centina_lab.hosts.server.service" in imported
    assert not imported & {"mcp", "playwright", "centina_lab.hosts.server.host", "anywidget"}
    assert "turned off" in server.request("POST", "centina/mcp", server.token, ACCEPT, **MCP).json()["message"]
    assert "turned off" in machine.run("token", status=1).stderr
    assert "turned off" in machine.run("call", "ping", status=1).stderr
