"""What a mail merge asks the headless browser. `widget/src/features/mail_merge/headless.ts` answers."""

from __future__ import annotations

from typing_extensions import TypedDict

from centina_lab.plugins import NodeQuery


class FitOptions(TypedDict):
    """What a text has to fit."""

    template: str
    flows: bool
    """The template continues on further pages, so the boxes around a text grow with it."""


class Fit(TypedDict):
    """How a text lies in its template."""

    spill: int
    """How many pixels its words stand out of its own box, or of one around it."""
    covers: list[str]
    """The other texts and the pictures that its words lie over."""


FIT = NodeQuery[FitOptions, Fit]("wordsFit")
