"""The tools for images, fonts and icons."""

from __future__ import annotations

import base64
from collections import Counter
from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.editing.positioning import fixed, set_free
from centina_lab.core.editing.structure import destination, is_drawing
from centina_lab.core.markup.bundled_fonts import FAMILIES
from centina_lab.core.markup.editing import is_free
from centina_lab.core.markup.names import default_name
from centina_lab.core.markup.sheet import RULE_KINDS
from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.geometry import WorldRect, rect_json
from centina_lab.core.model.records import Record, new_id
from centina_lab.core.model.values import Color, Number
from centina_lab.core.tools.documents import Listing
from centina_lab.core.tools.paging import Paged, fit_reply
from centina_lab.core.tools.registry import INTERNAL, LONG, Args, Effect, Ids, Index, PageArg, tool
from centina_lab.core.workspace.call import Call
from centina_lab.features.assets import fonts, icons
from centina_lab.features.assets.embed import EmbedReport, embed
from centina_lab.features.assets.font_files import Script
from centina_lab.features.assets.fonts import FontFace, FontFamily
from centina_lab.features.assets.library import AssetInfo, describe_asset, store_picture
from centina_lab.features.assets.references import asset_ids
from centina_lab.features.assets.resources import load_resource
from centina_lab.features.assets.uploads import SUFFIXES, Upload, read_upload

_MAX_REPORTED = 30


class FileArgs(Args):
    path: str | None = Field(None, description="A file under the root. Give one of path, url and data.")
    url: str | None = Field(None, description="A public http(s) URL.")
    data: str | None = Field(None, description="Base64, or a data: URI.")

    async def read(self, call: Call) -> Upload:
        """Read the file that the arguments give."""
        return await read_upload(call, self.path, self.url, self.data, SUFFIXES)


class UploadAsset(FileArgs):
    name: str | None = Field(None, description="Shown by list_assets. Default: the file's name.")


@tool("assets", Effect.WRITE, seconds=LONG, open_world=True)
async def upload_asset(call: Call, args: UploadAsset) -> AssetInfo:
    """Keep an image with the document, and get its `src`, which reads `asset:<id>`.

    Use that anywhere an image goes: `<img src>`, `url(...)` in CSS, an image fill, or create_image. The same bytes
    are stored once. PNG, JPEG, GIF, WebP, AVIF, HEIC, BMP, ICO and SVG are taken.
    """
    upload = await args.read(call)
    src = await store_picture(call, upload.data, args.name or upload.name)
    id = src.removeprefix("asset:")
    return describe_asset(id, call.draft[id])


class AssetRow(AssetInfo):
    """A stored file, and how often the design uses it."""

    uses: int


class AssetList(Paged):
    """The files that are kept with the document."""

    assets: list[AssetRow]


@tool("assets", Effect.READ)
async def list_assets(call: Call, args: Listing) -> AssetList:
    """The images, recordings and fonts kept with the document, each with its `src` and the number of its `uses`."""
    records = call.draft
    ids = sorted(records.ids("asset"), key=lambda id: (str(records[id].get("name")), id))
    users = (records[id] for kind in ("node", *RULE_KINDS) for id in records.ids(kind))
    uses = Counter(asset_ids(users if ids else ()))
    rows: list[AssetRow] = [{**describe_asset(id, records[id]), "uses": uses[id]} for id in ids]
    shown, more = fit_reply(call, rows[args.offset :], lambda count: {"offset": args.offset + count})
    return {"assets": shown, **more}


class EmbedImages(Args):
    ids: Ids = Field(description="Nodes or pages; everything inside them is covered.")


@tool("core", Effect.WRITE, seconds=LONG, open_world=True)
async def embed_images(call: Call, args: EmbedImages) -> EmbedReport:
    """Download the http(s) images and fills in these subtrees into the document. Those that fail stay as they were."""
    report = await embed(call, call.nodes(args.ids, pages=True))
    embedded = report["embedded"]
    failures = report["failures"]
    if len(embedded) > _MAX_REPORTED:
        report |= {"embedded": embedded[:_MAX_REPORTED], "embeddedCount": len(embedded), "truncated": True}
    if len(failures) > _MAX_REPORTED:
        report |= {"failures": failures[:_MAX_REPORTED], "failuresCount": len(failures), "truncated": True}
    return report


class ListFonts(Listing):
    script: Script | None = Field(None, description="Only the families that can set this script.")


class FontList(Paged):
    """The font families that the document can use."""

    fonts: list[FontFamily]
    hint: NotRequired[str]


@tool("assets", Effect.READ)
async def list_fonts(call: Call, args: ListFonts) -> FontList:
    """The families that `textStyle.fontFamily` can name, with the scripts that each covers.

    `bundled` and `added` fonts look the same everywhere and go with exports. `system` fonts are installed on the
    server, and the person's browser may lack them.
    """
    call.leave_queue()
    rows = [row for row in await fonts.list_families(call) if args.script in (None, *row["scripts"])]
    if not rows:
        return {"fonts": [], "hint": f"No font here covers {args.script}. Add one with add_font."}
    shown, more = fit_reply(call, rows[args.offset :], lambda count: {**args.given(), "offset": args.offset + count})
    reply: FontList = {"fonts": shown}
    return {**reply, **more}


class AddFont(FileArgs):
    family: Annotated[str, Field(pattern=r"^[^\x00-\x1f,]{1,100}$")] | None = Field(
        None, description="The name to use it by. Default: the file's own."
    )
    weight: Annotated[int, Field(ge=1, le=1000)] | None = Field(None, description="Default: the file's own.")
    style: Literal["normal", "italic"] | None = None


