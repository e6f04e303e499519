"""Writes a node as an SVG file that other programs open."""
