"""Registers the feature for repeated structure."""

from centina_lab.features.lookalikes import tools
from centina_lab.plugins import tool_keywords

tool_keywords(
    find_repeats="similar duplicates repeated structure candidates components",
    extract_components="similar duplicates repeated structure convert componentize instances",
)
