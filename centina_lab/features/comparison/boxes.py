"""What a design or a page draws, as a tree of boxes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from centina_lab.core.model.geometry import Rect
from centina_lab.features.comparison.properties import SIDES, SURVEYED
from centina_lab.features.comparison.queries import BoxKind, Surveyed
from centina_lab.features.comparison.values import TRANSPARENT, alike, normal, pixels

Style = dict[str, str]
_NAMES = (*SURVEYED["resolved"], *SURVEYED["computed"])
_NO_BACKGROUND = {"background-color": TRANSPARENT, "background-image": "none"}
_NOWHERE = Rect(0, 0, 0, 0)
_MAX_QUOTED = 60


@dataclass(eq=False)
class Box:
    """An element, a text, a pseudo-element or a form field's value. The root stands for the window."""

    index: int
    kind: BoxKind
    tag: str
    classes: str
    node: str
    """In a design, the id of the node that it is or is part of."""
    parent: Box | None = field(repr=False)
    first_rect: Rect
    """Where it was before any change to the page."""
    raw_words: str
    rect: Rect = _NOWHERE
    seen: Rect | None = None
    """The part that no box cuts off. A box that is transparent or invisible has none."""
    is_scrolled_out: bool = False
    """Only scrolling would show it, so the pictures say nothing of it."""
    style: Style = field(default_factory=dict, repr=False)
    detail: str = ""
    """A measure of a text's typeface, a picture's address, a shape's geometry, or the state of a field."""
    backdrop: str = "#ffffff"
    """The colour behind it."""
    children: list[Box] = field(default_factory=list, repr=False)
    partner: Box | None = field(default=None, repr=False)
    """The same thing on the other side."""
    pieces: list[Box] = field(default_factory=list, repr=False)
    """The texts into which the other side divides this one. Each has it for a partner, and it has the first."""
    fingerprint: str = ""
    """Roughly what a picture shows."""
    is_ignored: bool = False
    is_touched: bool = False
    """The browser draws it as pointed at or focused."""
    fills_window: bool = False
    """Its background is painted on the whole window, as that of `html` or `body` is."""

    @property
    def has_words(self) -> bool:
        return self.kind in ("text", "value")

    @property
    def can_be_seen(self) -> bool:
        """Whether it is in view, or scrolling would bring it there."""
        return self.seen is not None or self.is_scrolled_out

    @property
    def is_divided(self) -> bool:
        """Whether the two sides divide its words differently."""
        return bool(self.pieces or (self.partner and self.partner.pieces))

    @property
    def words(self) -> str:
        return " ".join(self.raw_words.split())

    @property
    def shown_words(self) -> str:
        """Its words in the case in which they are drawn."""
        transform = self.style["text-transform"]
        if transform == "capitalize":
            return " ".join(word[:1].upper() + word[1:] for word in self.words.split())
        return {"uppercase": self.words.upper(), "lowercase": self.words.lower()}.get(transform, self.words)

    @property
    def holder(self) -> Box:
        """The box whose style it has: a text's element, and otherwise itself."""
        is_styled = not self.has_words or self.tag == "::placeholder"
        return self if is_styled or self.parent is None else self.parent

    @property
    def is_filled(self) -> bool:
        """Whether all its edges can be told from what is behind it."""
        style, color = self.style, self.style["background-color"]
        has_color = color != TRANSPARENT and not alike(color, self.backdrop)
        return has_color or any(style[name] != "none" for name in ("background-image", "box-shadow", "outline"))

    def has_border(self, side: str) -> bool:
        return bool(pixels(self.style[f"border-{side}-width"])) and self.style[f"border-{side}-color"] != TRANSPARENT

    @property
    def is_mark(self) -> bool:
        """Whether it draws anything itself, and is not only there to hold or place others."""
        if self.kind in ("window", "hidden"):
            return False
        return self.kind != "element" or self.is_filled or any(self.has_border(side) for side in SIDES)

    def walk(self) -> Iterator[Box]:
        """Itself and all inside it, parents first."""
        waiting = [self]
        while waiting:
            box = waiting.pop()
            yield box
            waiting += reversed(box.children)

    def ancestors(self) -> Iterator[Box]:
        box = self.parent
        while box:
            yield box
            box = box.parent

    def matched_ancestor(self) -> Box:
        """The nearest box around it that has a partner. The root has one, and gives itself."""
        return next((box for box in self.ancestors() if box.partner), self)

    def counterpart(self) -> Box:
        """Its partner, or else that of the nearest box around it."""
        found = self.partner or self.matched_ancestor().partner
        assert found is not None
        return found

    def description(self) -> str:
        """A few words that let a person find it."""
        words = " ".join(box.words for box in self.walk() if box.has_words)
        if words:
            return quoted(words)
        if self.kind == "pseudo":
            return f"{self.tag} with the content {self.style['content']}"
        size = f"{self.first_rect.width:.0f}×{self.first_rect.height:.0f}"
        if self.kind == "picture":
            return f"a {size} {'drawing' if self.tag == 'svg' else 'picture'} {quoted(self.words)}".removesuffix(" “”")
        color = self.style["background-color"]
        sort = "box" if self.kind == "element" else self.tag
        return f"a {size} {sort}" if color == TRANSPARENT else f"a {size} {sort} in {color}"


