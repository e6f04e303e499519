"""The rules that hold for every tool."""

import json
import re

import pytest
from hosting import Hosted, until

from centina_lab.core.model.errors import ConflictError, ToolError, UnavailableError, UnknownToolError
from centina_lab.core.tools.catalog import catalog

RED = {"fills": [{"type": "solid", "color": "red"}]}


def test_numbers_lists_and_objects_may_arrive_as_strings(design):
    box = design.call("create_box", layout='{"width": "320", "height": 10}', style={"opacity": "0.5"}, index="0")["id"]
    assert design.rect(box)[2] == 320
    assert design.node(box)["style"]["opacity"] == 0.5
    assert design.call("get_node_info", ids=json.dumps([box]))["nodes"][0]["id"] == box
    assert design.call("add_guides", guides='[{"axis": "v", "position": "320"}]')["guides"][0]["position"] == 320
    assert design.call("move_nodes", moves=[{"id": box, "x": "0.5"}])["nodes"][0]["worldRect"]["x"] == 0.5
    assert design.call("set_visibility", ids=[box], visible="false")["visible"] is False
    assert "layout.width: 'wide'" in design.refused("create_box", layout={"width": "wide"})
    assert "scale: 'wide' is not a whole number" in design.refused("get_screenshot", nodeId=box, scale="wide")


def test_text_that_looks_like_json_stays_text(design):
    text = design.call("create_text", text="a")["id"]
    design.call("set_text_content", texts=[{"id": text, "text": "[1,2]"}])
    assert design.node(text)["text"] == "[1,2]"


def test_a_misspelt_argument_is_named_with_the_nearest_and_the_rest(design):
    message = design.refused("create_box", parent_id="x", nme="y")
    assert "Did you mean 'parentId'?" in message
    assert "nme: Unknown argument 'nme'. Did you mean 'name'? Valid here: name, parentId" in message
    with pytest.raises(UnknownToolError, match="Did you mean create_box"):
        design.call("creat_box")


def test_every_spelling_of_an_id_and_the_aliases_work(design):
    box, name = design.box(), design.call("ping")["document"]
    pasted = f'[Centina localhost:8888/{name}#{box} "Hero #1" · box · 960×540 — use centina MCP tools with this id]'
    for id in (box, f"#{box}", f"localhost:8888#{box}", f"localhost:8888/{name}#{box}", pasted):
        assert design.call("get_node_info", nodeIds=[id])["nodes"][0]["id"] == box
    assert design.hosted.link().call("get_bounds", ids=[pasted])["rows"][0][0] == box
    assert design.call("get_book_info")["roots"][0]["id"] == box
    mixed = [f"localhost:8888#{box}", f"localhost:9999#{box}"]
    assert "ids name 2 different Centina instances" in design.refused("get_node_info", ids=mixed)


def test_a_retry_with_the_same_key_applies_once(design):
    first = design.call("create_box", idempotencyKey="one")
    assert design.call("create_box", idempotencyKey="one") == first
    assert design.another().call("create_box", idempotencyKey="one")["id"] != first["id"]
    assert "already used for create_box" in design.refused("create_page", idempotencyKey="one")
    waiting = [design.start("create_box", {}, key="sent twice") for _ in range(2)]
    assert len({wait()["result"]["id"] for wait in waiting}) == 1
    assert design.call("ping")["nodes"] == 3


def test_if_rev_minds_only_the_fields_that_the_call_writes(design):
    made = design.call("create_box")
    design.another(name="Pat").call("update_styles", nodes=[{"id": made["id"], "style": {"radius": 9}}])
    design.call("update_styles", nodes=[{"id": made["id"], "style": RED}], ifRev=made["rev"])
    with pytest.raises(ConflictError, match=r"style\.radius of \w+ was changed by Pat in rev 2, and is now 9"):
        design.call("update_styles", nodes=[{"id": made["id"], "style": {"radius": 1}}], ifRev=made["rev"])


def test_a_batch_is_one_step_and_reads_its_own_writes(design):
    calls = [
        {"tool": "create_page", "args": {"name": "New"}},
        {"tool": "create_box", "args": {"page": "$0.id", "layout": {"width": 30, "height": 20}}},
        {"tool": "create_text", "args": {"parentId": "$1.id", "text": "$1.id"}},
        {"tool": "get_screenshot", "args": {"nodeId": "$1.id", "width": 90}},
    ]
    results = design.edit("batch", calls=calls)["results"]
    assert design.node(results[2]["id"])["text"] == "$1.id"
    assert (results[3]["width"], design.rect(results[1]["id"])[2]) == (90, 30)