class AddedFont(TypedDict):
    """The faces that were added, and the family to name them by."""

    family: str
    faces: list[FontFace]
    note: NotRequired[str]


@tool("assets", Effect.WRITE, seconds=LONG, open_world=True)
async def add_font(call: Call, args: AddFont) -> AddedFont:
    """Add a WOFF2, WOFF, TTF or OTF file to the document, for `textStyle.fontFamily` and CSS to name.

    Call it once for each weight or style. `url` may also be a font service's style sheet, whose faces are all added.
    """
    upload = await args.read(call)
    if upload.fetched and upload.fetched.mime_type == "text/css":
        faces = await fonts.add_sheet_faces(call, upload.fetched, args.family)
    else:
        descriptors = {"font-weight": args.weight, "font-style": args.style}
        given = {name: str(value) for name, value in descriptors.items() if value}
        faces = [await fonts.add_face(call, upload.data, upload.name, args.family, given)]
    reply: AddedFont = {"family": faces[0]["family"], "faces": faces}
    if reply["family"].lower() in map(str.lower, FAMILIES):
        reply["note"] = "Raw CSS gets this file, but textStyle.fontFamily keeps the bundled font of the same name."
    return reply


class SearchIcons(Listing):
    query: str = Field(min_length=1, max_length=200, description="Words for what it shows, such as 'shopping cart'.")
    limit: int = Field(20, ge=1, le=200)
    svg: bool = Field(False, description="Add each icon's markup, to use inside write_html.")


class IconRow(TypedDict):
    """An icon that a search found."""

    name: str
    tags: list[str]
    svg: NotRequired[str]


class IconList(Paged):
    """The icons that a search found, best first."""

    icons: list[IconRow]


@tool("assets", Effect.READ, needs_document=False)
async def search_icons(call: Call, args: SearchIcons) -> IconList:
    """Search the bundled Lucide icons by name and meaning, best first. insert_icon takes a `name`."""
    found = icons.search_icons(args.query, args.offset + args.limit)[args.offset :]
    rows: list[IconRow] = [{"name": icon["name"], "tags": icon["tags"]} for icon in found]
    if args.svg:
        for row in rows:
            row["svg"] = icons.icon_svg(row["name"])
    shown, more = fit_reply(call, rows, lambda count: {**args.given(), "offset": args.offset + count})
    return {"icons": shown, **more}


class InsertIcon(Args):
    name: str = Field(min_length=1, max_length=200, description="From search_icons.")
    parent_id: str | None = None
    index: Index | None = None
    x: Number | None = None
    y: Number | None = None
    size: Annotated[Number, Field(gt=0, le=100_000)] = 24
    color: Color | None = Field(None, description="Default: the colour of the text around it.")
    stroke_width: Annotated[Number, Field(gt=0, le=24, description="On the icon's 24 × 24 grid.")] = 2
    page: PageArg = None


class InsertedIcon(TypedDict):
    """The node that an icon became."""

    id: str
    ids: list[str]
    name: str
    """The icon's own name, which differs when an alias was given."""
    worldRect: WorldRect | None


@tool("assets", Effect.WRITE)
async def insert_icon(call: Call, args: InsertIcon) -> InsertedIcon:
    """Add a Lucide icon as an editable SVG node, to a parent or to the page."""
    name, shapes = icons.icon_shapes(args.name)
    parent = destination(call, args.parent_id, args.page)
    if is_drawing(call.draft[parent]):
        raise ToolError("An SVG holds only shapes.", fix="Put the icon beside it.", path="parentId")
    drawing = _svg_node("svg", {**icons.icon_attributes(args.stroke_width), "aria-hidden": "true"}, name)
    look = {"layout.mode": "block", "layout.width": fixed(args.size), "layout.height": fixed(args.size)}
    place = call.draft.places(parent, args.index)[0]
    id = new_id()
    call.draft.put(id, {**drawing, **look, "layout.shrink": 0, "place": place})
    call.draft.update(id, {"textStyle.color": args.color})
    for (tag, attrs), place in zip(shapes, call.draft.places(id, None, len(shapes)), strict=True):
        call.draft.put(new_id(), {**_svg_node(tag, attrs, default_name(tag)), "place": place})
    if call.draft.is_root(id):
        await call.place_roots([id], x=args.x, y=args.y)
    elif args.x is not None or args.y is not None or is_free(call.scene, id):
        set_free(call, id)
        call.draft.update(id, {"layout.x": args.x or 0, "layout.y": args.y or 0})
    rects = await call.rects([id])
    return {"id": id, "ids": [id], "name": name, "worldRect": rect_json(rects[id])}


def _svg_node(tag: str, attrs: dict[str, str], name: str) -> Record:
    return {"kind": "node", "type": "svg", "tag": tag, "name": name, **{f"attrs.{key}": attrs[key] for key in attrs}}


class GetResource(Args):
    url: str


class LoadedResource(TypedDict):
    """A file for a view to paint with."""

    mimeType: str
    data: str
    """Its bytes in base64."""


@tool(INTERNAL, Effect.READ)
async def get_resource(call: Call, args: GetResource) -> LoadedResource:
    """The bytes of an image or a font, for a view to paint with."""
    call.release()
    mime_type, data = await load_resource(call.settings, call.document, args.url)
    return {"mimeType": mime_type, "data": base64.b64encode(data).decode()}
