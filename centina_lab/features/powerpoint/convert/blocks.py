"""Reads a measured paragraph: its runs, where its lines lie, and which widths would break them at the same words."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from centina_lab.features.display_list.model import Area, Rgba, RunStyle, TextItem, TextSpan
from centina_lab.features.powerpoint.convert.fills import Unsayable, fill_of
from centina_lab.features.powerpoint.convert.leaves import Leaf, Losses
from centina_lab.features.powerpoint.geometry import Affine, around, corners, overlap
from centina_lab.features.powerpoint.model import Bullet, Gradient, Run, over

_LETTER = re.compile(r"[^\s\u00ad\u200b]")
"""A character that shows wherever the lines break."""
_SPACES = re.compile(r"([ \u00a0]+)")
_MIN_GAP = 0.15
"""In ems. A wider gap between two runs comes from padding, or from a picture in the line."""


@dataclass
class TextLine:
    """A line that has words."""

    left: float
    right: float
    baseline: float
    size: float
    spans: list[TextSpan]
    start: int = 0
    end: int = 0
    """Where its words lie in the text of the paragraph."""
    number: int = 0
    """Its place among all the lines, with the empty ones."""
    has_ellipsis: bool = False

    @property
    def box(self) -> Area:
        """Roughly where its small letters are."""
        return self.left, self.baseline - self.size * 0.6, self.right - self.left, self.size * 0.6

    @property
    def text(self) -> str:
        """What it shows."""
        return "".join(span["text"] for span in self.spans)


@dataclass(eq=False)
class Block:
    """A paragraph. `left` and `right` are the edges that its lines may fill."""

    leaf: Leaf
    item: TextItem
    matrix: Affine
    runs: list[Run]
    lines: list[TextLine]
    left: float
    right: float
    too_wide: float = math.inf
    """From about this width on, a word would move up a line. It is finite only where the browser wrapped a line."""
    bullet: Bullet | None = None
    bullet_edge: float = 0
    """Where the bullet starts."""
    level: int = 0

    @property
    def size(self) -> float:
        """The size of most of its lines."""
        return Counter(line.size for line in self.lines).most_common(1)[0][0]

    @property
    def pitch(self) -> float:
        """The distance from one baseline to the next."""
        first, last = self.lines[0], self.lines[-1]
        if first is not last and any("script" in run.style for run in self.runs):
            return self.item["lineHeight"]  # Raised text pushes its line apart in either program.
        if first is last:
            return max(self.item["lineHeight"], self.item["rect"][3] if first.size > self.item["lineHeight"] else 0)
        return (last.baseline - first.baseline) / (last.number - first.number)

    @property
    def is_wrapped(self) -> bool:
        """Whether the browser broke a line for want of room."""
        return self.too_wide < math.inf

    @property
    def words(self) -> str:
        """Its text."""
        return "".join(run.text for run in self.runs)


def read_block(leaf: Leaf, item: TextItem, styles: list[RunStyle], backdrop: Rgba, losses: Losses) -> Block | None:
    """Return the part of a paragraph that shows, if any does. `backdrop` is the colour of the slide."""
    matrix = leaf.setting.matrix
    if not matrix.keeps_shape:
        raise Unsayable("slanted, stretched or mirrored text")
    x, _, width, _ = item["rect"]
    turn = Affine()
    if "turn" in item:
        way = 1j if item["turn"] > 0 else -1j
        turn = Affine(way, way * 1j)
        x, _, width, _ = around(turn.inverse().apply(corners(item["rect"])))
    lines = [line for spans in item["lines"] if (line := _line(spans, item, styles))]
    runs = [_run(leaf, item, index, styles, backdrop) for index in range(len(item["runs"]))]
    if not lines or not any(map(_is_visible, runs)):
        return None
    runs = [part for run in _with_gaps(runs, item, lines) for part in _with_word_spacing(run)]
    block = Block(leaf, item, turn.then(matrix), runs, lines, x, x + width)
    _locate(lines, block.words)
    block.too_wide = _too_wide(block)
    if not _trim(block, turn, losses):
        return None
    block.left = min(block.left, *(line.left for line in block.lines))
    block.right = max(block.right, *(line.right for line in block.lines))
    return block


def _line(spans: list[TextSpan], item: TextItem, styles: list[RunStyle]) -> TextLine | None:
    if not any(_LETTER.search(span["text"]) for span in spans):
        return None

    def style(span: TextSpan) -> RunStyle:
        return styles[item["runs"][span["run"]]["style"]]

    main = max(spans, key=lambda span: ("script" not in style(span), style(span)["size"]))
    left = min(span["x"] for span in spans)
    right = max(span["x"] + span["width"] for span in spans)
    return TextLine(left, right, main["baseline"], style(main)["size"], spans)


def _run(leaf: Leaf, item: TextItem, index: int, styles: list[RunStyle], backdrop: Rgba) -> Run:
    source = item["runs"][index]
    style = styles[source["style"]]
    if leaf.setting.shadow and not style["shadows"]:
        style = {**style, "shadows": [leaf.setting.shadow]}
    run = Run(source["text"].replace("\u00ad", ""), style, leaf.setting.opacity, source.get("href") or None)
    if "highlight" in style:
        run.highlight = over(style["highlight"], backdrop)
    if "paint" in style:
        fill = fill_of(style["paint"], item["bounds"], run.opacity)
        if isinstance(fill, Gradient):
            run.gradient = fill
        else:
            run.style, run.opacity = {**style, "color": fill.color}, 1
    return run


def _is_visible(run: Run) -> bool:
    return bool(run.style["color"][3] or run.gradient or "stroke" in run.style or run.style["shadows"])


def _with_gaps(runs: list[Run], item: TextItem, lines: list[TextLine]) -> list[Run]:
    """Keep the room between two runs, as spacing after the last character of the first."""
    gaps: dict[int, float] = {}
    for line in lines if item["align"] != "justify" else ():
        for before, after in pairwise(line.spans):
            gap = after["x"] - before["x"] - before["width"]
            is_next = after["run"] == before["run"] + 1 and not (before["rtl"] or after["rtl"])
            if is_next and gap > _MIN_GAP * line.size and "\t" not in runs[before["run"]].text:
                gaps[before["run"]] = gap
    spaced = []
    for index, run in enumerate(runs):
        if index in gaps:
            spaced += [replace(run, text=run.text[:-1]), replace(run, text=run.text[-1:], extra_spacing=gaps[index])]
        else:
            spaced.append(run)
    return spaced


def _with_word_spacing(run: Run) -> list[Run]:
    """Make the spaces runs of their own if they are wider or narrower, since PowerPoint spaces only letters."""
    spacing = run.style["wordSpacing"]
    if not spacing:
        return [run]
    return [
        replace(run, text=part, extra_spacing=run.extra_spacing + (spacing if _SPACES.match(part) else 0))
        for part in _SPACES.split(run.text)
        if part
    ]


def _locate(lines: list[TextLine], text: str) -> None:
    """Find each line's words in the paragraph's text. A line may end in a hyphen or an ellipsis that the text lacks."""
    places = [match.start() for match in _LETTER.finditer(text)] or [0]
    letters = "".join(_LETTER.findall(text))
    cursor = 0
    before = None
    for line in lines:
        shown = "".join(_LETTER.findall(line.text))
        if shown[-1] in "-…" and len(shown) > 1 and letters.find(shown, cursor, cursor + len(shown)) < 0:
            line.has_ellipsis = shown[-1] == "…"
            shown = shown[:-1]
        first = min(max(letters.find(shown, cursor), cursor), len(places) - 1)
        cursor = min(first + len(shown), len(places))
        line.start, line.end = places[first], places[cursor - 1] + 1
        if before:
            line.number = before.number + max(text.count("\n", before.end, line.start), 1)
        before = line


def _trim(block: Block, turn: Affine, losses: Losses) -> bool:
    """Leave out the words that a clip hides, and the empty lines at both ends. Return whether any words remain.

    What runs over the foot of the slide is kept, since the slide hides it as the frame did.
    """
    window: Area | None = (-1e9, -1e9, 2e9, 2e9)
    for clip in block.leaf.setting.clips:
        window = window and overlap(window, around(turn.inverse().apply(corners(clip.bounds))))
    if window is None or min(window[2:]) <= 1:
        return False  # This is how words are kept for screen readers alone.
    text = block.words
    shown = [line for line in block.lines if _is_mostly_within(line.box, window)]
    if not shown:
        losses.cut.append(block.leaf.layer)
        return False
    first, last = shown[0], shown[-1]
    right = window[0] + window[2]
    if first is last and not block.item["rtl"] and last.right > right + last.size / 2:
        share = (right - last.size - last.left) / (last.right - last.left)
        last.end = last.start + max(int((last.end - last.start) * share), 1)
        last.right, last.has_ellipsis = right, True
    is_clipped = bool(block.leaf.setting.clips) or last.has_ellipsis
    start = first.start if _LETTER.search(text, 0, first.start) else text.rfind("\n", 0, first.start) + 1
    end = last.end if is_clipped else len(text.rstrip())
    if _LETTER.search(text[:start] + text[end:]):
        losses.cut.append(block.leaf.layer)
    block.runs = _runs_between(block.runs, start, end)
    block.lines = shown
    if block.runs and last.has_ellipsis:
        block.runs[-1].text += "…"
    return bool(block.runs)


def _is_mostly_within(box: Area, window: Area) -> bool:
    shared = overlap((box[0], box[1], box[2] or 1, box[3]), window)
    return shared is not None and shared[3] > box[3] / 2


def _runs_between(runs: list[Run], start: int, end: int) -> list[Run]:
    offsets = accumulate((len(run.text) for run in runs), initial=0)
    parts = (
        replace(run, text=run.text[max(start - at, 0) : max(end - at, 0)])
        for run, at in zip(runs, offsets, strict=False)
    )
    return [run for run in parts if run.text]


def _too_wide(block: Block) -> float:
    text = block.words
    widths = [math.inf]
    for line, following in pairwise(block.lines):
        if "\n" not in text[line.end : following.start]:
            word = re.match(r"[^\s-]*-?", following.text)
            share = (len(word[0] if word else "") + 0.6) / len(following.text)
            start = max(line.left - block.left, 0) if block.item["align"] == "left" else 0
            widths.append(start + line.right - line.left + (following.right - following.left) * share)
    if len(block.lines) == 1 and block.item["wraps"] and _LETTER.search(text, block.lines[0].end):
        return block.right - block.left + block.size  # Its other lines are out of sight.
    return min(widths)
