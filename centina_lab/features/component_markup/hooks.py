"""Where other features join in the reading of `x-` tags."""

from collections.abc import Callable

from centina_lab.core.model.hooks import Hook
from centina_lab.plugins import Records

unknown_tag_advice: Hook[Callable[[Records, str], str | None]] = Hook()
"""Gives the warning for a tag that names no component, if it knows where to get that component."""
