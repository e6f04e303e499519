"""What MCP's versions ask for and the official client never sends, as raw messages over each transport."""

import json
import subprocess

import pytest
from machine import CENTINA

from centina_lab.hosts.client.mcp_rules import only_rising

ACCEPT = {"Accept": "application/json, text/event-stream"}
INITIALIZED = {"jsonrpc": "2.0", "method": "notifications/initialized"}


def request(id, method, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def greeting(version):
    return request(
        0, "initialize", protocolVersion=version, capabilities={}, clientInfo={"name": "Raw", "version": "1"}
    )


class OverStdio:
    def __init__(self, jupyter, folder, version):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = jupyter.machine.spawn(CENTINA, "mcp", cwd=folder, **pipes)
        self.ask(greeting(version))
        self.tell(INITIALIZED)

    def tell(self, message):
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        self._process.stdin.flush()

    def ask(self, message):
        self.tell(message)
        return json.loads(self._process.stdout.readline())


class OverHttp:
    def __init__(self, jupyter, folder, version):
        self._jupyter = jupyter
        self._headers = dict(ACCEPT)
        self._headers["Mcp-Session-Id"] = self._post(greeting(version)).headers["Mcp-Session-Id"]
        if version > "2025-03-26":
            self._headers["MCP-Protocol-Version"] = version
        self.tell(INITIALIZED)

    def _post(self, message):
        return self._jupyter.request("POST", "centina/mcp", self._jupyter.token, self._headers, json=message)

    def tell(self, message):
        assert self._post(message).status_code == 202

    def ask(self, message):
        response = self._post(message)
        is_stream = response.headers["Content-Type"].startswith("text/event-stream")
        return json.loads(response.text.rpartition("\ndata: ")[2]) if is_stream else response.json()


@pytest.fixture(params=[OverStdio, OverHttp])
def connect(request, jupyter, folder):
    return lambda version: request.param(jupyter, folder, version)


def test_a_batch_is_answered_in_the_version_that_has_batches(connect):
    client = connect("2025-03-26")
    client.tell([INITIALIZED])
    call = request("call", "tools/call", name="list_tools", arguments={"tool": "ping"})
    answers = client.ask([call, INITIALIZED, request(2, "ping"), request(3, "nothing"), 4])
    by_id = {each["id"]: each for each in answers}
    assert len(answers) == len(by_id) == 4
    assert json.loads(by_id["call"]["result"]["content"][0]["text"])["name"] == "ping"
    assert by_id[2]["result"] == {}
    assert [by_id[id]["error"]["code"] for id in (3, None)] == [-32601, -32600]
    assert "error" in client.ask([])
    assert "at most" in client.ask([INITIALIZED] * 1001)["error"]["message"]
    assert "error" in connect("2025-06-18").ask([request(1, "ping")])


def test_a_cancelled_call_does_not_hold_up_its_batch(jupyter, folder):
    call = request(1, "tools/call", name="list_tools", arguments={})
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
    answers = OverStdio(jupyter, folder, "2025-03-26").ask([call, cancel, request(2, "ping")])
    assert 2 in [each["id"] for each in answers]


def test_an_unknown_resource_has_its_own_code_before_2026(connect):
    client = connect("2025-11-25")
    assert client.ask(request(1, "resources/read", uri="skill://none"))["error"]["code"] == -32002
    assert client.ask(request(2, "prompts/get", name="none"))["error"]["code"] == -32602


def test_a_wrong_token_is_challenged(jupyter):
    for token in (None, "wrong"):
        response = jupyter.request("POST", "centina/mcp", token, ACCEPT, json=greeting("2025-11-25"))
        assert (response.status_code, response.headers["WWW-Authenticate"].split()[0]) == (401, "Bearer")
        assert "centina token" in response.json()["message"]


def test_progress_that_starts_over_is_not_passed_on():
    heard = []
    progress = only_rising(lambda done, total, message: heard.append(done))
    for done in (0, 1, 2, 0, 1, 2, 3):
        progress(done, 3, "")
    assert heard == [0, 1, 2, 3]
