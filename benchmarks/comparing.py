"""How often `compare_page` names a changed property first, and whether an unchanged page matches.

Run `python benchmarks/comparing.py FOLDER` in a checkout. Each .html file there is served on loopback and captured.
Then one property of one element is changed at a time, by a seeded choice. A change that moves no pixel is passed over.
"""

from __future__ import annotations

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.render.find import find_browser
from centina_lab.core.render.flags import SEALED

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from apps import App, served
from hosting import Hosted, Link

OUTSIDE = re.compile(r"""(["'(])(?:https?:)?//(?!www\.w3\.org)""")
"""The start of another host's address. It is pointed at the page's own server, so that nothing is fetched."""
MAX_ATTEMPTS = 12
LONGER = ("padding-top", "padding-left", "margin-top", "margin-left", "column-gap", "row-gap", "width", "height")
LONGER += ("font-size", "line-height", "letter-spacing", "border-top-width", "border-top-left-radius")
OTHER = {
    "color": "#c026d3",
    "background-color": "#fde68a",
    "border-bottom-color": "#c026d3",
    "font-weight": "900",
    "font-style": "italic",
    "font-family": "monospace",
    "text-align": "right",
    "text-transform": "uppercase",
    "text-decoration-line": "underline",
    "opacity": "0.5",
    "box-shadow": "0 4px 12px #0008",
    "justify-content": "flex-end",
    "align-items": "flex-end",
    "flex-direction": "column",
}
# Chooses an element to which the property applies, and gives its path and its value.
CHOOSE = """([name, chance]) => {
  const applies = (element) => {
    const style = getComputedStyle(element), box = element.getBoundingClientRect();
    if (box.width < 4 || box.height < 4 || element.ownerSVGElement || !element.checkVisibility()) return false;
    if (/gap|justify|align-items|flex/.test(name)) return /flex|grid/.test(style.display);
    if (/^border/.test(name)) return style.borderTopWidth !== "0px" || style.borderBottomWidth !== "0px";
    return true;
  };
  const all = [...document.body.querySelectorAll("*")].filter(applies);
  const element = all[Math.floor(chance * all.length)];
  const path = (each) => each === document.body ? "body"
    : `${path(each.parentElement)} > :nth-child(${[...each.parentElement.children].indexOf(each) + 1})`;
  return element && [path(element), getComputedStyle(element).getPropertyValue(name)];
}"""
IS_SAME = "([path, selector]) => document.querySelector(path).matches(selector.replace(/::.*/, ''))"


def visible_change(page: Page, chance: random.Random) -> tuple[str, str, str] | None:
    """An element's path, a property, and a rule that changes it and shows."""
    before = page.screenshot(full_page=True, animations="disabled")
    for _ in range(MAX_ATTEMPTS):
        name = chance.choice([*LONGER, *OTHER])
        chosen = page.evaluate(CHOOSE, [name, chance.random()])
        if not chosen:
            continue
        path, old = chosen
        length = float(old.removesuffix("px")) if old.endswith("px") and " " not in old else 0
        value = OTHER.get(name) or f"{length + chance.randint(3, 12)}px"
        rule = f"{path} {{ {name}: {value} !important }}"
        sheet = page.add_style_tag(content=rule)
        after = page.screenshot(full_page=True, animations="disabled")
        sheet.evaluate("sheet => sheet.remove()")
        if after != before:
            return path, name, rule
    return None


def measure(
    design: Link, app: App, page: Page, file: Path, changes: int, seed: int
) -> tuple[Counter[str], list[float]]:
    """Count the outcomes for one page, and time its comparisons."""
    html = app.pages["/"] = OUTSIDE.sub(r"\1/outside/", file.read_text(encoding="utf-8", errors="replace"))
    [frame] = design.call("capture_page", url=app.url)["ids"]
    tally: Counter[str] = Counter(pages=1)
    seconds = []

    def compare() -> list[dict[str, Any]]:
        start = time.perf_counter()
        differences: list[dict[str, Any]] = design.call("compare_page", nodeId=frame, url=app.url)["differences"]
        seconds.append(time.perf_counter() - start)
        return differences

    found = compare()
    tally["unchanged match"] += not found
    if found:
        print(f"{file.name}: unchanged, yet {len(found)} differences: {found[:2]}", flush=True)
    page.goto(app.url)
    chance = random.Random(f"{seed} {file.name}")
    for path, name, rule in filter(None, (visible_change(page, chance) for _ in range(changes))):
        end = html.lower().find("</head>")
        end = len(html) if end < 0 else end
        app.pages["/"] = f"{html[:end]}<style>{rule}</style>{html[end:]}"
        found = compare()
        is_first = bool(found) and found[0]["property"] == name and page.evaluate(IS_SAME, [path, found[0]["selector"]])
        tally.update({"changes": 1, "noticed": bool(found), "first": is_first, "alone": is_first and len(found) == 1})
        if not (is_first and len(found) == 1):
            print(f"{file.name}: {'not alone' if is_first else 'MISSED'} {rule} gave {found[:3]}", flush=True)
    design.call("delete_nodes", ids=[frame])
    return tally, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--changes", type=int, default=5, help="for each page")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="*", help="a pattern for the files' names")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    seconds: list[float] = []
    with (
        tempfile.TemporaryDirectory() as root,
        served({}) as app,
        Hosted(Path(root), offline=False) as hosted,
        sync_playwright() as playwright,
    ):
        design = hosted.link(kind="cell", document="compared.centina")
        browser = playwright.chromium.launch(executable_path=find_browser(), args=SEALED)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        for file in sorted(args.folder.glob(f"{args.only}.html")):
            try:
                tally, times = measure(design, app, page, file, args.changes, args.seed)
            except CentinaError as error:
                print(f"{file.name}: refused: {error}", flush=True)
                tally, times = Counter(pages=1), []
            print(f"{file.name}: {tally['first']} of {tally['changes']} first", flush=True)
            total += tally
            seconds += times
    print(f"unchanged pages that match: {total['unchanged match']} of {total['pages']}")
    print(f"of {total['changes']} changes: {total['noticed']} noticed, {total['first']} named first")
    print(f"named with nothing else: {total['alone']}; a comparison's median: {statistics.median(seconds):.1f} s")


if __name__ == "__main__":
    main()
