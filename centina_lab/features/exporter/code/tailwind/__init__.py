"""Writes styles as the utilities of Tailwind v4, with the variables of the design as its theme."""
