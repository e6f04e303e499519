"""The time of a long report, and the time and memory of one file per row.

Run `python benchmarks/reports.py` in a checkout, or with `pages`, `table` or `rows` for one part. Processor time is
that of the server and its browser together, so other work on the machine changes it little.
"""

from __future__ import annotations

import base64
import io
import queue
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from PIL import Image
from pypdf import PdfReader

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from hosting import Hosted, Link

from centina_lab.features.live.table_data import TABLE_SHEET
from centina_lab.hosts.notebook.tables import table_of
from centina_lab.loading import load_features

SENTENCE = "Orders rose in every region, while returns stayed close to their usual share of sales. "
CERTIFICATE = """<div style="box-sizing:border-box;width:1123px;height:794px;padding:80px;border:16px solid #1d3557;
background:#fdfaf3;font-family:Inter;text-align:center"><img layer-name="Photo" src="{}" width="160" height="160">
<h1 layer-name="Name" style="font:64px 'Playfair Display'">Name</h1><p>has completed</p>
<h2 layer-name="Course">Course</h2></div>"""


def report(sections: int) -> str:
    """A section has a heading, two paragraphs and a table of 37 rows × 5 columns, and fills about 1.7 pages."""
    head = "<thead><tr><th>Order</th><th>Region</th><th>Units</th><th>Price</th><th>Total</th></tr></thead>"
    rows = "".join(f"<tr><td>{n}</td><td>North</td><td>12</td><td>3.50</td><td>42.00</td></tr>" for n in range(37))
    section = f"<h2>Week</h2><p>{SENTENCE * 5}</p><p>{SENTENCE * 5}</p><table>{head}{rows}</table>"
    return (
        f'<style>{TABLE_SHEET}</style><div data-paginate style="box-sizing:border-box;width:794px;height:1123px;'
        'padding:56px;display:flex;flex-direction:column;font:14px/20px Inter">'
        f'<p data-running="footer">Page {{page}} of {{pages}}</p>{section * sections}</div>'
    )


@contextmanager
def measured() -> Iterator[dict[str, float]]:
    """Measure seconds, processor seconds, and the peak megabytes of the server and of its browser."""
    server, done = psutil.Process(), threading.Event()
    figures = {"server": 0.0, "browser": 0.0}
    first: dict[int, float] = {}
    last: dict[int, float] = {}

    def sample() -> None:
        browser = 0
        for each in [server, *server.children(recursive=True)]:
            with suppress(psutil.Error):
                last[each.pid] = sum(each.cpu_times()[:2])
                memory = each.memory_info()
                browser += memory.rss - getattr(memory, "shared", 0) if each != server else 0
        figures["server"] = max(figures["server"], server.memory_info().rss / 1e6)
        figures["browser"] = max(figures["browser"], browser / 1e6)

    def watch() -> None:
        while not done.wait(0.3):
            sample()

    sample()
    first |= last
    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        yield figures
    finally:
        figures["seconds"] = time.perf_counter() - start
        done.set()
        watcher.join()
        figures["processor"] = sum(used - first.get(pid, 0) for pid, used in last.items())


def call(design: Link, tool: str, **args: object) -> None:
    """Call a tool, and wait for longer than a test would."""
    wait = design.start(tool, args)
    while True:
        with suppress(queue.Empty):
            assert "error" not in wait()
            return


def pages(hosted: Hosted) -> None:
    for sections in (1, 15, 30, 60):
        design = hosted.link(document=f"report-{sections}.centina")
        [id] = design.call("write_html", html=report(sections))["ids"]
        with measured() as figures:
            reply = design.call("export_pdf", ids=[id], path=f"report-{sections}.pdf")
        count = len(PdfReader(reply["path"]).pages)
        print(f"{count} pages: {figures['seconds']:.1f} s, {figures['processor']:.1f} processor s", reply["warnings"])


def placed_table(hosted: Hosted) -> None:
    for count in (1000, 4000):
        design = hosted.link(document=f"table-{count}.centina")
        [id] = design.call("write_html", html=report(0))["ids"]
        table = table_of([dict.fromkeys("ABCDE", number) for number in range(count)])
        with measured() as placing:
            call(design, "place_content", name="Orders", content={"table": table}, into=id)
        with measured() as printing:
            call(design, "export_pdf", ids=[id], path=f"table-{count}.pdf")
        pages = len(PdfReader(design.folder / f"table-{count}.pdf").pages)
        used = f"{placing['processor']:.1f} processor s to place, {printing['processor']:.1f} to print"
        print(f"{count} rows × 5 on {pages} pages: {used}", flush=True)


def rows(design: Link, folder: Path, patterns: list[str]) -> None:
    for number in range(1000):
        Image.effect_noise((160, 160), 20 + number / 20).convert("RGB").save(folder / f"{number}.jpg")
    blank = io.BytesIO()
    Image.new("RGB", (1, 1)).save(blank, "PNG")
    html = CERTIFICATE.format(f"data:image/png;base64,{base64.b64encode(blank.getvalue()).decode()}")
    [id] = design.call("write_html", html=html)["ids"]
    for pattern in patterns:
        for count in (100, 1000):
            table = [{"Name": f"Person {n}", "Course": "Statistics", "Photo": f"{n}.jpg"} for n in range(count)]
            with measured() as figures:
                call(design, "export_rows", ids=[id], rows=table, path=f"{count}/{pattern}")
            each = {name: f"{figures[name] / count * 1000:.0f} ms" for name in ("seconds", "processor")}
            memory = f"server {figures['server']:.0f} MB, browser {figures['browser']:.0f} MB"
            print(
                f"{count} × {pattern}: {each['seconds']} a row, {each['processor']} of processor; {memory}", flush=True
            )


def main() -> None:
    load_features()
    part, *patterns = sys.argv[1:] or ["all"]
    with tempfile.TemporaryDirectory() as name, Hosted(folder := Path(name)) as hosted:
        if part in ("rows", "all"):
            rows(hosted.link(document="certificate.centina"), folder, patterns or ["{Name}.png", "all.pdf"])
        if part in ("pages", "all"):
            pages(hosted)
        if part in ("table", "all"):
            placed_table(hosted)


if __name__ == "__main__":
    main()
