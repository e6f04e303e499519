"""How closely exported slides, as LibreOffice draws them, match the canvas, and how much of them can be edited.

Run `python benchmarks/powerpoint.py [FOLDER] [--keep PICTURES]` in a checkout that has LibreOffice. FOLDER holds .html
files, each of which is imported 1,280 px wide and exported as one slide.

A pixel differs if a channel does by more than 48 of 255. Words are those of the frame's display list, and count as real
if a text box or a cell has them. The pictured area is that of what PowerPoint cannot draw, so not of images.
"""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from PIL import Image, ImageDraw

from centina_lab.features.display_list.model import DisplayItem
from centina_lab.features.display_list.walking import leaves
from centina_lab.features.powerpoint import exporting
from centina_lab.features.powerpoint.geometry import corners
from centina_lab.features.powerpoint.model import Bitmap, Shape
from centina_lab.features.starters.tools import STARTERS

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from hosting import Hosted, Link
from office import SLIDES, differing_share, exported, on_canvas, opened, rendered

THEMES = ("studio", "paper", "night")


class Sample(NamedTuple):
    """One exported file, with a value for each of its slides."""

    group: str
    name: str
    data: bytes
    canvases: list[Image.Image]
    words: list[Counter[str]]
    pictured: list[float]


def words_in(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


def shown_texts(items: list[DisplayItem]) -> Iterator[str]:
    for item, _ in leaves(items):
        if item["kind"] == "text" and item["role"] != "marker":
            yield "".join(run["text"] for run in item["runs"]).replace("\u00ad", "")
        elif item["kind"] == "drawing":
            yield from shown_texts(item.get("items", []))


def real_words(slide: Any) -> Counter[str]:
    paragraphs = slide.element.xpath(".//a:p")
    parts = ([each.text or " " for each in paragraph.iter("{*}t", "{*}br")] for paragraph in paragraphs)
    return words_in(" ".join(map("".join, parts)))


def sample(design: Link, group: str, name: str, ids: list[str]) -> Sample:
    words, pictured = [], []
    convert = exporting.slide_of

    def watched(found: Any, *others: Any) -> Any:
        slide, losses = convert(found, *others)
        words.append(words_in(" ".join(shown_texts(found["items"]))))
        lost = {id(item) for item, _ in losses.pictured}
        mask = Image.new("1", (round(found["width"]), round(found["height"])))
        for shape in slide.drawn():
            if isinstance(shape, Shape) and isinstance(shape.fill, Bitmap) and id(shape.fill.item) in lost:
                points = map(shape.matrix, corners(shape.rect))
                ImageDraw.Draw(mask).polygon([(point.real, point.imag) for point in points], fill=1)
        is_all = isinstance(slide.background, Bitmap) and id(slide.background.item) in lost
        pictured.append(1 if is_all else 1 - mask.histogram()[0] / (mask.width * mask.height))
        return slide, losses

    with patch.object(exporting, "slide_of", watched):
        data, _ = exported(design, ids)
    print(f"Exported {name}", file=sys.stderr)
    return Sample(group, name, data, [on_canvas(design, id) for id in ids], words, pictured)


def samples(hosted: Hosted, folder: Path | None) -> Iterator[Sample]:
    for theme in THEMES:
        design = hosted.link(document=f"{theme}.centina")
        deck = design.call("make_deck", markdown=(SLIDES / "deck.md").read_text(encoding="utf-8"), theme=theme)
        yield sample(design, "Decks in the three themes", theme, deck["ids"])
    design = hosted.link(document="own.centina")
    for file in sorted(SLIDES.glob("*.html")):
        ids = design.call("write_html", html=file.read_text(encoding="utf-8"))["ids"]
        yield sample(design, "The tests' slides", file.stem, ids)
    for starter in STARTERS:
        yield sample(design, "Starters", starter, design.call("insert_starter", starter=starter)["ids"])
    for file in sorted(folder.glob("*.html")) if folder else ():
        design = hosted.link(document=f"{file.stem}.centina")
        ids = design.call("write_html", html=file.read_text(encoding="utf-8-sig"), width=1280)["ids"]
        yield sample(design, "Web pages", file.stem, ids[:1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--keep", type=Path, help="A folder for the files, and for each slide beside its frame.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        with Hosted(Path(root)) as hosted:
            made = list(samples(hosted, options.folder))
        files = [each.data for each in made]
        drawn = rendered(files, Path(root, "with"))
        bare = rendered(files, Path(root, "without"), with_fonts=False)
    rows: dict[str, list[tuple[float, float, int, int, float]]] = {}
    for each, slides, substituted in zip(made, drawn, bare, strict=True):
        for at, slide in enumerate(opened(each.data).slides):
            canvas, words = each.canvases[at], each.words[at]
            real = (words & real_words(slide)).total()
            shares = differing_share(slides[at], canvas), differing_share(substituted[at], canvas)
            rows.setdefault(each.group, []).append((*shares, real, words.total(), each.pictured[at]))
            print(f"{each.name} {at + 1}: {shares[0]:.2%}, {real} of {words.total()} words, {each.pictured[at]:.1%}")
            if options.keep:
                keep(options.keep / f"{each.name}-{at + 1}.png", canvas, slides[at])
                (options.keep / f"{each.name}.pptx").write_bytes(each.data)
    print("\n| Set | Slides | Pixels that differ, median | Worst | Median without the fonts | Real words | Pictured |")
    for group, values in rows.items():
        differing, without, real, words, area = zip(*values, strict=True)
        pixels = f"{statistics.median(differing):.1%} | {max(differing):.1%} | {statistics.median(without):.1%}"
        print(f"| {group} | {len(values)} | {pixels} | {sum(real) / sum(words):.1%} | {statistics.mean(area):.1%} |")


def keep(file: Path, canvas: Image.Image, slide: Image.Image) -> None:
    both = Image.new("RGB", (canvas.width * 2, canvas.height))
    both.paste(canvas)
    both.paste(slide.resize(canvas.size), (canvas.width, 0))
    file.parent.mkdir(parents=True, exist_ok=True)
    both.save(file)


if __name__ == "__main__":
    main()
