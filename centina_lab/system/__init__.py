"""Design systems: variables, components, libraries and tokens."""