def quoted(words: str) -> str:
    """Quote the start of some words."""
    return f"“{words}”" if len(words) <= _MAX_QUOTED else f"“{words[: _MAX_QUOTED - 1]}…”"


def read_boxes(surveyed: Surveyed, *, is_whole_page: bool) -> list[Box]:
    """Make the tree of a survey, and list it with parents first. `is_whole_page` says so of the design's frame."""
    boxes: list[Box] = []
    for index, row in enumerate(surveyed["boxes"]):
        parent = boxes[row["parent"]] if index else None
        box = Box(index, row["kind"], row["tag"], row["classes"], row["node"], parent, Rect(*row["rect"]), row["words"])
        boxes.append(box)
        if parent:
            parent.children.append(box)
    boxes[0].fills_window = is_whole_page
    update_boxes(boxes, surveyed)
    return boxes


def update_boxes(boxes: list[Box], surveyed: Surveyed) -> None:
    """Give boxes the places and styles of a later survey."""
    styles = [dict(zip(_NAMES, map(normal, _NAMES, values), strict=True)) for values in surveyed["styles"]]
    faded: set[Box] = set()
    for box, row in zip(boxes, surveyed["boxes"], strict=True):
        box.rect, box.detail, box.style = Rect(*row["rect"]), row["detail"], styles[row["style"]]
        box.is_touched |= row["isTouched"]
        if box.style["opacity"] == "0" or box.parent in faded:
            faded.add(box)
        shows = box not in faded and box.kind != "hidden" and box.style["visibility"] == "visible"
        box.seen = Rect(*row["seen"]) if row["seen"] and shows else None
        box.is_scrolled_out = row["isScrolledOut"] and shows
    if boxes[0].children:
        boxes[0].style = _find_window_background(boxes[0], boxes[0].style)
    for box in boxes:
        if box.parent:
            _inherit(box, box.parent)


def _inherit(box: Box, parent: Box) -> None:
    behind = parent.style["background-color"]
    box.backdrop = parent.backdrop if behind == TRANSPARENT else behind
    # A line under words is drawn through all that is inside, though the property is not inherited.
    line = parent.style["text-decoration-line"]
    is_in_line = box.has_words or box.style["display"] in ("inline", "block", "contents")
    if line != "none" and box.style["text-decoration-line"] == "none" and is_in_line:
        box.style = box.style | {"text-decoration-line": line}


def _find_window_background(window: Box, style: Style) -> Style:
    """Mark the box that colours a page's window, and give the window's own style.

    A frame that is a whole page has that background itself. So the window takes it over, if it is compared with one.
    """
    html = window.children[0]
    if html.tag != "html" or html.node:
        return style if window.fills_window else style | _NO_BACKGROUND
    is_plain = html.style.items() >= _NO_BACKGROUND.items()
    painted = next((box for box in html.children if box.tag == "body"), html) if is_plain else html
    painted.fills_window = True
    if not window.fills_window:
        return style | _NO_BACKGROUND
    background = {name: value for name, value in painted.style.items() if name.startswith("background")}
    painted.style = painted.style | _NO_BACKGROUND
    return style | background
