"""Writes nodes as the JSX of React or Solid."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from centina_lab.core.markup.css_text import Declaration
from centina_lab.features.exporter.code.gaps import Gap, content_of, is_text, parts_of
from centina_lab.features.exporter.code.model import (
    CHILDREN,
    PICTURE,
    STYLE,
    Choose,
    Node,
    Ref,
    State,
    Target,
    Unit,
    Value,
)
from centina_lab.features.exporter.code.values import optional_text
from centina_lab.features.exporter.code.writers import attributes, calls
from centina_lab.features.exporter.code.writers.javascript import (
    ODD_CHARACTERS,
    Expressions,
    entry,
    key,
    literal,
    merged_classes,
)
from centina_lab.features.exporter.code.writers.layout import (
    HARD,
    LINE,
    SOFT,
    Doc,
    Fill,
    Group,
    IfBroken,
    Indent,
    enclosed,
    listed,
    must_break,
)

_RAW_SPACE = '{" "}'
_SPACE = IfBroken([_RAW_SPACE, SOFT], " ")
"""A space that JSX keeps at the end of a line too."""
_PLAIN_WORD = re.compile(rf"(?!//|/\*)(?:[^\s{{}}\0-\x1f{ODD_CHARACTERS}]|\xa0)+")
_PLAIN_ATTRIBUTE = re.compile(rf'(?:[^"&\\\0-\x1f{ODD_CHARACTERS}]|&(?![#\w]+;))*')
_ESCAPED = re.compile(r"&(?=[#\w]+;)|[<>\xa0]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\xa0": "&nbsp;"}
_ANY_VALUE = re.compile(
    r"(min-|max-)?(width|height)|(margin|padding|border)(-(top|right|bottom|left))?|top|right|bottom|left|color|gap|flex"
    r"|background|box-shadow|border-radius|font(-(family|size|weight))?|line-height|letter-spacing|grid-template-columns"
)
_USUAL = re.compile(
    r"display|position|opacity|overflow|box-sizing|flex-(direction|wrap|grow|shrink)|align-(items|self)|justify-content"
    r"|font-style|text-(decoration|transform)|object-fit|cursor|z-index|white-space"
)
_JSX_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)


@dataclass
class Jsx:
    """Writes the markup of one unit."""

    target: Target
    unit: Unit
    values: Expressions
    needs: set[str] = field(default_factory=set)
    """The names that the written code uses, and that its file must import."""

    @property
    def is_react(self) -> bool:
        return self.target.framework == "react"

    def body(self, sheet: str = "") -> Doc:
        """Write the unit's markup. `sheet` names a variable whose text goes in a `<style>` before it."""
        root = self._element(self.unit.root, False)
        if not sheet:
            return _in_parentheses(root)
        style = f"<style>{{{sheet}}}</style>" if self.is_react else f"<style textContent={{{sheet}}} />"
        return _in_parentheses(["<>", Indent([HARD, style, HARD, root]), HARD, "</>"])

    def _child(self, node: Node, in_select: bool) -> Doc:
        """Write a node where it stands among others."""
        if node.loop:
            return self._loop(node, in_select)
        if node.shown is not True:
            return self._conditional(node, in_select)
        if node.is_bare() and (node.slot or node.content is not None):
            return Group(["{", self._expression(node, in_select), "}"])
        return self._element(node, in_select)

    def _expression(self, node: Node, in_select: bool) -> Doc:
        """Write a node as an expression. One with no element of its own may need a fragment."""
        if not node.is_bare():
            return self._element(node, in_select)
        if node.slot:
            given = self.values.of(Ref(node.slot))
            if not node.children and node.content is None:
                return given
            fallback = self._expression(replace(node, slot=""), in_select)
            return [given, " ?? ", fallback if isinstance(fallback, str) else _in_parentheses(fallback)]
        if node.content is not None:
            return self.values.of(node.content)
        parts, gaps = parts_of(node)
        if all(isinstance(each, str) for each in parts):
            return literal(_text_of(parts, gaps))
        only = parts[0]
        if len(parts) == 1 and isinstance(only, Node) and not only.loop and only.shown is True:
            return self._expression(only, in_select)
        return self._with_content("<>", node, "</>", in_select)

    def _loop(self, node: Node, in_select: bool) -> Doc:
        loop = node.loop
        assert loop
        if not self.is_react:
            self.needs.add("For")
            row = Group(["{", f"({loop.row}) => ", _in_parentheses(self._element(node, in_select)), "}"])
            return enclosed(f"<For each={{{loop.data}}}>", row, "</For>")
        element = self._element(node, in_select, [f"key={{{f'{loop.row}.{loop.key}' if loop.key else 'index'}}}"])
        start = f"{{{loop.data}.map(({loop.row}{'' if loop.key else ', index'}) => "
        return [start, _in_parentheses(element, broken=True), ")}"]

    def _conditional(self, node: Node, in_select: bool) -> Doc:
        shown = replace(node, shown=True)
        if self.is_react:
            content = self._expression(shown, in_select)
            is_loose = shown.slot and shown.is_bare() and shown.children
            content = enclosed("(", content, ")") if is_loose else _in_parentheses(content)
            return Group(["{", self.values.operand(node.shown, of_and=True), " && ", content, "}"])
        self.needs.add("Show")
        holder = shown if shown.is_bare() and not shown.slot and shown.content is None else Node("", children=[shown])
        holder = replace(holder, spacing=holder.spacing._replace(trims=holder.spacing.trims or not shown.is_bare()))
        return self._with_content(["<Show when={", self.values.of(node.shown), "}>"], holder, "</Show>", in_select)

    def _element(self, node: Node, in_select: bool, first: Sequence[Doc] = ()) -> Doc:
        if node.is_bare():
            return self._with_content("<>", node, "</>", in_select)
        tag = node.call.name if node.call else node.tag
        holder: Node | None = node
        if node.call:
            props, holder = self._passed(node)
        else:
            props = self._attributes(node, in_select)
        props = [*first, *props]
        if self.unit.takes_rest(node):
            props += ["{...rest}", *_following(self.unit.state)]
        if holder is None or not any(parts_of(holder)[0] or [Gap.SPACE in parts_of(holder)[1]]) or self._is_value(node):
            return _tag(tag, props, "/>")
        in_select = in_select or node.tag == "select"
        return self._with_content(_tag(tag, props, ">"), holder, f"</{tag}>", in_select, len(props) > 1)

    def _is_value(self, node: Node) -> bool:
        return self.is_react and node.tag == "textarea"

    def _with_content(self, start: Doc, holder: Node, end: str, in_select: bool, broken: bool = False) -> Doc:
        """Put a node's content between two tags. Words fill their lines, and anything else gets lines of its own."""
        parts, gaps = parts_of(holder)
        if not parts:
            return [start, _RAW_SPACE * (Gap.SPACE in gaps), end]
        parts, gaps = _with_strings(parts, gaps)
        is_word = [isinstance(each, str) and _PLAIN_WORD.fullmatch(each) is not None for each in parts]
        flow: list[Doc] = []
        for at, part in enumerate(parts):
            if at:
                flow.append(_separator(parts[at - 1], part, gaps[at], is_word[at - 1], is_word[at]))
            flow.append(self._part(part, is_word[at], holder, in_select))
        lead, trail = gaps[0] is Gap.SPACE, gaps[-1] is Gap.SPACE
        others = [each for each, word in zip(parts, is_word, strict=True) if not word]
        has_tags = any(isinstance(each, Node) and self._is_tag(each) for each in others)
        content = Fill(flow) if any(is_word) or Gap.SPACE in gaps else Group(flow, broken=True)
        lines: Doc = [start, Indent([HARD, [_RAW_SPACE, HARD] * lead, content, _RAW_SPACE * trail]), HARD, end]
        if broken or has_tags or len(others) > 1 or must_break([start, flow]):
            return Group(lines)
        return Group(IfBroken(lines, [start, " " * lead, flow, " " * trail, end]))

    def _is_tag(self, node: Node) -> bool:
        if node.loop or node.shown is not True:
            return not self.is_react
        return not node.is_bare()

    def _part(self, part: Node | str, is_word: bool, holder: Node, in_select: bool) -> Doc:
        if isinstance(part, Node):
            return self._child(part, in_select)
        if is_word:
            return _ESCAPED.sub(lambda match: _ENTITIES[match[0]], part)
        # Solid compiles a plain string into HTML, whose parser drops the line break after <pre>.
        is_dropped = holder.tag in ("pre", "textarea") and part[0] == "\n" and not self.is_react
        return f"{{[{literal(part)}]}}" if is_dropped else enclosed("{", literal(part), "}")

    def _passed(self, call: Node) -> tuple[list[Doc], Node | None]:
        """Write the props of a call, and return the argument that goes between its tags."""
        assert call.call
        props, attrs = calls.props_of(call)
        slots, classes = calls.arguments_of(call)
        row = calls.spread_row(call, props)
        written: list[Doc] = [f"{{...{row}}}"] if row else []
        written += [self._attribute(name, value) for name, value in props.items()]
        written += self._attributes(replace(call, tag=call.call.root.tag, attrs=attrs, children=[]), False)
        written += [self._classes(name, parts) for name, parts in classes.items()]
        for slot in (each for each in slots if each.argument != CHILDREN):
            content = self._expression(replace(slot, argument=""), False)
            is_plain = isinstance(content, str) and content[0] == '"' and _PLAIN_ATTRIBUTE.fullmatch(content[1:-1])
            written.append([slot.argument, "=", content if is_plain else enclosed("{", content, "}")])
        holder = next((each for each in slots if each.argument == CHILDREN), None)
        if holder and holder.slot:
            holder = Node("", children=[replace(holder, argument="")], spacing=holder.spacing)
        elif holder and holder.children == [""]:
            holder = Node("", content="", argument=CHILDREN)
        return written, holder

    def _attributes(self, node: Node, in_select: bool) -> list[Doc]:
        attrs: dict[str, Value] = {
            name: value for name, value in node.attrs.items() if value is not None and (name, value) != ("src", "")
        }
        picture = attrs.pop(PICTURE, None)
        written = [self._classes("className" if self.is_react else "class", node.classes)] if node.classes else []
        if self.is_react and in_select:
            attrs.pop("selected", None)
        if self._is_value(node) and content_of(node):
            only = content_of(node)[0]
            attrs["value"] = only if isinstance(only, str) else only.content
        if self.is_react and node.tag == "select":
            written += self._default_of_select(node)
        untyped: list[Doc] = []
        for name, value in attrs.items():
            spelt = attributes.react_name(name, node.tag, attrs.get("type")) if self.is_react else name
            if self.unit.state and self.unit.takes_rest(node) and name == self.unit.state.attribute:
                spelt = name
            if not _JSX_NAME.fullmatch(spelt) or (
                self.target.typescript and not attributes.is_typed(name, node.tag, self.is_react)
            ):
                untyped.append(entry(key(spelt), self.values.of(value)))
            elif name in attributes.NUMBERS and self.is_react:
                written.append(self._number(spelt, value))
            else:
                written.append(self._attribute(spelt, value))
        if untyped:
            written.append(["{...", listed("{", untyped, "}"), "}"])
        takes_style = bool(self.unit.control) and node is self.unit.root
        if node.style.css or picture:
            written.append(self._style(node.style.css, picture, takes_style))
        elif takes_style:
            written.append(self._attribute(STYLE, Ref(STYLE)))
        return written

    def _default_of_select(self, node: Node) -> list[Doc]:
        options = (each for each in node.walk() if each.tag == "option" and each.attrs.get("selected") is True)
        chosen = [each.attrs.get("value", " ".join(each.text().split())) for each in options]
        if chosen and "multiple" in node.attrs:
            return [["defaultValue={", listed("[", [self.values.of(each) for each in chosen], "]"), "}"]]
        return [self._attribute("defaultValue", chosen[-1])] if chosen else []

    def _attribute(self, name: str, value: Value) -> Doc:
        if value is True:
            return name
        if isinstance(value, str) and value not in self.values.files and _PLAIN_ATTRIBUTE.fullmatch(value):
            return f'{name}="{value}"'
        return [name, "=", enclosed("{", self.values.of(value), "}")]

    def _number(self, name: str, value: Value) -> Doc:
        if isinstance(value, str) and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", value):
            return f"{name}={{{value}}}"
        if self.target.typescript and (text := optional_text(value)):
            return [name, "={", self.values.of(text), " ? Number(", self.values.of(text), ") : undefined}"]
        return (
            [name, "={Number(", self.values.of(value), ")}"] if self.target.typescript else self._attribute(name, value)
        )

    def _classes(self, name: str, classes: list[Value]) -> Doc:
        parts = merged_classes(classes)
        if len(parts) == 1 and not isinstance(parts[0], Choose):
            return self._attribute(name, parts[0])
        if self.target.styling == "css":
            return f"{name}={{{self.values.template(parts)}}}"
        self.needs.add("cn")
        return [name, "={", listed("cn(", self.values.classes(parts), ")"), "}"]

    def _address(self, picture: Value) -> Value:
        return Ref(self.values.files[picture]) if isinstance(picture, str) and picture in self.values.files else picture

    def _style(self, css: list[Declaration], picture: Value, takes_style: bool) -> Doc:
        values: list[tuple[str, Doc]] = [(name, literal(value)) for name, value in css]
        if picture is not None:
            values.append((PICTURE, self.values.template(['url("', self._address(picture), '")'], "")))
        spelt = [(_react_property(name) if self.is_react else name, value) for name, value in values]
        entries = [entry(key(name), value) for name, value in spelt]
        if takes_style:
            # Solid's type also allows a text.
            given = self.values.of(Ref(STYLE))
            entries.append(
                ["...(", given, " as object)"] if self.target.typescript and not self.is_react else ["...", given]
            )
        style = listed("{", entries, "}")
        if not self.target.typescript or not css:
            return ["style={", style, "}"]
        # The types lack custom properties and many valid values, such as `var(--x)` for `position`.
        if all(_ANY_VALUE.fullmatch(name) or (_USUAL.fullmatch(name) and "(" not in value) for name, value in css):
            return ["style={", style, "}"]
        self.needs.add("type CSSProperties" if self.is_react else "type JSX")
        return [
            "style=",
            enclosed("{", [style, " as CSSProperties" if self.is_react else " as JSX.CSSProperties"], "}"),
        ]


