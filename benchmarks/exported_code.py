"""How many web pages survive being imported and then exported as one project.

Run `python benchmarks/exported_code.py FOLDER` in a checkout, with a folder of .html files. It needs npm, and fetches
the frameworks' packages once. For each framework and styling it exports all pages as one typed project, checks and
builds that, and compares each screen with the canvas at 1280 and 390 px. Plain CSS is compared again under Tailwind's
reset.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from centina_lab.core.render.flags import LEAN
from centina_lab.features.exporter.code.names import route_name

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from browsers import browser_path
from hosting import Hosted
from projects import HEIGHT, WIDTHS, Visitor, canvas_pictures, faults_of, mismatch, run, tailwinds_reset

BROWSER = shutil.which("chromium") or browser_path()
"""The headless shell changes its monospace font when it photographs more than its window, so a full one is better."""

Pictures = dict[str, dict[int, Image.Image]]


def compare(browser: Browser, site: Path, wanted: Pictures, reset: str, keep: Path | None) -> Counter[str]:
    """Count the screens that match in each view, and print those that do not."""
    visitor = Visitor(browser, site)
    matches: Counter[str] = Counter()
    for name, pictures in wanted.items():
        visitor.open(route_name(name))
        views = {f"{width} px": width for width in WIDTHS} | ({"with the reset": WIDTHS[0]} if reset else {})
        for view, width in views.items():
            if view == "with the reset":
                visitor.page.add_style_tag(content=reset)
            shown = visitor.picture(width)
            fault = mismatch(pictures[width], shown)
            matches[view] += not fault
            if fault:
                print(f"  {name}, {view}: {fault}", flush=True)
            if fault and keep:
                shown.save(keep / f"{name} {view}.png")
                pictures[width].save(keep / f"{name} {width} px canvas.png")
    visitor.page.close()
    return matches


def check(project: Path) -> str:
    """Run a project's own checks and its build, and count the files that Prettier would leave as they are."""
    faults = faults_of(project)
    for step, fault in faults.items():
        if fault:
            print(f"  {step}: {fault[:6000]}")
    sources = [file for file in (project / "src").rglob("*.*") if file.parent.name != "assets"]
    changed = run(project, "exec", "--no", "--", "prettier", "--list-different", "src").splitlines() if sources else []
    steps = ", ".join(f"{step} {'fails' if fault else 'passes'}" for step, fault in faults.items())
    return steps + f", Prettier keeps {len(sources) - len(changed)} of {len(sources)} files" * bool(sources)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--framework", nargs="+", default=["react", "vue", "solid", "html"])
    parser.add_argument("--styling", nargs="+", default=["css", "tailwind"])
    parser.add_argument("--tailwind", action="store_true", help="the pages are written with Tailwind's classes")
    parser.add_argument("--keep", type=Path, help="a folder for the projects, and the pictures of what differs")
    args = parser.parse_args()
    files = sorted(args.folder.glob("*.html"))
    if not files:
        parser.error(f"{args.folder} holds no .html files")
    with (
        tempfile.TemporaryDirectory() as name,
        Hosted(root := Path(name), browser=BROWSER) as hosted,
        sync_playwright() as playwright,
    ):
        design = hosted.link(document="pages.centina")
        frames = {}
        for file in files:
            html = file.read_text(encoding="utf-8-sig", errors="replace")
            given = {"tailwind": True} if args.tailwind else {}
            frames[file.stem] = design.call("write_html", html=html, **given, width=WIDTHS[0], height=HEIGHT)["ids"][0]
            design.call("rename_nodes", renames=[{"id": frames[file.stem], "name": file.stem}])
        wanted = {stem: canvas_pictures(design, frame) for stem, frame in frames.items()}
        browser = playwright.chromium.launch(executable_path=BROWSER, args=LEAN)
        for framework, styling in product(args.framework, args.styling):
            project = root / f"{framework}-{styling}"
            options = {"framework": framework, "styling": styling, "typescript": framework != "html"}
            design.call("export_code", ids=list(frames.values()), path=project.name, **options)
            keep = args.keep and Path(shutil.copytree(project, args.keep / project.name, dirs_exist_ok=True))
            is_built = (project / "package.json").exists()
            steps = check(project) if is_built else "nothing to build"
            site = project / "dist" if is_built else project
            reset = tailwinds_reset() if styling == "css" else ""
            matches = compare(browser, site, wanted, reset, keep) if site.exists() else {}
            counts = ", ".join(f"{view} {count}" for view, count in matches.items())
            print(f"{framework}, {styling}: {steps}. Of {len(files)} pages these match: {counts}", flush=True)


if __name__ == "__main__":
    main()
