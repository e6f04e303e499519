"""Exports frames as slides that PowerPoint edits."""
