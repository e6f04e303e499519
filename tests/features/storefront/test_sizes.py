"""One design at other sizes: fitted in place, and as sets that follow it."""

import random

import pytest
from web_host import image_bytes

from centina_lab.core.model.geometry import Rect
from centina_lab.features.storefront.fitting.placing import Change, clusters, kept_on_board


@pytest.fixture
def styled(design):
    """Two Aurora boards. The first is recoloured, tilted, translated and animated, and has a badge and a footnote."""
    for color in ("red", "blue"):
        (design.folder / f"{color}.png").write_bytes(image_bytes(color))
    screens = [{"headline": text, "screenshotSrc": "red.png"} for text in ("One", "Two")]
    reply = design.call("apply_template", template="aurora", preset="ios-6-9", screens=screens)
    ids = {"board": reply["ids"][0], "second": reply["ids"][1], **reply["artboards"][0]["slots"]}
    design.call("set_background", color="#004400")
    changes = [
        {"id": ids["headline"], "color": "gold", "fontFamily": "Caveat", "fontSize": 200},
        {"id": ids["screenshot"], "tilt": 20, "frameColor": "#ff00ff"},
    ]
    design.call("update_elements", elements=changes)
    elements = [
        {"type": "shape", "x": 900, "y": 900, "width": 360, "height": 120, "radius": 60},
        {"type": "text", "text": "New", "x": 930, "y": 920, "width": 200, "fontSize": 60},
        {"type": "text", "text": "Small print", "x": 40, "y": 2720, "width": 1200, "fontSize": 40},
    ]
    ids |= zip(("pill", "label", "note"), design.call("add_elements", elements=elements)["ids"], strict=True)
    design.call("add_locales", locales=["de-DE"])
    design.call(
        "set_translations", locale="de", translations=[{"id": ids["headline"], "text": "Eins", "fontSize": 100}]
    )
    design.call("animate_nodes", nodes=[{"id": ids["label"], "enter": "fade"}])
    return ids


def on_board(design, id, board):
    x, y, _, _ = design.rect(board)
    rect = Rect(*design.rect(id))
    return rect._replace(x=rect.x - x, y=rect.y - y)


def looks(design):
    """The nodes without their ids, since a device's frame gets new ones when it is drawn."""
    nodes = (each for each in design.records().values() if each["kind"] == "node")
    return sorted(str(sorted((name, str(value)) for name, value in each.items() if name != "place")) for each in nodes)


def named(design, page, name):
    records = design.records()

    def page_of(id):
        return id if records[id]["kind"] == "page" else page_of(records[id]["place"][0])

    found = (id for id, each in records.items() if each.get("name") == name and each["kind"] == "node")
    return sorted((id for id in found if page_of(id) == page), key=design.rect)


@pytest.mark.parametrize(
    ("preset", "kind"), [("ipad-13", "tablet"), ("play-phone", "android"), ("ios-6-9-landscape", "phone")]
)
def test_a_restyled_set_keeps_its_design_at_another_size(design, styled, preset, kind):
    before = design.records()
    reply = design.edit("resize_artboards", preset=preset)
    records = design.records()
    assert [records[styled[each]]["artboard"] for each in ("board", "second")] == [preset, preset]
    assert records[styled["board"]]["style.fills"] == [{"type": "solid", "color": "#004400"}]
    headline, device = records[styled["headline"]], records[styled["screenshot"]]
    assert (headline["textStyle.color"], headline["textStyle.fontFamily"]) == ("#ffd700", "Caveat")
    assert headline["translations.de-DE"]["text"] == "Eins"
    assert headline["translations.de-DE"]["fontSize"] == pytest.approx(headline["textStyle.fontSize"] / 2, abs=0.1)
    assert device["device"] == {"kind": kind, "color": "#ff00ff"}
    assert "rotateY(20deg)" in device["style.rawCss"]["transform"]
    assert records[styled["label"]]["motion.enter"] == before[styled["label"]]["motion.enter"]
    assert len(design.call("find_nodes", type="image")["nodes"]) == 2
    assert bool(reply.get("warnings")) == (kind == "tablet")

    board = Rect(0, 0, *design.rect(styled["board"])[2:])
    rects = {name: on_board(design, styled[name], styled["board"]) for name in ("pill", "label", "note", "headline")}
    assert all(map(board.holds, rects.values())) and rects["pill"].holds(rects["label"])
    assert rects["pill"].overlaps(on_board(design, styled["screenshot"], styled["board"]))
    assert not rects["pill"].overlaps(rects["headline"])
    assert not Rect(*design.rect(styled["board"])).overlaps(Rect(*design.rect(styled["second"])))


