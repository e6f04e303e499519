"""Reads HTML that is written in Markdown as blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import unescape

from centina_lab.features.decks.reading.blocks import Block

PLAYERS = "sound, video and embedded pages"

_COMMENT = re.compile(r"<!--((?:(?!-->).)*)-->", re.DOTALL)
_HEADING = re.compile(r"<h([1-6])\b[^>]*>((?:(?!</h\1>).)*)</h\1>", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
_SCRIPT = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
_PLAYER = re.compile(r"<(audio|video|iframe)\b.*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
_DRAWN = re.compile(r"<(?:img|svg|table)\b", re.IGNORECASE)
_IMAGE = re.compile(r"<img\b[^<>]*>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_BADGE = re.compile(r"https?://\S*(?:badge|shields\.io)")
_MIN_FIGURE_WIDTH = 200
"""A picture that is given less is a logo or an icon."""


def html_blocks(html: str) -> Iterator[Block]:
    """A comment is for the speaker, and a heading or a picture may be written in HTML."""
    yield from notes_in(html)
    html = _COMMENT.sub("", html).strip()
    if 'class="tocSkip"' in html:
        yield Block("omitted", text="a generated table of contents")
        return
    heading = _HEADING.search(html)
    if heading and words_in(heading[2]) and not words_in(html[: heading.start()]):
        yield Block("heading", text=words_in(heading[2]), level=int(heading[1]))
        html = html[: heading.start()] + "".join(_IMAGE.findall(heading[2])) + html[heading.end() :]
    if pictures := pictures_in(html):
        yield from pictures
    elif is_player(html):
        yield Block("omitted", text=PLAYERS)
    elif shows_something(html):
        yield Block("html", html.replace("<details>", "<details open>"))


def notes_in(html: str) -> list[Block]:
    """The comments of some HTML, as speaker notes."""
    return [Block("notes", text=comment.strip()) for comment in _COMMENT.findall(html)]


def pictures_in(html: str) -> list[Block]:
    """The pictures of some HTML, if it has nothing else and each can fill a slide."""
    if shows_something(_IMAGE.sub("", html)):
        return []
    blocks = []
    for tag in _IMAGE.findall(html):
        given = {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}
        width = given.get("width", "").removesuffix("px")
        if _BADGE.match(given.get("src", "")):
            blocks.append(Block("omitted", text="badges"))
        elif width.isdecimal() and int(width) < _MIN_FIGURE_WIDTH:
            return []
        else:
            blocks.append(Block("picture", given.get("src", ""), given.get("alt", "")))
    return blocks


def without_scripts(html: str) -> str:
    """Some HTML without its scripts and style sheets."""
    return _SCRIPT.sub("", html)


def words_in(html: str) -> str:
    """The words that some HTML shows."""
    return " ".join(unescape(_TAG.sub("", without_scripts(html))).split())


def shows_something(html: str) -> bool:
    """Whether some HTML has words, a picture or a table."""
    return bool(_DRAWN.search(without_scripts(html)) or words_in(html))


def is_player(html: str) -> bool:
    """Whether some HTML is only sound, a video or another page."""
    rest, count = _PLAYER.subn("", html)
    return count > 0 and not shows_something(rest)
