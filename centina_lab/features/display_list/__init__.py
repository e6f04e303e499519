"""Measures what a node paints, for the writers of vector formats."""
