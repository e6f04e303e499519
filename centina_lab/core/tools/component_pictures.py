"""The small pictures of components that the editor shows in its lists."""

from __future__ import annotations

from hashlib import sha256
from typing import NotRequired

import orjson
from PIL import Image
from typing_extensions import TypedDict

from centina_lab.core.components.mains import find_main, screen_width
from centina_lab.core.editing.inheriting import inherited_type
from centina_lab.core.markup.sheet import RULE_KINDS
from centina_lab.core.markup.themes import canvas_rules, is_dark
from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft
from centina_lab.core.model.geometry import Rect
from centina_lab.core.model.variables import modes_at
from centina_lab.core.render.photo import photograph
from centina_lab.core.tools.registry import INTERNAL, Args, Effect, ImageResult, tool
from centina_lab.core.workspace.call import Call

_SAMPLE = "component-picture"
"""The id of the instance that is photographed. It is only ever in a draft."""
_MAX_WIDTH, _MAX_HEIGHT = 240, 160
_MAX_SCALE = 2
_MARGIN = 4
"""Room for an outline or a small shadow, in pixels."""
_LIGHT_TILE, _DARK_TILE = 238, 38
"""The greys of the tiles that the editor lays pictures on."""
_FAINT = 48
"""A picture is hard to see if none of its greys is this far from its tile's."""


class GetComponentPicture(Args):
    """The arguments of `get_component_picture`."""

    component_id: str
    known_look: str | None = None


class ComponentPicture(TypedDict):
    """`look` changes whenever the picture would. `width` and `height` are those of an instance."""

    look: str
    width: NotRequired[float]
    height: NotRequired[float]
    onDark: NotRequired[bool]
    """Whether the picture belongs on a dark tile."""


@tool(INTERNAL, Effect.READ)
async def get_component_picture(call: Call, args: GetComponentPicture) -> ImageResult[ComponentPicture]:
    """A small picture of a new instance on the person's page. None is taken if the look is known, or has no size."""
    draft, page = call.draft, call.page()
    main = find_main(draft, args.component_id, None)
    sample = {"kind": "node", "type": "instance", "name": "", "component": main, "place": draft.places(page, None)[0]}
    draft.put(_SAMPLE, sample)
    derive(draft)
    draft.put(_SAMPLE, {**inherited_type(draft, main), **screen_width(draft, main), **draft[_SAMPLE]})
    derive(draft)
    look = _look(draft, page)
    rect = None if look == args.known_look else (await call.rects([_SAMPLE]))[_SAMPLE]
    if not (rect and rect.width and rect.height):
        return ImageResult({"look": look})
    area = Rect(rect.x - _MARGIN, rect.y - _MARGIN, rect.width + 2 * _MARGIN, rect.height + 2 * _MARGIN)
    scale = min(_MAX_SCALE, _MAX_WIDTH / area.width, _MAX_HEIGHT / area.height)
    photo = await call.in_tab(page, lambda tab: photograph(tab, area, scale, root=_SAMPLE, background="transparent"))
    on_dark = _belongs_on_dark(photo.image(), in_dark_mode=is_dark(modes_at(draft)))
    reply: ComponentPicture = {"look": look, "width": rect.width, "height": rect.height, "onDark": on_dark}
    return ImageResult(reply, [("image/png", photo.data)])


def _belongs_on_dark(picture: Image.Image, *, in_dark_mode: bool) -> bool:
    """Choose the tile that suits the design's mode, unless the picture would be faint on it."""
    grey = _DARK_TILE if in_dark_mode else _LIGHT_TILE
    tile = Image.new("RGBA", picture.size, (grey, grey, grey))
    counts = Image.alpha_composite(tile, picture.convert("RGBA")).convert("L").histogram()
    stands_out = any(count and abs(level - grey) >= _FAINT for level, count in enumerate(counts))
    return in_dark_mode if stands_out else not in_dark_mode


def _look(draft: Draft, page: str) -> str:
    """A digest of all that decides how the sample looks."""
    nodes = [draft[id] for id in draft.subtree(_SAMPLE)]
    nodes[0] = {**nodes[0], "place": None}
    rules = [draft[id] for kind in RULE_KINDS for id in sorted(draft.ids(kind))]
    return sha256(orjson.dumps([nodes, rules, canvas_rules(draft, page)], option=orjson.OPT_SORT_KEYS)).hexdigest()
