"""Finds structure that a design repeats, and turns it into components and their instances."""
