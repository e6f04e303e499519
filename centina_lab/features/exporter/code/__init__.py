"""Turns screens into a project: one description of it, which a writer prints for each framework."""
