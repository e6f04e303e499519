"""Charts and formulas: drawn as vectors, in the design's look, at the size of their nodes."""
