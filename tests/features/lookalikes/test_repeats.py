"""`find_repeats` and `extract_components`."""

import random

import pytest
from kits import layer, shown, words
from reference import drawn

CSS = """<style>
main{width:900px;padding:24px;background:#101828;color:#f2f4f7;font:15px/1.4 Arial;--accent:#7f56d9}
.plans{display:grid;grid-template-columns:repeat(3,1fr);gap:16px}
.plan{padding:16px;border:1px solid #475467;border-radius:12px;background:#1d2939}
.plan--featured{border-color:var(--accent);background:#2d2159} .plan:hover h3{color:gold}
.badge{padding:2px 8px;border-radius:9px;background:#067647;font-size:12px} h3{margin:4px 0}
.price{font-size:28px} .price small{font-size:12px} li{color:#98a2b3}
.button{display:block;padding:8px;border-radius:6px;background:#344054;color:#fff;text-align:center}
.button-primary{background:var(--accent)}
@media (max-width:500px){.plans{grid-template-columns:1fr} .plan--featured{padding:4px}}
</style>"""


def plan(name, price, perks, *, featured=False, extra=""):
    badge = "<span class='badge'>Popular</span>" if featured else ""
    items = "".join(f"<li>{each}</li>" for each in perks)
    return (
        f"<article class='plan {'plan--featured' * featured}'>{badge}<h3>{name}</h3>"
        f"<p class='price'>${price}<small>/month</small></p><ul class='perks'>{items}</ul>{extra}"
        f"<a class='button {'button-primary' * featured}' href='/{name.lower()}'>Choose {name}</a></article>"
    )


def pricing(price=29, perks=("Ten seats", "Support", "History"), extra="", more=""):
    plans = plan("Free", 0, ["One seat"]) + plan("Team", price, perks, featured=True, extra=extra)
    plans += plan("Scale", 99, ["Any seats", "Audit"]) + more
    return f"<!doctype html><html><head>{CSS}</head><body><main><div class='plans'>{plans}</div></main></body></html>"


def tagged(design, top, tag):
    document = design.stored.document
    return [id for id in document.subtree(top) if document[id].get("tag") == tag]


def picture(design, id):
    image = drawn(design, id)
    return image.size, image.tobytes()


def from_file(design, html):
    """The arguments that import markup as a file. Only then do its nodes remember their classes."""
    design.path.with_name("page.html").write_text(html, encoding="utf-8")
    return {"path": "page.html"}


@pytest.fixture
def page(design):
    return design.call("write_html", **from_file(design, pricing()), key="pricing")["ids"][0]


def test_a_page_becomes_nested_components_with_named_props(design, page):
    cards = tagged(design, page, "article")
    found = design.call("find_repeats", nodeId=page)["repeats"]
    assert [(each["name"], each["count"]) for each in found] == [("Plan", 3), ("Button", 3)]
    assert found[0]["ids"] == cards
    before = picture(design, page)
    button, card = design.edit("extract_components", nodeId=page)["components"]
    assert picture(design, page) == before
    assert button["props"] == {"variant": "choice", "label": "text", "href": "text"}
    assert (card["tag"], card["slots"]) == ("x-plan", ["default"])
    assert design.node(cards[1])["props"] == {
        "variant": "featured",
        "showBadge": True,
        "title": "Team",
        "price": "$29/month",
        "buttonVariant": "primary",
        "buttonLabel": "Choose Team",
        "buttonHref": "/team",
    }
    assert [design.node(id)["overrides"] for id in cards] == [[], [], []]
    design.call("update_styles", nodes=[{"id": button["id"], "css": "border-radius:20px"}])
    assert [design.stored.document[id]["style.radius"] for id in tagged(design, page, "a")] == [20] * 3
    assert design.call("find_repeats", nodeId=page)["repeats"] == []


def test_the_main_stands_beside_the_page_and_looks_as_on_it(design, page, style):
    first = tagged(design, page, "article")[0]
    [main] = design.call("extract_components", like=first, name="Tier")["ids"]
    assert design.stored.document[main]["name"] == "Tier"
    here, there = design.rect(first), design.rect(main)
    assert there[0] > design.rect(page)[0] + design.rect(page)[2]
    assert there[2] == pytest.approx(here[2], abs=1)
    for name in ("color", "font-family", "line-height", "--accent"):
        assert style(layer(design, main, "Title"), name) == style(layer(design, first, "Title"), name)
    assert words(design, main) == words(design, first)


