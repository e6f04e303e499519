"""Registers decks."""

from centina_lab.features.decks.tools import editing, listing, making
from centina_lab.plugins import tool_group, tool_keywords

tool_group("decks", "Slides: themes, layouts, order and speaker notes.")
tool_keywords(
    make_deck="presentation slides talk notebook markdown",
    set_slide_theme="presentation deck layouts template",
    add_slide="presentation deck",
    arrange_slides="reorder order move deck",
    set_speaker_notes="presenter slide",
)
