"""Registers the handoff feature."""

from centina_lab.features.handoff import screenshots
from centina_lab.features.handoff.tools import changes, earlier, previews
from centina_lab.plugins import tool_group, tool_keywords

tool_group("handoff", "The person's edits as changes to make in code; variations and previews for them to choose from.")

tool_keywords(
    decide_preview="accept reject",
    get_visual_changes="handoff sync user edits",
    place_preview="suggest proposal variations looks options alternatives offer",
    reopen_preview="discarded replaced again",
    place_variations="options alternatives",
)
