"""How much of some imported pages becomes components, and whether their pictures stay the same.

Run `python benchmarks/repeats.py FOLDER` in a checkout, with a folder of .html files. It starts a Chromium of its own.

Each page is photographed at 1280 and at 390 px, before and after `extract_components`.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from PIL import ImageChops

from centina_lab.core.model.instances import is_derived, overrides_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from hosting import Hosted  # type: ignore[import-not-found]
from reference import drawn  # type: ignore[import-not-found]


def pictures(design: Any, page: str) -> list[Any]:
    wide = drawn(design, page)
    design.call("update_styles", nodes=[{"id": page, "css": "width:390px"}])
    narrow = drawn(design, page)
    design.call("undo")
    return [wide, narrow]


def measure(design: Any, file: Path) -> Counter[str]:
    design.path.with_name(file.name).write_bytes(file.read_bytes())
    page = design.call("write_html", path=file.name, width=1280)["ids"][0]
    document = design.stored.document
    layers = len(list(document.subtree(page)))
    before = pictures(design, page)
    reply = design.call("extract_components", nodeId=page)
    pairs = zip(before, pictures(design, page), strict=True)
    is_same = all(old.size == new.size and not ImageChops.difference(old, new).getbbox() for old, new in pairs)
    stored = [document[id] for id in document.subtree(page) if not is_derived(id)]
    instances = [each for each in stored if "component" in each]
    for each in reply["components"]:
        print(f"  {each['instances']} × {each['name']}:", *each["props"], *(f"<{slot}>" for slot in each["slots"]))
    for warning in reply.get("warnings", ()):
        print(" ", warning)
    return Counter(
        {
            "pages": 1,
            "with components": bool(instances),
            "same pixels": is_same,
            "components": len(reply["components"]),
            "instances": len(instances),
            "with overrides": sum(any(overrides_of(each)) for each in instances),
            "layers": layers,
            "layers in instances": layers - len(stored) + len(instances),
            "warnings": len(reply.get("warnings", ())),
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as root, Hosted(Path(root)) as hosted:
        for file in sorted(parser.parse_args().folder.glob("*.html")):
            counts = measure(hosted.link(folder=hosted.new_folder(), document="repeats.centina"), file)
            hosted.close_links()
            print(file.name, dict(counts), flush=True)
            total.update(counts)
    print(dict(total))


if __name__ == "__main__":
    main()