def test_one_bad_entry_refuses_the_whole_batch(design):
    good = {"tool": "create_box"}
    bad = {"tool": "delete_nodes", "args": {"ids": ["$0.id", "nope"]}}
    assert "calls[1].args.ids[1]: No node has the id 'nope'" in design.refused("batch", calls=[good, bad])
    assert "does not mix with writes" in design.refused("batch", calls=[good, {"tool": "undo"}])
    assert "$4.id is not in" in design.refused(
        "batch", calls=[good, {"tool": "create_box", "args": {"parentId": "$4.id"}}]
    )
    assert design.call("get_canvas_info")["roots"] == []


def test_a_batch_reaches_tools_with_outside_effects(design):
    calls = [{"tool": "create_file", "args": {"name": "v1.2"}}, {"tool": "ping"}]
    assert design.call("batch", calls=calls)["results"][1]["document"].endswith("/v1.2.centina")


def test_files_stay_in_the_root_and_are_not_replaced_unasked(design, tmp_path):
    box = design.box(width=20, height=10)
    written = design.call("export_png", nodeId=box, path="out/a b.png", scale=3)
    assert (written["width"], written["height"]) == (60, 30)
    assert written["url"] == f"http://localhost:8888/centina/files/{design.folder.name}/out/a%20b.png"
    assert "overwrite: true" in design.refused("export_png", nodeId=box, path="out/a b.png")
    (design.folder / "link").symlink_to(tmp_path)
    for path, cause in (
        ("../../x.png", "outside the root"),
        ("link/x.png", "outside the root"),
        (".git/x.png", "hidden"),
        ("x.py", "suffix"),
        ("a\0.png", "usable"),
    ):
        assert cause in design.refused("export_png", nodeId=box, path=path)
    assert "outside the root" in design.refused("open_document", path=str(tmp_path / "x.centina"), create=True)
    assert "64 megapixels" in design.refused("export_png", nodeId=design.box(width=9000, height=9000))


@pytest.mark.slow
def test_long_reads_stop_and_can_be_continued(design):
    parent = design.box()
    ids = design.call("batch", calls=[{"tool": "create_text", "args": {"parentId": parent, "text": "word " * 60}}] * 2)
    ids = [each["id"] for each in ids["results"]]
    for _ in range(10):
        ids += design.call("duplicate_nodes", ids=ids)["newIds"]
    for tool, args in (("find_nodes", {"textValue": "WORD*word"}), ("get_node_info", {"ids": ids[:150]})):
        seen, more = [], {}
        while more is not None:
            reply = design.call(tool, **args, **more)
            assert len(json.dumps(reply, separators=(",", ":"))) < 30_000
            seen, more = seen + [node["id"] for node in reply["nodes"]], reply.get("continueWith")
        assert sorted(seen) == sorted(args.get("ids", ids))
    outline = design.call("get_tree_summary")
    assert len(outline) < 30_000
    assert re.search(r'truncated; continueWith \{"offset": \d+\}$', outline)
    assert design.call("get_tree_summary", maxDepth=0).splitlines()[1:] == [
        f"{parent} Box box 100×100",
        "  … +2048 descendants",
    ]
    bounds = design.call("get_bounds")
    assert (len(bounds["rows"]), len(design.call("get_bounds", nodeIds=bounds["continueWith"])["rows"])) == (2000, 49)
    assert design.node(parent)["children"][:2] == [row[0] for row in bounds["rows"][1:3]]


def test_an_agent_keeps_its_document_when_the_person_clicks_into_another(tmp_path):
    with Hosted(tmp_path) as hosted:
        agent = hosted.link()
        assert agent.call("ping")["document"] is None
        agent.call("add_guides", guides=[{"axis": "v", "position": 1}])
        assert agent.call("ping")["document"] == "untitled.centina"
        other = hosted.link(document="b.centina")
        other.view(focused=True)
        untouched = other.path.read_bytes()
        agent.call("add_guides", guides=[{"axis": "v", "position": 2}])
        assert len(agent.call("get_guides")["guides"]) == 2
        assert agent.call("get_selection")["document"] == "b.centina"
        agent.call("open_document", path="untitled")
        with pytest.raises(ToolError, match=r"No editor tab is open at http://localhost:8888/"):
            agent.call("get_selection")
        listed = {each["path"]: each for each in agent.call("list_documents")["documents"]}
        assert (listed["untitled.centina"]["current"], listed["b.centina"]["views"]) == (True, 1)
    assert other.path.read_bytes() == untouched