def _following(state: State | None) -> list[Doc]:
    """Write the prop by which a component learns what is entered in its control."""
    if not state:
        return []
    if not state.first:
        return ["readOnly={!rest.onChange}"]
    steps: Doc = [HARD, f"setEntered(event.target.{state.attribute});", HARD, "rest.onChange?.(event);"]
    return [["onChange={(event) => {", Indent(steps), HARD, "}}"]]


def _react_property(name: str) -> str:
    return name if name.startswith("--") else attributes.camel_case(re.sub("^-ms-", "ms-", name))


def _tag(name: str, props: Sequence[Doc], end: str) -> Doc:
    before_end = " " if end == "/>" else ""
    if not props or (len(props) == 1 and isinstance(props[0], str) and props[0].endswith('"')):
        return [f"<{name}", [[" ", each] for each in props], before_end, end]
    return Group([f"<{name}", Indent([[LINE, each] for each in props]), LINE if before_end else SOFT, end])


def _in_parentheses(markup: Doc, *, broken: bool = False) -> Doc:
    return enclosed(IfBroken("("), markup, IfBroken(")"), broken=broken)


def _text_of(parts: Sequence[Node | str], gaps: Sequence[Gap]) -> str:
    return "".join(f"{' ' * (gap is Gap.SPACE)}{part}" for part, gap in zip([*parts, ""], gaps, strict=True))