@pytest.mark.slow
def test_an_untouched_template_is_fitted_as_if_it_were_new(design):
    def drawn(id):
        picture = design.picture("get_screenshot", nodeId=id)
        design.call("delete_artboard", artboardId=id)
        return picture.tobytes()

    for template, preset in (("tide", "ipad-13-landscape"), ("gallery", "play-feature"), ("sorbet", "ipad-13")):
        [id] = design.call("apply_template", template=template, preset="ios-6-9")["ids"]
        design.call("resize_artboards", preset=preset)
        assert drawn(id) == drawn(design.call("apply_template", template=template, preset=preset)["ids"][0])


@pytest.mark.slow
def test_there_and_back_is_where_it_started(design, styled):
    design.call("update_element", id=styled["screenshot"], x=77, y=901, width=811)
    start = looks(design)
    for preset in ("ios-6-5", "ipad-13-landscape", "watch", "ios-6-9"):
        design.call("resize_artboards", preset=preset)
    assert looks(design) == start

    design.call("resize_artboards", preset="ipad-13")
    design.call("update_element", id=styled["note"], color="red", y=100)
    design.call("resize_artboards", preset="ios-6-9")
    note = design.records()[styled["note"]]
    assert (note["textStyle.color"], note["textStyle.fontSize"]) == ("#ff0000", 40) and note["layout.y"] < 200
    assert on_board(design, styled["pill"], styled["board"]) == (900, 900, 360, 120)


def test_a_board_without_a_template_is_fitted_too(design, write):
    (design.folder / "red.png").write_bytes(image_bytes("red"))
    board = design.call("create_artboard", preset="ios-6-9")["id"]
    elements = [
        {"type": "image", "imageSrc": "red.png", "x": 0, "y": 0, "width": 1290, "height": 2796},
        {"type": "text", "text": "Plan your day", "y": 200},
        {"type": "device", "y": 700, "width": 900},
        {"type": "shape", "x": 1100, "y": 2600, "width": 150},
    ]
    backdrop, text, device, hidden = design.call("add_elements", elements=elements)["ids"]
    design.call("set_visibility", ids=[hidden], visible=False)
    main = write("<div layer-name='Tag' style='padding:10px;font-size:30px'><p>Free</p></div>")["Tag"]
    design.call("create_component", nodeId=main)
    tag = design.call("create_instance", componentId=main, parentId=board)["id"]
    tag_width = design.rect(tag)[2]

    design.edit("resize_artboards", ids=[board], preset="play-phone-landscape")
    design.call("set_visibility", ids=[hidden], visible=True)
    rects = {id: on_board(design, id, board) for id in (backdrop, text, device, hidden, tag)}
    assert rects[backdrop] == (0, 0, 1920, 1080) and all(map(rects[backdrop].holds, rects.values()))
    assert rects[text].right <= rects[device].x and rects[text].width > 600
    assert design.node(device)["device"] == {"kind": "android", "color": "#3a3d45", "landscape": True}
    assert rects[tag].width < tag_width and design.node(main)["textStyle"]["fontSize"] == 30


