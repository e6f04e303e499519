// Written by scripts/generate.py from the Python models. Do not edit.

export interface ToolArgs {}
