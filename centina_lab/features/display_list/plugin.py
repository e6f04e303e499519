"""Registers the display list feature. It has no tools: other features write its list to files."""

from centina_lab.features.display_list import queries
