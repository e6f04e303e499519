"""The chat on a real server: its panel with real input, and whom it lets in."""

import os
from unittest import mock

import pytest
from accessibility import serious_findings
from playwright.sync_api import expect
from real_editor import EditorTab
from real_lab import Lab, eventually

from centina_lab import Canvas, CentinaError
from centina_lab.core.model.errors import ToolError
from centina_lab.hosts.client.client import Client

AGENT_START = 90_000
"""Milliseconds for a step in which the agent or its MCP server starts. Each is a new Python process."""
REPLY = """## Two looks

I made the **Card** calmer, with `radius: 8px`. See [the guide](https://example.invalid/guide).

1. Softer shadow
   - Blur of 24
2. *Less* contrast

| Look | Radius |
|---|--:|
| Calm | 8 |

> Nothing else changed.

```css
.card { border-radius: 8px }
```

![Logo](/leak.png) <img src="/leak.png" onerror="window.leaked = true"> [Run](javascript:window.leaked=true)

"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, scripted, no_real_agent):
    lab = Lab(tmp_path_factory.mktemp("chat"))
    lab.environment["CENTINA_CHAT"] = scripted
    yield lab.start()
    lab.stop()


def client(lab, token, kind="cell"):
    return Client({"id": kind, "kind": kind, "name": kind}, document=lab.root / "a.centina", url=lab.url, token=token)


def add_card(editor):
    id = editor.call("create_box", name="Card")["id"]
    # Left open, this run would end after half a minute, and its toast would replace the one that a test waits for.
    editor.call("finish_working_on_nodes")
    return id


def test_the_person_chats_about_the_selection(lab, browser):
    with lab.page(browser) as page:
        editor = EditorTab(lab, page, "a.centina")
        id = add_card(editor)
        editor.click(id)
        editor.press("Control+j")
        panel = page.get_by_role("region", name="Chat")
        expect(panel.get_by_label("Message")).to_be_focused()
        page.keyboard.type("Please rename\n")
        expect(panel).to_contain_text("I will rename <b>it</b>.", timeout=AGENT_START)
        expect(panel).to_contain_text("Attached: Card")
        panel.get_by_role("button", name="Allow").click()
        expect(page.locator(".toast", has_text="Chat agent: Please rename")).to_be_visible(timeout=AGENT_START)
        expect(panel.locator("textarea")).to_be_focused()
        expect(panel.locator("[data-status=done]")).to_contain_text("rename_nodes")
        assert editor.node(id)["name"] == "Hero"

        panel.get_by_label("Message").click()
        page.keyboard.type("rename\n")
        expect(panel).to_contain_text("Waiting for your answer")
        panel.get_by_role("button", name="Stop").click()
        expect(panel).to_contain_text("Not answered")
        editor.press("Control+j")
        expect(panel).to_be_hidden()

        page.reload()
        page.get_by_role("button", name="Chat", exact=True).click()
        expect(panel).to_contain_text("You chose: Allow")
        panel.get_by_label("Clear the thread").click()
        page.get_by_role("button", name="Clear", exact=True).click()
        expect(panel.locator(".chat-entry")).to_have_count(0)
        page.locator(".toast", has_text="You cleared the chat").get_by_role("button", name="Undo").click()
        expect(panel.locator(".chat-entry").first).to_contain_text("Please rename")
        editor.agent.close()


def test_a_message_waits_for_its_turn_and_the_reply_shows_as_markdown(lab, browser):
    with lab.page(browser) as page:
        editor = EditorTab(lab, page, "markdown.centina")
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        editor.press("Control+j")
        panel = page.get_by_role("region", name="Chat")
        field = panel.get_by_label("Message")
        field.fill("rename")
        field.press("Enter")
        expect(panel).to_contain_text("Waiting for your answer", timeout=AGENT_START)
        field.fill(f"**Please**\n\nSay:\n{REPLY}markdown")
        field.press("Enter")
        expect(panel).to_contain_text("This is sent when the agent has finished.")
        panel.get_by_role("button", name="Reject").click()

        reply = panel.locator(".from-agent").last
        expect(reply.get_by_role("heading")).to_have_text("Two looks")
        expect(reply.locator("ol > li > ul > li")).to_have_text("Blur of 24")
        expect(reply.get_by_role("cell").last).to_have_css("text-align", "right")
        expect(reply.get_by_role("link")).to_have_attribute("href", "https://example.invalid/guide")
        expect(reply).to_contain_text('Picture: Logo <img src="/leak.png" onerror="window.leaked = true"> Run')
        expect(panel.locator(".from-person").last).to_contain_text("**Please**")
        assert panel.locator("img").count() == 0 and not any("leak" in url for url in requested)
        assert serious_findings(page, ".chat") == []
        editor.agent.close()


def test_the_chats_agent_answers_a_request_for_variations(lab, browser):
    with lab.page(browser) as page:
        editor = EditorTab(lab, page, "variations.centina")
        editor.click(add_card(editor))
        editor.press("Control+k")
        page.keyboard.type("Ask for variations\n")
        page.get_by_label("Comment").fill("A little rounder")
        page.get_by_role("button", name="Ask", exact=True).click()
        expect(page.get_by_role("group", name="Preview")).to_contain_text(
            "Chat agent: A little rounder", timeout=AGENT_START
        )
        editor.press("Control+j")
        expect(page.get_by_role("region", name="Chat")).to_contain_text("Offer 3 looks for “Card”. A little rounder")
        editor.agent.close()


def test_no_agent_reaches_the_chat_whatever_it_calls_itself(lab):
    cell = client(lab, lab.token)
    cell.result("send_chat", {"text": "token"})
    eventually(lambda: not cell.result("get_chat", {})["busy"])
    of_chat = cell.result("get_chat", {})["entries"][-1]["text"]
    of_agents = lab.request("POST", "centina/token")["token"]
    calls = {"send_chat": {"text": "echo"}, "answer_chat": {"entry": 1, "option": "yes"}}
    for other in (client(lab, of_agents), client(lab, of_chat), client(lab, lab.token, "agent")):
        for tool in ("send_chat", "answer_chat", "get_chat", "stop_chat", "clear_chat", "restore_chat"):
            with pytest.raises(ToolError, match="Only the person"):
                other.result(tool, calls.get(tool, {}))
        other.close()
    cell.close()


def test_a_cell_chats_and_gets_the_reply(lab):
    with mock.patch.dict(os.environ, lab.environment, clear=True), Canvas(lab.root / "cell.centina") as canvas:
        box = canvas.create_box()
        assert box.id in canvas.chat("echo", [box])
        with pytest.raises(CentinaError):
            canvas.chat("crash")
