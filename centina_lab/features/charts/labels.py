"""Sets the formulas in a chart's labels."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from centina_lab.features.charts.formulas import set_formulas, unreadable
from centina_lab.features.charts.latex import Formula, as_one_formula
from centina_lab.features.charts.queries import SetFormula
from centina_lab.features.charts.svg_tree import KEY, NAME, ROLE, number, parsed
from centina_lab.plugins import Call

_ANCHORS = {"middle": 0.5, "end": 1}
_BASELINES = {"central": 0.35, "middle": 0.3, "text-before-edge": 0.9, "hanging": 0.75, "text-after-edge": -0.2}
"""How far below each sort of baseline the letters stand, in em."""


async def set_label_formulas(call: Call, root: Element) -> list[str]:
    """Replace each text that has LaTeX in it by shapes. Returns a warning for each that cannot be read."""
    labels = {text: as_one_formula("".join(text.itertext())) for text in root.iter("text")}
    formulas = {text: Formula(latex, display=False) for text, latex in labels.items() if latex}
    warnings = []
    for text, shapes in zip(formulas, await set_formulas(call, list(formulas.values())), strict=True):
        if "error" in shapes:
            warnings.append(unreadable("".join(text.itertext()), shapes["error"]))
        else:
            _replace(text, shapes)
    return warnings


def _replace(text: Element, shapes: SetFormula) -> None:
    source = "".join(text.itertext())
    size = number(text.get("font-size"), 12) * 1.1
    x = number(text.get("x")) - shapes["box"][2] * size * _ANCHORS.get(text.get("text-anchor", ""), 0)
    y = number(text.get("y")) + size * _BASELINES.get(text.get("dominant-baseline", ""), 0)
    transform = f"{text.get('transform', '')} translate({x:g},{y:g}) scale({size / 1000:g})".strip()
    kept = {name: value for name, value in text.items() if name in (NAME, KEY, ROLE, "fill", "opacity")}
    text.tag, text.text = "g", None
    text.attrib = {NAME: "Formula", **kept, "role": "math", "aria-label": source, "transform": transform}
    text[:] = parsed(f"<svg>{shapes['shapes']}</svg>")
    for shape in text:
        if shape.get("fill") == "currentColor":
            del shape.attrib["fill"]
