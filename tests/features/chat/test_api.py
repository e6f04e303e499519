"""The chat with the real Anthropic SDK, against a local stand-in for the Messages API."""

import json

import pytest
from hosting import Hosted, until
from model_server import DONE, HOLD, KEY, ModelServer, error, instruction, message

from centina_lab.features.chat.history import MAX_SEEN_PICTURES
from centina_lab.features.chat.settings import ChatSettings

pytestmark = pytest.mark.slow  # Each test starts a host, and the SDK takes seconds to import.


@pytest.fixture
def api():
    with ModelServer() as server:
        yield server


@pytest.fixture
def chat(api, tmp_path, chat_on):
    settings = ChatSettings("anthropic", key=KEY, url=api.url)
    with Hosted(tmp_path, sections=[settings]) as hosted:
        yield chat_on(hosted)


def test_tools_run_as_one_run_on_the_senders_branch(api, chat):
    id = chat.link.box(x=0, y=0)
    chat.call("create_branch", name="idea")
    chat.call("switch_branch", name="idea")
    rename = ("rename_nodes", {"renames": [{"id": id, "name": "Hero"}]})
    forbidden = [("send_chat", {"text": "Hi"}), ("batch", {"calls": [{"tool": "clear_chat", "args": {}}]})]
    api.replies += [message("Renaming it.", rename, *forbidden, stop="tool_use"), message("All done.")]
    assert chat.ask("Name this", ids=[id])["text"] == "All done."

    assert [each.get("status") for each in chat.entries()] == [None, None, "done", "failed", "failed", None]
    first, second = api.requests
    assert id in first["messages"][0]["content"]
    assert "write_html" in [tool["name"] for tool in first["tools"]]
    ids = [each["id"] for each in second["messages"][1]["content"][1:]]
    assert second["messages"][1]["content"][:2] == [
        {"type": "text", "text": "Renaming it."},
        {"type": "tool_use", "id": ids[0], "name": rename[0], "input": rename[1]},
    ]
    results = [(each["tool_use_id"], each["is_error"]) for each in second["messages"][2]["content"]]
    assert results == list(zip(ids, [False, True, True], strict=True))
    assert [(run["agent"], run["title"]) for run in chat.call("list_runs")["runs"]] == [("Claude", "Name this")]
    assert chat.call("list_runs", branch="main")["runs"] == []
    assert KEY not in json.dumps(chat.call("get_chat"))

    chat.call("merge_branch")
    api.replies += [message(("create_box", {}), ("finish_working_on_nodes", {}), stop="tool_use"), message("Done.")]
    chat.ask("One more")
    assert [run["title"] for run in chat.call("list_runs")["runs"]] == ["One more"]


def test_the_model_stays_on_a_document_that_it_opened_until_the_next_message(api, chat):
    calls = [("open_document", {"path": "other.centina", "create": True}), ("create_page", {"name": "Two"})]
    api.replies += [message(*calls, stop="tool_use"), message("Done.")]
    chat.ask("Start another")
    assert [len(chat.call("get_canvas_info", document=name)["pages"]) for name in ("design", "other")] == [1, 2]
    api.replies += [message(("create_page", {"name": "Here"}), stop="tool_use"), message("Done.")]
    chat.ask("And one here")
    assert [len(chat.call("get_canvas_info", document=name)["pages"]) for name in ("design", "other")] == [2, 2]


def test_text_reaches_a_view_as_it_comes_and_stop_hangs_up(api, chat):
    view = chat.link.view()
    api.replies += [[*message("Half a reply")[:3], HOLD], message("Again.")]
    view.call("send_chat", text="Hello")
    until(lambda: any(each["text"] == "Half" for news in view.heard("chat") for each in news["entries"]))
    view.call("stop_chat")
    assert api.hung_up.wait(10)
    assert view.heard("chat")[-1]["busy"] is False
    assert chat.ask("Go on")["text"] == "Again."


