"""Records: flat maps from a leaf field's name (`style.radius`) to its JSON value.

A record is never changed in place, so `is` tells whether one changed, and drafts can share them with their base.
"""

from __future__ import annotations

import random
import re
from collections.abc import Mapping
from typing import Any

Record = dict[str, Any]

DOCUMENT = "document"
"""The id of the record that holds document-wide fields, and the parent of every page."""

LIBRARIES = "libraries"
"""The parent of the unlisted pages that hold the components of enabled libraries. No record has this id."""
TOPS = (DOCUMENT, LIBRARIES)

OVERRIDES = "overrides."
"""The prefix of the fields in which an instance differs from its main component."""
PROPS = "props."
"""The prefix of the values that an instance gives its component's props."""
OPTIONS = "options."
"""The prefix of the fields in which a main's layer differs in an option."""
FROM_PROP = "fromProp."
"""The prefix of the fields that name the prop from which a main's layer takes a field."""

CLEARED = {"cleared": True}
"""The value of an override or of an option's field, where the main sets the field and they do not."""

_RANDOM_ID = re.compile(r"[ghjkmnp-xz][0-9a-f]{9}")
_random = random.SystemRandom()
_ids = random.Random(_random.getrandbits(128))


def new_id() -> str:
    """Ten random characters. The first is a letter, so that no client takes an id for a number."""
    return f"{'ghjkmnpqrstuvwxz'[_ids.getrandbits(4)]}{_ids.getrandbits(36):09x}"


def is_random_id(id: str) -> bool:
    """Whether `new_id` made an id. Others come from a name or a hash, so two copies of a design can share one."""
    return _RANDOM_ID.fullmatch(id) is not None


def patched(record: Mapping[str, Any], fields: Mapping[str, Any]) -> Record:
    """A copy with `fields` set; `None` clears a field."""
    return {name: value for name, value in {**record, **fields}.items() if value is not None}


def nested(record: Mapping[str, Any]) -> dict[str, Any]:
    """The record as tools show it: `{"style.radius": 4}` becomes `{"style": {"radius": 4}}`."""
    result: dict[str, Any] = {}
    for name, value in record.items():
        group, _, leaf = name.partition(".")
        if leaf:
            result.setdefault(group, {})[leaf] = value
        else:
            result[name] = value
    return result


def group_of(record: Mapping[str, Any], group: str) -> dict[str, Any]:
    """The fields of one group, such as `attrs`, without their prefix."""
    prefix = f"{group}."
    return {name[len(prefix) :]: value for name, value in record.items() if name.startswith(prefix)}


def stored_parent(record: Mapping[str, Any]) -> str:
    """The stored record that a node is in: its parent or, for what fills a slot, the instance."""
    parent: str = record["place"][0]
    return parent.partition("~")[0]


def holder_of(record: Mapping[str, Any]) -> str | None:
    """The stored record that this one is in or on: a node's parent, or the `page` of another kind of record."""
    holder: str | None = stored_parent(record) if "place" in record else record.get("page")
    return DOCUMENT if holder in TOPS else holder
