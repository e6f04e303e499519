"""The tool that makes a component from markup."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from centina_lab.core.components.names import hyphenated, loose, tag_for
from centina_lab.core.components.values import PropInfo, describe_props, mains_by_name
from centina_lab.core.model.instances import slots_of
from centina_lab.core.model.kinds import inner_name
from centina_lab.core.model.messages import name_some
from centina_lab.core.model.records import CLEARED, patched
from centina_lab.core.model.slots import is_bare_slot
from centina_lab.core.tools.nodes import Name
from centina_lab.core.tools.registry import LONG, PageArg
from centina_lab.features.component_markup.declared_props import Declaration, DeclaredProps
from centina_lab.features.component_markup.definition import Definition
from centina_lab.features.component_markup.writing import write_main
from centina_lab.features.importer.html import Imported, read_markup
from centina_lab.features.importer.losses import KEPT_AS_CSS
from centina_lab.features.live.rerun import RerunConflicts
from centina_lab.plugins import Args, Call, Effect, ToolError, new_id, tool


class DefineComponent(Args):
    name: Name
    html: str
    props: Annotated[
        dict[str, Declaration] | None,
        Field(description="Defaults. A list is a choice, a boolean a switch, a string a text or an image."),
    ] = None
    page: PageArg = None
    tailwind: bool | Literal["v3"] = False
    description: Annotated[str | None, Field(max_length=2000)] = None


class DefinedComponent(RerunConflicts):
    """A main component. `ids` repeats `id`."""

    id: str
    ids: list[str]
    tag: str
    """What makes an instance of it in markup."""
    props: dict[str, PropInfo]
    slots: list[str]
    warnings: list[str]


@tool("core", Effect.WRITE, seconds=LONG, method_returns="node")
async def define_component(call: Call, args: DefineComponent) -> DefinedComponent:
    """Make a component, or update the one of this name. Style options by the root's attributes: `[data-tone=alert] h2`,
    `[data-badge]`. `data-prop="title"` takes words, a picture or (on an x- tag) a component from a prop,
    `data-prop-ATTR` an attribute, and `data-if="badge"` (`!badge`, `tone=a|b`) visibility. `<slot>` and `<slot name>`
    take content. Use it in any markup: `<x-stat-card tone="alert" badge><p slot="footer">…</p></x-stat-card>`.
    """
    draft = call.draft
    if not hyphenated(args.name):
        raise ToolError("The name gives no tag.", fix="Put a letter or a digit in it.", path="name")
    main = mains_by_name(draft).get(loose(args.name))
    if main and "library" in draft[draft.page_of(main)]:
        main = None
    if main:
        call.node(main, "name", edit=True)
    page = draft.page_of(main) if main else call.page(args.page)
    call.edits_page(page, "page")
    imported = await read_component(call, args)
    key = draft[main]["componentKey"] if main else new_id()
    outcome = write_main(call, imported, key, main, page)
    [main] = outcome.roots
    if main in outcome.created:
        await call.place_roots([main])
    if args.description is not None:
        draft.update(main, {"componentDescription": args.description or None})
    return {
        "id": main,
        "ids": [main],
        "tag": tag_for(args.name),
        "props": describe_props(draft, main),
        "slots": list(slots_of(draft, main)),
        "warnings": _warnings(imported),
        **outcome.conflicts_json(),
    }


async def read_component(call: Call, args: DefineComponent) -> Imported:
    """Turn a component's markup into its layers. The top one has its name and its props."""
    definition = Definition(call, args.name, DeclaredProps(args.props or {}))
    salt = f"component {loose(args.name)}"
    imported = await read_markup(call, args.html, salt=salt, tailwind=args.tailwind, reader=definition)
    call.check()
    [root] = imported.roots
    top = patched(
        imported.nodes[root], {"name": args.name, "componentProps": definition.main["componentProps"] or None}
    )
    return replace(imported, nodes={**imported.nodes, root: top})


def _warnings(imported: Imported) -> list[str]:
    """An import's warnings. It has counted raw CSS once for each combination, so that is listed afresh."""
    warnings = [each for each in imported.warnings if getattr(each, "code", "") != KEPT_AS_CSS.code]
    names: dict[str, None] = {}
    for layer in imported.nodes.values():
        blocks = (css for field, css in layer.items() if inner_name(field) == "style.rawCss" and css != CLEARED)
        written = (name for css in blocks for name in css if not (name == "display" and is_bare_slot(layer)))
        names |= dict.fromkeys(name for name in written if not name.startswith("--"))
    return [*warnings, KEPT_AS_CSS(properties=name_some(names, quotes=""))] if names else warnings
