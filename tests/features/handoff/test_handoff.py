"""The person's edits for a coding agent, variations and previews."""

import pytest
from hosting import Hosted, until

PAGE = """<!doctype html>
<style>.card { padding: 16px; background: #ffffff }</style>
<main>
  <div class="card"><h2>Solo</h2></div>
  <div class="card wide">
    <h2 class="name">Team</h2>
    <p id="old">Soon</p>
  </div>
</main>"""


@pytest.fixture
def person(design):
    return design.view()


@pytest.fixture
def ids(design):
    """By words, with `card` for the second card."""
    (design.folder / "page.html").write_text(PAGE, newline="\r\n")
    design.call("write_html", path="page.html", width=400, height=300)
    records = design.records()
    ids = {each.get("text") or each.get("tag"): id for id, each in records.items()}
    return ids | {"card": records[ids["Team"]]["place"][0]}


def look(label, **css):
    return {"label": label, "props": [{"property": name.replace("_", "-"), "value": css[name]} for name in css]}


def corner(link, id, **args):
    return link.picture("get_screenshot", nodeId=id, **args).convert("RGB").getpixel((2, 2))


def test_the_persons_net_edits_come_with_selectors_lines_and_comments(design, person, ids):
    person.call("update_styles", nodes=[{"id": ids["card"], "layout": {"padding": 20}}])
    design.call("update_styles", nodes=[{"id": ids["card"], "style": {"opacity": 0.5}}])
    person.call("update_styles", nodes=[{"id": ids["card"], "layout": {"padding": 24}}])
    person.call("annotate", notes=[{"node": ids["card"], "text": "More air\n# please"}])
    person.call("set_text_content", texts=[{"id": ids["Team"], "text": "A `team`"}])
    person.call("delete_nodes", ids=[ids["Soon"]])
    person.call("set_text_content", texts=[{"id": ids["Solo"], "text": "Oops"}])
    person.call("undo")
    folder = design.folder.name
    assert [line for line in design.call("get_visual_changes").splitlines()[1:] if line] == [
        "## `body > main > div.card.wide`",
        f"Source: `{folder}/page.html:5` · Node: `{ids['card']}` `card`",
        "- `padding`: `16px` → `24px`",
        f"  - Set by `.card` at `{folder}/page.html:2`, which is shared with 1 other element",
        "- Comment: `More air\\n# please`",
        "## `body > main > div.card.wide > h2.name`",
        f"Source: `{folder}/page.html:6` · Node: `{ids['Team']}` `Team`",
        "- `text`: `Team` → `` A `team` ``",
        "## `#old`",
        f"Source: `{folder}/page.html:7` · Node: `{ids['Soon']}` `Soon`",
        "- Removed",
    ]
    person.call("set_text_content", texts=[{"id": ids["Solo"], "text": "One"}])
    design.call("clear_visual_changes")
    text = design.call("get_visual_changes")
    assert ("div.card:nth-of-type(1) > h2`" in text, text.count("\n- ")) == (True, 1)
    design.call("clear_visual_changes")
    assert "changed nothing" in design.call("get_visual_changes")
    person.call("undo")
    assert "`One` → `Solo`" in design.call("get_visual_changes")


def test_edits_to_instances_and_variables_are_reported(design, person):
    design.call("set_variables", variables={"ink": "#111111"})
    named = design.call("write_html", html="<div layer-name='Chip'><p layer-name='Words'>Go</p></div>")["named"]
    design.call("create_component", nodeId=named["Chip"])
    words = design.call("create_instance", componentId=named["Chip"])["named"]["Words"]
    person.call("set_text_content", texts=[{"id": words, "text": "Stop"}])
    person.call("set_variables", variables={"ink": "#222222"})
    person.box(named["Chip"])
    text = design.call("get_visual_changes")
    assert all(each in text for each in ("`Go` → `Stop`", "`--ink`", "`#111111` → `#222222`", "Added as child 2"))


def test_variations_answer_the_open_request_and_one_is_kept(design, person, ids):
    old = person.call("request_variations", nodeId=ids["card"])["requestId"]
    person.call("request_variations", nodeId=ids["card"], count=2, comment="Warmer")
    request = design.call("get_variation_request")
    assert [request[key] for key in ("count", "comment", "tag", "selector")] == [
        2,
        "Warmer",
        "div",
        "body > main > div.card.wide",
    ]
    assert request["values"]["padding"] == "16px"
    looks = [look("Red", background="red"), look("Blue", background="blue", padding_top="40px"), look("Extra", x="y")]
    looks[1]["props"].append({"property": "color", "value": "white", "on": ":hover"})
    assert "replaced" in design.refused("place_variations", requestId=old, variations=looks)
    assert "asked for 2" in design.refused("place_variations", requestId=request["requestId"], variations=looks[:1])
    before = design.records()
    id = design.call("place_variations", requestId=request["requestId"], variations=looks)["id"]
    assert (design.records(), design.call("get_variation_request")["requestId"]) == (before, None)
    assert [corner(design, ids["card"], look=n) for n in (None, 2, 0)] == [(255, 0, 0), (0, 0, 255), (255, 255, 255)]

    design.call("decide_preview", id=id, decision="keep", look=2)
    assert design.node(ids["card"])["layout"]["padding"] == {"top": 40, "right": 16, "bottom": 16, "left": 16}
    assert "`color on :hover`: not set → `white`" in design.call("get_visual_changes")
    assert (design.call("get_preview")["id"], design.call("get_preview", id=id)["state"]) == (None, "kept")
    assert "kept already" in design.refused("decide_preview", id=id, decision="discard")
    person.call("undo")
    assert design.records() == before