def _with_strings(parts: list[Node | str], gaps: list[Gap]) -> tuple[list[Node | str], list[Gap]]:
    """Make one string of the words around one that JSX cannot hold, and words of a text that needs no string."""
    new_parts: list[Node | str] = []
    new_gaps = [gaps[0]]
    at = 0
    while at < len(parts):
        end = at + 1
        while end < len(parts) and isinstance(parts[at], str) and isinstance(parts[end], str):
            end += 1
        if parts[at:end] == [" "] and new_parts and end < len(parts):
            new_gaps[-1], at = Gap.SPACE, end
            continue
        words: list[Node | str] = [parts[at]]
        if isinstance(parts[at], str):
            text = _text_of(parts[at:end], [Gap.NONE, *gaps[at + 1 : end], Gap.NONE])
            words = list(text.split(" ")) if all(map(_PLAIN_WORD.fullmatch, text.split(" "))) else [text]
        new_parts += words
        new_gaps += [*[Gap.SPACE] * (len(words) - 1), gaps[end]]
        at = end
    return new_parts, new_gaps


def _separator(before: Node | str, after: Node | str, gap: Gap, is_word: bool, precedes_word: bool) -> Doc:
    if gap is Gap.SPACE:
        return LINE if is_word and precedes_word else _SPACE
    if not is_word and not precedes_word:
        return HARD
    word, other = (before, after) if is_word else (after, before)
    is_empty_tag = isinstance(other, Node) and not is_text(other) and not content_of(other)
    return HARD if is_empty_tag and len(str(word)) > 1 else SOFT