def test_without_a_browser_what_needs_one_fails_at_once(tmp_path):
    with Hosted(tmp_path, browser="no-such-browser") as hosted:
        agent = hosted.link(document="a.centina")
        with pytest.raises(UnavailableError, match="centina doctor --fix"):
            agent.box()
        assert agent.call("create_page")["rev"] == 1


def test_a_new_node_lands_in_the_persons_view_clear_of_the_rest(design):
    view = design.view(rect={"x": 1000, "y": 1000, "width": 800, "height": 600}, zoom=1)
    assert [design.rect(design.box())[:2] for _ in range(2)] == [(1350, 1250), (1530, 1250)]
    page = design.call("create_page")["id"]
    elsewhere = design.call("create_box", page=page)["id"]
    assert design.node(elsewhere)["page"] == {"id": page, "name": "Page 2", "active": False}
    assert not view.heard("steer")
    assert "Pass reveal: true" in design.refused("select_nodes", ids=[elsewhere])
    design.call("select_nodes", ids=[elsewhere], zoom=True)
    assert view.heard("steer") == [
        {
            "type": "steer",
            "selection": [elsewhere],
            "rect": {"x": -350, "y": -250, "width": 800, "height": 600},
            "zoom": 1,
        }
    ]
    assert design.call("get_selection")["viewport"]["pageId"] == page


def test_the_camera_is_left_alone_while_the_person_moves_it(design):
    box = design.box()
    design.view(rect={"x": 0, "y": 0, "width": 800, "height": 600}, zoom=1, moved=True)
    assert "user is moving the canvas" in design.refused("set_viewport", nodeIds=[box])
    assert design.call("set_viewport", nodeIds=[box], padding=0, force=True)["viewport"]["zoom"] == 6


def test_presence_shows_what_an_agent_touched_until_it_finishes_or_leaves(design):
    view, agent = design.view(), design.another(name="Pat")

    def crafting():
        return {each["name"]: each["nodes"] for each in view.heard("presence")[-1]["agents"]}.get("Pat")

    agent.box(first := agent.box())
    second = agent.box()
    assert crafting() == [first, second]
    agent.call("finish_working_on_nodes", ids=[first], summary="One box")
    assert crafting() == [second]
    agent.close()
    until(lambda: crafting() is None)
    assert "Crafting" not in json.dumps(design.records())


def test_the_person_ends_agents_sessions(design):
    view = design.view()
    assert "Only the person" in design.refused("end_agent_sessions")
    assert view.call("end_agent_sessions")["ended"] == ["Scout"]
    assert (design.close_code, view.close_code) == (4002, None)
    design.start("create_page", {"name": "Sent before the close arrived"})
    view.call("create_page", name="Mine")
    assert [page["name"] for page in view.call("get_canvas_info")["pages"]][1:] == ["Mine"]


def test_the_listing_suits_real_clients():
    tools = catalog()["tools"]
    core = [
        {key: each[key] for key in ("name", "description", "inputSchema", "annotations")}
        for each in tools
        if each["group"] == "core"
    ]
    assert len(core) <= 40
    assert len(json.dumps(core)) < 40_000
    assert len(catalog()["instructions"]) < 2048

    def check(schema):
        assert "$ref" not in schema
        assert isinstance(schema.get("type"), str) or schema["anyOf"]
        assert schema.get("type") != "array" or schema["items"]
        for inner in (
            *schema.get("properties", {}).values(),
            *schema.get("anyOf", ()),
            *filter(None, [schema.get("items")]),
        ):
            check(inner)

    for each in tools:
        assert each["inputSchema"]["type"] == "object"
        assert len(json.dumps(each["inputSchema"])) < 5000, each["name"]
        assert 0 < len(each["description"]) < 2048
        check(each["inputSchema"])


def test_list_tools_describes_groups_and_schemas(design):
    assert (
        "create_page" in {group["name"]: group["tools"] for group in design.call("list_tools")["groups"]}["documents"]
    )
    assert "name" in design.call("list_tools", tool="create_page")["inputSchema"]["properties"]
    assert "They are core" in design.refused("list_tools", group="nope")


@pytest.mark.parametrize("writes", [[], [{"tool": "write_html", "args": {"html": "<p>More</p>"}}]])
def test_the_reads_of_a_batch_share_one_reply(design, writes):
    design.call("write_html", html=f"<div>{'<p>Some words</p>' * 400}</div>")
    read = {"tool": "find_nodes", "args": {"type": "text"}}
    reply = design.call("batch", calls=[*writes, read, read, read, read, read])
    assert len(json.dumps(reply, separators=(",", ":"))) <= 30_000
    assert reply["results"][-1]["truncated"]
