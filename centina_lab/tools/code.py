"""Designs as code and as PDF."""

from __future__ import annotations

import asyncio

import orjson
from pydantic import Field

from centina_lab.exporter import addresses, framing
from centina_lab.exporter.component import Framework, as_file, bundled_fonts, code_of, component_name
from centina_lab.tools.paging import Offset
from centina_lab.tools.registry import LONG, Args, Effect, Result, tool
from centina_lab.workspace.call import Call

_SUFFIXES = {"html": (".html", ".htm"), "react": (".jsx", ".tsx"), "solid": (".jsx", ".tsx")}


class GetComponent(Args):
    node_id: str
    framework: Framework = "html"
    path: str | None = Field(None, description="Write it to this .html, .jsx or .tsx file instead.")
    overwrite: bool = False
    offset: Offset = 0


@tool("core", Effect.OUTSIDE, seconds=LONG)
async def get_component(call: Call, args: GetComponent) -> Result:
    """A node as code, without its canvas position: HTML with inline styles, which write_html takes back, or a React
    or Solid function component. States, media queries and fonts go in a scoped <style>. In a reply, stored images are
    the asset: references listed in `assets`; a file stands alone, with them as data: URIs.
    """
    file = None if args.path is None else call.new_file(args.path, _SUFFIXES[args.framework], args.overwrite)
    piece = await framing.component(call, args.node_id)
    name = component_name(call.draft[args.node_id]["name"])
    call.release()
    warnings = addresses.drop_private(call, piece)
    fonts = bundled_fonts(piece)
    piece.definitions += fonts if file else []
    stored = [each for each in addresses.addresses_in(piece) if addresses.is_stored(each)]
    if file:
        files, missing = await addresses.load(call, stored)
        addresses.inline(piece, files)
        warnings += missing
    code = await asyncio.to_thread(code_of, piece, args.framework, name)
    reply = {"framework": args.framework, "componentName": name, **({"warnings": warnings} if warnings else {})}
    if file:
        return {**reply, **await call.write_file(file, as_file(code, args.framework))}
    lists = {"assets": stored, "fonts": list(dict.fromkeys(font["family"] for font in fonts))}
    reply |= {key: values for key, values in lists.items() if values}
    rest = code[args.offset :]
    if (
        call.caller.actor.kind != "agent"
        or (part := _fitting(rest, call.reply_room - len(orjson.dumps(reply)))) == rest
    ):
        return {**reply, "code": rest}
    more = {**args.given(), "offset": args.offset + len(part)}
    return {**reply, "code": part, "truncated": True, "continueWith": more, "hint": "With path, a file gets it whole."}


def _fitting(code: str, room: int) -> str:
    """As many whole lines as take no more than `room` characters in JSON."""
    part = code[: max(room, 1000)]
    while len(part) > 1000 and (size := len(orjson.dumps(part))) > room:
        part = part[: max(len(part) * room // size - 1, 1000)]
    return code if part == code else part[: part.rfind("\n") + 1] or part
