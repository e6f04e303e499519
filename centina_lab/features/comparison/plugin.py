"""Registers the comparison feature."""

from centina_lab.features.comparison import tools
from centina_lab.plugins import tool_keywords

tool_keywords(compare_page="diff verify check implementation matches visual regression overlay running app")
