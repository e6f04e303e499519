"""Reads Markdown as blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from centina_lab.features.charts.formulas import Lifted
from centina_lab.features.decks.reading.blocks import Block, code_blocks
from centina_lab.features.decks.reading.raw_html import html_blocks, notes_in, pictures_in, shows_something
from centina_lab.features.decks.reading.titles import in_letters

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_TASK = re.compile(r"(<li>(?:\s*<p>)?)\[([ xX])\]")
_DIV = re.compile(r"<(/?)(?:div|center|details|table|figure)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\D{0,3}\d.{0,7}")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_SETTING = re.compile(r"^(title|subtitle|author):[ \t]*(\S.*)$", re.MULTILINE)
_PLAIN = ("text", "softbreak", "strong", "em")
_MAX_NUMBERS = 4
_MAX_LABEL = 100


def front_matter(text: str) -> tuple[list[Block], str]:
    """Return the title, subtitle and author that Quarto or Marp would read at the top of a text, and the rest of it."""
    text = re.sub("\r\n?", "\n", text)
    found = _FRONT_MATTER.match(text)
    if found is None:
        return [], text
    settings = {name: value.strip().strip("\"'") for name, value in _SETTING.findall(found[1])}
    lines = [settings[name] for name in ("subtitle", "author") if name in settings]
    blocks = [Block("text", f"<p>{escape(line)}</p>", line) for line in lines]
    blocks = [Block("heading", text=settings["title"], level=1), *blocks] if "title" in settings else []
    return blocks, text[found.end() :]


def markdown_blocks(lifted: Lifted) -> Iterator[Block]:
    """Give the blocks of some Markdown whose formulas have been lifted out."""
    enclosed = ""
    for node in SyntaxTreeNode(_PARSER.parse(lifted.text)).children:
        # Markdown between <div> and </div> is parsed as blocks of its own, which belong together.
        if enclosed or (node.type == "html_block" and _is_unclosed(node.content)):
            enclosed += _html(node, lifted)
            if not _is_unclosed(enclosed):
                yield from html_blocks(enclosed)
                enclosed = ""
        elif node.type == "html_block":
            yield from html_blocks(_html(node, lifted))
        else:
            yield from _blocks_of(node, lifted)
            yield from notes_in(_html(node, lifted))
    yield from html_blocks(enclosed)


def _blocks_of(node: SyntaxTreeNode, lifted: Lifted) -> Iterator[Block]:
    if node.type == "heading":
        yield Block("heading", text=lifted.as_source(_words(node), in_letters), level=int(node.tag[1]))
    elif node.type == "hr":
        yield Block("break")
    elif node.type in ("fence", "code_block"):
        yield from code_blocks(node.content)
    elif node.type == "paragraph":
        yield from _paragraph_blocks(node, lifted)
    elif node.type == "table":
        yield Block("table", _html(node, lifted))
    elif node.type == "blockquote":
        yield Block("quote", _html(node, lifted), lifted.as_source(_words(node)))
    elif numbers := _large_numbers(node, lifted):
        yield Block("numbers", _html(node, lifted), numbers=numbers)
    else:
        yield Block("text", _TASK.sub(lambda task: task[1] + ("☐" if task[2] == " " else "☑"), _html(node, lifted)))


def _paragraph_blocks(node: SyntaxTreeNode, lifted: Lifted) -> Iterator[Block]:
    """A picture on a line of its own is a figure, also with words on the next line."""
    html = _html(node, lifted)
    if whole := pictures_in(html):
        yield from whole
        return
    lines = html.strip().removeprefix("<p>").removesuffix("</p>").split("\n")
    for are_pictures, group in groupby(lines, key=lambda line: bool(pictures_in(line))):
        part = "\n".join(group)
        if are_pictures:
            yield from pictures_in(part)
        elif shows_something(part):
            yield Block("text", f"<p>{part}</p>", _words(node) if _is_plain(node, lifted) else "")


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
    return numbers if all(len(label) <= _MAX_LABEL for _, label in numbers) else []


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


def _html(node: SyntaxTreeNode, lifted: Lifted) -> str:
    return lifted.restore(_PARSER.renderer.render(node.to_tokens(), _PARSER.options, {}))
