"""Makes the slide for one display list. Each step replaces some items, and what is left is converted one by one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from centina_lab.features.display_list.fonts import Fonts
from centina_lab.features.display_list.model import Area, DisplayList, Rgba
from centina_lab.features.display_list.walking import leaves as leaves_of
from centina_lab.features.powerpoint.convert.blocks import Block, read_block
from centina_lab.features.powerpoint.convert.boxes import box_shapes, hand_shadow_over
from centina_lab.features.powerpoint.convert.bullets import attach_bullets
from centina_lab.features.powerpoint.convert.clipping import Clip
from centina_lab.features.powerpoint.convert.connectors import back_label, connector_of, glue_connectors
from centina_lab.features.powerpoint.convert.fills import Unsayable
from centina_lab.features.powerpoint.convert.grouping import grouped
from centina_lab.features.powerpoint.convert.layers import Layers
from centina_lab.features.powerpoint.convert.leaves import Flattener, Leaf, Losses, Setting
from centina_lab.features.powerpoint.convert.lettering import lettering_losses
from centina_lab.features.powerpoint.convert.roles import find_roles, mark_number
from centina_lab.features.powerpoint.convert.shapes import VECTOR_IMAGE, image_shapes, path_shapes, photographed
from centina_lab.features.powerpoint.convert.stacks import loosen, put_into, stack_of, text_box
from centina_lab.features.powerpoint.convert.tables import table_parts
from centina_lab.features.powerpoint.geometry import Affine, holds, overlap
from centina_lab.features.powerpoint.model import RECTANGLE, Bitmap, Drawn, Gradient, Role, Shape, Slide, Solid, over
from centina_lab.plugins import Records

_WHITE: Rgba = (255, 255, 255, 1)
_MAX_DESCRIPTION = 500


def slide_of(found: DisplayList, fonts: Fonts, records: Records, area: Area, position: int) -> tuple[Slide, Losses]:
    """Return the slide that shows `area` of a frame's plane, and what it could not keep. Its pictures are not made."""
    converter = _Converter(found, fonts, Layers(found["layers"], records), area)
    return converter.slide(position), converter.losses


