"""Registers the importer feature."""

from centina_lab.features.importer import hidden_attribute, records, tools
from centina_lab.plugins import tool_keywords

tool_keywords(
    write_html="import markup svg tailwind build screen",
)
