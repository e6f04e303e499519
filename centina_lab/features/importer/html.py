"""Turns markup into records, without changing the document's nodes."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Literal

from centina_lab.core.markup import themes
from centina_lab.core.markup.allowlist import allows_declaration, is_resource
from centina_lab.core.markup.bundled_fonts import with_bundled
from centina_lab.core.markup.conditions import unframed
from centina_lab.core.markup.css_text import Declaration, split, urls_in, variables_in, with_urls
from centina_lab.core.markup.element_ids import painted_references, renamed, with_suffix
from centina_lab.core.markup.lifting import Context
from centina_lab.core.markup.mapping import DEFAULT_WINDOW
from centina_lab.core.markup.scaffold import PART
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.limits import MAX_NODES
from centina_lab.core.model.records import Record
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES, styles_named_in
from centina_lab.core.model.variables import variables_behind
from centina_lab.core.variables.style_names import check_styles_exist
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets.checks import reference_warnings
from centina_lab.features.assets.tailwind import compile_tailwind
from centina_lab.features.importer import definitions, roots
from centina_lab.features.importer.cascade import run_cascade
from centina_lab.features.importer.cleaning import clean
from centina_lab.features.importer.dom import Element, declarations_of, elements_from
from centina_lab.features.importer.drawings import is_svg_file, settle_drawings
from centina_lab.features.importer.hooks import MarkupReader, markup_reader
from centina_lab.features.importer.icons import follow_current_color
from centina_lab.features.importer.lines import note_sources
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.nodes import Nodes
from centina_lab.features.importer.queries import MATCH_MARKUP, PARSE_MARKUP, CssAnswers, CssQuestions, MarkupSource
from centina_lab.features.importer.sheets import Definition, Scope, Sheets
from centina_lab.features.importer.sources import Sources, absolute
from centina_lab.features.importer.tailwind3 import (
    compile_version_3,
    is_for_version_3,
    rename_gradient_variables,
    write_out_opacities,
)
from centina_lab.features.importer.utilities import NOT_COMPILED, UNDEFINED_UTILITIES, undefined_utilities
from centina_lab.features.importer.variables import (
    already_variables,
    drop_lifted,
    follow_renamed_variables,
    lift_variables,
)

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_WHOLE_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<(?!style|link|meta)([a-zA-Z]+)")
_TAG_OR_RAW_TEXT = re.compile(r"<(script|style|textarea|template)\b.*?(?:</\1|\Z)|<[a-z]", re.IGNORECASE | re.DOTALL)
_UNREADABLE = re.compile(r"\w{0,20}\ufffd\w{0,20}")
HOLDER = "data-centina-holder"
_TABLE_CONTEXTS = {
    **dict.fromkeys(("td", "th"), "<table><tbody><tr"),
    **dict.fromkeys(("thead", "tbody", "tfoot", "caption", "colgroup"), "<table"),
    "tr": "<table><tbody",
    "col": "<table><colgroup",
}
_RESET_BY_FONT = ("font-variant", "font-feature", "font-variation", "font-stretch", "font-kerning", "font-optical")


TailwindChoice = bool | Literal["auto", "v3"]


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


async def read_markup(
    call: Call,
    html: str,
    *,
    salt: str,
    width: float | None = None,
    height: float | None = None,
    tailwind: TailwindChoice | None = None,
    file: Path | None = None,
    in_drawing: bool = False,
    root_properties: Literal["lift", "keep", "bind"] = "keep",
    reader: MarkupReader | None = None,
) -> Imported:
    """Turn markup into records.

    The same markup and `salt` give the same field values; element ids that paint refers to depend on the salt.

    Definitions, and assets from beside `file`, are added to the draft. The custom properties of a page's root stay its
    own, become variables (`lift`), or give way to the variables that have their names (`bind`). With no choice of
    `tailwind`, only markup that says it is for Tailwind 3 is compiled.
    """
    losses = Losses()
    reader = reader or next(iter(markup_reader), MarkupReader)(call)
    html = reader.rewrite(html)
    suffix = blake2b(salt.encode(), digest_size=3).hexdigest()
    window = (width or DEFAULT_WINDOW[0], height or DEFAULT_WINDOW[1])
    bare = _COMMENT.sub("", html)
    if "\ufffd" in bare:
        for word in _UNREADABLE.findall(bare):
            losses.add(Loss.ENCODING, word)
    is_svg = is_svg_file(bare)
    whole = bool(width or height or (_WHOLE_PAGE.search(bare) and not is_svg))
    source: MarkupSource = {"html": html if whole or is_svg else _in_context(html, bare, in_drawing), "xml": is_svg}
    limited: MarkupSource = {**source, "most": MAX_NODES}
    rows = None if _has_too_many_tags(bare) else await call.ask(PARSE_MARKUP, limited)
    if rows is None:
        problem = f"The markup has more than {MAX_NODES:,} elements, which is the most that a document holds."
        raise ToolError(problem, fix="Import a part of it.", path="html")
    elements = elements_from(rows)
    del rows
    whole = whole and reader.makes_pages
    if file:
        await asyncio.to_thread(note_sources, elements, html)
    root = elements[0]
    body = next((each for each in root.elements() if each.tag == "body"), None) or Element("body", {})
    title = next((" ".join(each.text().split()) for each in elements if each.tag == "title" and not each.svg), "")

    sources = Sources(call, file, losses)
    sheets = Sheets(sources.sheet, losses)
    says_version_3 = is_for_version_3(elements, by_directive=whole or tailwind is not True)
    if tailwind == "v3" or (tailwind is not False and says_version_3):
        version, notes = await _gather_for_version_3(call, elements, sheets, sources, tailwind)
    else:
        version, notes = await _gather_for_version_4(call, html, elements, sheets, sources, tailwind)
    await call.progress(1, 4, "Matching styles")

    async def ask(question: CssQuestions) -> CssAnswers:
        if question["selectors"]:
            question = {**question, "source": source}
        return await call.ask(MATCH_MARKUP, question)

    await reader.prepare(elements, sheets)
    defined = await run_cascade(elements, sheets, reader.asking(elements, sheets, ask), suffix, whole=whole)
    if version == 3:
        write_out_opacities(elements)
    rename_gradient_variables(elements, defined)
    settle_drawings(elements, losses)
    await call.progress(2, 4, "Making nodes")
    if root_properties != "lift":
        follow_renamed_variables(call.draft, elements, defined)
    named = ((name, value) for name, value in sorted(declarations_of(elements)) if name in STYLE_PROPERTIES)
    check_styles_exist(call, styles_named_in([dict([each]) for each in named]), "html")
    has_variables = f'{PART}="variables"' in html
    lifted = already_variables(call.draft, root) if root_properties == "bind" else set()
    modes: dict[str, str] = {}
    if root_properties == "lift" and (whole or has_variables):
        lifted, modes = lift_variables(call.draft, elements, defined, sheets.rules, losses, exported=has_variables)
    context = _context(elements, whole, _outer_properties(call, elements))
    drop_lifted(root, lifted)
    await reader.restructure(elements)
    clean(root, window, losses)

    exported = [each for each in body.elements() if PART in each.attrs] if PART in html else []
    if PART in html:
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
        title = title or (file.stem if file else "")
        holder = Element("div", {}, children=[roots.page_frame(root, body, window, title)])
    else:
        holder = next((each for each in elements if HOLDER in each.attrs), body)
        roots.hand_down([root, body], holder.elements())
        roots.note_page_styles([root, body], losses)
        holder.css = ()

    members = list(holder.walk())
    declared = {definitions.family_of(each) for each in defined if each.at == "font-face"}
    fonts = None if (whole and not is_svg) or restored else frozenset(declared)
    added = await _settle_values(call, members, defined, sources, losses, window, fonts)
    if not any(name in ("fill", "stroke") for each in members if not each.svg for name, _ in each.css):
        for drawing in (each for each in members if each.tag == "svg" and each is not holder):
            follow_current_color(drawing)

    nodes = Nodes(context, losses, class_names=version is None)
    top = nodes.add_children("", holder)
    records = reader.finish(_with_own_ids(nodes.records, members, suffix))
    top = [id for id in top if id in records]
    if modes:
        records |= {id: {**records[id], "modes": modes} for id in top}
    if file:
        name = file.relative_to(call.workspace.root).as_posix()
        records |= {id: {**records[id], "sourceFile": name} for id in top}
    call.draft.adopt(added)
    await call.progress(3, 4, "Measuring")
    notes += reader.warnings
    warnings = losses.warnings() + await reference_warnings(call, [*records.values(), *added.values()])
    return Imported(top, records, added, nodes.named, notes + warnings, version)


async def _gather_for_version_3(
    call: Call, elements: list[Element], sheets: Sheets, sources: Sources, tailwind: TailwindChoice | None
) -> tuple[int | None, list[str]]:
    """Add the markup's sheets and Tailwind 3's. Return the version if it compiled, and warnings."""
    try:
        compiled = await compile_version_3(call, elements, sources, sheets.losses)
    except ToolError as error:
        if tailwind in (True, "v3"):
            raise
        await _gather_sheets(elements, sheets, sources)
        return None, [NOT_COMPILED(problem=str(error.problem))]
    await _gather_sheets(compiled, sheets, sources)
    return 3, []


async def _gather_for_version_4(
    call: Call, html: str, elements: list[Element], sheets: Sheets, sources: Sources, tailwind: TailwindChoice | None
) -> tuple[int | None, list[str]]:
    """Add the markup's sheets, and Tailwind 4's if that is wanted. Return the version if it compiled, and warnings."""
    if tailwind is True:
        await sheets.add(await compile_tailwind(call, html), Scope())
    await _gather_sheets(elements, sheets, sources)
    if tailwind is True:
        return 4, []
    utilities = undefined_utilities(elements, sheets)
    if not utilities:
        return None, []
    if not tailwind:
        return None, [UNDEFINED_UTILITIES(classes=", ".join(utilities[:3]))]
    try:
        css = await compile_tailwind(call, html)
    except ToolError as error:
        return None, [NOT_COMPILED(problem=str(error.problem))]
    # All of it is in layers, so the markup's own rules win although they came first.
    await sheets.add(css, Scope())
    return 4, []


def _has_too_many_tags(bare: str) -> bool:
    """Count tags roughly, since millions of them would crash the browser before it could."""
    return bare.count("<") > MAX_NODES and any(islice(_TAG_OR_RAW_TEXT.finditer(bare), MAX_NODES, None))


def _in_context(html: str, bare: str, in_drawing: bool) -> str:
    """Put rows, cells and shapes inside a table or a drawing, since they are only parsed there."""
    first = _FIRST_TAG.search(bare)
    opening = "<svg" if in_drawing else _TABLE_CONTEXTS.get(first[1].lower() if first else "")
    return f"{opening} {HOLDER}>{html}" if opening else html


async def _gather_sheets(elements: list[Element], sheets: Sheets, sources: Sources) -> None:
    for element in elements:
        attrs = element.attrs
        if element.tag == "base" and attrs.get("href", "").startswith(("http", "//")):
            sources.base = absolute("", attrs["href"])
        if element.tag not in ("style", "link") or attrs.get("type", "").lower() not in ("", "text/css"):
            continue
        scope = Scope(sources.base).under("media", attrs.get("media", "").strip())
        kinds = attrs.get("rel", "").lower().split()
        if element.tag == "style":
            await sheets.add(element.text(), scope)
        elif "stylesheet" in kinds and "alternate" not in kinds and "disabled" not in attrs and attrs.get("href"):
            await sheets.link(attrs["href"], scope)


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
    window: tuple[float, float],
    own_fonts: frozenset[str] | None,
) -> dict[str, Record]:
    """Give every value its final form, and return the definitions to add.

    Unless `own_fonts` is `None`, a family that is bundled and not among them means the bundled font.
    """
    css = declarations_of(members)
    defined = definitions.used(defined, css, window) if defined else []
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
