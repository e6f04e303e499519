"""Lays new mains out on the kit's page: one frame for each group, with a name, a description and examples."""

from __future__ import annotations

from collections import Counter
from html import escape

from centina_lab.core.components.names import tag_for
from centina_lab.core.model.variables import css_name
from centina_lab.features.component_markup.tools import DefineComponent, read_component
from centina_lab.features.component_markup.writing import write_main
from centina_lab.features.importer.html import read_markup
from centina_lab.features.importer.insertion import insert
from centina_lab.features.starter_kit.contents import ICONS, KitComponent, components, read, theme
from centina_lab.features.starter_kit.naming import Naming, kit_mains
from centina_lab.plugins import Call, Records

PAGE_NAME = "Starter kit"
_FRAME_STEP = 1360


def has_kit(records: Records) -> bool:
    """Whether the kit has been added to a design or to its library. A few mains that came with a paste do not count."""
    pages = [records[records.page_of(id)] for id in kit_mains(records).values()]
    return len(pages) > len(components()) / 2 or any("library" in page or page["name"] == PAGE_NAME for page in pages)


def kit_page(records: Records) -> str | None:
    """The page that has most of the kit's mains, or else the one with the kit's name."""
    pages = records.pages()
    used = Counter(map(records.page_of, kit_mains(records).values() if has_kit(records) else ()))
    named = (id for id in pages if records[id]["name"] == PAGE_NAME)
    return next((id for id, _ in used.most_common() if id in pages), None) or next(named, None)


async def add_components(call: Call, naming: Naming, *, is_first: bool) -> list[str]:
    """Define the missing components, put them into new frames, and give their mains.

    Only the first time do they get examples, since later edits to the other components might not suit those.
    """
    draft = call.draft
    page = kit_page(draft) or draft.add_page(PAGE_NAME)
    rects = await call.rects(draft.children(page))
    left = max((rect.right + 80 for rect in rects.values() if rect), default=0)
    mains = {}
    for index, each in enumerate(naming.missing):
        await call.progress(index, len(naming.missing), each.name)
        mains[each.key] = await _define(call, each, naming, page)
    frames = [_frame("Colours and type", _theme_rows())] if is_first else []
    for group in dict.fromkeys(each.group for each in naming.missing):
        members = [each for each in naming.missing if each.group == group]
        rows = _icon_rows(members, naming) if group == ICONS else [_row(each, naming, is_first) for each in members]
        frames.append(_frame(group, rows))
    imported = await read_markup(call, f"<style>{read('page.css')}</style>{''.join(frames)}", salt=page)
    call.check()
    for index, id in enumerate(imported.roots):
        place = {"layout.position": "absolute", "layout.x": round(left) + index * _FRAME_STEP, "layout.y": 0}
        imported.nodes[id] = {**imported.nodes[id], **place}
    await insert(call, imported, page, None)
    for id, key in imported.named.items():
        if key in mains:
            draft.update(id, {"name": "Main"})
            draft.update(mains[key], {"place": draft.places(id, None)[0]})
    return list(mains.values())


async def _define(call: Call, component: KitComponent, naming: Naming, page: str) -> str:
    given = {"name": naming.name(component), "html": naming.markup(component.html), "props": naming.props(component)}
    imported = await read_component(call, DefineComponent.model_validate(given))
    [main] = write_main(call, imported, component.key, None, page).roots
    call.draft.update(main, {"componentDescription": component.description or None})
    return main


def _frame(title: str, rows: list[str]) -> str:
    return f'<section layer-name="{title}"><h1>{title}</h1>{"".join(rows)}</section>'


def _article(title: str, about: str, specimens: str, *, wide: bool = False) -> str:
    return (
        f'<article class="{"wide" if wide else ""}" layer-name="{title} row"><header><h2>{title}</h2>{about}</header>'
        f'<div class="specimens" layer-name="Specimens">{specimens}</div></article>'
    )


def _place_for(component: KitComponent) -> str:
    return f'<div class="place" layer-name="{component.key}" style="width: {component.width}"></div>'


def _row(component: KitComponent, naming: Naming, with_example: bool) -> str:
    name = naming.name(component)
    about = f'<p class="tag">&lt;{tag_for(name)}&gt;</p><p>{escape(component.description)}</p>'
    example = naming.markup(component.example) if with_example else ""
    return _article(name, about, _place_for(component) + example, wide=component.wide)


def _tile(name: str, specimen: str) -> str:
    return f'<div class="tile" layer-name="{name}">{specimen}<p>{name}</p></div>'


def _icon_rows(icons: list[KitComponent], naming: Naming) -> list[str]:
    tiles = (_tile(tag_for(naming.name(each)), _place_for(each)) for each in icons)
    return [_article("Icons", "<p>From Lucide. They take the colour of the text around them.</p>", "".join(tiles))]


def _theme_rows() -> list[str]:
    def swatch(name: str, css: str) -> str:
        return _tile(name, f'<div class="swatch" layer-name="Swatch" style="{css}"></div>')

    names = sorted(name for name in theme()["variables"] if name.startswith("color/"))
    colours = (swatch(name, f"background: var({css_name(name)})") for name in names)
    texts = (f"""<div style="width: 100%; text-style: '{name}'">{name}</div>""" for name in theme()["text"])
    shadows = (swatch(name, f"background: var(--color-surface); effect-style: {name}") for name in theme()["effect"])
    return [
        _article("Colours", "<p>Change color/accent, and the other accent colours follow.</p>", "".join(colours)),
        _article("Text styles", "<p>Change font/sans to change them all.</p>", "".join(texts)),
        _article("Effect styles", "", "".join(shadows)),
    ]
