"""How markup and callers spell the names of components, props and options."""

from __future__ import annotations

import re
from collections.abc import Iterable

TAG_PREFIX = "x-"
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_SEPARATORS = re.compile(r"[\W_]+")


def hyphenated(name: str) -> str:
    """A name in lower case with hyphens: `Stat card` and `StatCard` both give `stat-card`."""
    return _SEPARATORS.sub("-", _WORD_START.sub("-", name)).strip("-").lower()


def tag_for(name: str) -> str:
    """The tag that makes an instance of the component with this name."""
    return TAG_PREFIX + hyphenated(name)


def loose(name: str) -> str:
    """What stays of a name without its case, spaces and hyphens. HTML does not keep the case of an attribute."""
    return _SEPARATORS.sub("", name).casefold()


def spelling_of(given: str, names: Iterable[str]) -> str | None:
    """The one of some names that a caller means: the same, or else the only one that is loosely the same."""
    names = list(names)
    alike = [name for name in names if loose(name) == loose(given) != ""]
    return given if given in names else alike[0] if len(alike) == 1 else None
