"""Styles parsed elements and turns them into records, without changing the document's nodes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import blake2b
from typing import Literal

from centina_lab.core.markup import themes
from centina_lab.core.markup.allowlist import allows_declaration, is_resource
from centina_lab.core.markup.bundled_fonts import with_bundled
from centina_lab.core.markup.conditions import unframed
from centina_lab.core.markup.css_text import Declaration, split, urls_in, variables_in, with_urls
from centina_lab.core.markup.element_ids import painted_references, renamed, with_suffix
from centina_lab.core.markup.lifting import Context
from centina_lab.core.markup.scaffold import PART
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES, styles_named_in
from centina_lab.core.model.variables import variables_behind
from centina_lab.core.variables.style_names import check_styles_exist
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.checks import reference_warnings
from centina_lab.features.importer import definitions, roots
from centina_lab.features.importer.cascade import run_cascade
from centina_lab.features.importer.cleaning import clean
from centina_lab.features.importer.dom import Element, declarations_of
from centina_lab.features.importer.drawings import settle_drawings
from centina_lab.features.importer.flattening import flatten
from centina_lab.features.importer.hooks import MarkupReader
from centina_lab.features.importer.icons import follow_current_color
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.nodes import Nodes
from centina_lab.features.importer.queries import MATCH_MARKUP, CssAnswers, CssQuestions, MarkupSource
from centina_lab.features.importer.selectors import analyse
from centina_lab.features.importer.sheets import Definition, Sheets
from centina_lab.features.importer.sources import Sources
from centina_lab.features.importer.tailwind3 import (
    rename_gradient_variables,
    write_out_opacities,
)
from centina_lab.features.importer.tree_selectors import analyse_in_trees
from centina_lab.features.importer.trees import Forest
from centina_lab.features.importer.variables import (
    already_variables,
    drop_lifted,
    follow_renamed_variables,
    lift_variables,
)

HOLDER = "data-centina-holder"
_RESET_BY_FONT = ("font-variant", "font-feature", "font-variation", "font-stretch", "font-kerning", "font-optical")

RootProperties = Literal["lift", "keep", "bind"]


@dataclass(frozen=True)
class Imported:
    """The records that some markup became. They are not in the document yet."""

    roots: list[str]
    """The top nodes. Their `place` has an empty parent."""
    nodes: dict[str, Record]
    """Parents first."""
    definitions: dict[str, Record]
    """The font faces, keyframes and the like that the document lacks."""
    named: dict[str, str]
    """The `layer-name` of each node that has one, by id."""
    warnings: list[str]
    tailwind: int | None = None
    """The version of Tailwind that compiled its classes, if one did."""
    elements: dict[str, Element] = field(default_factory=dict)
    """The element that each node was made of, by id. Bare text has none."""


@dataclass(frozen=True, kw_only=True)
class Parsed:
    """Elements with their style sheets, ready for the cascade."""

    elements: list[Element]
    """Parents first. The first is `html`."""
    source: MarkupSource | Forest
    """What the browser tries selectors on."""
    sheets: Sheets
    sources: Sources
    window: tuple[float, float]
    whole: bool
    """It becomes one frame that stands for its window."""
    title: str = ""
    asked_size: tuple[float | None, float | None] = (None, None)
    bundled_fonts: bool = False
    """A family that it does not declare means the bundled font of that name."""
    tailwind: int | None = None
    has_scaffold: bool = False
    """It has the marks of an export."""
    has_variables: bool = False
    """It has an export's variables."""