class _Converter:
    def __init__(self, found: DisplayList, fonts: Fonts, layers: Layers, area: Area) -> None:
        self.losses = Losses()
        self._found = found
        self._fonts = fonts
        self._layers = layers
        self._area = area
        self._frame: Area = (0, 0, found["width"], found["height"])
        clips = () if holds(self._frame, area) else (Clip.of({"rect": self._frame}),)
        self._leaves = list(Flattener(found, self.losses).leaves(found["items"], Setting(Affine(), clips=clips)))
        self._order = {leaf: index for index, leaf in enumerate(self._leaves)}
        self._blocks: dict[Leaf, Block] = {}
        self._roles: dict[Block, Role] = {}
        self._done: dict[Leaf, Sequence[Drawn]] = {}
        """What stands in the place of each item that a step has dealt with."""

    def slide(self, position: int) -> Slide:
        slide = Slide(self._layers[0]["name"], self._area)
        self._take_background(slide)
        self._read_texts(over(slide.background.color, _WHITE) if isinstance(slide.background, Solid) else _WHITE)
        self._drop(attach_bullets(self._leaves, self._blocks, self._layers))
        self._roles = find_roles(
            [self._blocks[leaf] for leaf in self._left() if leaf in self._blocks], self._layers, position
        )
        for block, role in self._roles.items():
            if role == "number":
                mark_number(block)
        for box, image in pairwise(self._left()):
            hand_shadow_over(box, image)
        within = self._leaves_by_layer()
        self._drop_highlights(within)
        self._make_tables(within)
        self._fill_boxes(within)
        self._join_paragraphs(within)
        drawn = [
            each for leaf in self._leaves for each in (self._done[leaf] if leaf in self._done else self._one(leaf))
        ]
        self._choose_body(drawn)
        for shape in (each for each in drawn if isinstance(each, Shape) and each.role):
            if shape.body and not (shape.body.wraps or shape.fill or shape.line) and shape.matrix == Affine():
                loosen(shape, self._frame[2])
        for each in drawn:
            if isinstance(each, Shape) and not each.body:
                each.href = self._layers.link(each.layer)
        glue_connectors(drawn, self._layers)
        slide.children = grouped(drawn, self._layers)
        slide.ornaments = self._ornaments(slide)
        return slide

    def _ornaments(self, slide: Slide) -> list[Shape]:
        """Return the plain shapes at the very back that lie directly in the frame."""
        attached = {end.shape for each in slide.drawn() if isinstance(each, Shape) for end in each.ends if end}
        ornaments = []
        for child in slide.children:
            if not isinstance(child, Shape) or self._layers[child.layer]["parent"] not in (None, 0):
                break
            if child.body or child.href or any(child.ends) or child in attached or isinstance(child.fill, Bitmap):
                break
            ornaments.append(child)
        return ornaments

    def _left(self, leaves: list[Leaf] | None = None) -> list[Leaf]:
        return [leaf for leaf in (self._leaves if leaves is None else leaves) if leaf not in self._done]

    def _drop(self, leaves: Collection[Leaf]) -> None:
        self._done |= dict.fromkeys(leaves, ())

    def _leaves_by_layer(self) -> dict[int, list[Leaf]]:
        """Return the items within each layer, with the layers in document order."""
        within = defaultdict(list)
        for leaf in self._left():
            for layer in self._layers.lineage(leaf.layer):
                within[layer].append(leaf)
        return dict(sorted(within.items()))

    def _take_background(self, slide: Slide) -> None:
        """Make the frame's fill the background. A slide has one, so what lies over that stays a shape."""
        leaf = self._leaves[0] if self._leaves else None
        if leaf is None or leaf.layer or leaf.item["kind"] not in ("box", "picture") or self._is_only_text(leaf):
            return
        if leaf.item["kind"] == "box":
            square = [{**layer, "area": {"rect": layer["area"]["rect"]}} for layer in leaf.item["backgrounds"]]
            leaf.item = {**leaf.item, "shadows": [], "backgrounds": square}  # type: ignore[typeddict-item]
        shapes = [each for each in self._one(leaf) if isinstance(each, Shape)]
        for shape in list(shapes):
            fill = shape.fill
            covers = shape.outline == RECTANGLE and holds(
                shape.rect, self._frame, shape.line.width if shape.line else 1
            )
            fits = isinstance(fill, Solid) or holds(self._frame, self._area)
            if not (fill and covers and fits and shape.matrix == Affine()) or (
                slide.background and not _is_opaque(fill)
            ):
                break
            slide.background, shape.fill = fill, None
            if not shape.line:
                shapes.remove(shape)
        self._done[leaf] = shapes

    def _is_only_text(self, leaf: Leaf) -> bool:
        return leaf.item["kind"] == "picture" and leaf.item["part"] != "box"

    def _read_texts(self, backdrop: Rgba) -> None:
        for leaf in self._left():
            if leaf.item["kind"] != "text":
                continue
            for run in leaf.item["runs"]:
                run["href"] = self._layers.link(run["layer"]) or ""
            try:
                block = read_block(leaf, leaf.item, self._found["styles"], backdrop, self.losses)
            except Unsayable as cause:
                leaf.cause = str(cause)
                continue
            if block is None:
                self._drop([leaf])
            else:
                back_label(block, self._layers)
                self._blocks[leaf] = block
                owner = self._layers.nearest(leaf.layer, "table") or leaf.layer
                lost = lettering_losses(leaf.item, self._found["styles"], self._fonts)
                self.losses.simplified += [(owner, loss) for loss in lost]

    def _drop_highlights(self, within: dict[int, list[Leaf]]) -> None:
        """Leave the background of a few words to their highlight, which moves with them.

        If they are a whole paragraph, as in a badge, their box holds them instead.
        """
        boxes: dict[int, list[Leaf]] = defaultdict(list)
        for leaf in self._left():
            if leaf.item["kind"] == "box" and self._layers[leaf.layer]["inline"]:
                boxes[leaf.layer].append(leaf)
        for block in self._blocks.values() if boxes else ():
            lineages = [self._layers.lineage(run["layer"]) for run in block.item["runs"] if run["text"].strip()]
            for layer in {each for lineage in lineages for each in lineage} & boxes.keys():
                if len(boxes[layer]) == 1 == len(block.lines) and all(layer in lineage for lineage in lineages):
                    self._make_badge(boxes[layer][0], block)
                elif any(run.highlight for run in block.runs):
                    for leaf in boxes[layer]:
                        self._drop_color(leaf)

    def _make_badge(self, box: Leaf, block: Block) -> None:
        for run in block.runs:
            run.highlight = None
        if block.leaf not in self._done and not block.bullet:
            self._fill_box(box, [block], (block.lines[0].left, block.lines[0].right))

    def _drop_color(self, leaf: Leaf) -> None:
        assert leaf.item["kind"] == "box"
        others = [layer for layer in leaf.item["backgrounds"] if layer["paint"]["kind"] != "solid"]
        leaf.item = {**leaf.item, "backgrounds": others}
        if not (others or leaf.item["shadows"] or "borders" in leaf.item):
            self._drop([leaf])

    def _make_tables(self, within: dict[int, list[Leaf]]) -> None:
        for layer, leaves in within.items():
            left = self._left(leaves) if self._layers[layer].get("table") else []
            if not left or any(leaf.cause and leaf.layer == layer for leaf in left):
                continue
            parts = table_parts(layer, left, self._blocks, self._layers, self.losses)
            if parts is None:
                self.losses.simplified.append((layer, "its rows and columns, since it is turned or too large"))
                continue
            beneath = [each for leaf in parts.beneath for each in self._one(leaf)]
            self._drop([*parts.replaced, *parts.beneath])
            first = leaves[0]
            on_top = self._done[first] if first in self._done else self._one(first)
            self._done[first] = [*beneath, parts.table, *on_top]

    def _fill_boxes(self, within: dict[int, list[Leaf]]) -> None:
        """Make one shape of each box that has only words in it."""
        for layer, leaves in within.items():
            box, *others = leaves
            if not (layer and others and box.layer == layer and box.item["kind"] == "box") or box in self._done:
                continue
            words = [leaf for leaf in others if self._done.get(leaf) != ()]
            if words and all(leaf in self._blocks and leaf not in self._done for leaf in words):
                x, _, width, _ = self._layers[layer]["content"]
                self._fill_box(box, [self._blocks[leaf] for leaf in words], (x, x + width))

    def _fill_box(self, box: Leaf, blocks: list[Block], edges: tuple[float, float]) -> None:
        assert box.item["kind"] == "box"
        members = [box, *(block.leaf for block in blocks)]
        has_role = any(block in self._roles for block in blocks)
        if (has_role and len(blocks) > 1) or blocks[0].matrix != box.setting.matrix or self._is_parted(members):
            return
        stack = stack_of(sorted(blocks, key=lambda block: block.lines[0].baseline), edges, centres=True)
        losses = Losses()
        try:
            shapes, face = box_shapes(box, box.item, self._found["images"], losses)
        except Unsayable:
            return
        if stack and face and put_into(face, stack):
            face.role = self._roles.get(blocks[0])
            self.losses.simplified += losses.simplified
            self._replace(members, shapes)

    def _join_paragraphs(self, within: dict[int, list[Leaf]]) -> None:
        """Make one text box of each list, and of paragraphs that follow each other in the same style."""
        runs: list[tuple[object, list[Block]]] = []
        for leaf in self._left():
            block = self._blocks.get(leaf)
            if block is None or block in self._roles or leaf.setting.in_drawing:
                continue
            key = self._flow_of(block)
            if key is not None and runs and runs[-1][0] == key:
                runs[-1][1].append(block)
            else:
                runs.append((key, [block]))
        for _, blocks in runs:
            self._join(blocks)

    def _join(self, blocks: list[Block]) -> None:
        if len(blocks) < 2:
            return
        members = [block.leaf for block in blocks]
        stack = None if self._is_parted(members) else stack_of(blocks)
        if stack:
            lineages = [self._layers.lineage(leaf.layer) for leaf in members]
            shared = next(layer for layer in lineages[0] if all(layer in each for each in lineages))
            is_list = shared and self._layers.list_items(members[0].layer)
            shape = text_box(shared if is_list else members[0].layer, blocks, stack)
            self._replace(members, [shape])
            return
        # A list in columns goes on at the top, so each column is a text of its own.
        turns = [
            at for at in range(1, len(blocks)) if blocks[at].lines[0].baseline <= blocks[at - 1].lines[-1].baseline
        ]
        for start, end in zip([0, *turns], [*turns, len(blocks)], strict=True) if turns else ():
            self._join(blocks[start:end])

    def _flow_of(self, block: Block) -> object:
        """Return what the paragraphs of one text have in common, or `None` for one that stands alone."""
        layers = self._layers
        entries = layers.list_items(block.leaf.layer)
        if entries:
            return layers[entries[-1]]["parent"]
        layer = layers[block.leaf.layer]
        is_prose = layer["tag"] == "p" and layer["parent"] and block.item["wraps"]
        return (layer["parent"], block.size, block.runs[0].style["family"]) if is_prose else None

    def _is_parted(self, members: list[Leaf]) -> bool:
        """Whether something is painted over one of some items and under a later one."""
        own = set(members)
        places = sorted(map(self._order.__getitem__, members))
        below: list[Leaf] = []
        for leaf in self._leaves[places[0] : places[-1]]:
            if leaf in own:
                below.append(leaf)
            elif self._done.get(leaf) != () and any(_covers(leaf, each) for each in below):
                return True
        return False

    def _replace(self, members: list[Leaf], shapes: Sequence[Drawn]) -> None:
        self._drop(members)
        self._done[max(members, key=self._order.__getitem__)] = shapes

    def _one(self, leaf: Leaf) -> Sequence[Drawn]:
        """Convert an item by itself."""
        item = leaf.item
        try:
            if leaf.cause or item["kind"] == "picture":
                return self._picture(leaf, leaf.cause)
            if item["kind"] == "box":
                return box_shapes(leaf, item, self._found["images"], self.losses).shapes
            if item["kind"] == "path":
                connector = connector_of(leaf, self._layers)
                return [connector] if connector else path_shapes(leaf, item)
        except Unsayable as cause:
            return self._picture(leaf, str(cause))
        if item["kind"] == "image":
            pictures = image_shapes(leaf, item, self._found["images"][item["image"]])
            for picture in pictures:
                picture.description = self._layers[leaf.layer].get("label", "")
                if self._found["images"][item["image"]]["mimeType"] == VECTOR_IMAGE:
                    self.losses.pictured.append((item, "the shapes of an SVG file"))
            return pictures
        block = self._blocks[leaf]
        stack = stack_of([block])
        assert stack
        shape = text_box(leaf.layer, [block], stack)
        shape.role = self._roles.get(block)
        if leaf.setting.in_drawing:
            shape.name = block.words
        return [shape]

    def _picture(self, leaf: Leaf, cause: str | None) -> list[Shape]:
        pictures = photographed(leaf)
        texts = (item for item, _ in leaves_of([leaf.item]) if item["kind"] == "text")
        words = " ".join("".join(run["text"] for run in text["runs"]) for text in texts)
        for picture in pictures:
            picture.description = self._layers[leaf.layer].get("label") or words[:_MAX_DESCRIPTION]
            self.losses.pictured.append((leaf.item, cause))
        return pictures

    def _choose_body(self, drawn: list[Drawn]) -> None:
        """Make the longest list the slide's body, so that the outline shows it under the title."""
        texts = [(each, each.body) for each in drawn if isinstance(each, Shape) and each.body and not each.role]
        lists = [(len(body.words), shape) for shape, body in texts if any(each.bullet for each in body.paragraphs)]
        if lists and "subtitle" not in self._roles.values():
            max(lists, key=lambda each: each[0])[1].role = "body"


def _covers(upper: Leaf, lower: Leaf) -> bool:
    shared = overlap(upper.bounds, lower.bounds)
    return shared is not None and min(shared[2:]) > 1


def _is_opaque(fill: Solid | Gradient | Bitmap) -> bool:
    if isinstance(fill, Bitmap):
        return fill.opacity == 1 and fill.image is not None and fill.image["mimeType"] == "image/jpeg"
    return all(
        color[3] == 1 for color in ([fill.color] if isinstance(fill, Solid) else [s["color"] for s in fill.stops])
    )
