"""Prints the description of a project as the source files of one framework."""