@pytest.mark.parametrize(
    ("prop", "cause"),
    [
        ({"property": "--a", "value": "1"}, "custom property"),
        ({"property": "color", "value": "red !IMPORTANT"}, "!important"),
        ({"property": "background", "value": "URL(data:image/png,a)"}, "url()"),
        ({"property": "color", "value": "red", "when": "@media print"}, "at-rule"),
        ({"property": "color", "value": "red;top:0"}, "one CSS value"),
    ],
)
def test_a_look_that_reaches_too_far_is_refused(design, prop, cause):
    args = {"action": "styles", "target": design.box(), "variations": [{"label": "A", "props": [prop]}]}
    assert cause in design.refused("place_preview", instruction="Try", **args)


@pytest.mark.parametrize(
    "html",
    [
        "<script>1</script>",
        "<p ONCLICK=x>a",
        "<iframe></iframe>",
        "<form>a</form>",
        "<a href=' java&#9;script:x'>a</a>",
        "<p style='color:red'>a",
        "<svg><style><a style='top:0'>a</a></style></svg>",
    ],
)
def test_markup_that_could_act_is_refused(design, html):
    assert "cannot have" in design.refused("place_preview", instruction="Try", action="insert", html=html)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ({"action": "insert", "html": "<style>h2{color:red}</style><h2>New</h2>"}, "Solo Team Soon New"),
        ({"action": "insert", "html": "<p>New", "anchor": "#old", "position": "before"}, "Solo Team New Soon"),
        ({"action": "insert", "html": "<p>New", "anchor": ".wide", "position": "inside-start"}, "Solo New Team Soon"),
        ({"action": "update", "target": "h2.name", "text": "<b>"}, "Solo <b> Soon"),
        ({"action": "update", "target": ".wide", "html": "<p>New"}, "Solo New"),
        ({"action": "remove", "target": ".card:first-child"}, "Team Soon"),
    ],
)
def test_a_preview_paints_and_is_in_the_document_only_once_kept(design, person, ids, args, words):
    before = design.records()

    def painted():
        nodes = {}
        for paint in (each["paint"] for each in person.heard("patch")):
            nodes = {id: node for id, node in nodes.items() if id not in paint["drop"]}
            nodes |= {node["id"]: node for node in paint["put"]}
        return sorted(node["text"] for node in nodes.values() if "text" in node)

    for decision, shown in (("discard", "Solo Team Soon"), ("keep", words)):
        id = design.call("place_preview", instruction="Try", **args)["id"]
        until(lambda: painted() == sorted(words.split()))
        assert design.records() == before
        person.call("decide_preview", id=id, decision=decision)
        assert painted() == sorted(shown.split())
    assert [each["text"] for each in design.call("find_nodes", type="text")["nodes"]] == words.split()
    assert design.records().get(ids["Solo"]) in (before[ids["Solo"]], None)
    assert design.call("get_preview", id=id)["payload"] == {name: args[name] for name in args if name != "action"}


def test_an_unclear_target_is_refused(design, ids):
    for target, cause in (("h2", "matches 2 nodes"), ("h2(", "matches no nodes")):
        assert cause in design.refused("place_preview", instruction="Go", action="remove", target=target)


def test_a_request_and_a_preview_outlast_a_restart(tmp_path):
    with Hosted(tmp_path) as hosted:
        link = hosted.link(document="a.centina")
        request = link.call("request_variations", nodeId=(box := link.box()))["requestId"]
        id = link.call("place_preview", instruction="Drop it", action="remove", target=box)["id"]
    with Hosted(tmp_path) as hosted:
        link = hosted.link(document="a.centina")
        assert link.call("get_variation_request")["requestId"] == request
        assert link.view().heard("patch")[0]["paint"]["put"] == []
        link.call("decide_preview", id=id, decision="keep")
        assert box not in link.records()


def test_edits_to_a_later_import_on_a_new_page_and_on_a_merged_branch_are_listed(design, person, request):
    person.call("create_box", page=person.call("create_page", name="Mine")["id"], name="Sketch")
    ids = request.getfixturevalue("ids")
    person.call("delete_nodes", ids=[ids["Soon"]])
    person.call("create_branch", name="Try")
    person.call("set_text_content", texts=[{"id": ids["Team"], "text": "Crew"}])
    design.call("merge_branch", name="Try")
    text = design.call("get_visual_changes")
    assert all(each in text for each in ("`Sketch`", "page.html:7", "- Removed", "`Team` → `Crew`"))


def test_a_replaced_frame_keeps_its_place_and_a_stale_preview_is_not_half_kept(design, person):
    box = person.box(x=900, y=900, width=9, height=9)
    reply = design.call("place_preview", instruction="Swap", action="update", target=f"#{box}", html="<p>New</p>")
    person.call("rename_nodes", renames=[{"id": box, "name": "Mine"}])
    assert "no longer fits 'Mine'" in person.refused("decide_preview", id=reply["id"], decision="keep")
    person.call("undo")
    person.call("decide_preview", id=reply["id"], decision="keep")
    assert design.rect(reply["ids"][0])[:2] == (900, 900)
