"""The chat with a scripted agent on the real ACP SDK, and its setting."""

import asyncio
from contextlib import suppress

import psutil
import pytest
from hosting import Hosted, until

from centina_lab.features.chat.settings import ChatSettings
from centina_lab.features.chat.thread import Thread


def test_permissions_stopping_and_ending_the_session(tmp_path, scripted, chat_on):
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        asked = chat.begin("rename", "permission")
        assert "still at work" in chat.link.refused("send_chat", text="echo")
        assert "They are yes, no" in chat.link.refused("answer_chat", entry=asked["id"], option="maybe")
        chat.call("create_page", name="Two")  # The document's queue is free meanwhile.
        chat.call("answer_chat", entry=asked["id"], option="no")
        assert chat.finished()[-1]["text"] == "Outcome: no"

        asked = chat.begin("rename", "permission")
        chat.call("stop_chat")
        request, heard, notice = chat.entries()[-3:]
        assert (request["status"], heard["text"], notice["text"]) == ("stopped", "Outcome: cancelled", "Stopped.")
        assert "no longer open" in chat.link.refused("answer_chat", entry=asked["id"], option="yes")
        assert chat.ask("echo")["text"] == "echo", "the same agent answers, and needs no recap"
        assert "is not signed in" in chat.ask("login")["text"]

        pid = int(chat.begin("wait")["text"])
        assert chat.call("end_agent_sessions")["ended"] == ["Chat agent"]
        assert chat.finished()[-1]["text"] == "Stopped."
        until(lambda: not psutil.pid_exists(pid))


def test_an_agent_that_crashes_or_will_not_stop_is_replaced(tmp_path, scripted, chat_on, monkeypatch):
    monkeypatch.setattr("centina_lab.features.chat.acp_agent._STOP_SECONDS", 0.1)
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        assert "has quit: out of cheese" in chat.ask("crash")["text"]
        pid = int(chat.begin("hang")["text"])
        chat.call("stop_chat")
        assert not psutil.pid_exists(pid)


def test_a_session_that_has_grown_too_long_starts_afresh_and_a_busy_one_is_kept(tmp_path, scripted, chat_on):
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        assert "Wait a little" in chat.ask("In teal. overload")["text"]
        assert chat.ask("echo")["text"] == "echo"
        assert "grown too long" in chat.ask("overflow")["text"]
        assert "<earlier_conversation>\nperson: In teal." in chat.ask("echo")["text"]


def test_a_thread_belongs_to_its_document_and_outlasts_the_server(tmp_path, scripted, chat_on):
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        chat.begin("Please rename", "permission")
        assert chat_on(hosted, "other.centina").entries() == []
    (tmp_path / "design.centina").rename(tmp_path / "moved.centina")
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted, "moved.centina")
        assert [each["status"] for each in chat.entries() if each["role"] == "permission"] == ["stopped"]
        assert "person: Please rename\n\nagent: I will rename" in chat.ask("echo")["text"]
        chat.call("clear_chat")
        assert chat.entries() == []
        assert [file.read_text() for file in tmp_path.glob(".centina/*moved*.chat.json")] == ["[]"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, "Set CENTINA_CHAT"),
        ({"sections": [ChatSettings("Claude Code")]}, "npm install -g @agentclientprotocol/claude-agent-acp"),
        ({"sections": [ChatSettings("gemini")]}, "npm install -g @google/gemini-cli"),
        ({"sections": [ChatSettings("mine --acp")]}, "mine is not on the server's PATH"),
        ({"sections": [ChatSettings("'mine")]}, "Check its quotes"),
        ({"sections": [ChatSettings("codex")], "mcp": False}, "Agents are turned off"),
        ({"sections": [ChatSettings("anthropic")]}, "Set ANTHROPIC_API_KEY"),
        ({"sections": [ChatSettings("anthropic", key="made-up")]}, "stay offline"),
    ],
)
def test_what_is_missing_is_named(tmp_path, monkeypatch, chat_on, settings, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    with Hosted(tmp_path, **settings) as hosted:
        chat = chat_on(hosted)
        assert advice in chat.call("get_chat")["setup"]
        assert advice in chat.link.refused("send_chat", text="Hello")


def test_what_an_agent_started_ends_with_it(tmp_path, scripted, chat_on):
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        child = psutil.Process(int(chat.ask("spawn")["text"]))
        chat.call("clear_chat")
        with suppress(psutil.NoSuchProcess):
            until(lambda: child.status() == psutil.STATUS_ZOMBIE)


def test_a_thread_joins_a_split_emoji_and_hides_the_key(design):
    async def reply():
        thread = Thread(document, "sk-made-up")
        for piece in ("a\ud83d", "\ude00 sk-ma", "de-up"):
            thread.say(piece)
        thread.save()
        return thread.entries[-1]["text"]

    design.box()
    document = design.hosted.host._workspace.documents[design.path]
    assert asyncio.run(reply()) == "a😀 [the key]"


def test_a_program_translates_without_tools_and_only_for_the_person(tmp_path, scripted, chat_on):
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        agent = chat.link.another()
        (id,) = agent.call("write_html", html="<p>Plan</p>")["ids"]
        agent.call("add_locales", locales=["de-DE"])
        assert agent.call("translate_locales")["filled"] == 0
        assert "only the person" in agent.refused("translate_locales", auto=True)
        assert chat.call("translate_locales")["filled"] == 1
        assert agent.call("get_node_info", ids=[id], locale="de")["nodes"][0]["text"] == "PLAN None"


def test_a_request_for_variations_waits_for_its_turn_and_says_if_it_got_no_answer(tmp_path, scripted, chat_on):
    with Hosted(tmp_path, sections=[ChatSettings(scripted)]) as hosted:
        chat = chat_on(hosted)
        box, person = chat.link.box(), chat.link.view()
        chat.link.another().call("request_variations", nodeId=box, comment="echo", startAgent=True)
        assert not chat.entries(), "an agent cannot start the chat's agent"

        asked = chat.begin("rename", "permission")
        for comment in ("crash", "echo"):
            person.call("request_variations", nodeId=box, comment=comment, startAgent=True)
        assert person.call("get_variation_request")["agent"] == "Chat agent"
        chat.call("answer_chat", entry=asked["id"], option="no")
        entries = chat.finished()
        assert [each["text"] for each in entries if each["role"] == "person"][1:] == ["Offer 3 looks for “Box”. echo"]
        assert "place_variations" in entries[-1]["text"] and box in entries[-1]["text"]
        assert "agent" not in person.call("get_variation_request")
        told = [each["announcement"]["text"] for each in person.heard("history") if "announcement" in each]
        assert told[-1].startswith("Chat agent stopped without offering looks.")
