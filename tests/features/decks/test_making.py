"""A deck from Markdown and from a notebook's outputs, and making it again."""

import base64
import json
import random
import re

import altair as alt
import pandas as pd
import plotly.express as px
import pytest
from arbitrary import seeds
from slides import body_text, code, deck_of, layers, markdown, printed, shown, slides_of
from web_host import image_bytes

from centina_lab.core.model.geometry import Rect

pytestmark = pytest.mark.slow

TALK = """# Harbour traffic

The year in ferries

Planning office

<!-- Thank the crews. -->

## Demand

### In numbers

- **1.2M** crossings
- **+8%** on last year

### What riders say

> The early boat changed my day.

### Next

1. Add a boat
2. Raise <b>no</b> fares, at $5 or $10

---

Costs follow $c = \\frac{a}{b}$.

```python
print("<b>hi</b>")
```
"""


def test_markdown_becomes_slides_with_the_layouts_that_suit_it(design):
    deck = design.edit("make_deck", markdown=TALK)
    slides = slides_of(design, deck)
    assert [(each["number"], each["layout"], each["title"]) for each in slides] == [
        (1, "Title", "Harbour traffic"),
        (2, "Section", "Demand"),
        (3, "Numbers", "In numbers"),
        (4, "Quote", "What riders say"),
        (5, "Content", "Next"),
        (6, "Content", "Next"),
    ]
    assert deck["warnings"] == [] and deck["ids"] == [each["id"] for each in slides]
    assert slides[0]["notes"] == "Thank the crews."
    assert design.node(deck["ids"][0])["props"]["byline"] == "Planning office"
    assert "$5 or $10" in body_text(design, deck["ids"][4])
    assert 'print("<b>hi</b>")' in body_text(design, deck["ids"][5]) and layers(design, deck["ids"][5], "svg")
    rects = [design.rect(id) for id in deck["ids"]]
    assert {rect[2:] for rect in rects} == {(1280, 720)}
    assert rects == sorted(rects, key=lambda rect: (rect[1], rect[0]))

    before = design.records()
    assert design.call("make_deck", markdown=TALK)["ids"] == deck["ids"] and design.records() == before


@pytest.mark.parametrize("theme", ["studio", "paper", "night"])
def test_every_theme_can_be_read(design, theme):
    deck = design.call("make_deck", markdown=TALK, theme=theme)
    for page in design.stored.document.pages():
        findings = design.call("lint_design", nodeId=page)["findings"]
        assert [each for each in findings if each["severity"] == "error" or "contrast" in each["rule"]] == []
    assert design.call("list_slides", page=deck["pageId"])["theme"] == theme


def test_outputs_become_tables_charts_and_pictures_and_the_rest_is_named(design):
    sales = pd.DataFrame({"route": [f"Route {n}" for n in range(25)], "riders": range(1000, 1025)})
    png = base64.b64encode(image_bytes("red")).decode()
    plotly = px.bar(sales.head(3), x="route", y="riders").to_json()
    vega = alt.Chart(sales.head(3)).mark_line().encode(x="route", y="riders").to_dict()
    deck = deck_of(
        design,
        markdown("# Routes"),
        code(shown(text_plain="Canvas('talk.centina')", image_png=png)),
        markdown("## Table"),
        code(shown(text_html=sales.set_index("route")._repr_html_(), text_plain="ignored")),
        markdown("## Plotly\nThree routes lead."),
        code({"output_type": "display_data", "data": {"application/vnd.plotly.v1+json": json.loads(plotly)}}),
        markdown("## Altair"),
        code({"output_type": "display_data", "data": {"application/vnd.vegalite.v6+json": vega}}),
        markdown("## Pictures\n![A red dot](attachment:dot.png)", attachments={"dot.png": {"image/png": png}}),
        code(shown(text_plain="<Axes: xlabel='route'>"), shown(image_png=png)),
        markdown("## Log"),
        code(printed("10%\r"), printed("\x1b[1m100%\x1b[0m\n"), printed("careful", "stderr")),
        code({"output_type": "error", "ename": "KeyError"}),
        code({"output_type": "display_data", "data": {"application/vnd.jupyter.widget-view+json": {}}}),
        code(printed("private"), metadata={"tags": ["skip"]}),
        markdown("Pause here.", metadata={"slideshow": {"slide_type": "notes"}}),
        markdown("## Imports"),
        code(source="import pandas"),
    )
    by_title = {}
    for slide in slides_of(design, deck):
        by_title.setdefault(slide["title"], []).append(slide)
    assert len(by_title["Routes"]) == 1 and "" not in by_title
    tables = [body_text(design, each["id"]) for each in by_title["Table"]]
    assert len(tables) > 1 and all(text.startswith("route riders Route") for text in tables)
    assert re.findall(r"Route \d+", " ".join(tables)) == list(sales.route)
    [beside], [alone] = by_title["Plotly"], by_title["Altair"]
    assert (beside["layout"], alone["layout"]) == ("Columns", "Content")
    assert all("Route 2" in body_text(design, each["id"]) for each in (beside, alone))
    pictures = [record for each in by_title["Pictures"] for record in layers(design, each["id"], "img").values()]
    assert [each["attrs.src"][:6] for each in pictures] == ["asset:"] * 2 and pictures[0]["attrs.alt"] == "A red dot"
    [log] = by_title["Log"]
    assert (body_text(design, log["id"]), log["notes"]) == ("100%", "Pause here.")
    assert deck["warnings"] == [
        "Left out errors: KeyError in cell 13.",
        "Left out widgets, which a notebook does not save: cell 14.",
        "Left out headings with nothing to show: “Imports”.",
    ]


