"""Turns the display list of a frame into the shapes of a slide."""
