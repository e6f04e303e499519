"""The tool that ties a main component to the team's own component in code."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.components.values import find_option, find_prop
from centina_lab.core.model.instances import is_main, slots_of
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.slots import DEFAULT_SLOT
from centina_lab.core.model.values import brief
from centina_lab.features.exporter.code.model import CHILDREN
from centina_lab.features.exporter.links import LINK, OWN_LINK, CodeLink, RenamedChoice, stored_link
from centina_lab.plugins import Args, Call, Effect, ToolError, tool

_EXPORT = re.compile(r"default|[A-Z][A-Za-z0-9_]*")
_PROP = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_MODULE = re.compile(r"[\w@#~$.][\w@#~$.+:/ ()\[\]-]*")

NOT_A_COMPONENT = MessageType(
    "link-needs-component",
    agent="{name!r} is neither a main component nor an instance of one.",
    fix="get_components lists them.",
    person="“{name}” is not a component, so it cannot be linked to code.",
)
BAD_MODULE = MessageType(
    "link-bad-module",
    agent="{given} is not a module's name.",
    fix="Write it as in an import, such as @acme/ui or ./ui/Button.",
    person="{given} is not the name of a module. Write it as in an import, such as @acme/ui or ./ui/Button.",
)
BAD_EXPORT = MessageType(
    "link-bad-export",
    agent="{given} cannot be a component's name in code.",
    fix="Start it with a capital letter, or say default for the default export.",
    person="{given} cannot be a component's name in code. Start it with a capital, or type default.",
)
BAD_PROP = MessageType(
    "link-bad-prop",
    agent="{given} cannot be a prop's name in code.",
    fix="Use letters, digits and hyphens.",
    person="{given} cannot be a prop's name in code. Use letters, digits and hyphens.",
)
SAME_PROP = MessageType(
    "link-same-prop",
    agent="Two props would both be passed as {given}.",
    fix="Rename one, or leave one out with null.",
    person="Two props would both be passed as {given}. Give one another name.",
)


class LinkComponent(Args):
    node_id: Annotated[str, Field(description="A main component, or an instance of one.")]
    import_from: Annotated[
        str | None,
        Field(max_length=300, description="The module. A relative one starts from src/. null removes the link."),
    ]
    name: Annotated[
        str | None, Field(max_length=100, description="Its export, or default. Default: the component's name.")
    ] = None
    props: Annotated[
        dict[str, str | RenamedChoice | None] | None,
        Field(description="Their name for each prop or slot. children passes it as content, and null leaves it out."),
    ] = None


class LinkedComponent(TypedDict):
    """A main component, and the link that it now has."""

    id: str
    link: CodeLink | None


@tool("system", Effect.WRITE)
async def link_component(call: Call, args: LinkComponent) -> LinkedComponent:
    """Make exported React, Vue and Solid code import the team's own component in place of a generated one, with props
    renamed as `props` says: {"label": "children", "tone": {"name": "variant", "options": {"alert": "danger"}}}.
    """
    node = call.node(args.node_id)
    id = node.get("component", args.node_id)
    if not is_main(call.draft.get(id)):
        raise ToolError(NOT_A_COMPONENT(name=node["name"]), path="nodeId")
    is_copy = "library" in call.draft[call.draft.page_of(id)]
    if not is_copy:
        call.node(id, edit=True)
    link = None if args.import_from is None else _checked(call, id, args.import_from.strip(), args)
    call.draft.update(id, {OWN_LINK: link} if is_copy else {LINK: link, OWN_LINK: None})
    return {"id": id, "link": stored_link(call.draft[id])}


def _checked(call: Call, main: str, module: str, args: LinkComponent) -> CodeLink:
    if not _MODULE.fullmatch(module):
        raise ToolError(BAD_MODULE(given=brief(module)), path="importFrom")
    link: CodeLink = {"importFrom": module}
    if args.name is not None:
        if not _EXPORT.fullmatch(args.name):
            raise ToolError(BAD_EXPORT(given=brief(args.name)), path="name")
        link["name"] = args.name
    if args.props:
        link["props"] = dict(_renamed(call, main, name, theirs) for name, theirs in args.props.items())
        _refuse_twins(call, main, link["props"])
    return link


def _renamed(call: Call, main: str, name: str, theirs: str | RenamedChoice | None) -> tuple[str, str | RenamedChoice]:
    """Check one renaming, and return it with the design's own spellings."""
    path = f"props.{name}"
    spelt = theirs.get("name") if isinstance(theirs, dict) else theirs
    if spelt and not _PROP.fullmatch(spelt):
        raise ToolError(BAD_PROP(given=brief(spelt)), path=path)
    slot = DEFAULT_SLOT if name == CHILDREN else name
    if slot in slots_of(call.draft, main):
        return CHILDREN if slot == DEFAULT_SLOT else slot, spelt or ""
    prop = find_prop(call.draft[main], name, path)
    if isinstance(theirs, dict):
        theirs = {**theirs, "options": {find_option(prop, ours, path): new for ours, new in theirs["options"].items()}}
    return prop["name"], theirs or ""


def _refuse_twins(call: Call, main: str, renamed: dict[str, str | RenamedChoice]) -> None:
    slots = (CHILDREN if slot == DEFAULT_SLOT else slot for slot in slots_of(call.draft, main))
    passed: set[str] = set()
    for name in dict.fromkeys([*(prop["name"] for prop in call.draft[main].get("componentProps", ())), *slots]):
        theirs = renamed.get(name, name)
        spelt = theirs.get("name", name) if isinstance(theirs, dict) else theirs
        if spelt in passed:
            raise ToolError(SAME_PROP(given=brief(spelt)), path="props")
        passed |= {spelt} if spelt else set()