@pytest.mark.parametrize("seed", seeds(3))
def test_every_word_is_on_one_slide_in_order_and_inside_its_room(design, seed):
    rng = random.Random(seed)
    counter = iter(range(10**6))

    def words(most):
        return " ".join(f"w{next(counter)}" for _ in range(rng.randint(1, most)))

    def table():
        columns = rng.randint(1, 9)
        rows = ("|".join(words(1) for _ in range(columns)) for _ in range(rng.randint(1, 30)))
        return "|" + "head|" * columns + "\n|" + "-|" * columns + "\n" + "\n".join(f"|{row}|" for row in rows)

    makers = [
        lambda: f"- {words(40)}",
        lambda: f"*Note* [{words(200)}](https://example.org)",
        lambda: "\n".join(f"1. {words(25)}" for _ in range(rng.randint(1, 20))),
        lambda: "```\n" + "\n".join(words(25) for _ in range(rng.randint(1, 30))) + "\n```",
        lambda: "## " + "A long title " * rng.randint(1, 7),
        table,
    ]
    text = "# Deck\n\n## Start\n\n" + "\n\n".join(rng.choice(makers)() for _ in range(10))
    deck = design.call("make_deck", markdown=text, theme=rng.choice(["studio", "paper", "night"]))
    said = " ".join(body_text(design, id) for id in deck["ids"])
    assert re.findall(r"w\d+", said) == re.findall(r"w\d+", text)
    for slide in deck["ids"][1:]:
        document = design.stored.document
        for id in document.slot_content(slide):
            room, rect = Rect(*design.rect(document.parent(id))), Rect(*design.rect(id))
            assert rect.bottom <= room.bottom + 1 and rect.right <= room.right + 1


def test_making_it_again_keeps_polish_order_notes_and_the_persons_theme(design, style):
    def cells(first, note):
        return [
            markdown("# Talk", id="a"),
            markdown(f"## {first}\n- one\n\n<!-- {note} -->", id="b"),
            markdown("## Second\n- two\n\n<!-- Say two -->", id="c"),
            markdown("## Third\n- three", id="d"),
        ]

    deck = deck_of(design, *cells("First", "Say one"), theme="paper")
    title, first, second, third = deck["ids"]
    person = design.view(page=deck["pageId"])
    [item] = layers(design, first, "li")
    person.call("update_styles", nodes=[{"id": item, "css": {"color": "#ff0000"}}])
    person.call("set_slide_theme", theme="night")
    own = person.call("add_slide", title="By hand", index=1)["id"]
    person.call("set_speaker_notes", nodeId=first, text="My own words")
    person.call("set_speaker_notes", nodeId=second, text="Mine too")

    png = base64.b64encode(image_bytes("red")).decode()
    changed = cells("Opening", "Say it")[:3]
    changed.insert(2, code(shown(image_png=png)))
    again = deck_of(design, *changed, theme="paper")
    slides = slides_of(design, again)
    assert [(each["id"], each["number"]) for each in slides] == [(title, 1), (own, 2), (first, 3), (second, 4)]
    assert (slides[2]["title"], slides[2]["layout"]) == ("Opening", "Columns")
    assert [each["notes"] for each in slides[2:]] == ["Say it", "Mine too"]
    assert [each["field"] for each in again["conflicts"]] == ["notes"]
    assert "My own words" in again["conflicts"][0]["message"]
    assert style(item, "color") == "rgb(255, 0, 0)" and third not in design.stored.document
    assert design.call("list_slides")["theme"] == "night"


def test_front_matter_titles_a_deck_and_a_text_without_a_title_gets_its_name(design):
    deck = design.call(
        "make_deck", markdown='---\r\ntitle: "Tides"\r\nauthor: Harbour office\r\n---\r\n## High\r\n- 4 m'
    )
    assert design.node(deck["ids"][0])["props"]["subtitle"] == "Harbour office"
    other = design.call("make_deck", markdown="## A\n- a\n## B\n- b", name="Winds")
    assert [each["title"] for each in slides_of(design, other)] == ["Winds", "A", "B"]
    assert [each["title"] for each in slides_of(design, deck)] == ["Tides", "High"]


def test_an_agent_reads_no_notebook_and_bad_files_change_nothing(design):
    design.call("get_canvas_info")
    (design.path.parent / "secret.ipynb").write_text('{"cells": [{"cell_type": "markdown", "source": "# Salaries"}]}')
    before = design.records()
    assert "Salaries" not in design.refused("make_deck", path="secret.ipynb")
    for content, cause in [
        (b'{"cells": [\n<<<<<<< HEAD\n', "conflict markers"),
        (b'{"cells": [{"cell_type"', "breaks off"),
        (b"", "it is empty"),
        (b'{"worksheets": []}', "cells is missing"),
        (b'{"cells": []}', "no Markdown and no output"),
    ]:
        assert cause in design.refused("make_deck", path="a.ipynb", data=base64.b64encode(content).decode())
    assert "more than 300 slides" in design.refused("make_deck", markdown="## A\n- b\n" * 400)
    assert design.records() == before


def test_a_tall_piece_with_no_rows_to_divide_is_shrunk(design):
    output = code(shown(text_html='<div style="height:1000px;background:#eee">Tall</div>'))
    deck = deck_of(design, markdown("## Output"), output, markdown("## Words\n\n" + "Many words. " * 150))
    assert [each["title"] for each in slides_of(design, deck)][1:] == ["Output", "Words"]
