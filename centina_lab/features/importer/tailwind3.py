"""Compiles markup that is written for Tailwind 3, with that version's own compiler in the headless browser."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import unquote

from centina_lab.core.markup.css_text import Declaration
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.model.errors import ToolError
from centina_lab.core.workspace.call import Call
from centina_lab.features.importer.dom import Element, declarations_of
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.queries import TAILWIND_3, Tailwind3Source
from centina_lab.features.importer.sheets import Definition
from centina_lab.features.importer.sources import Sources, absolute
from centina_lab.features.importer.variables import rename_properties

_CDN = re.compile(r"//cdn\.tailwindcss\.com(?:/(\d+(?:\.\d+)?)[\d.]*)?(?![\w.-])", re.IGNORECASE)
_PLUGINS = re.compile(r"[?&]plugins=([^&#]*)")
_SETS_CONFIG = re.compile(r"\btailwind\s*(\.\s*config\b|\[.config.\]|=\s*\{\s*.?config\b)")
_CONFIG_FILE = re.compile(r"tailwind[\w.-]*config[\w.-]*\.[cm]?js\b", re.IGNORECASE)
_VERSION_4 = re.compile(r"""@tailwindcss/browser|@import\s+["']tailwindcss["']|@(theme|utility|custom-variant)\s""")
_LAYERS = "@tailwind base; @tailwind components; @tailwind utilities;"
_LAYER_IMPORT = re.compile(r"""@import\s+["']tailwindcss/(base|components|utilities)["']""")
_DIRECTIVE = re.compile(r"""@(tailwind|apply|screen)\s|\b(theme|screen)\(|@import\s+["']tailwindcss/""")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript")
_OPACITY = re.compile(r"var\((--tw-(?:bg|text|border|divide|placeholder)-opacity)(?:, ?1)?\)")
_GRADIENT_ENDS = ("--tw-gradient-from", "--tw-gradient-to")
_GRADIENT_NAMES = {
    f"--tw-gradient-{part}": f"--tw-v3-gradient-{part}"
    for part in ("from", "to", "from-position", "via-position", "to-position")
}


def is_for_version_3(elements: Sequence[Element], *, by_directive: bool) -> bool:
    """Return whether the markup says that it is written for Tailwind 3. With `by_directive`, `@tailwind base` does."""
    if _cdn_address(elements):
        return True
    scripts = [each for each in elements if each.tag == "script"]
    sheets = [each.text() for each in elements if each.tag == "style"]
    addresses = [each.attrs.get("src", "") for each in scripts]
    has_config = any(_SETS_CONFIG.search(each.text()) for each in scripts) or any(map(_CONFIG_FILE.search, addresses))
    has_layers = by_directive and any("@tailwind base" in sheet for sheet in sheets)
    return (has_config or has_layers) and not any(map(_VERSION_4.search, addresses + sheets))


async def compile_version_3(call: Call, elements: Sequence[Element], sources: Sources, losses: Losses) -> list[Element]:
    """Return the elements with Tailwind's sheet in its place among them, and without the sheets that it replaces."""
    cdn = _cdn_address(elements)
    own = [each for each in elements if each.tag == "style" and _is_compiled(each, by_cdn=bool(cdn))]
    css = _LAYER_IMPORT.sub(r"@tailwind \1", "\n".join(each.text() for each in own))
    plugins = ",".join(_PLUGINS.findall(unquote(cdn))).split(",")
    source: Tailwind3Source = {
        "classes": sorted({name for each in elements for name in each.attrs.get("class", "").split()}),
        "css": css if "@tailwind " in css and not cdn else _LAYERS + css,
        "scripts": await _scripts(elements, sources),
        "plugins": [name.partition("@")[0].strip() for name in plugins if name.strip()],
    }
    answer = await call.ask(TAILWIND_3, source)
    if "error" in answer:
        fix = "Mend the markup's Tailwind config, or the directives in its <style>."
        raise ToolError(f"Tailwind 3 cannot compile this: {answer['error'][:300]}", fix=fix, path="tailwind")
    for part in answer["skipped"]:
        losses.add(Loss.TAILWIND_CONFIG, part)
    for version in _CDN.findall(cdn):
        if version not in ("", "3", "3.4"):
            losses.add(Loss.TAILWIND_VERSION, version)

    # The CDN's script adds its sheet at the end of the head. Without it, the markup's own rules are meant to win.
    others = [each for each in elements if each not in own]
    place = next((index for index, each in enumerate(others) if each.tag == "body"), 0) if cdn else 0
    return [*others[:place], Element("style", {}, children=[answer["css"]]), *others[place:]]


def _cdn_address(elements: Sequence[Element]) -> str:
    addresses = (each.attrs.get("src", "") for each in elements if each.tag == "script")
    return next(filter(_CDN.search, addresses), "")


def _is_compiled(style: Element, *, by_cdn: bool) -> bool:
    """Return whether a sheet goes through Tailwind. The CDN's script leaves an ordinary one to the browser."""
    return style.attrs.get("type") == "text/tailwindcss" or (not by_cdn and bool(_DIRECTIVE.search(style.text())))


async def _scripts(elements: Sequence[Element], sources: Sources) -> list[str]:
    """Return the scripts up to the last one that is about the config. The earlier ones may declare what it uses."""
    scripts: list[str] = []
    needed = 0
    for element in elements:
        if element.tag != "script" or element.attrs.get("type", "").lower() not in _SCRIPT_TYPES:
            continue
        address = element.attrs.get("src", "")
        is_file = bool(_CONFIG_FILE.search(address))
        found = await sources.text(absolute(sources.base, address), (".js", ".cjs", ".mjs")) if is_file else None
        scripts.append(found[0] if found else element.text())
        if is_file or _SETS_CONFIG.search(scripts[-1]) or "module.exports" in scripts[-1]:
            needed = len(scripts)
    return scripts[:needed]


def rename_gradient_variables(elements: list[Element], definitions: list[Definition]) -> None:
    """Give the variables of Tailwind 3's gradients names of their own, also in a sheet that was built elsewhere.

    Version 3 keeps a colour and its position in one variable. Version 4 registers that name as a colour, for the whole
    document, which would make such a value transparent.
    """
    if any(name in _GRADIENT_ENDS and f"var({name}-position)" in value for name, value in declarations_of(elements)):
        rename_properties(elements, definitions, _GRADIENT_NAMES)


def write_out_opacities(elements: Sequence[Element]) -> None:
    """Put the opacity of each colour into the colour. Tailwind 3 keeps it in a variable, which no typed field reads."""
    done: dict[tuple[int, int], tuple[object, tuple[Declaration, ...], Variants]] = {}
    for element in elements:
        key = id(element.css), id(element.variants)
        if key not in done:
            blocks = _with_opacities([list(element.css), *(css for _, _, css in element.variants)])
            variants = [(on, when, css) for (on, when, _), css in zip(element.variants, blocks[1:], strict=True)]
            # The old values are held on to, so that their ids stay theirs.
            done[key] = (element.css, element.variants), tuple(blocks[0]), variants
        _, element.css, element.variants = done[key]


def _with_opacities(blocks: list[list[Declaration]]) -> list[list[Declaration]]:
    for variable in {name for block in blocks for _, value in block for name in _OPACITY.findall(value)}:
        users = [{name for name, value in block if variable in value} for block in blocks]
        opacities = [dict(block).get(variable) for block in blocks]
        every_user = set().union(*users)
        # With `hover:bg-opacity-50`, one block changes the colour of another, and the variable has to stay.
        if all(used == (every_user if opacity else set()) for used, opacity in zip(users, opacities, strict=True)):
            blocks = [_written_out(block, variable, opacity) for block, opacity in zip(blocks, opacities, strict=True)]
    return blocks


def _written_out(block: list[Declaration], variable: str, opacity: str | None) -> list[Declaration]:
    def written(use: re.Match[str]) -> str:
        return opacity if opacity and use[1] == variable else use[0]

    return [(name, _OPACITY.sub(written, value)) for name, value in block if name != variable]
