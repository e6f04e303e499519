"""How long `capture_page` takes for a page of 2,000 elements, from the page's load event to the reply.

Run `python benchmarks/capture.py` in a checkout. A script draws each page. Its style sheet has 3,000 rules, as a UI
library's has, and is different in each run, so that nothing is remembered. The processor time is that of the host and
its browsers together, from the same moment.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from apps import Handler, served
from hosting import Hosted, Link

RULES = 3000
USED_RULES = 100
CARD = """<article class="card part${n % USED}"><h3>Order ${n}</h3><p>Packed by <b>crew ${n % 7}</b></p>
<svg viewBox="0 0 8 8"><circle cx="4" cy="4" r="3"/></svg><input value="${n}"><ul><li>Rope</li></ul>
<button>Ship</button></article>"""
"""Ten elements."""
CARD_CSS = """.card { display: grid; gap: 4px; padding: var(--gap); border: 1px solid #ccd; border-radius: 8px }
svg { width: 16px; fill: teal } button:hover { background: gold } @media (max-width: 600px) { .card { padding: 0 } }"""
SCRIPTS = {
    "plain elements": "main.innerHTML = Array.from({ length: 200 }, (_, n) => card(n)).join('')",
    "shadow roots": """const sheet = new CSSStyleSheet();
        sheet.replaceSync(`:host { display: block } ${CSS}`);
        for (let n = 0; n < 182; n++) {
          const root = main.appendChild(document.createElement("order-card")).attachShadow({ mode: "open" });
          root.adoptedStyleSheets = [sheet];
          root.innerHTML = card(n);
        }""",
}


def library(run: int) -> str:
    def rule(number: int) -> str:
        selector = f".part{number}" if number < USED_RULES else f".widget{run}-{number} > .item:not(.off):hover"
        return f"{selector} {{ color: #{run:02x}{number:04x}; margin: {number % 5}px; font-weight: 500 }}"

    return "\n".join([":root { --gap: 8px }", CARD_CSS, *map(rule, range(RULES))])


def page(script: str) -> str:
    return f"""<!doctype html><link rel="stylesheet" href="library.css">
    <main id="main" style="display: grid; grid-template-columns: repeat(6, 1fr)"></main>
    <script>const USED = {USED_RULES}, CSS = `{CARD_CSS}`, card = (n) => `{CARD}`; {script};
    onload = () => fetch("/loaded")</script>"""


def processor_seconds() -> dict[int, float]:
    host = psutil.Process()
    seconds = {}
    for process in (host, *host.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds[process.pid] = times.user + times.system + times.children_user + times.children_system
    return seconds


def capture(cell: Link, script: str, run: int) -> tuple[float, float, int]:
    """Return the time, the processor time and the number of nodes."""
    starts: list[tuple[float, dict[int, float]]] = []

    def loaded(request: Handler) -> None:
        starts.append((time.perf_counter(), processor_seconds()))
        request.answer()

    with served({"/": page(script), "/library.css": library(run), "/loaded": loaded}) as app:
        reply = cell.call("capture_page", url=app.url)
        seconds = time.perf_counter() - starts[0][0]
        used = sum(processor_seconds().values()) - sum(starts[0][1].values())
    cell.call("delete_nodes", ids=reply["ids"])
    return seconds, used, reply["nodes"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as root, Hosted(Path(root), offline=False) as hosted:
        cell = hosted.link(document="capture.centina").another(kind="cell")
        for number, (name, script) in enumerate(SCRIPTS.items()):
            times, used, nodes = zip(*(capture(cell, script, number * runs + run) for run in range(runs)), strict=True)
            print(
                f"{name}: {nodes[0]:,} nodes, median {statistics.median(times):.2f} s, slowest {max(times):.2f} s, "
                f"processor {statistics.median(used):.2f} s"
            )


if __name__ == "__main__":
    main()
