"""Previews and edits are tried on the running page itself, and photographed. Neither it nor the design changes."""

import base64
import io

import pytest
from PIL import Image

RED, GREEN, BLUE, GREY, WHITE = (255, 0, 0), (0, 128, 0), (0, 0, 255), (128, 128, 128), (255, 255, 255)
PAGE = """<!doctype html><style>body { margin: 0 } p { margin: 0; height: 50px; background: grey }
.note { height: 50px; background: green }</style>
<main id=app></main><script>app.innerHTML = "<p>One</p><p style='background:grey'>Two</p><p>Three</p>"</script>"""


def rows(link, **args):
    """For each photograph, the colour at the right end of each row of 50 px."""
    reply = link.reply("try_on_page", args)
    pictures = (Image.open(io.BytesIO(base64.b64decode(each["data"]))).convert("RGB") for each in reply["images"])
    colours = [[picture.getpixel((290, 25 + 50 * row)) for row in range(4)] for picture in pictures]
    return dict(zip(reply["result"]["pictures"], colours, strict=True))


def node(design, words):
    return design.call("find_nodes", textValue=words, type="text")["nodes"][0]["id"]


@pytest.fixture
def app(design, serve):
    app = serve(PAGE)
    design.call("capture_page", url=app.url, width=300, height=200)
    return app


def test_each_look_of_a_preview_is_photographed_on_the_page_as_it_is_now(design, app):
    design.call("set_variables", variables={"brand": "blue"})
    looks = [
        {"label": "Warm", "props": {"background": "red", "height": "100px"}},
        {"label": "Brand", "props": {"background": "var(--brand)"}},
        {"label": "Narrow", "props": [{"property": "background", "value": "red", "when": "(max-width: 400px)"}]},
    ]
    preview = design.call(
        "place_preview", instruction="A", action="styles", target=node(design, "Two"), variations=looks
    )
    app.pages["/"] = PAGE.replace("<p>One", "<div class=note></div><p hidden>Gone</p><p>One")
    before = design.records()
    assert rows(design) == {
        "As it is": [GREEN, GREY, GREY, GREY],
        "Warm": [GREEN, GREY, RED, RED],
        "Brand": [GREEN, GREY, BLUE, GREY],
        "Narrow": [GREEN, GREY, RED, GREY],
    }
    assert rows(design, look=3, width=500)["Narrow"] == [GREEN, GREY, GREY, GREY]
    assert design.picture("try_on_page", look=1, selector=".note").size == (300, 50)
    assert design.records() == before
    assert design.call("get_preview")["id"] == preview["id"]
    shown = design.view().reply("get_page_photographs", {})
    assert (shown["result"]["looks"], len(shown["images"])) == ([0, 1, 2, 3], 4)


def test_inserts_updates_and_removals(design, app):
    one, two, three = (node(design, words) for words in ("One", "Two", "Three"))
    design.call(
        "place_preview",
        instruction="Note",
        action="insert",
        anchor=one,
        position="after",
        html="<div class=note>A</div>",
    )
    assert rows(design)["Note"] == [GREY, GREEN, GREY, GREY]
    design.call("place_preview", instruction="Less", action="remove", target=two)
    assert rows(design)["Less"] == [GREY, GREY, WHITE, WHITE]
    edits = [
        {"target": one, "html": "<style>p { height: 50px; background: blue }</style><p>New</p>"},
        {
            "target": three,
            "text": "<img src=/injected> " * 9,
            "styles": {"height": "auto", "background": "red", "color": "red"},
        },
    ]
    assert rows(design, edits=edits)["With the edits"] == [BLUE, GREY, RED, RED]
    assert "/injected" not in app.asked


def test_an_element_is_found_in_a_shadow_root_and_below_the_window(design, app):
    design.call(
        "place_preview", instruction="Red", action="update", target=node(design, "Two"), styles={"background": "red"}
    )
    inner = "<style>p { margin: 0; height: 200px }</style><p>One</p><p>Two</p><p>Three</p>"
    app.pages["/"] = f"<body style='margin:0'><my-list><template shadowrootmode=open>{inner}</template></my-list>"
    assert rows(design)["Red"] == [RED] * 4


def test_words_between_elements_and_in_a_slot_are_changed(design, serve):
    card = "<p style='margin:0;height:50px;background:grey;width:fit-content;font:20px monospace'><slot></slot></p>"
    page = f"""<!doctype html><body style="margin:0"><my-card><template shadowrootmode=open>{card}</template>
    {"Slotted" * 3}Words</my-card><div id=row style="display:grid;grid-auto-rows:50px"><hr style="margin:0"></div>
    <script>row.prepend("Count: ", 3)</script>"""
    design.call("capture_page", url=serve(page).url, width=300, height=200)
    edits = [
        {"target": node(design, "Slotted"), "text": "Short"},
        {"target": node(design, "Count"), "styles": {"background": "red"}},
    ]
    assert [each[:2] for each in rows(design, edits=edits).values()] == [[GREY, WHITE], [WHITE, RED]]


def test_what_cannot_be_tried_is_refused(design, cell, app):
    two = node(design, "Two")
    assert "No preview is active" in design.refused("try_on_page")
    script = {"action": "insert", "anchor": two, "html": "<img src=a onerror=alert(1)>"}
    assert "edits[0].html: A preview's markup cannot have" in design.refused("try_on_page", edits=[script])
    [drawn] = design.call("write_html", html="<p>Drawn</p>")["ids"]
    assert "Give the url" in design.refused("try_on_page", edits=[{"target": drawn, "text": "A"}])
    edits = [{"target": two, "text": "A"}]
    app.pages["/"] = "<h1>Another app</h1>"
    assert "no element for “Two”" in design.refused("try_on_page", edits=edits)
    # The address is the design's, so running the tool in a cell is no consent to it.
    cell.call("revoke_address", address=app.address)
    assert "has not allowed" in cell.refused("try_on_page", edits=edits)
