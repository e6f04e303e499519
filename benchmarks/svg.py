"""How closely exported SVG files match the canvas, in Chromium, resvg and librsvg.

Run `python benchmarks/svg.py FOLDER` in a checkout, with a folder of .html or .svg files, and with `resvg` and
`rsvg-convert` on the path. Each file is imported at 1280 px, and exported with text as text and as outlines. It is also
judged without its text and without one box, which shows what each rule lets through.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import sync_playwright

from centina_lab.core.render.flags import LEAN

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from browsers import browser_path
from hosting import Hosted
from projects import mismatch
from reference import drawn
from svg_files import SVG, differing, in_chromium, in_librsvg, in_resvg, picture_share

BROWSER = shutil.which("chromium") or browser_path()
MODES = {"text": False, "outlines": True}
CLOSE = 0.01
"""The share of a page's pixels that may differ."""


def without_text(root: ElementTree.Element) -> None:
    for text in list(root.iter(f"{SVG}text")):
        text.set("display", "none")


def without_a_box(root: ElementTree.Element) -> None:
    """Hide the filled rectangle of median area."""
    boxes = [box for box in root.iterfind(f"{SVG}g//{SVG}rect[@fill][@width][@height]") if box.get("fill") != "none"]
    boxes.sort(key=lambda box: float(box.attrib["width"].rstrip("%")) * float(box.attrib["height"].rstrip("%")))
    if boxes:
        boxes[len(boxes) // 2].set("display", "none")


def damaged(svg: Path) -> dict[str, Path]:
    """Write copies of a file that no rule should pass."""
    copies = {}
    for damage in (without_text, without_a_box):
        tree = ElementTree.parse(svg)
        damage(tree.getroot())
        tree.write(copy := svg.with_suffix(f".{damage.__name__}.svg"))
        copies[damage.__name__.replace("_", " ")] = copy
    return copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, help="folders or files")
    parser.add_argument("--tailwind", action="store_true", help="the pages are written with Tailwind's classes")
    parser.add_argument("--keep", type=Path, help="a folder for the SVG files and their pictures")
    args = parser.parse_args()
    found = (file for path in args.paths for file in (path, *path.glob("*")))
    files = sorted(file for file in found if file.suffix in (".html", ".svg"))
    resvg, librsvg = shutil.which("resvg"), shutil.which("rsvg-convert")
    if not files or not resvg or not librsvg:
        parser.error(
            "resvg and rsvg-convert must be on the path" if files else "there are no .html or .svg files there"
        )
    shares: dict[str, list[float]] = defaultdict(list)
    matches: Counter[str] = Counter()
    pictured: list[float] = []
    with (
        tempfile.TemporaryDirectory() as name,
        Hosted(Path(name), browser=BROWSER) as hosted,
        sync_playwright() as playwright,
    ):
        keep = args.keep or Path(name)
        keep.mkdir(parents=True, exist_ok=True)
        design = hosted.link(document="pages.centina")
        page = playwright.chromium.launch(executable_path=BROWSER, args=LEAN).new_page(offline=True)
        for file in files:
            html = file.read_text(encoding="utf-8-sig", errors="replace")
            given = {"tailwind": True} if args.tailwind else {}
            frame = design.call("write_html", html=html, **given, width=1280, height=800)["ids"][0]
            canvas = drawn(design, frame)
            canvas.save(keep / f"{file.stem}.canvas.png")
            cells = []
            for mode, outlines in MODES.items():
                start = time.perf_counter()
                reply = design.call("export_svg", nodeId=frame, path="page.svg", outlineText=outlines, overwrite=True)
                seconds = time.perf_counter() - start
                svg = Path(shutil.copy(reply["path"], keep / f"{file.stem}.{mode}.svg")).resolve()
                cells.append(f"{mode} {seconds:.1f} s {svg.stat().st_size // 1000} kB")
                shown = {
                    "Chromium": in_chromium(page, svg),
                    "resvg": in_resvg(resvg, svg),
                    "librsvg": in_librsvg(librsvg, svg),
                }
                for damage, copy in ({} if outlines else damaged(svg)).items():
                    # What is missing may have been hidden, or white on white.
                    if differing(shown["Chromium"], image := in_chromium(page, copy)):
                        shown[f"Chromium, {damage}"] = image
                for program, image in shown.items():
                    matches[f"{mode} in {program}"] += not mismatch(canvas, image)
                    image.save(keep / f"{file.stem}.{mode}.{program}.png")
                    shares[f"{mode} in {program}"].append(differing(canvas, image))
                    cells.append(f"{program} {shares[f'{mode} in {program}'][-1]:.2%}")
            pictured.append(picture_share(svg))
            print(
                f"{file.stem}: {', '.join(cells)}, pictures {pictured[-1]:.2%}",
                *reply["warnings"],
                sep="\n  ",
                flush=True,
            )
            design.call("delete_nodes", ids=[frame])
    for view, values in shares.items():
        close = sum(value <= CLOSE for value in values)
        spread = f"median {statistics.median(values):.2%}, worst {max(values):.2%}"
        print(f"{view}: of {len(values)}, {matches[view]} match and {close} are within {CLOSE:.0%}, {spread}")
    plain = sum(not share for share in pictured)
    cover = f"{statistics.mean(pictured):.2%} on average, and {max(pictured):.2%} at most"
    print(f"{plain} of {len(files)} have no bitmap. Bitmaps cover {cover}")


if __name__ == "__main__":
    main()