def test_rate_limits_are_waited_out_and_errors_name_their_fix(api, chat):
    limited = (429, "rate_limit_error")
    for replies, expected in [
        ([limited, (529, "overloaded_error"), message("Got through.")], "Got through."),
        ([limited] * 3, "rate_limit_error: As scripted. Wait a little"),
        ([(401, "authentication_error")], "Check ANTHROPIC_API_KEY"),
        ([(404, "not_found_error")], "Centina.chat_model"),
        ([[*message("Half")[:3], error("overloaded_error")]], "The Anthropic API is overloaded"),
        ([(529, "overloaded_error")] * 3, "overloaded_error: As scripted. Wait a little"),
        ([message("Half")[:3]], "broke off"),
        ([message(("create_box", {}), stop="max_tokens")], "length limit"),
    ]:
        api.replies += replies
        assert expected in chat.ask("Hello")["text"]
        assert api.replies == []
    assert chat.call("list_runs")["runs"] == []


def test_the_model_finds_how_to_offer_variations(api, chat):
    chat.ask(instruction("list_tools", query="offer three variations"))
    opening, _, found = api.requests[-1]["messages"]
    assert all(name in opening["content"] for name in ("list_tools", "batch", "place_preview"))
    tools = json.loads(found["content"][0]["content"][0]["text"])["tools"]
    assert "variations?" in {each["name"]: each["signature"] for each in tools}["place_preview"]


def test_old_pictures_are_not_sent_again(api, chat):
    look = ("get_screenshot", {"nodeId": chat.link.box(width=9, height=9)})
    api.replies += [message(look, look, stop="tool_use") for _ in range(15)]
    assert chat.ask("Look closely")["text"] == DONE
    counts = [json.dumps(each["messages"]).count('"base64"') for each in api.requests]
    assert max(counts) == MAX_SEEN_PICTURES + 2
    assert all(json.dumps(each["messages"][-1]).count('"base64"') == 2 for each in api.requests[1:])


@pytest.mark.parametrize(
    "refusal", [(400, "invalid_request_error", "prompt is too long: 9 tokens > 8 maximum"), (413, "request_too_large")]
)
def test_a_conversation_goes_on_past_the_limit_of_a_smaller_model(api, chat, refusal):
    api.refusal = lambda request: len(json.dumps(request["messages"])) > 15_000 and refusal
    assert chat.ask("The brand colour is teal.")["text"] == DONE
    for _ in range(12):
        assert chat.ask(instruction("list_tools"))["text"] == DONE
    assert "The brand colour is teal." in api.requests[-1]["messages"][0]["content"]
    [notice] = (each["text"] for each in chat.entries() if each["role"] in ("notice", "error"))
    assert "remembers less" in notice

    assert "Send a shorter message" in chat.ask("word " * 4000)["text"]
    assert chat.ask("Hello")["text"] == DONE


def test_the_provider_fills_translations_for_any_caller(api, chat):
    agent = chat.link.another()
    one, two = agent.call("write_html", html="<p>Plan <b>it</b></p><p>Share</p>")["ids"]
    agent.call("add_locales", locales=["de-DE"])
    api.replies += [message("Sorry."), message("```json\n" + json.dumps({one: "<1>Es</1> planen"}) + "\n```")]
    assert "gave no translations" in agent.refused("translate_locales")
    reply = agent.edit("translate_locales", instructions="Say du.")
    assert (reply["filled"], [each["id"] for each in reply["strings"]]) == (1, [two])
    assert agent.call("get_node_info", ids=[one], locale="de")["nodes"][0]["text"] == "Es planen"
    assert "tools" not in api.requests[1] and "Say du." in api.requests[1]["messages"][0]["content"]
    assert chat.entries() == []


def test_the_provider_translates_a_placeholder_that_has_changed(api, chat):
    agent = chat.link.another()
    [id] = agent.call("write_html", html="<input placeholder=Find>")["ids"]
    agent.call("add_locales", locales=["de-DE"])
    agent.call("set_translations", locale="de", translations=[{"id": id, "text": "Suche"}])
    agent.call("update_nodes", nodes=[{"id": id, "attrs": {"placeholder": "Name"}}])
    api.replies += [message(json.dumps({id: "Vorname"}))]
    assert agent.call("translate_locales")["filled"] == 1
