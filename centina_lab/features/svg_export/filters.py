"""CSS filters and shadows as the filter primitives of SVG 1.1."""

from __future__ import annotations

from collections.abc import Sequence

from centina_lab.features.display_list.model import Area, CastShadow, FilterStep, SvgElement
from centina_lab.features.svg_export.file import SvgFile
from centina_lab.features.svg_export.markup import colored, element, numbers, placed
from centina_lab.features.svg_export.shapes import grown

_SEPIA = ((0.393, 0.769, 0.189), (0.349, 0.686, 0.168), (0.272, 0.534, 0.131))


def _define(file: SvgFile, area: Area, primitives: list[SvgElement]) -> str:
    region = {"filterUnits": "userSpaceOnUse", **placed(grown(area, 1)), "color-interpolation-filters": "sRGB"}
    return file.define(element("filter", region, primitives))


def blur(file: SvgFile, area: Area, radius: float) -> str | None:
    """Define the blur of a shadow that covers an area."""
    if not radius:
        return None
    return _define(file, grown(area, 1.5 * radius), [element("feGaussianBlur", {"stdDeviation": radius / 2})])


def whitening(file: SvgFile, area: Area) -> str:
    """Define a filter that leaves only the opacity. A mask of SVG 1.1 goes by lightness, and one of CSS by opacity."""
    return _define(file, area, [element("feColorMatrix", {"values": "0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"})])


def _shadow(source: str, shadow: CastShadow, result: str) -> list[SvgElement]:
    blurs = [element("feGaussianBlur", {"stdDeviation": shadow["blur"] / 2})] if shadow["blur"] else []
    moved = [element("feOffset", {"in": source, "dx": shadow["x"], "dy": shadow["y"]}), *blurs]
    moved[-1]["attributes"]["result"] = "cast"
    tint = element("feComposite", {"in2": "cast", "operator": "in", "result": result})
    return [*moved, element("feFlood", colored("flood-color", shadow["color"])), tint]


def _merged(results: Sequence[str]) -> SvgElement:
    return element("feMerge", {}, [element("feMergeNode", {"in": each}) for each in results])


def text_shadows(file: SvgFile, area: Area, shadows: Sequence[CastShadow], *, alone: bool) -> str:
    """Define a filter that puts shadows under text, so that its words are in the file only once."""
    results = [f"shadow{index}" for index in range(len(shadows))]
    steps = [each for pair in zip(shadows, results, strict=True) for each in _shadow("SourceAlpha", *pair)]
    return _define(file, area, [*steps, _merged(results if alone else [*results, "SourceGraphic"])])


def _linear(slope: float, intercept: float, channels: str = "RGB") -> SvgElement:
    function: dict[str, str | float] = {"type": "linear", "slope": slope, "intercept": intercept}
    return element("feComponentTransfer", {}, [element(f"feFunc{channel}", function) for channel in channels])


def _primitive(name: str, amount: float) -> SvgElement:
    share = min(amount, 1)
    match name:
        case "blur":
            return element("feGaussianBlur", {"stdDeviation": amount})
        case "brightness":
            return _linear(amount, 0)
        case "contrast":
            return _linear(amount, (1 - amount) / 2)
        case "invert":
            return _linear(1 - 2 * share, share)
        case "opacity":
            return _linear(share, 0, "A")
        case "hue-rotate":
            return element("feColorMatrix", {"type": "hueRotate", "values": amount})
        case "sepia":
            rows = [
                numbers(*(share * value + (1 - share) * (row == column) for column, value in enumerate(values)), 0, 0)
                for row, values in enumerate(_SEPIA)
            ]
            return element("feColorMatrix", {"values": " ".join([*rows, "0 0 0 1 0"])})
    return element("feColorMatrix", {"type": "saturate", "values": 1 - share if name == "grayscale" else amount})


def css_filter(file: SvgFile, area: Area, steps: Sequence[FilterStep]) -> str:
    """Define a filter that does what a list of CSS functions does."""
    primitives: list[SvgElement] = []
    source = "SourceGraphic"
    for index, step in enumerate(steps):
        if "shadow" in step:
            primitives += [*_shadow(source, step["shadow"], "shadow"), _merged(["shadow", source])]
        else:
            primitives.append(_primitive(step["name"], step["amount"]))
        source = primitives[-1]["attributes"]["result"] = f"step{index}"
    return _define(file, area, primitives)