@pytest.mark.slow
@pytest.mark.parametrize("holder", ["group", "frame", "instance"])
def test_what_lies_in_a_backdrop_or_a_band_is_fitted_as_if_it_lay_on_the_board(design, write, holder):
    board = design.call("create_artboard", preset="ios-6-9")["id"]
    elements = [
        {"type": "shape", "name": "Backdrop", "x": 0, "y": 0, "width": 1290, "height": 2796},
        {"type": "text", "name": "Words", "text": "Two phones", "y": 200},
        {"type": "device", "name": "Left", "x": -40, "y": 800, "width": 700},
        {"type": "device", "name": "Right", "x": 630, "y": 900, "width": 700},
        {"type": "shape", "name": "Band", "x": 0, "y": 2596, "width": 1290, "height": 200},
        {"type": "text", "name": "Label", "text": "Free", "x": 495, "y": 2660, "width": 300, "fontSize": 60},
    ]
    ids = design.call("add_elements", elements=elements)["ids"]
    mode = None if holder == "group" else "absolute"
    footer = design.call("group_nodes", ids=ids[4:], layoutMode=mode)["id"]
    everything = design.call("group_nodes", ids=[*ids[:4], footer], layoutMode=mode)["id"]
    if holder == "instance":
        design.call("create_component", nodeId=everything)
        board = design.call("create_artboard", preset="ios-6-9")["id"]
        instance = design.call("create_instance", componentId=everything, parentId=board)["id"]
        design.call("update_styles", nodes=[{"id": instance, "layout": {"x": -40}}])
        ids = [f"{instance}~{id}" for id in ids]
    start = [on_board(design, id, board) for id in ids]

    for preset, size in (("ipad-13", (2064, 2752)), ("play-phone-landscape", (1920, 1080))):
        design.edit("resize_artboards", preset=preset)
        backdrop, words, left, right, band, label = (on_board(design, id, board) for id in ids)
        assert backdrop == pytest.approx((0, 0, *size), abs=1)
        assert (band.x, band.right, band.bottom) == pytest.approx((0, *size), abs=1) and band.holds(label)
        assert label.centre[0] == pytest.approx(size[0] / 2, abs=1)
        assert right.right > size[0] - 1 and not (words.overlaps(left) or words.overlaps(right))
    design.call("resize_artboards", preset="ios-6-9")
    assert [on_board(design, id, board) for id in ids] == start


def test_a_new_frame_size_moves_nothing_and_a_template_can_be_fitted_later(design, styled):
    pill = on_board(design, styled["pill"], styled["board"])
    design.call("update_artboard", artboardId=styled["board"], preset="play-phone")
    assert on_board(design, styled["pill"], styled["board"]) == pill
    design.edit("apply_template", template="aurora", artboardId=styled["board"])
    assert on_board(design, styled["note"], styled["board"]).bottom <= 1920
    assert design.node(styled["headline"])["textStyle"]["color"] == "#ffd700"

    design.call("set_locked", ids=[styled["pill"]], locked=True)
    assert "locked" in design.refused("resize_artboards", preset="ipad-13")


def test_a_template_keeps_styling_or_says_that_it_replaces_it(design, styled):
    glow = design.records()[styled["second"]]["style.fills"]
    both = [{"artboardId": styled[each]} for each in ("board", "second")]
    assert "warnings" not in design.edit(
        "apply_template", template="aurora", screens=both, accent="red", device="android"
    )
    records = design.records()
    assert records[styled["second"]]["style.fills"] != glow
    assert records[styled["headline"]]["textStyle.color"] == "#ffd700"
    assert records[styled["screenshot"]]["device"] == {"kind": "android", "color": "#ff00ff"}

    runs = [{"text": "O"}, {"tag": "i", "text": "ne"}]
    design.call("update_nodes", nodes=[{"id": styled["headline"], "runs": runs}])
    again = {"template": "aurora", "artboardId": styled["board"]}
    assert "warnings" not in design.call("apply_template", **again, headline="One")
    assert "formatting" in design.call("apply_template", **again, headline="Uno")["warnings"][0]

    [notice] = design.view().reply("apply_template", {"template": "tide", "screens": both})["notices"]
    assert notice["text"].startswith("The template replaced your styling of the background, “Headline”, “Android” on")


@pytest.mark.slow
def test_previews_show_each_template_and_change_nothing(design, styled):
    before = design.records()
    reply = design.reply("preview_templates", {"artboardId": styled["board"]})
    assert len({each["data"] for each in reply["images"]}) == len(reply["result"]["templates"]) > 6
    assert design.records() == before


