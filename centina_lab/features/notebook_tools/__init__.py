"""Functions that a notebook offers to agents, which run in its kernel."""
