"""The vendors' agents reach the open design, after `centina install` and in the chat. A stand-in plays the model."""

import json
import re

import pytest
from model_server import DONE, ModelServer, instruction
from vendor_agents import PACKAGES, AgentMachine, chat

from centina_lab.features.chat.setup import PRESETS

pytestmark = [pytest.mark.extended, pytest.mark.slow, pytest.mark.timeout(900)]
ADD_A_BOX = instruction("create_box", name="From a terminal")


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server
    assert server.other_hosts == []


def check_reached(machine, cell):
    assert "From a terminal" in cell.result("get_tree_summary")
    assert len(machine.announcements()) == 1, "it started a second server"


def check_chat(cell, model):
    """The chat's agent has one set of tools, reaches an unlisted one, and edits as the chat's run."""
    entries = chat(cell.result, instruction("create_box", name="From the chat"))
    assert (entries[-1]["role"], entries[-1]["text"].strip()) == ("agent", DONE), entries
    assert "From the chat" in cell.result("get_tree_summary")
    assert "From the chat" in cell.result("list_runs")["runs"][0]["title"]
    tools = json.dumps([request.get("tools") for request in model.requests if request.get("tools")][-1])
    assert len(re.findall(r'"name": "[^"]*create_box"', tools)) == 1

    looks = [{"label": each, "props": [{"property": "border-radius", "value": each}]} for each in ("4px", "9px")]
    target = cell.result("get_canvas_info")["roots"][0]["id"]
    args = {"instruction": "Rounder", "action": "styles", "target": target, "variations": looks}
    entries = chat(cell.result, instruction("batch", calls=[{"tool": "place_preview", "args": args}]))
    assert "Rounder" in json.dumps(cell.result("get_preview")), entries


def test_claude_code(tmp_path, model):
    with AgentMachine(tmp_path, "claude-code", model) as machine, machine.open_design() as cell:
        trusted = {"projects": {str(machine.project): {"hasTrustDialogAccepted": True}}}  # Its first question.
        (machine.home / ".claude.json").write_text(json.dumps(trusted))
        machine.run("install")
        assert re.search(r"centina: .* Connected", machine.agent("claude", "mcp", "list"))
        assert DONE in machine.agent("claude", "--print", ADD_A_BOX, "--allowedTools", "mcp__centina")
        check_reached(machine, cell)
        check_chat(cell, model)


def test_codex(tmp_path, model):
    with AgentMachine(tmp_path, "codex", model) as machine, machine.open_design() as cell:
        machine.run("install")
        assert re.search(r"centina .* enabled", machine.agent("codex", "mcp", "list"))
        # With nobody to ask, it refuses every call that it would ask about.
        assert DONE in machine.agent("codex", "exec", "--skip-git-repo-check", ADD_A_BOX)
        check_reached(machine, cell)
        check_chat(cell, model)


def test_gemini_cli(tmp_path, model):
    with AgentMachine(tmp_path, "gemini-cli", model) as machine, machine.open_design() as cell:
        assert f"does not trust {machine.project}" in machine.run("install").stdout
        assert "Connected" not in machine.agent("gemini", "mcp", "list")
        assert f"does not trust the folder {machine.project}" in chat(cell.result, "Hello")[-1]["text"]

        (machine.home / ".gemini/trustedFolders.json").write_text(json.dumps({str(machine.project): "TRUST_FOLDER"}))
        assert "does not trust" not in machine.run("install").stdout
        assert re.search(r"centina: .* Connected", machine.agent("gemini", "mcp", "list"))
        assert DONE in machine.agent("gemini", "--prompt", ADD_A_BOX, "--allowed-tools", "mcp_centina_create_box")
        check_reached(machine, cell)
        check_chat(cell, model)


def test_opencode(tmp_path, model):
    with AgentMachine(tmp_path, "opencode", model) as machine, machine.open_design() as cell:
        check_chat(cell, model)


def test_each_preset_names_a_package_that_is_tried_here():
    for name, preset in PRESETS.items():
        assert preset.package in [each.rpartition("@")[0] for each in PACKAGES[name]]
