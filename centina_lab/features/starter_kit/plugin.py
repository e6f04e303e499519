"""Registers the starter kit."""

from centina_lab.features.component_markup.hooks import unknown_tag_advice
from centina_lab.features.starter_kit.tools import advise_on_tag
from centina_lab.plugins import tool_keywords

unknown_tag_advice(advise_on_tag)
tool_keywords(add_starter_kit="ui kit ready-made bundled widgets dashboard settings admin form")
