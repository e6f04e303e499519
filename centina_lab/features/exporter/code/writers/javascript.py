"""Writes the JavaScript and TypeScript that every framework's files share: values, constants, types and imports."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from centina_lab.features.exporter.code import names
from centina_lab.features.exporter.code.model import (
    Choose,
    Condition,
    Fallback,
    Lookup,
    Node,
    Prop,
    Ref,
    Unit,
    Value,
)
from centina_lab.features.exporter.code.values import optional_text, texts_in, values_of
from centina_lab.features.exporter.code.writers.layout import LINE, Doc, Group, Indent, listed, printed
from centina_lab.features.exporter.html import UNSEEN

ODD_CHARACTERS = f"{UNSEEN}\x7f-\x9f\u1680\u180e\u2000-\u200a\u202f\u205f\u3000"
"""Those that an editor hides or a linter refuses, as the inside of a character class."""
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_FREE_TEXT = ("src", "alt", "href", "title", "placeholder", "id", "for", "name", "value", "aria-label")


def literal(text: str, quote: str = '"') -> str:
    """Write text as a string. With `'` it stands in a template, where it must not be read as markup."""
    body = re.sub(
        r"\\(.)", lambda match: '"' if match[1] == '"' else match[0], json.dumps(text, ensure_ascii=False)[1:-1]
    )
    special = ODD_CHARACTERS
    entity = r"|&(?=[#\w]+;)" if quote == "'" else ""
    if quote == "'":
        special += '"'
    elif text.count('"') > text.count("'"):
        quote = "'"
    body = re.sub(f"[{special}]|<(?=/|!--){entity}", lambda match: f"\\u{ord(match[0]):04x}", body)
    if entity and "'" in body and not re.search(r"[`$]", body):
        # Tailwind reads classes off the source, and would not find one with a backslash in it.
        quote = "`"
    return quote + body.replace(quote, f"\\{quote}") + quote


def template_text(text: str) -> str:
    """Escape text for a template literal."""
    return re.sub(r"[\\`]|\$(?=\{)", r"\\\g<0>", text)


def key(name: str, quote: str = '"') -> str:
    """Write the name of a property."""
    if name == "__proto__":
        # Even in quotes, it would set the object's prototype.
        return f"[{literal(name, quote)}]"
    return name if _IDENTIFIER.fullmatch(name) else literal(name, quote)


def entry(name: str, value: Doc) -> Doc:
    """Write a property of an object. A long string starts on a line of its own."""
    return (
        Group([name, ":", Indent([LINE, value])]) if isinstance(value, str) and len(name) > 4 else [name, ": ", value]
    )


def imports(imported: Sequence[str], source: str) -> str:
    """Write an import of several names."""
    if all(name.startswith("type ") for name in imported):
        return printed(["import type ", listed("{", [each[5:] for each in imported], "}"), f" from {literal(source)};"])
    return printed(["import ", listed("{", imported, "}"), f" from {literal(source)};"])


def module(import_lines: Iterable[str], *blocks: str) -> str:
    """Join a file's imports and its statements."""
    return "\n\n".join(filter(None, ["\n".join(import_lines), *blocks])) + "\n"


def relative(path: str, folder: str) -> str:
    """Return how a file in `folder` imports a path of the project."""
    written = posixpath.relpath(f"/{path}", f"/{folder}")
    return written if written.startswith("../") else f"./{written}"


def comment(text: str) -> str:
    """Write a description as a documentation comment, with a line break after it."""
    plain = re.sub(rf"[\s\0-\x1f{ODD_CHARACTERS}]+", " ", text).strip().replace("*/", "* /").replace("</", "< /")
    return f"/** {plain} */\n" if plain else ""


def type_of(prop: Prop, markup: str) -> Doc:
    """Write the declaration of a prop. `markup` is the framework's type for content."""
    if prop.kind != "choice":
        kind = {"switch": "boolean", "slot": markup}.get(prop.kind, "string")
        return f"{prop.name}?: {kind};"
    options = [literal(each) for each in prop.options]
    if len(f"  {prop.name}?: {' | '.join(options)};") <= 80:
        return f"{prop.name}?: {' | '.join(options)};"
    return Group([f"{prop.name}?:", Indent([[LINE, f"| {each}"] for each in options]), ";"], broken=True)


def asset_variables(unit: Unit, assets: frozenset[str]) -> dict[str, str]:
    """Return the variable for each file that a unit's markup shows: `./assets/hero-2.png` is `hero2Png`."""
    values = [
        *(value for node in unit.root.walk() for value in values_of(node)),
        *(each.default for each in unit.props),
    ]
    variables: dict[str, str] = {}
    for address in (text for value in values for text in texts_in(value) if text in assets):
        if address not in variables:
            stem = names.variable_name(PurePosixPath(address).name, "image")
            variables[address] = names.unused(stem, {*variables.values(), *(each.name for each in unit.props)})
    return variables


