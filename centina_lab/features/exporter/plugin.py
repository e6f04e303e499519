"""Registers the exporter feature."""

from centina_lab.features.exporter import formats
from centina_lab.features.exporter.tools import code, linking, packing
from centina_lab.plugins import tool_keywords

tool_keywords(
    get_component="jsx snippet source",
    export_code="project app react vue solid tailwind typescript routes",
    link_component="code connect import map own design system",
    pack_document="backup archive share bundle",
)