@pytest.mark.slow
def test_sets_follow_the_design_and_keep_what_was_changed_in_them(design, styled):
    made = design.edit("generate_sets", presets=["ipad-13", "play-phone", "play-feature"])
    ipad, play, feature = (each["page"] for each in made["sets"])
    assert [(each["name"], len(each["ids"])) for each in made["sets"]] == [
        ("iPad 13″", 2),
        ("Google Play phone", 2),
        ("Google Play feature graphic", 1),
    ]
    assert design.rect(styled["board"])[2:] == (1290, 2796)
    first = design.records()
    design.call("generate_sets")
    assert design.records() == first

    headline, tablet, [label] = (
        named(design, ipad, "Headline")[0],
        named(design, ipad, "Tablet")[0],
        named(design, ipad, "New"),
    )
    changes = [
        {"id": headline, "color": "white"},
        {"id": tablet, "screenshotSrc": "blue.png", "frameColor": "white"},
        {"id": label, "text": "iPad only"},
    ]
    design.call("update_elements", elements=changes)
    design.call("delete_artboard", artboardId=made["sets"][1]["ids"][1])
    screenshot = design.records()[named(design, ipad, "Screenshot")[0]]["attrs.src"]

    changes = [{"id": styled["headline"], "color": "pink", "text": "First"}, {"id": styled["screenshot"], "tilt": -9}]
    design.call("update_elements", elements=changes)
    design.call("set_translations", locale="de", translations=[{"id": styled["headline"], "text": "Erstens"}])
    design.call("delete_nodes", ids=[styled["label"], styled["note"]])
    design.call("duplicate_artboard", artboardId=styled["second"], name="Third", index=0)
    assert all(each["outdated"] for each in design.call("list_sets", page=feature)["sets"])
    assert any("since 'iPad 13″'" in each for each in design.call("export_all", page=ipad, save=False)["warnings"])

    reply = design.edit("generate_sets", presets=["ipad-13", "play-phone"], page=play)
    records = design.records()
    assert [each["outdated"] for each in reply["sets"]] == [False, False, True]
    rows = [[records[id]["name"] for id in each["ids"]] for each in reply["sets"][:2]]
    assert rows == [["Third", "Screen 1", "Screen 2"], ["Third", "Screen 1"]]
    assert (records[headline]["text"], records[headline]["textStyle.color"]) == ("First", "#ffffff")
    assert records[headline]["translations.de-DE"]["text"] == "Erstens"
    assert records[named(design, play, "Headline")[1]]["textStyle.color"] == "#ffc0cb"
    assert "rotateY(-9deg)" in records[tablet]["style.rawCss"]["transform"]
    assert records[named(design, ipad, "Screenshot")[1]]["attrs.src"] == screenshot
    assert label in records and named(design, ipad, "Small print") == named(design, play, "New") == []
    assert [("keeps its own color" in each, "It stays" in each) for each in reply["warnings"][:2]] == [
        (True, False),
        (False, True),
    ]


def test_a_set_keeps_its_own_screenshot_and_its_locks_and_goes_with_its_page(design):
    (design.folder / "red.png").write_bytes(image_bytes("red"))
    slots = design.call("apply_template", template="journal", headline="One")["artboards"][0]["slots"]
    assert "presets" in design.refused("generate_sets")
    page = design.call("generate_sets", presets=["ipad-13"])["sets"][0]["page"]
    [tablet], [headline] = named(design, page, "Tablet"), named(design, page, "Headline")
    design.call("update_element", id=tablet, screenshotSrc="red.png")
    design.call("set_locked", ids=[headline], locked=True)
    changes = [{"id": slots["screenshot"], "screenshotSrc": "red.png"}, {"id": slots["headline"], "text": "Two"}]
    design.call("update_elements", elements=changes)
    assert "locks kept “Headline”" in design.call("generate_sets")["warnings"][0]
    assert len(named(design, page, "Screenshot")) == 1 and design.node(headline)["text"] == "One"
    assert design.call("list_sets")["sets"][0]["outdated"]
    design.call("set_locked", ids=[headline], locked=False)
    assert not design.call("generate_sets")["sets"][0]["outdated"]
    assert design.node(headline)["text"] == "Two"
    design.call("add_locales", locales=["de-DE"])
    design.call("set_locked", ids=[headline], locked=True)
    design.call("set_translations", locale="de", translations=[{"id": slots["headline"], "text": "Zwei"}])
    assert design.call("list_sets")["sets"][0]["outdated"]
    design.call("set_locked", ids=[headline], locked=False)

    design.edit("delete_page", page=page)
    assert design.call("list_sets")["sets"] == [] and page not in str(design.records())