@dataclass(frozen=True)
class Expressions:
    """Writes values as expressions."""

    files: Mapping[str, str] = field(default_factory=dict)
    """The variable that holds each imported file's address."""
    props: Mapping[str, str] = field(default_factory=dict)
    """How to read each prop that is not a variable of its own name."""
    quote: str = '"'

    def of(self, value: Value) -> Doc:
        """Write any value."""
        match value:
            case None:
                return "undefined"
            case bool():
                return str(value).lower()
            case str():
                return self.files.get(value) or literal(value, self.quote)
            case Ref():
                return f"{value.row}.{value.name}" if value.row else self.props.get(value.name, value.name)
            case Lookup():
                return [value.table, "[", self.of(Ref(value.prop)), "]"]
            case Fallback():
                return [self.of(value.ref), " ?? ", self.operand(value.default)]
        return self._choice(value)

    def operand(self, value: Value, *, of_and: bool = False) -> Doc:
        """Write a value that stands beside an operator."""
        written = printed(Group(self.of(value)))
        is_loose = re.search(r"\s(\|\||\?\??)\s", written) if of_and else isinstance(value, Choose | Fallback)
        return ["(", self.of(value), ")"] if is_loose and re.search(r"\s", written) else self.of(value)

    def test(self, condition: Condition) -> str:
        """Write a condition."""
        terms = []
        for name, wanted in condition:
            prop = self.props.get(name, name)
            terms.append(
                f"{prop} === {literal(wanted, self.quote)}" if isinstance(wanted, str) else "!" * (not wanted) + prop
            )
        return " && ".join(terms)

    def _choice(self, value: Choose) -> Doc:
        if text := optional_text(value):
            return [self.of(text), " || undefined"]
        results = {case for _, case in value.cases}
        tests = [self.test(condition) for condition, _ in value.cases]
        either = " || ".join(f"({each})" if " && " in each and len(tests) > 1 else each for each in tests)
        if results == {True} and not value.default:
            return either if value.default is False else f"{either} || undefined"
        if results <= {False, None} and value.default is True:
            is_simple = all(len(condition) == 1 for condition, _ in value.cases)
            opposites = (each.replace(" === ", " !== ", 1) if " === " in each else f"!{each}" for each in tests)
            return " && ".join(each.removeprefix("!!") for each in opposites) if is_simple else f"!({either})"
        cases = (
            [(either, value.cases[0][1])]
            if len(results) == 1
            else list(zip(tests, (c for _, c in value.cases), strict=True))
        )
        written = self.of(value.default)
        for test, case in reversed(cases):
            written = [test, Indent([LINE, "? ", self.of(case), LINE, ": ", written])]
        return Group(written, broken=len(cases) > 1)

    def classes(self, parts: Sequence[Value]) -> list[Doc]:
        """Write classes as the arguments of a function that skips what is false."""
        written: list[Doc] = []
        for part in merged_classes(parts):
            if isinstance(part, Choose) and len(part.cases) == 1 and not part.default:
                written.append(Group([self.test(part.cases[0][0]), " &&", Indent([LINE, self.of(part.cases[0][1])])]))
            else:
                written.append(self.of(part))
        return written

    def template(self, parts: Sequence[Value], joint: str = " ") -> str:
        """Write values as one template literal."""
        pieces = (template_text(each) if isinstance(each, str) else f"${{{printed(self.of(each))}}}" for each in parts)
        return f"`{joint.join(pieces)}`"

    def constants(self, unit: Unit, typescript: bool) -> list[str]:
        """Write the classes of a unit's options, and the data of its loops."""
        written = []
        for name, table in unit.tables.items():
            entries = [entry(key(option), literal(text)) for option, text in table.items()]
            written.append(printed([f"const {name} = ", listed("{", entries, "}", broken=True), ";"]))
        for node in unit.root.walk():
            if node.loop:
                is_exact = typescript and _needs_exact_types(node)
                # With exact types, a field can be read only if every row has it.
                fields = [[each for each in row.items() if is_exact or each[1] is not None] for row in node.loop.rows]
                rows = [listed("{", [entry(name, self.of(value)) for name, value in row], "}") for row in fields]
                array = listed("[", rows, "]", broken=len(node.loop.rows[0]) > 1)
                written.append(printed([f"const {node.loop.data} = ", array, " as const" * is_exact, ";"]))
        return written


def _needs_exact_types(row: Node) -> bool:
    """Return whether a loop's data goes where only some strings are allowed, such as into a choice."""
    for node in row.walk():
        for name in (name for name, value in node.attrs.items() if isinstance(value, Ref) and value.row):
            prop = node.call.prop(name) if node.call else None
            if prop.kind == "choice" if prop else name not in _FREE_TEXT:
                return True
    return False


def merged_classes(parts: Sequence[Value]) -> list[Value]:
    """Return classes with those that are written out joined into one text, which comes first."""
    plain = " ".join(each for each in parts if isinstance(each, str) and each)
    return [*([plain] if plain else []), *(each for each in parts if not isinstance(each, str))]
