"""Reads a notebook or Markdown as the blocks of a deck."""