def test_what_was_on_a_board_stays_on_it_and_clusters_hold_what_touches():
    chance = random.Random(5)

    def inside(board):
        width, height = (chance.uniform(1, side / 2) for side in board[2:])
        return Rect(chance.uniform(0, board.width - width), chance.uniform(0, board.height - height), width, height)

    for _ in range(200):
        board = Change(*(Rect(0, 0, chance.uniform(50, 3000), chance.uniform(50, 3000)) for _ in range(2)))
        anywhere = inside(board.after)._replace(x=chance.uniform(-4000, 4000), y=chance.uniform(-4000, 4000))
        kept = kept_on_board(Change(inside(board.before), anywhere), board)
        assert Rect(-1e-6, -1e-6, board.after.width + 2e-6, board.after.height + 2e-6).holds(kept)

        rects = {str(n): inside(board.before) for n in range(6)}
        group_of = {id: n for n, group in enumerate(clusters(rects, 0)) for id in group}
        assert group_of.keys() == rects.keys()
        assert all(group_of[a] == group_of[b] for a in rects for b in rects if rects[a].overlaps(rects[b]))


def test_groups_crops_and_variables_come_through_a_fit(design, styled):
    design.call("set_variables", variables={"small": "40px"})
    design.call("update_styles", nodes=[{"id": styled["note"], "textStyle": {"fontSize": "var(--small)"}}])
    fill = {"type": "image", "src": design.call("upload_asset", path="blue.png")["src"]}
    fill["crop"] = {"x": 0.25, "y": 0.25, "width": 0.75, "height": 0.5}
    design.call("update_styles", nodes=[{"id": styled["pill"], "style": {"fills": [fill]}}])
    group = design.call("group_nodes", ids=[styled["pill"], styled["label"]])["id"]
    design.call("move_nodes", moves=[{"id": styled["headline"], "parentId": styled["board"]}])
    start = looks(design)
    design.call("resize_artboards", preset="ipad-13")
    records = design.records()
    assert records[styled["pill"]]["style.fills"] == [fill]
    assert records[styled["note"]]["textStyle.fontSize"] == "calc(var(--small) * 1.1947)"
    assert design.rect(group) == pytest.approx(design.rect(styled["pill"]), abs=0.1)
    assert Rect(0, 0, 2064, 2752).holds(on_board(design, styled["headline"], styled["board"]))
    design.call("resize_artboards", preset="ios-6-9")
    assert looks(design) == start


def test_a_string_is_translated_once_for_all_sets(design):
    made = design.call("apply_template", template="tide", headline="One", subtitle="Two", preset="watch")
    slots = made["artboards"][0]["slots"]
    design.call("add_locales", locales=["de-DE"])
    pages = [each["page"] for each in design.call("generate_sets", presets=["watch-ultra", "play-phone"])["sets"]]
    first, second = (named(design, page, "Headline")[0] for page in pages)
    assert [each["id"] for each in design.call("translate_locales")["strings"]] == [
        slots["headline"],
        slots["subtitle"],
    ]

    def translate(id, text):
        reply = design.edit("set_translations", locale="de", translations=[{"id": id, "text": text}])
        records = design.records()
        return reply["strings"], [records[each].get("translations.de-DE", {}).get("text") for each in (first, second)]

    assert translate(slots["headline"], "Eins") == (2, ["Eins", "Eins"])
    assert translate(second, "Android") == (3, ["Eins", "Android"])
    assert translate(slots["headline"], "Erstens") == (3, ["Erstens", "Android"])
    assert translate(slots["headline"], None) == (3, [None, "Android"])
    assert [each["outdated"] for each in design.call("list_sets")["sets"]] == [False, False]

    def missing():
        return [each["text"] for each in design.call("translate_locales")["strings"]]

    design.call("update_element", id=slots["headline"], text="First")
    assert missing() == ["First", "Two"]
    design.call("set_visibility", ids=[slots["subtitle"]], visible=False)
    assert missing() == ["First", "Two", "Two"]
    design.call("delete_nodes", ids=[slots["subtitle"]])
    assert missing() == ["First"]


