"""The tool that adds the starter kit to a design."""

from __future__ import annotations

from typing import Annotated

from pydantic import AfterValidator, Field

from centina_lab.core.model.messages import name_some
from centina_lab.core.tools.registry import LONG
from centina_lab.core.variables.editing import typed
from centina_lab.features.starter_kit.cheat_sheet import CheatSheet, cheat_sheet
from centina_lab.features.starter_kit.contents import components
from centina_lab.features.starter_kit.naming import Naming, kit_mains
from centina_lab.features.starter_kit.page import add_components, has_kit, kit_page
from centina_lab.features.starter_kit.theme import add_theme, set_accent
from centina_lab.plugins import Args, Call, Effect, MessageType, Records, tool

TAG_OF_THE_KIT = MessageType(
    "tag-of-the-kit",
    agent="<{tag}> names no component, so it is a plain element. The starter kit has one: run "
    'batch {{calls: [{{tool: "add_starter_kit"{args}}}]}}, and write this again.',
    person="<{tag}> names no component, so it is a plain layer. The starter kit has one: add the kit, and try again.",
)
PARTS_MISSING = MessageType(
    "kit-parts-missing",
    agent="The design has the kit already, without {names}. Pass restore: true to add what is missing.",
    person="The design has the kit already, without {names}.",
)


class AddStarterKit(Args):
    """The arguments of `add_starter_kit`."""

    accent: Annotated[
        Annotated[str, Field(max_length=200), AfterValidator(lambda text: typed("color", text))] | None,
        Field(description="The brand's colour."),
    ] = None
    restore: Annotated[bool, Field(description="Also bring back the parts that have been deleted.")] = False


class AddedKit(CheatSheet):
    """The kit's page, and how to build with the kit."""

    pageId: str | None
    """It has no page when it comes from a library."""
    ids: list[str]
    """The mains that this call added."""
    warnings: list[str]


@tool("system", Effect.WRITE, seconds=LONG)
async def add_starter_kit(call: Call, args: AddStarterKit) -> AddedKit:
    """Add a design system for apps, on a page of its own: accessible, responsive components (app shell, button, input,
    card, table, dialog…), variables in Light and Dark, and shared styles. The reply lists their tags, props and slots.
    A second call keeps the kit as it has been edited, and lists it again.
    """
    naming = Naming(call.draft)
    is_first = not has_kit(call.draft)
    adds = is_first or args.restore
    warnings = []
    if adds:
        warnings += naming.warnings() + await add_theme(call, is_first=is_first)
    elif naming.missing:
        warnings.append(PARTS_MISSING(names=name_some(each.name for each in naming.missing)))
    if args.accent is not None:
        warnings += set_accent(call, args.accent)
    ids = await add_components(call, naming, is_first=is_first) if adds and naming.missing else []
    return {**cheat_sheet(call.draft), "pageId": kit_page(call.draft), "ids": ids, "warnings": warnings}


def advise_on_tag(records: Records, tag: str) -> str | None:
    """Point to the kit, if adding it would bring this tag."""
    present = kit_mains(records)
    if not any(each.tag == tag and each.key not in present for each in components()):
        return None
    return TAG_OF_THE_KIT(tag=tag, args=", args: {restore: true}" if has_kit(records) else "")
