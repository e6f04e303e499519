"""Writes nodes as HTML, on which the templates of Vue build. A line breaks only where white space cannot show."""

from __future__ import annotations

import re
from collections.abc import Sequence

from centina_lab.core.markup.allowlist import SVG_TAGS, VOID_TAGS
from centina_lab.core.markup.css_text import url
from centina_lab.features.exporter.code.gaps import Gap, is_text, parts_of
from centina_lab.features.exporter.code.model import PICTURE, Node
from centina_lab.features.exporter.code.writers.javascript import ODD_CHARACTERS, merged_classes
from centina_lab.features.exporter.code.writers.layout import HARD, LINE, SOFT, Doc, Fill, Group, Indent
from centina_lab.features.exporter.html import escaped

_IN_TEXT = re.compile(f"[&<>{ODD_CHARACTERS}]".replace("\x7f-\x9f", ""))
_IN_ATTRIBUTE = re.compile(f'["{ODD_CHARACTERS}]|&(?=[#\\w])(?!_)|<(?=[/!])'.replace("\x7f-\x9f", ""))


def attribute(name: str, value: str) -> str:
    """Write an attribute. It escapes no more than it must, because Tailwind looks for classes in the source."""
    return f'{name}="{escaped(value, _IN_ATTRIBUTE)}"'


class Markup:
    """Writes elements whose values are all known."""

    def element(self, node: Node) -> Doc:
        """Write a node with its content."""
        return self.tagged(node.tag, self.attributes(node), node)

    def attributes(self, node: Node) -> list[Doc]:
        """Write a node's classes and attributes."""
        written: list[Doc] = [attribute("class", str(each)) for each in merged_classes(node.classes)]
        for name, value in node.attrs.items():
            if name == PICTURE and isinstance(value, str):
                written.append(attribute("style", f"{PICTURE}: {url(value)}"))
            elif isinstance(value, str):
                written.append(attribute(name, value))
            elif value:
                written.append(attribute(name, "true") if name.startswith("aria-") else name)
        return written

    def word(self, text: str, holder: Node) -> Doc:
        """Write a word, or a whole text whose white space shows."""
        # A parser drops the first line break in these.
        is_dropped = holder.tag in ("pre", "textarea") and text[0] == "\n" and holder.children[0] == text
        return "\n" * is_dropped + escaped(text, _IN_TEXT)

    def space(self, before: Node | str, after: Node | str) -> Doc:
        """Write the space between two parts."""
        return LINE

    def closes_itself(self, tag: str) -> bool:
        """Return whether an element with no content is one tag."""
        return tag in VOID_TAGS or tag in SVG_TAGS

    def parts(self, holder: Node) -> tuple[list[Node | str], list[Gap]]:
        """Return the content of a node, and the gaps in it."""
        return parts_of(holder)

    def tagged(self, tag: str, attrs: Sequence[Doc], holder: Node) -> Doc:
        """Write the content of `holder` between tags. Where no line may break beside a tag, it breaks inside it."""
        parts, gaps = self.parts(holder)
        listed = Indent([[LINE, each] for each in attrs])
        if not parts and Gap.SPACE not in gaps and self.closes_itself(tag):
            return Group([f"<{tag}", listed, LINE if attrs else " ", "/>"])
        if not parts:
            return [Group([f"<{tag}", listed, SOFT if attrs else "", ">"]), " " * (Gap.SPACE in gaps), f"</{tag}>"]
        flow = self._flow(parts, gaps, holder)
        if not holder.spacing.collapses and Gap.FREE not in gaps:
            return [Group([f"<{tag}", listed, SOFT if attrs else "", ">"]), flow, f"</{tag}>"]
        first, last = gaps[0], gaps[-1]
        start: Doc = [f"<{tag}", listed] if first is Gap.NONE else [f"<{tag}", listed, SOFT if attrs else "", ">"]
        inside: Doc = [
            LINE if first is Gap.SPACE else SOFT,
            ">" * (first is Gap.NONE),
            flow,
            f"</{tag}" * (last is Gap.NONE),
        ]
        end: Doc = [LINE if last is Gap.SPACE else SOFT, ">" if last is Gap.NONE else f"</{tag}>"]
        has_blocks = Gap.FREE in gaps[1:-1] or (first is Gap.FREE and not any(map(is_text, parts)))
        return Group([Group(start), Indent(inside), end], broken=has_blocks)

    def _flow(self, parts: list[Node | str], gaps: list[Gap], holder: Node) -> Doc:
        flow: list[Doc] = []
        for at, (part, gap) in enumerate(zip(parts, gaps, strict=False)):
            written = self.word(part, holder) if isinstance(part, str) else self.element(part)
            if not flow:
                flow.append(written)
            elif gap is Gap.NONE:
                flow[-1] = [flow[-1], written]
            else:
                is_soft = isinstance(part, Node) and part.tag == "br"
                flow += [self.space(parts[at - 1], part) if gap is Gap.SPACE else SOFT if is_soft else HARD, written]
        return Fill(flow)
