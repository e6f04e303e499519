"""Notebooks that were not written to be decks."""

import base64
import re

import pandas as pd
import polars as pl
import pytest
from great_tables import GT
from slides import body_text, code, deck_of, layers, markdown, printed, shown, slides_of
from web_host import image_bytes

pytestmark = pytest.mark.slow


def html_of(value):
    return code(shown(text_html=value._repr_html_()))


def texts_under(design, deck, title):
    return [body_text(design, each["id"]) for each in slides_of(design, deck) if each["title"] == title]


def test_what_is_too_tall_and_cannot_be_divided_is_shrunk_or_named(design):
    deck = design.call("make_deck", markdown=f"# Deck\n## Long\n{'Many words. ' * 150}\n## Longer\n{'More. ' * 2000}")
    assert [text.count(".") for title in ("Long", "Longer") for text in texts_under(design, deck, title)] == [150, 2000]
    [warning] = deck["warnings"]
    assert "too large" in warning and "“Longer”" in warning and "“Long”" not in warning


def test_wide_and_long_tables_are_divided_and_long_logs_are_cut(design):
    wide = pd.DataFrame({f"measure_{n}": [f"v{n}a", f"v{n}b"] for n in range(18)}, index=["North", "South"])
    long = pd.DataFrame({"route": [f"r{n}" for n in range(20)]})
    deck = deck_of(
        design,
        *(markdown("# Deck\n## Wide"), code(shown(text_html=wide.to_html()))),
        *(markdown("## Great"), html_of(GT(long))),
        *(markdown("## Polars"), html_of(pl.DataFrame({"pier": ["East"], "boats": [3]}))),
        *(markdown("## Log"), code(printed("".join(f"Epoch {n}\n" for n in range(9000))))),
        code(shown(text_plain="(array([1.]),\n <BarContainer object of 1 artists>)")),
        code(shown(text_html='<video src="a.mp4">Your browser is too old.</video>')),
    )
    said = " ".join(texts_under(design, deck, "Wide"))
    assert re.findall(r"v\d+a", said) == list(wide.loc["North"]) and said.count("North") > 1
    parts = texts_under(design, deck, "Great")
    assert len(parts) > 1 and re.findall(r"r\d+", " ".join(parts)) == list(long.route)
    assert texts_under(design, deck, "Polars") == ["pier boats East 3"]
    [log] = texts_under(design, deck, "Log")
    assert log.startswith("Epoch 0") and "8,988 more lines" in log and log.endswith("Epoch 8999")
    assert deck["warnings"] == [
        "Left out the middle of printed text of over 56 lines: cell 8.",
        "Left out sound, video and embedded pages: cell 10.",
    ]


def test_outputs_with_colours_of_their_own_can_be_read_on_the_dark_theme(design):
    styler = pd.DataFrame({"riders": [1, 2]}).style.highlight_max()
    note = markdown('<div style="background: #eef">Mind the gap</div>')
    deck = deck_of(design, markdown("# Deck\n## Colours"), html_of(styler), note)
    design.call("set_slide_theme", theme="night")
    findings = design.call("lint_design", nodeId=deck["pageId"])["findings"]
    assert [each for each in findings if "contrast" in each["rule"]] == []


def test_headings_pictures_and_notes_as_people_write_them(design, style):
    attachments = {"a b.png": {"image/png": base64.b64encode(image_bytes("red")).decode()}}
    long = "Timetables and the people who depend on them, " * 3 + "in short"
    deck = deck_of(
        design,
        markdown('<a href="https://example.org"><img src="https://example.org/badge.svg"></a>'),
        markdown('<h1>Table of Contents<span class="tocSkip"></span></h1>\n<ul><li>One</li></ul>'),
        markdown(f"# {long}"),
        markdown("<div><h2>Boxed</h2><p>Words</p></div>\n\nMore <!-- Aside --> words\n\n---"),
        code(source="import pandas"),
        markdown("## The $\\chi^2$ test\nSee:\n![Red](<attachment:a b.png>)", attachments=attachments),
        markdown('## Tag\n<center><img src="attachment:a b.png"></center>', attachments=attachments),
        markdown("## שלום\n- אחת."),
        markdown("## Thank you"),
    )
    cover, boxed, chi, tag, hebrew, thanks = slides_of(design, deck)
    assert f"{cover['title']} {design.node(cover['id'])['props']['subtitle']}".replace("… …", " ") == long
    assert (boxed["title"], boxed["notes"]) == ("Boxed", "Aside")
    assert (chi["title"], chi["layout"], thanks["layout"]) == ("The χ² test", "Columns", "Section")
    for slide in (chi, tag):
        assert [each["attrs.src"][:6] for each in layers(design, slide["id"], "img").values()] == ["asset:"]
    assert [style(id, "direction") for name in ("h1", "li") for id in layers(design, hebrew["id"], name)] == ["rtl"] * 2
    assert deck["warnings"] == ["Left out badges: cell 1.", "Left out a generated table of contents: cell 2."]


def test_markdown_finds_pictures_in_the_callers_folder(design):
    (design.folder / "pier one.png").write_bytes(image_bytes("red"))
    deck = design.call("make_deck", markdown="# Deck\n## Pier\n![A pier](pier%20one.png)")
    [picture] = layers(design, deck["ids"][1], "img").values()
    assert picture["attrs.src"].startswith("asset:") and deck["warnings"] == []