def test_notes_connectors_translations_and_motion_survive(design, page):
    titles = tagged(design, page, "h3")
    design.call("add_locales", locales=["de"])
    design.call("set_translations", locale="de", translations=[{"id": id, "text": id} for id in titles[:2]])
    design.call("annotate", notes=[{"nodeId": titles[1], "text": "Too small"}])
    design.call("connect_nodes", fromId=titles[0], toId=titles[2])
    design.call("animate_nodes", nodes=[{"id": titles[2], "enter": "fade"}])
    fields = [{**design.records()[id], "place": 0, "name": 0, "source": 0, "inApp": 0} for id in titles]
    assert not design.edit("extract_components", nodeId=page).get("warnings")
    titles, document = tagged(design, page, "h3"), design.stored.document
    assert all("~" in id for id in titles)
    assert [{**document[id], "place": 0, "name": 0, "source": 0, "inApp": 0} for id in titles] == fields
    assert [document[id]["node"] for id in document.ids("annotation")] == [titles[1]]
    [connector] = (document[id] for id in document.ids("connector"))
    assert (connector["connector.from"], connector["connector.to"]) == (titles[0], titles[2])


def test_a_rerun_updates_the_instances_and_detaches_one_that_outgrows_its_main(design, page):
    cards = tagged(design, page, "article")
    design.call("extract_components", nodeId=page)

    def rerun(**changes):
        reply = design.edit("write_html", **from_file(design, pricing(**changes)), key="pricing")
        [fresh] = design.call("write_html", html=pricing(**changes))["ids"]
        assert words(design, page) == words(design, fresh)
        assert picture(design, page) == picture(design, fresh)
        return [each["id"] for each in reply.get("conflicts", ())]

    assert rerun(price=35, perks=["Twenty seats"], more=plan("Max", 199, ["All"])) == []
    assert design.node(cards[1])["props"]["price"] == "$35/month"
    assert rerun(extra="<p>Billed yearly</p>") == [cards[1]]
    assert ["component" in design.records()[id] for id in cards] == [True, False, True]
    design.call("detach_instance", ids=[cards[0]])
    renamed = from_file(design, pricing().replace("Free", "Hobby"))
    assert "conflicts" not in design.call("write_html", **renamed, key="pricing")
    assert words(design, cards[0])[0] == "Hobby"


def test_a_node_with_a_locked_layer_is_left_out(design, page):
    cards = tagged(design, page, "article")
    design.call("set_locked", ids=[tagged(design, page, "h3")[2]], locked=True)
    reply = design.edit("extract_components", ids=cards)
    assert reply["components"][0]["instances"] == 2
    assert "holds a locked layer" in reply["warnings"][0]
    assert "component" not in design.records()[cards[2]]
    assert "holds a locked layer" in design.refused("extract_components", like=cards[2])
    assert "is an instance already" in design.refused("extract_components", like=cards[0])


def test_a_node_that_would_change_is_left_out(design):
    # The hidden badge would stand between the box and the label that follows its state.
    rows = [f"<div><input type=checkbox>{'<hr>' * (n < 2)}<p>Row {n}</p></div>" for n in range(3)]
    html = "<style>input:checked + p{color:red}</style><main style='width:300px'>" + "".join(rows) + "</main>"
    [page] = design.call("write_html", html=html)["ids"]
    rows = list(design.stored.document.children(page))
    reply = design.edit("extract_components", ids=rows)
    assert ["component" in design.records()[id] for id in rows] == [True, True, False]
    assert "would look different" in reply["warnings"][0]


def test_bad_calls_are_refused(design, page):
    [card, *_] = tagged(design, page, "article")
    assert "exactly one of nodeId, like, ids" in design.refused("extract_components")
    assert "No other node" in design.refused("extract_components", like=design.stored.document.parent(card))
    assert "another type" in design.refused("extract_components", ids=[card, tagged(design, page, "h3")[1]])
    design.call("extract_components", like=tagged(design, page, "a")[0], name="Plan")
    assert "named 'Plan' already" in design.refused("extract_components", like=card, name="Plan")