def test_a_board_of_the_first_release_is_fitted_whichever_place_it_was_drawn_for(design):
    """Its template has no index, and this one was drawn as the second of its set."""
    ids = design.call("apply_template", template="sorbet", preset="watch", screens=[{}, {}])["ids"]
    clip = design.call("copy_nodes", ids=ids[1:])["clip"]
    page = design.call("create_page")["id"]
    assert clip.count(',"index":1') == 1
    [old] = design.call("paste_nodes", clip=clip.replace(',"index":1', ""), page=page)["ids"]
    for id in (ids[1], old):
        design.call("resize_artboards", ids=[id], preset="play-feature")
    new, fitted = (design.picture("get_screenshot", nodeId=id).tobytes() for id in (ids[1], old))
    assert new == fitted


def test_sets_are_updated_on_a_branch_and_merge_with_what_main_did_in_them(design):
    slots = design.call("apply_template", template="tide", headline="One", preset="watch")["artboards"][0]["slots"]
    page = design.call("generate_sets", presets=["play-phone"])["sets"][0]["page"]
    [headline] = named(design, page, "Headline")
    other = design.another()
    other.call("create_branch", name="Bolder")
    other.call("update_element", id=slots["headline"], text="Two")
    other.call("add_element", type="text", text="Sale", artboardId=design.node(slots["screenshot"])["parentId"])
    other.call("generate_sets")
    design.call("update_element", id=headline, color="gold")
    assert design.view().call("merge_branch", name="Bolder")["merged"]
    assert (design.node(headline)["text"], design.node(headline)["textStyle"]["color"]) == ("Two", "#ffd700")
    merged = design.records()
    design.call("generate_sets")
    assert design.records() == merged and len(named(design, page, "Sale")) == 1


def test_components_and_connectors_come_through_fits_and_updates(design, write):
    first, second = (design.call("create_artboard", preset="play-phone")["id"] for _ in range(2))
    main = write("<div layer-name='Tag' style='padding:10px;font-size:30px'><p>Free</p></div>", targetId=first)["Tag"]
    design.call("create_component", nodeId=main)
    instance = design.call("create_instance", componentId=main, parentId=second)["id"]
    design.call("connect_nodes", fromId=main, toId=design.call("add_element", type="shape", artboardId=first)["id"])
    size = design.rect(main)[2:]
    design.edit("resize_artboards", preset="ipad-13")
    assert design.rect(instance)[2:] == design.rect(main)[2:] > size
    design.call("resize_artboards", preset="play-phone")
    assert design.rect(instance)[2:] == size and design.node(instance)["overrides"] == []

    page = design.call("generate_sets", presets=["ipad-13"])["sets"][0]["page"]
    design.call("delete_nodes", ids=[main])
    warnings = " ".join(design.edit("generate_sets")["warnings"])
    assert len(named(design, page, "Free")) == 1 and "detached" in warnings and "It stays" not in warnings


def test_a_placeholder_is_translated_once_for_all_sets(design):
    made = design.call("apply_template", template="tide", headline="One", subtitle="Two", preset="watch")
    board = design.stored.document.root_of(made["artboards"][0]["slots"]["headline"])
    [field] = design.call("write_html", html="<input layer-name=Field placeholder=Find>", targetId=board)["ids"]
    design.call("add_locales", locales=["de-DE"])
    [copy] = named(design, design.call("generate_sets", presets=["watch-ultra"])["sets"][0]["page"], "Field")
    reply = design.call("set_translations", locale="de", translations=[{"id": field, "text": "Suche"}])
    assert (reply["strings"], design.records()[copy]["translations.de-DE"]["text"]) == (3, "Suche")
