"""Converts variables and shared styles to and from design tokens, in JSON and in style sheets."""
