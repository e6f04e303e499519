"""A document's languages.

Nodes hold the base language. What differs in another language is in their field `translations.CODE`.
"""

from __future__ import annotations

import re
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from centina_lab.core.markup.bundled_fonts import typed_stack
from centina_lab.core.markup.field_css import CSS
from centina_lab.core.markup.shorthands import GLOBAL_KEYWORDS
from centina_lab.core.markup.style_css import expanded
from centina_lab.core.markup.variant_order import width_range
from centina_lab.core.model.records import DOCUMENT, patched
from centina_lab.core.model.references import is_attached
from centina_lab.core.model.shared_styles import TEXT, with_style_values
from centina_lab.core.model.values import brief
from centina_lab.features.locales import messages
from centina_lab.features.locales.mirrored_css import mirrored_variants
from centina_lab.features.locales.tagged_text import reworded, tagged, worded_attribute
from centina_lab.plugins import LensRecords, Record, Records, ToolError

TRANSLATIONS = "translations."
DEFAULT_BASE = "en-US"
MAX_LOCALES = 200
LOCAL_STYLES = ("fontSize", "fontWeight", "lineHeight", "letterSpacing")
"""The fields of `textStyle` that a translation replaces. Its font only goes before the base font."""

_CODE = re.compile(r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-\d{3})?((?:-[a-z0-9]{5,8})*)")
_RTL_LANGUAGES = frozenset({"ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi"})
_RTL_SCRIPTS = frozenset({"Adlm", "Arab", "Aran", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"})
_OPPOSITE = {"left": "right", "topLeft": "topRight", "bottomLeft": "bottomRight"}
_OPPOSITE |= {right: left for left, right in _OPPOSITE.items()}
_SIDED = ("layout.padding", "layout.margin", "style.border", "style.radius")
_WITHOUT_SPANS = ("option", "textarea", "text", "textPath", "tspan", "title", "desc")
_TURN = re.compile(r"(?<=rotateY\()-?")


class Locale(NamedTuple):
    """A language other than the base language. It is a lens: a view sees the design through it."""

    code: str
    font: str | None = None
    direction: str = "ltr"
    mirrors: bool = False
    """It reads the other way than the base language, and what is placed from the left is placed from the right."""

    def over(self, records: Records) -> Localised:
        """Return the records as they read in this locale."""
        return Localised(records, self)


def canonical_code(text: Any) -> str:
    """Return a language tag in its usual case, such as `pt-BR` for `pt_br`, or raise `ValueError`."""
    match = _CODE.fullmatch(str(text).strip().lower().replace("_", "-"))
    if not match:
        raise ValueError(f"{brief(text)} is not a language tag. Write one such as 'ja', 'de-DE' or 'zh-Hans'.")
    language, script, region, variants = match.groups(default="")
    return language + script.title() + region.upper() + variants


LanguageTag = Annotated[str, AfterValidator(canonical_code)]


def locale_id(code: str) -> str:
    """Return the id of a locale's record."""
    return f"locale:{code}"


def base_code(records: Records) -> str:
    """Return the tag of the language that the nodes are in."""
    return str(records[DOCUMENT].get("baseLocale", DEFAULT_BASE))


def direction_of(code: str) -> str:
    """Return `ltr` or `rtl` for a language tag. A script in the tag decides before the language does."""
    language, *rest = code.split("-")
    script = next((each for each in rest if len(each) == 4), None)
    is_rtl = script in _RTL_SCRIPTS if script else language in _RTL_LANGUAGES
    return "rtl" if is_rtl else "ltr"


def locales(records: Records) -> list[Locale]:
    """Return every language but the base language, in the order that they were added."""
    base_direction = direction_of(base_code(records))
    stored = [records[id] for id in records.ids("locale")]
    found = []
    for record in sorted(stored, key=lambda each: (each["order"], each["code"])):
        direction = record.get("direction") or direction_of(record["code"])
        mirrors = direction != base_direction and "unmirrored" not in record
        found.append(Locale(record["code"], record.get("font"), direction, mirrors))
    return found


def matching_codes(records: Records, text: str) -> list[str]:
    """Return the document's language with this tag, or else those that start with it, as `de-DE` does with `de`."""
    wanted = text.strip().lower().replace("_", "-")
    codes = [base_code(records), *(each.code for each in locales(records))]
    exact = [code for code in codes if code.lower() == wanted]
    return exact or [code for code in codes if code.lower().startswith(f"{wanted}-")]


def find_locale(records: Records, text: str, path: str = "locale") -> Locale | None:
    """Return the locale that a caller names, or `None` for the base language. Refuse any other name."""
    found = matching_codes(records, text)
    if len(found) > 1:
        raise ToolError(f"{brief(text)} could be {' or '.join(found)}.", fix="Give the whole tag.", path=path)
    if not found:
        known = ", ".join([f"{base_code(records)} (the base)", *(each.code for each in locales(records))])
        raise ToolError(messages.NO_SUCH_LOCALE(given=brief(text), known=known), path=path)
    return locale_with_code(records, found[0])


def check_locale_count(count: int, path: str) -> None:
    """Refuse a number of locales that a document cannot have."""
    if count > MAX_LOCALES:
        raise ToolError(f"A document has {MAX_LOCALES} locales at most.", fix="Remove some.", path=path)


def locale_with_code(records: Records, code: str | None) -> Locale | None:
    """Return the locale with exactly this code, or `None`, which stands for the base language, if there is none."""
    return next((each for each in locales(records) if each.code == code), None) if code else None


def translation_of(record: Record, code: str) -> Record:
    """Return what differs about a node in a locale.

    An attribute's translation holds only for the words that it was made from. An instance that gives the attribute
    other words still has its main's translations.
    """
    own: Record = record.get(TRANSLATIONS + code, {})
    if "text" in own and worded_attribute(record) and own.get("baseText") != tagged(record):
        return patched(own, {"text": None, "baseText": None})
    return own


class Localised(LensRecords):
    """Records as they read in a locale. They are worked out when asked for, so the base must not change meanwhile."""

    def __init__(self, base: Records, locale: Locale) -> None:
        super().__init__(base, locale)
        self.locale = locale
        self._base_direction = direction_of(base_code(base))
        self._nodes: dict[str, Record] = {}
        self._known_to_keep_sides: dict[str, bool] = {}

    def get(self, id: str) -> Record | None:
        """Return a record, with a node's translation, font and mirroring applied."""
        if id in self._nodes:
            return self._nodes[id]
        record = self.base.get(id)
        if record and record["kind"] == "node":
            record = self._localised(record)
            self._nodes[id] = record
        return record

    def _localised(self, record: Record) -> Record:
        locale = self.locale
        parent = self.base[record["place"][0]]
        own = translation_of(record, locale.code)
        is_root = parent["kind"] == "page"
        fields: dict[str, Any] = {}
        if is_root or record.get("tag") in ("html", "body"):
            fields |= {"attrs.lang": locale.code, "attrs.dir": locale.direction}
        if "text" in own and (attribute := worded_attribute(record)):
            fields[attribute] = own["text"]
        elif "text" in own and record["type"] == "text":
            fields |= reworded(record, own["text"], own.get("baseText", ""))
        elif record["type"] == "text" and locale.direction != self._base_direction:
            fields |= _kept_in_order(record, self._base_direction)
        if "image" in own:
            fields |= _with_image(record, own["image"]["src"])
        fields |= {f"textStyle.{name}": own[name] for name in LOCAL_STYLES if name in own}
        if font := own.get("fontFamily") or locale.font:
            fields |= _with_font(record, font, always=is_root or "fontFamily" in own)
        if locale.mirrors and not self._keeps_sides(record["place"][0]):
            fields |= _mirrored(record, parent)
        if "variants" in record and (own or font):
            styled = with_style_values(self.base, record)
            fields["variants"] = _with_local_type((record | fields)["variants"], styled, own, font)
        return patched(record, fields) if fields else record

    def _keeps_sides(self, id: str) -> bool:
        """Whether a node's children are not mirrored: those in a drawing, or in a node with a `dir` of its own."""
        path = []
        while id not in self._known_to_keep_sides:
            record = self.base[id]
            if record["kind"] == "page":
                self._known_to_keep_sides[id] = False
            elif record["type"] == "svg" or ("attrs.dir" in record and not self._takes_direction(id, record)):
                self._known_to_keep_sides[id] = True
            else:
                path.append(id)
                id = record["place"][0]
        self._known_to_keep_sides.update(dict.fromkeys(path, self._known_to_keep_sides[id]))
        return self._known_to_keep_sides[id]

    def _takes_direction(self, id: str, record: Record) -> bool:
        return record.get("tag") in ("html", "body") or self.base.is_root(id)


def picture_of(record: Record) -> str | None:
    """Return the address of the picture that an image or an image fill shows, if the node has one."""
    fills = (fill["src"] for fill in record.get("style.fills", ()) if fill["type"] == "image")
    return record.get("attrs.src", "") if record["type"] == "image" else next(fills, None)


def _with_image(record: Record, src: str) -> dict[str, Any]:
    if record["type"] == "image":
        return {"attrs.src": src}
    fills = record.get("style.fills", ())
    return {"style.fills": [{**fill, "src": src} if fill["type"] == "image" else fill for fill in fills] or None}


def _kept_in_order(record: Record, direction: str) -> dict[str, Any]:
    """Keep an untranslated text in the base language's direction, or `+49 30 1234` would become `1234 30 49+`."""
    if not record.get("text") or record.get("tag") in _WITHOUT_SPANS:
        return {}
    content = {"runs": record["runs"]} if "runs" in record else {"text": record["text"]}
    return {"runs": [{"tag": "span", "attrs": {"dir": direction}, **content}]}


def _with_font(record: Record, font: str, *, always: bool) -> dict[str, Any]:
    """Put a font before the node's own, which stay for the characters that it lacks."""
    stack = record.get("textStyle.fontFamily")
    if stack is None and TEXT.field in record:
        # Where the style has no font, this has no value either, so the node inherits the locale's.
        stack = dict(expanded([(TEXT.shorthand, record[TEXT.field])]))["font-family"]
        stack = f"{stack[:-1]}, sans-serif)" if always else stack
    raw = record.get("style.rawCss", {})
    fields: dict[str, Any] = {"textStyle.fontFamily": f"{font}, {stack or 'sans-serif'}"} if stack or always else {}
    if "font" in raw or "font-family" in raw:
        others = {name: value for name, value in raw.items() if name != "font-family"}
        fields["style.rawCss"] = {**others, "font-family": f'"{font}", {raw.get("font-family", "sans-serif")}'}
    return fields


def _with_local_type(variants: list[Any], record: Record, own: dict[str, Any], font: str | None) -> list[Any]:
    """Carry a locale's text styles into a node's breakpoints. A font size there shrinks or grows as the base's does."""
    size, base_size = own.get("fontSize"), record.get("textStyle.fontSize")
    are_pixels = isinstance(size, int | float) and isinstance(base_size, int | float)
    ratio = own["fontSize"] / base_size if are_pixels and base_size else 1
    replaced = {CSS[f"textStyle.{name}"].property for name in LOCAL_STYLES if name in own} - {"font-size"}

    def localised(css: dict[str, Any]) -> dict[str, Any]:
        css = {name: value for name, value in expanded(list(css.items())) if name not in replaced}
        is_keyword = str(css.get("font-size", "inherit")).replace("-", "").isalpha()
        if ratio != 1 and not is_keyword:
            css["font-size"] = f"calc({css['font-size']} * {ratio:.6g})"
        if font and "font-family" in css and css["font-family"] not in GLOBAL_KEYWORDS:
            css["font-family"] = f"{typed_stack(font)}, {css['font-family']}"
        return css

    return [{**each, "css": localised(each["css"])} if width_range(each.get("when")) else each for each in variants]


def _mirrored(record: Record, parent: Record) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name in _SIDED:
        sides = record.get(name)
        if isinstance(sides, dict):
            fields[name] = {_OPPOSITE.get(side, side): value for side, value in sides.items()}
    if align := _OPPOSITE.get(record.get("textStyle.align", "")):
        fields["textStyle.align"] = align
    keeps_place = parent["kind"] == "page" or is_attached(record)
    if "variants" in record:
        fields["variants"] = mirrored_variants(record["variants"], keeps_place=keeps_place)
    if keeps_place:
        return fields
    if rotation := record.get("layout.rotation"):
        fields["layout.rotation"] = -rotation
    raw = record.get("style.rawCss", {})
    if "device" in record and "transform" in raw:
        fields["style.rawCss"] = {**raw, "transform": _TURN.sub(lambda sign: "" if sign[0] else "-", raw["transform"])}
    if swipe := raw.get("--swipe"):
        fields["style.rawCss"] = {**raw, "--swipe": swipe[1:] if swipe[0] == "-" else f"-{swipe}"}
    anchors = record.get("layout.constraints", {})
    if anchors.get("h") or "layout.x" in record or parent.get("layout.mode") == "absolute":
        anchor = anchors.get("h") or {"mode": "left", "inset": record.get("layout.x", 0)}
        fields |= {"layout.x": None, "layout.constraints": {**anchors, "h": _mirrored_anchor(anchor)}}
    return fields


def _mirrored_anchor(anchor: dict[str, Any]) -> dict[str, Any]:
    match anchor["mode"]:
        case "center":
            return {**anchor, "offset": -(anchor.get("offset") or 0)}
        case "scale":
            return {"mode": "right", "inset": f"{anchor.get('pct') or 0}%"}
        case "both" if anchor.get("endInset") is not None:
            return {"mode": "both", "inset": anchor["endInset"], "endInset": anchor.get("inset") or 0}
    return {**anchor, "mode": _OPPOSITE.get(anchor["mode"], anchor["mode"])}
