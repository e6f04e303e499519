"""Decides where the links of a design lead in a presentation."""

from __future__ import annotations

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

_HOST = r"([\w-]+(\.[\w-]+)*\.?|\[[0-9a-f:.]+\])"
_MAX_PORT = 65_535
_ADDRESS = re.compile(
    rf"https?://([\w.~:-]+@)?{_HOST}(:(?P<port>\d{{1,5}}))?([/?#].*)?|(mailto|tel):.+", re.IGNORECASE | re.DOTALL
)
_MAX_LENGTH = 2000
"""Office does not open a longer address."""


def link_target(href: str, slides: Mapping[str, int]) -> str | int | None:
    """Return a link's web address, or the index of the slide that `#Name` names. `slides` has lower-case names."""
    href = href.strip()
    if href.startswith("#"):
        return slides.get(unquote(href[1:]).casefold())
    if href.startswith("//"):
        href = f"https:{href}"
    # An address that is not a valid URI makes PowerPoint call the whole file damaged.
    address = quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", href), safe="%/:?#@!$&'()*+,;=~[]", errors="replace")
    parts = _ADDRESS.fullmatch(href)
    if not parts or int(parts["port"] or 0) > _MAX_PORT or len(address) > _MAX_LENGTH:
        return None
    host = re.match(r"https?://[^/?#]+", href, re.IGNORECASE)
    if host and not host[0].isascii():
        return host[0] + address[len(quote(host[0], safe=":/@[]")) :]
    return address