def random_card(rng):
    def maybe(html, chance=0.6):
        return html if rng.random() < chance else ""

    def word():
        return rng.choice(["Alpha", "Beta &lt;b&gt;", "Gamma <em>ray</em>", "Delta<br>two", "4 %"])

    def button():
        style = maybe("style='color:pink'", 0.3)
        return f"<a class='button {maybe('button-primary')}' href='#{rng.randrange(3)}' {style}><b>{word()}</b> go</a>"

    shape = rng.choice(["<circle cx=8 cy=8 r=6 />", "<path d='M0 0H9V9z'/><path d='M9 9H16V16z' fill=red />"])
    icon = f"<svg width=16 height=16 fill=white>{shape}</svg>"
    parts = [
        maybe(f"<span class='badge'>{word()}</span> "),
        rng.choice([icon, f"<div>{icon}</div>", ""]),
        f"<h3 id='t{rng.randrange(10**6)}' {maybe('hidden', 0.1)}>{word()}</h3>",
        f"<div style='height:4px;background:teal;width:{rng.randrange(100)}%'></div>",
        "<ul>" + "".join(f"<li>{word()}</li>" for _ in range(rng.randrange(4))) + "</ul>",
        f"<footer>{button()}{maybe(button(), 0.3)}</footer>",
    ]
    return f"<article class='plan {maybe('plan--featured', 0.4)}'>{''.join(parts)}</article>"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_cards_keep_their_picture_and_undo_restores_them(design, seed):
    rng = random.Random(seed)
    cards = "".join(random_card(rng) for _ in range(rng.randint(4, 7)))
    [page] = design.call("write_html", html=f"{CSS}<main><div class='plans'>{cards}</div></main>")["ids"]

    def looks():
        states = [design.stored.document[id].get("variants") for id in shown(design, page)]
        wide = picture(design, page)
        design.call("update_styles", nodes=[{"id": page, "css": "width:390px"}])
        narrow = picture(design, page)
        design.call("undo")
        return wide, narrow, states

    before, cards = looks(), tagged(design, page, "article")
    if seed % 2:
        design.edit("extract_components", like=tagged(design, page, "a")[0])
        design.edit("extract_components", ids=cards)
        assert all("component" in design.records()[id] for id in cards)
    else:
        assert design.edit("extract_components", nodeId=page)["ids"]
    assert looks() == before


def test_the_cells_of_a_row_are_named_after_their_columns(design):
    rows = "".join(f"<tr><td>{name}</td><td>{name[::-1]}</td></tr>" for name in ("Ada", "Grace", "Edsger"))
    [table] = design.call("write_html", html=f"<table><tr><th>Name</th><th>Due date</th></tr>{rows}</table>")["ids"]
    [row] = design.edit("extract_components", nodeId=table)["components"]
    assert (row["name"], row["instances"], list(row["props"])) == ("Table row", 3, ["name", "dueDate"])


@pytest.mark.parametrize("states", [("", "", "disabled"), ("disabled", "disabled", "", "")])
def test_a_disabled_button_is_the_same_layer_as_the_others_and_no_default(design, states):
    css = """<style>article{padding:8px;border:1px solid} button{background:#25f;color:#fff}
      button:disabled{background:#eee;color:#999;cursor:not-allowed;opacity:.5;border:1px solid;outline:0}</style>"""
    cards = "".join(f"<article class=job><h3>{n}</h3><button {on}>Go</button></article>" for n, on in enumerate(states))
    [page] = design.call("write_html", **from_file(design, f"{css}<main style='width:300px'>{cards}</main>"))["ids"]
    before = picture(design, page)
    button, card = design.edit("extract_components", nodeId=page)["components"]
    assert picture(design, page) == before
    assert button["instances"] == len(states)
    assert list(card["props"]) == ["title", "buttonVariant", "buttonDisabled"]
    for main in (button["id"], *tagged(design, card["id"], "button")):
        assert "attrs.disabled" not in design.stored.document[main]
