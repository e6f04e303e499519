"""Finding tools by what they do."""

import json

import pytest

from centina_lab.core.tools.registry import all_tools

QUERIES = {
    "dark theme": "set_variables",
    "switch to dark mode": "set_variable_mode",
    "translate": "translate_locales",
    "comment": "annotate",
    "read the comments": "get_annotations",
    "remove comments": "delete_annotations",
    "arrow": "connect_nodes",
    "draw an arrow between two screens": "connect_nodes",
    "powerpoint": "export",
    "save as PDF": "export",
    "flowchart": "create_diagram",
    "icons": "search_icons",
    "add an icon": "insert_icon",
    "new page": "create_page",
    "make a reusable component": "create_component",
    "instances of a component": "create_instance",
    "upload a logo": "upload_asset",
    "use a Google font": "add_font",
    "check accessibility": "lint_design",
    "bring to front": "move_nodes",
    "centre these": "align_nodes",
    "iPhone mockup": "add_elements",
    "app store screenshots": "apply_template",
    "fade in": "animate_nodes",
    "gif": "export_video",
    "design tokens as JSON": "export_design_system",
    "checkpoint": "save_version",
    "roll back to an earlier version": "restore_version",
    "put a dataframe on the canvas": "place_notebook_data",
    "zoom to fit": "set_viewport",
    "make a word bold": "update_nodes",
    "get rid of a page": "delete_page",
    "which files exist": "list_documents",
    "leave a review note for the designer": "annotate",
    "hover state": "update_styles",
    "variations": "place_preview",
    "show three variations of a button": "place_preview",
    "answer a request for variations": "place_variations",
    "createBranch": "create_branch",
}


@pytest.mark.parametrize(("query", "tool"), QUERIES.items())
def test_a_query_finds_its_tool_in_a_small_reply(design, query, tool):
    reply = design.call("list_tools", query=query)
    assert tool in [each["name"] for each in reply["tools"]], reply
    assert len(json.dumps(reply, separators=(",", ":"))) < 3500


@pytest.mark.slow
def test_every_listed_tool_is_found_by_its_name_and_by_its_name_in_words(design):
    for name in (name for name, tool in all_tools().items() if tool.is_listed):
        assert design.call("list_tools", query=name)["tools"][0]["name"] == name
        reply = design.call("list_tools", query=name.replace("_", " "))
        assert name in [*(each["name"] for each in reply["tools"]), *reply.get("more", ())]
        assert len(json.dumps(reply)) < 8000


def test_a_signature_says_what_is_required_and_what_each_argument_takes(design):
    def signature(name):
        return design.call("list_tools", query=name)["tools"][0]["signature"]

    assert signature("move_page") == "{page?, index: int}"
    assert signature("add_guides") == "{page?, guides: [{axis: h|v, position: number}]}"
    assert signature("delete_artboard") == "{nodeId}"
    assert "duration?: ms|'1.5s'" in signature("animate_nodes") and "px" not in signature("animate_nodes")
    assert "at: 0..1|'50%'|from|to," in signature("set_animations")
    assert all(part in signature("create_box") for part in ("x?: px|css", "opacity?: 0..1|css", "position?: 0..1|css"))


@pytest.mark.parametrize(
    ("query", "tool"),
    [("copy a frame", "duplicate_nodes"), ("change text colour", "update_styles"), ("save as pdf", "export")],
)
def test_the_main_tool_for_a_job_comes_first(design, query, tool):
    assert design.call("list_tools", query=query)["tools"][0]["name"] == tool


def test_a_query_is_plain_words_and_finds_no_internal_tool(design):
    for query in ("zzzz", '"', "*", "the", "NEAR(", "日本語"):
        assert "Nothing matches" in design.call("list_tools", query=query)["hint"]
    assert "dump_document" not in json.dumps(design.call("list_tools", query="dump_document"))
    assert "There is no tool" in design.refused("list_tools", tool="dump_document")
    found = design.call("list_tools", query="delete", group="history")["tools"]
    assert {"delete_branch", "delete_version"} <= {each["name"] for each in found}
    assert {all_tools()[each["name"]].group for each in found} == {"history"}