async def convert(
    call: Call, parsed: Parsed, reader: MarkupReader, *, salt: str, root_properties: RootProperties
) -> Imported:
    """Turn parsed elements into records. Definitions and assets are added to the draft."""
    elements, source, sheets, sources = parsed.elements, parsed.source, parsed.sheets, parsed.sources
    window, whole, version, losses = parsed.window, parsed.whole, parsed.tailwind, sheets.losses
    width, height = parsed.asked_size
    suffix = blake2b(salt.encode(), digest_size=3).hexdigest()
    root = elements[0]
    body = next((each for each in root.elements() if each.tag == "body"), None) or Element("body", {})
    await call.progress(1, 4, "Matching styles")

    async def ask(question: CssQuestions) -> CssAnswers:
        if question["selectors"] and isinstance(source, Forest):
            question = {**question, "forest": source.as_json(elements)}
        elif question["selectors"] and not isinstance(source, Forest):
            question = {**question, "source": source}
        return await call.ask(MATCH_MARKUP, question)

    await reader.prepare(elements, sheets)
    read = partial(analyse_in_trees, captured=source.captured) if isinstance(source, Forest) else analyse
    asking = reader.asking(elements, sheets, ask)
    defined = await run_cascade(elements, sheets, asking, suffix, whole=whole, read=read)
    if isinstance(source, Forest):
        flatten(source)
        reader.flattened(root)
        elements = list(root.walk())
    if version == 3:
        write_out_opacities(elements)
    rename_gradient_variables(elements, defined)
    settle_drawings(elements, losses)
    await call.progress(2, 4, "Making nodes")
    if root_properties != "lift":
        follow_renamed_variables(call.draft, elements, defined)
    named = ((name, value) for name, value in sorted(declarations_of(elements)) if name in STYLE_PROPERTIES)
    check_styles_exist(call, styles_named_in([dict([each]) for each in named]), "html")
    has_variables = parsed.has_variables
    lifted = already_variables(call.draft, root) if root_properties == "bind" else set()
    modes: dict[str, str] = {}
    if root_properties == "lift" and (whole or has_variables):
        rules = [rule for rule in sheets.rules if rule.scope.group == 0]
        lifted, modes = lift_variables(call.draft, elements, defined, rules, losses, exported=has_variables)
    outer = _outer_properties(call, elements)
    context = _context(elements, whole, outer)
    drop_lifted(root, lifted)
    await reader.restructure(elements)
    clean(root, window, losses)

    exported = [each for each in body.elements() if PART in each.attrs] if parsed.has_scaffold else []
    if parsed.has_scaffold:
        body.children = roots.without_scaffold(body)
    restored = len(exported) == 1 and len(body.elements()) == 1
    frame = body.elements()[0].fields if restored else None
    if frame and "viewport" in frame:
        whole = False
        frame["viewport"] = {
            "width": width or frame["viewport"]["width"],
            "height": height or frame["viewport"]["height"],
        }
        frame["layout.width"] = {"mode": "fixed", "value": frame["viewport"]["width"]}
    elif restored:
        whole = bool(width or height)
    if whole:
        holder = Element("div", {}, children=[roots.page_frame(root, body, window, parsed.title)])
    else:
        holder = next((each for each in elements if HOLDER in each.attrs), body)
        roots.hand_down([root, body], holder.elements())
        roots.note_page_styles([root, body], losses)
        holder.css = ()

    members = list(holder.walk())
    declared = {definitions.family_of(each) for each in defined if each.at == "font-face"}
    fonts = frozenset(declared) if parsed.bundled_fonts and not restored else None
    # A variable may be all that names a font.
    defined = definitions.used(defined, declarations_of(members) | outer, window) if defined else []
    added = await _settle_values(call, members, defined, sources, losses, fonts)
    if not any(name in ("fill", "stroke") for each in members if not each.svg for name, _ in each.css):
        for drawing in (each for each in members if each.tag == "svg" and each is not holder):
            follow_current_color(drawing)

    nodes = Nodes(context, losses, class_names=version is None)
    top = nodes.add_children("", holder)
    records = reader.finish(_with_own_ids(nodes.records, members, suffix))
    top = [id for id in top if id in records]
    if modes:
        records |= {id: {**records[id], "modes": modes} for id in top}
    call.draft.adopt(added)
    await call.progress(3, 4, "Measuring")
    warnings = losses.warnings() + await reference_warnings(call, [*records.values(), *added.values()])
    return Imported(top, records, added, nodes.named, reader.warnings + warnings, version, nodes.elements)


def _outer_properties(call: Call, elements: list[Element]) -> set[Declaration]:
    """Return the document's variables that the markup uses."""
    names: set[str] = set()
    if call.draft.count("variable"):
        names = {name for _, value in declarations_of(elements) for name in variables_in(value)}
    return set(themes.declarations(call.draft, variables_behind(call.draft, names), {}))


