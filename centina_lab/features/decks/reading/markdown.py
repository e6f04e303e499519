"""Reads Markdown as blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from centina_lab.features.charts.formulas import Lifted
from centina_lab.features.decks.reading.blocks import Block, code_blocks

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_COMMENT = re.compile(r"<!--((?:(?!-->).)*)-->", re.DOTALL)
_HTML_HEADING = re.compile(r"<h([1-6])\b[^>]*>((?:(?!</h\1>).)*)</h\1>", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
_ANCHOR = re.compile(r"<a\b[^<>]*>\s*</a>|<br\s*/?>", re.IGNORECASE)
_DIV = re.compile(r"<(/?)(?:div|center|details|table|figure)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\D{0,3}\d.{0,7}")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\r?\n(\w[\w-]*:.*?)\r?\n---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_SETTING = re.compile(r"^(title|subtitle|author):[ \t]*(\S.*)$", re.MULTILINE)
_PLAIN = ("text", "softbreak", "strong", "em")
_MAX_NUMBERS = 4


def front_matter(text: str) -> tuple[list[Block], str]:
    """Return the title, subtitle and author that Quarto or Marp would read at the top of a text, and the rest of it."""
    found = _FRONT_MATTER.match(text)
    if found is None:
        return [], text
    settings = {name: value.strip().strip("\"'") for name, value in _SETTING.findall(found[1])}
    lines = [settings[name] for name in ("subtitle", "author") if name in settings]
    blocks = [Block("text", f"<p>{escape(line)}</p>", line) for line in lines]
    return [Block("heading", text=settings["title"], level=1), *blocks] if "title" in settings else [], text[
        found.end() :
    ]


def markdown_blocks(lifted: Lifted, address: Callable[[str], str]) -> Iterator[Block]:
    """Give the blocks of some Markdown whose formulas have been lifted out. `address` resolves that of a picture."""
    tokens = _PARSER.parse(lifted.text)
    for token in (child for each in tokens for child in each.children or () if child.type == "image"):
        token.attrs["src"] = address(str(token.attrs["src"]))
    enclosed = ""
    for node in SyntaxTreeNode(tokens).children:
        # Markdown between <div> and </div> is parsed as blocks of its own, which belong together.
        if enclosed or (node.type == "html_block" and _is_unclosed(node.content)):
            enclosed += _html(node, lifted)
            if not _is_unclosed(enclosed):
                yield from _html_blocks(enclosed)
                enclosed = ""
        else:
            yield from _blocks_of(node, lifted)
    yield from _html_blocks(enclosed)


def _blocks_of(node: SyntaxTreeNode, lifted: Lifted) -> Iterator[Block]:
    words = lifted.as_source(_words(node))
    if node.type == "heading":
        yield Block("heading", text=words, level=int(node.tag[1]))
    elif node.type == "hr":
        yield Block("break")
    elif node.type in ("fence", "code_block"):
        yield from code_blocks(node.content)
    elif node.type == "html_block":
        yield from _html_blocks(_html(node, lifted))
    elif node.type == "paragraph":
        yield from _paragraph_blocks(node, lifted)
    elif node.type == "table":
        yield Block("table", _html(node, lifted))
    elif node.type == "blockquote":
        yield Block("quote", _html(node, lifted), words)
    elif numbers := _large_numbers(node, lifted):
        yield Block("numbers", _html(node, lifted), numbers=numbers)
    else:
        yield Block("text", _html(node, lifted))


def _paragraph_blocks(node: SyntaxTreeNode, lifted: Lifted) -> Iterator[Block]:
    parts = [each for each in node.children[0].children if each.type != "softbreak" and not _is_blank(each)]
    if all(each.type == "image" for each in parts):
        yield from (Block("picture", str(each.attrs["src"]), each.content) for each in parts)
    elif not _ANCHOR.fullmatch(node.children[0].content):
        yield Block("text", _html(node, lifted), _words(node) if _is_plain(node, lifted) else "")


def _html_blocks(html: str) -> Iterator[Block]:
    """A comment is for the speaker, and a heading may be written in HTML."""
    for comment in _COMMENT.findall(html):
        yield Block("notes", text=comment.strip())
    html = _COMMENT.sub("", html).strip()
    heading = _HTML_HEADING.search(html)
    if heading and _without_tags(html) == _without_tags(heading[2]) and "<img" not in html:
        yield Block("heading", text=_without_tags(html), level=int(heading[1]))
    elif _ANCHOR.sub("", html).strip():
        yield Block("html", html)


def _large_numbers(node: SyntaxTreeNode, lifted: Lifted) -> list[tuple[str, str]]:
    """The values and labels of a short list whose items all begin with a number in bold."""
    if node.type != "bullet_list" or not 2 <= len(node.children) <= _MAX_NUMBERS:
        return []
    numbers = []
    for item in node.children:
        if [each.type for each in item.children] != ["paragraph"] or not _is_plain(item.children[0], lifted):
            return []
        first = next((each for each in item.children[0].children[0].children if not _is_blank(each)), item)
        if first.type != "strong" or not _NUMBER.fullmatch(_words(first)):
            return []
        numbers.append((_words(first), _words(item).removeprefix(_words(first)).lstrip(" :")))
    return numbers


def _is_plain(paragraph: SyntaxTreeNode, lifted: Lifted) -> bool:
    """Whether a paragraph loses no more than its emphasis as a prop's words."""
    has_only_words = all(each.type in _PLAIN for each in paragraph.children[0].walk(include_self=False))
    return has_only_words and lifted.as_source(_words(paragraph)) == _words(paragraph)


def _is_blank(node: SyntaxTreeNode) -> bool:
    return node.type == "text" and not node.content.strip()


def _is_unclosed(html: str) -> bool:
    return sum(-1 if closes else 1 for closes in _DIV.findall(html)) > 0


def _words(node: SyntaxTreeNode) -> str:
    texts = (
        each.content if each.type in ("text", "code_inline") else " " * (each.block or each.type.endswith("break"))
        for each in node.walk(include_self=False)
    )
    return " ".join("".join(texts).split())


def _without_tags(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", html)).split())


def _html(node: SyntaxTreeNode, lifted: Lifted) -> str:
    return lifted.restore(_PARSER.renderer.render(node.to_tokens(), _PARSER.options, {}))
