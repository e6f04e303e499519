"""How closely exported SVG files match the canvas, in Chromium and in resvg.

Run `python benchmarks/svg.py FOLDER` in a checkout, with a folder of .html or .svg files and `resvg` on the path. Each
file is imported at 1280 px, and exported with text as text and as outlines.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from centina_lab.core.render.flags import LEAN

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from browsers import browser_path
from hosting import Hosted
from reference import drawn
from svg_files import differing, in_chromium, in_resvg, picture_share

BROWSER = shutil.which("chromium") or browser_path()
MODES = {"text": False, "outlines": True}
CLOSE = 0.01
"""The share of a page's pixels that may differ."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, help="folders or files")
    parser.add_argument("--tailwind", action="store_true", help="the pages are written with Tailwind's classes")
    parser.add_argument("--keep", type=Path, help="a folder for the SVG files and their pictures")
    args = parser.parse_args()
    found = (file for path in args.paths for file in (path, *path.glob("*")))
    files = sorted(file for file in found if file.suffix in (".html", ".svg"))
    resvg = shutil.which("resvg")
    if not files or not resvg:
        parser.error("resvg is not on the path" if files else "there are no .html or .svg files there")
    shares: dict[str, list[float]] = defaultdict(list)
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
                for program, image in {"Chromium": in_chromium(page, svg), "resvg": in_resvg(resvg, svg)}.items():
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
        print(f"{view}: {close} of {len(files)} within {CLOSE:.0%}, {spread}")
    plain = sum(not share for share in pictured)
    cover = f"{statistics.mean(pictured):.2%} on average, and {max(pictured):.2%} at most"
    print(f"{plain} of {len(files)} have no bitmap. Bitmaps cover {cover}")


if __name__ == "__main__":
    main()