def _context(elements: list[Element], whole: bool, outer: set[Declaration]) -> Context:
    css = declarations_of(elements)
    turned = any(each.attrs.get("dir", "ltr").lower() != "ltr" or each.tag == "bdi" for each in elements) or any(
        value not in ("ltr", "horizontal-tb") for name, value in css if name in ("direction", "writing-mode")
    )
    rare_fonts = any(name.startswith(_RESET_BY_FONT) for name, _ in css)
    return Context(
        left_to_right=not turned, plain_fonts=not rare_fonts, odd_variables=_odd_variables(css | outer, whole)
    )


def _odd_variables(css: set[Declaration], whole: bool) -> frozenset[str]:
    """Return the custom properties that may hold several words or none."""
    defined = [(name, value) for name, value in css if name.startswith("--")]
    odd = {name for name, value in defined if len(split(value)) != 1}
    if whole:
        odd |= {name for _, value in css for name in variables_in(value)} - {name for name, _ in defined}
    while more := {name for name, value in defined if value.startswith("var(") and odd & {*variables_in(value)}} - odd:
        odd |= more
    return frozenset(odd)


async def _settle_values(
    call: Call,
    members: list[Element],
    defined: list[Definition],
    sources: Sources,
    losses: Losses,
    own_fonts: frozenset[str] | None,
) -> dict[str, Record]:
    """Give every value its final form, and return the definitions to add.

    Unless `own_fonts` is `None`, a family that is bundled and not among them means the bundled font.
    """
    css = declarations_of(members)
    inner = {each[:2] for definition in defined for _, block in definition.blocks for each in block}
    loaded = [(each, name) for each in members if each.attrs for name in _loaded_attributes(each)]
    written = {url for _, value in css | inner for url in urls_in(value)} | {each.attrs[name] for each, name in loaded}
    addresses = {address: await sources.kept(address) for address in sorted(written)}
    for element, name in loaded:
        element.attrs[name] = addresses[element.attrs[name]]
        if not is_resource(element.attrs[name]):
            del element.attrs[name]
            losses.add(Loss.ADDRESS, f"<{element.tag} {name}>")

    def settled(declaration: Declaration) -> Declaration | None:
        name, value = declaration
        value = unframed(with_urls(value, addresses.__getitem__))
        if own_fonts is not None and name.startswith(("font", "--")):
            value = with_bundled(value, own_fonts)
        if allows_declaration(name, value):
            return name, value or " "
        losses.add(Loss.UNSAFE, name)
        return None

    final = {each: settled(each) for each in css | inner}
    wanted = [definitions.record_of(each, lambda block: tuple(filter(None, map(final.get, block)))) for each in defined]
    names = definitions.Names(call.draft, wanted, losses) if wanted else None
    if names:
        final = {old: new and names.follow(new) for old, new in final.items()}
    if any(old != new for old, new in final.items()):
        _restyle(members, cache(lambda block: tuple(filter(None, map(final.get, block)))))
    return {} if names is None else names.records


def _loaded_attributes(element: Element) -> set[str]:
    return element.attrs.keys() & ({"href"} if element.tag in ("image", "feImage") else {"src", "poster"})


def _restyle(members: list[Element], convert: Callable[[tuple[Declaration, ...]], tuple[Declaration, ...]]) -> None:
    for element in members:
        element.css = convert(element.css)
        element.variants = [(on, when, list(convert(tuple(css)))) for on, when, css in element.variants]


def _with_own_ids(records: dict[str, Record], members: list[Element], suffix: str) -> dict[str, Record]:
    """Add a suffix to the element ids that paint refers to, so that they clash with no other import's."""
    drawn = {each.attrs["id"] for each in members if each.svg and "id" in each.attrs}
    references = {id: painted_references(record) for id, record in records.items()} if drawn else {}
    referring = {id: found for id, found in references.items() if found}
    names = {id: with_suffix(id, suffix) for found in referring.values() for id in found & drawn}
    return {
        id: renamed(record, names) if id in referring or record.get("attrs.id") in names else record
        for id, record in records.items()
    }
