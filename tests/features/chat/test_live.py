"""The chat with Anthropic's real API and its real agent. These spend credit, and need ANTHROPIC_API_KEY.

Each also runs against the stand-in, so that the test itself is known to work.
"""

import os

import pytest
from hosting import Hosted
from model_server import KEY, ModelServer, instruction
from vendor_agents import AgentMachine, chat

from centina_lab.features.chat.settings import ChatSettings

USERS_KEY = os.environ.get("ANTHROPIC_API_KEY")  # Read before a fixture hides it from the other tests.
needs_key = pytest.mark.skipif(not USERS_KEY, reason="it calls Anthropic's API, and ANTHROPIC_API_KEY is not set")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(900),
    pytest.mark.parametrize(
        "is_real", [pytest.param(False, id="stand-in"), pytest.param(True, id="real", marks=needs_key)]
    ),
]


def ask(call, tool, **args):
    entries = chat(call, instruction(tool, **args))
    assert "done" in [each["status"] for each in entries if each["role"] == "tool"], entries
    assert entries[-1]["role"] == "agent", entries
    return entries


def check_edits_and_looks(call):
    ask(call, "create_box", name="Proof", css="width:80px;height:40px;background:teal")
    [box] = (each["id"] for each in call("get_canvas_info", {})["roots"] if each["name"] == "Proof")
    assert "Proof" in call("list_runs", {})["runs"][0]["title"]
    ask(call, "get_screenshot", nodeId=box)


def test_the_api_edits_looks_and_takes_a_shortened_history(tmp_path, chat_on, monkeypatch, is_real):
    monkeypatch.setattr("centina_lab.features.chat.history.MAX_TOKENS", 2000)
    with ModelServer() as model:
        settings = ChatSettings("anthropic", key=USERS_KEY if is_real else KEY, url="" if is_real else model.url)
        with Hosted(tmp_path, sections=[settings], offline=not is_real) as hosted:
            link = chat_on(hosted).link

            def call(tool, args):
                return link.call(tool, **args)

            check_edits_and_looks(call)
            ask(call, "list_tools", query="variations")
            assert any("remembers less" in each["text"] for each in link.call("get_chat")["entries"])


@pytest.mark.extended
def test_claude_code_edits_and_looks(tmp_path, is_real):
    with (
        ModelServer() as model,
        AgentMachine(tmp_path, "claude-code", model, key=USERS_KEY if is_real else None) as machine,
        machine.open_design() as cell,
    ):
        check_edits_and_looks(cell.result)
        assert model.other_hosts == []
