"""Gives each element the declarations that match it, in cascade order, and the rest of its rules as variants."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from itertools import chain, groupby, product
from math import inf
from typing import Any, NamedTuple

from centina_lab.core.markup.conditions import is_state, split_pseudo_element
from centina_lab.core.markup.css_text import Declaration, as_probe
from centina_lab.core.markup.lifting import in_effect
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.sheet import Variants
from centina_lab.core.model.shared_styles import STYLE_PROPERTIES, as_stored_css
from centina_lab.features.importer.declarations import Authored, inline_declarations
from centina_lab.features.importer.dom import Element, Match
from centina_lab.features.importer.losses import Loss, Losses
from centina_lab.features.importer.queries import CssAnswers, CssQuestions
from centina_lab.features.importer.selectors import TRIGGER, Selector, analyse, is_lasting
from centina_lab.features.importer.sheets import Definition, Scope, Sheets

Ask = Callable[[CssQuestions], Awaitable[CssAnswers]]
Matches = dict[str, list[int] | None]
"""The indices of the elements that each selector matches, or `None` if it is not valid."""

_MAX_REMEMBERED = 50_000
_accepted: dict[Declaration, bool] = {}
"""What the browser has said of each declaration so far."""

_CONTROLS = frozenset({"input", "select", "textarea", "progress", "meter", "summary", "video", "audio"})
_OWNERS = {"::placeholder": {"input", "textarea"}, "::backdrop": {"dialog"}, "::file-selector-button": {"input"}}
_FOREIGN_PREFIXES = ("-moz-", "-ms-", "-o-", "-khtml-", "mso-", "-inkscape-", "enable-background", "solid-")


class _Entry(NamedTuple):
    """Some declarations that match an element, with their rank in the cascade."""

    rank: tuple[Any, ...]
    on: str
    when: str
    css: tuple[Declaration, ...]
    match: Match | None = None


async def run_cascade(
    elements: list[Element],
    sheets: Sheets,
    ask: Ask,
    salt: str,
    *,
    whole: bool,
    read: Callable[[str], Selector] = analyse,
) -> list[Definition]:
    """Set `css` and `variants` on every element, and return the definitions whose conditions hold.

    `whole` says that `html` and `body` will be nodes too. `read` takes a selector apart.
    """
    inline = {style: inline_declarations(style) for style in {each.attrs.get("style", "") for each in elements}}
    lists = {rule.scope.selectors: [read(text) for text in rule.scope.selectors] for rule in sheets.rules}
    asked: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for group, written in dict.fromkeys((rule.scope.group, rule.scope.selectors) for rule in sheets.rules):
        # One selector that the browser does not know voids its whole list, so each list is tried as it was written.
        asked[group][",".join(written)] = None
        for each in lists[written]:
            parts = (each.match, each.as_it_stands, each.as_captured, each.unfrozen, *each.triggers)
            asked[group].update(dict.fromkeys(filter(None, parts)))
    scopes = [rule.scope for rule in sheets.rules] + [definition.scope for definition in sheets.definitions]
    blocks = [*inline.values(), *(rule.declarations for rule in sheets.rules)]
    matches_in, supported, accepted = await _ask_browser(ask, asked, scopes, blocks)

    entries: list[_Entry] = []
    matched: defaultdict[int, list[int]] = defaultdict(list)
    held: defaultdict[int, dict[str, None]] = defaultdict(dict)
    mark_names: dict[tuple[int, ...], str] = {}
    marks_in = {group: _Marks(elements, matches_in[group], mark_names, salt, whole=whole) for group in asked}
    frozen: dict[str, None] = {}
    for order, rule in enumerate(sheets.rules):
        scope, declarations = rule
        matches, marks = matches_in[scope.group], marks_in[scope.group]
        if matches[",".join(scope.selectors)] is None or not supported.issuperset(scope.supports):
            continue
        selectors = [marks.as_kept(each) if each.on else each for each in lists[scope.selectors]]
        for selector in selectors:
            if selector.frozen and matches[selector.unfrozen] and not _is_theme(declarations):
                frozen.update(dict.fromkeys(selector.frozen))
        used = [
            (text, each)
            for text, each in zip(scope.selectors, selectors, strict=True)
            if matches[each.match] or matches.get(each.as_captured)
        ]
        weighed = _by_importance(declarations, accepted, sheets.losses) if used else []
        when = " ".join(scope.when).removeprefix("@media ")
        for text, selector in used:
            state = marks.state_of(selector)
            if not is_state(state):
                continue
            if weighed and is_lasting(state):
                for index in matches[selector.as_it_stands] or ():
                    held[index][state] = None
            for (on, members), (important, css) in product(_members(selector, state, matches), weighed):
                sign = -1 if important else 1
                layer = tuple(sign * place for place in (*scope.layer, inf))
                rank = (important, sign * selector.context, False, layer, selector.specificity, order)
                for index in members:
                    matched[index].append(len(entries))
                entries.append(_Entry(rank, on, when, css, Match(rule, text, on, when, important)))
    for condition in frozen:
        sheets.losses.add(Loss.STATE, condition)

    resolved: dict[tuple[Any, ...], tuple[tuple[Declaration, ...], Variants, tuple[Match, ...]]] = {}
    for index, element in enumerate(elements):
        style = element.attrs.get("style", "")
        # In a drawing, `revert` would undo the attributes too.
        states = () if element.svg else tuple(held.get(index, ()))
        # A popover has a backdrop, as a dialog has.
        tag = "dialog" if "popover" in element.attrs else element.tag
        key = (style, tag, states, *matched.get(index, ()))
        if key not in resolved:
            own = _by_importance(inline[style], accepted, sheets.losses)
            found = [entries[each] for each in matched.get(index, ())]
            found += [_Entry((weight, 0, True), "", "", css) for weight, css in own]
            found.sort(key=lambda entry: entry.rank)
            rules = tuple(entry.match for entry in found if entry.match)
            resolved[key] = (*_resolve_as_shown(tag, found, states), rules)
        element.css, element.variants, element.rules = resolved[key]
    return [each for each in sheets.definitions if supported.issuperset(each.scope.supports)]


def _members(selector: Selector, on: str, matches: Matches) -> list[tuple[str, Iterable[int]]]:
    """Return the elements that a selector styles, with the state in which it does.

    Where the pointer or the focus of a running page decided the match, the element keeps the look that it had.
    """
    possible = matches[selector.match] or []
    if not selector.as_captured:
        return [(on, possible)]
    captured = set(matches[selector.as_captured] or ())
    idle = set(matches[selector.as_it_stands] or ())
    return [(on, set(possible) - (captured ^ idle)), (split_pseudo_element(on)[1], captured - idle)]


def _is_theme(declarations: Iterable[Authored]) -> bool:
    """Return whether a rule only sets variables. Those become modes, which do change."""
    return all(name.startswith("--") or name == "color-scheme" for name, _, _ in declarations)


async def _ask_browser(
    ask: Ask, asked: Mapping[int, Iterable[str]], scopes: list[Scope], blocks: Iterable[Iterable[Authored]]
) -> tuple[dict[int, Matches], set[str], dict[Declaration, bool]]:
    """Return the elements that each group's selectors match, the conditions that hold, and what is valid CSS."""
    selectors = [selector for own in asked.values() for selector in own]
    groups = [group for group, own in asked.items() for _ in own]
    conditions = list({condition for scope in scopes for condition in scope.supports})
    probes = {(name, value): (name, as_probe(value)) for name, value, _ in set(chain.from_iterable(blocks))}
    known = {probe: _accepted[probe] for probe in probes.values() if probe in _accepted}
    unknown = list({*probes.values()} - known.keys())
    reply: CssAnswers = {"selectors": [], "conditions": [], "declarations": []}
    if selectors or conditions or unknown:
        question: CssQuestions = {"selectors": selectors, "conditions": conditions, "declarations": unknown}
        reply = await ask({**question, "groups": groups} if any(groups) else question)
    known.update(zip(unknown, reply["declarations"], strict=True))
    if len(_accepted) > _MAX_REMEMBERED:
        _accepted.clear()
    _accepted.update((each, known[each]) for each in unknown if len(each[1]) < 500)
    accepted = {declaration: known[probe] for declaration, probe in probes.items()}
    supported = {condition for condition, holds in zip(conditions, reply["conditions"], strict=True) if holds}
    matches: dict[int, Matches] = {group: {} for group in asked}
    for group, selector, members in zip(groups, selectors, reply["selectors"], strict=True):
        matches[group][selector] = members
    return matches, supported, accepted


def _by_importance(
    declarations: Iterable[Authored], accepted: dict[Declaration, bool], losses: Losses
) -> list[tuple[bool, tuple[Declaration, ...]]]:
    """Split the valid declarations into the normal ones and the important ones, and note the others as lost."""
    groups: tuple[list[Declaration], list[Declaration]] = ([], [])
    for name, value, important in declarations:
        if name in STYLE_PROPERTIES:
            groups[important].append((name, as_stored_css(name, value)))
        elif accepted[name, value]:
            groups[important].append((name, value))
        elif not name.startswith(_FOREIGN_PREFIXES) and not value.startswith(_FOREIGN_PREFIXES):
            losses.add(Loss.INVALID, f"{name}: {value[:40]}")
    return [(bool(important), tuple(group)) for important, group in enumerate(groups) if group]


class _Marks:
    """Marks with `data-group` each element whose state others wait for, since classes do not survive an import."""

    def __init__(
        self, elements: list[Element], matches: Matches, names: dict[tuple[int, ...], str], salt: str, *, whole: bool
    ) -> None:
        self._whole = whole
        self._elements = elements
        self._matches = matches
        self._salt = salt
        self._names = names

    def state_of(self, selector: Selector) -> str:
        """Return a selector's state, with a mark in the place of each of its triggers."""
        on = selector.on
        for number, trigger in enumerate(selector.triggers):
            mark = TRIGGER.format(number)
            if self._are_all(trigger, "form"):
                on = re.sub(rf"{mark}:(in)?valid\b", lambda test: _of_controls(test[0]), on)
            on = on.replace(mark, "*" if trigger == "*" else f"[data-group~={self._mark(trigger)}]")
        return on

    def as_kept(self, selector: Selector) -> Selector:
        """Return a selector, or its match as the page stands if the element with the state will not be there.

        A fragment has no `html` or `body`, and those of a page give their background to the frame.
        """
        state, pseudo_element = split_pseudo_element(selector.on)
        attributes = re.findall(r"\[[\w-]+", state)
        is_on_root = self._are_all(selector.match, "html", "body") and "&" not in state and ":has(" not in state
        loses_trigger = not self._whole and any(self._are_all(each, "html", "body") for each in selector.triggers)
        if not loses_trigger and not (attributes and is_on_root):
            return selector
        frozen = tuple(f"{each}]" for each in attributes) or tuple(re.findall(r":[\w-]+", state))
        match = selector.as_captured or selector.as_it_stands
        return Selector(match, selector.specificity, pseudo_element, (), "", frozen, selector.match, selector.context)

    def _are_all(self, selector: str, *tags: str) -> bool:
        members = self._matches[selector]
        return bool(members) and all(self._elements[index].tag in tags for index in members or ())

    def _mark(self, trigger: str) -> str:
        if marked := re.fullmatch(r'\[data-group~="?([\w-]+)"?\]', trigger):
            return marked[1]
        members = tuple(self._matches[trigger] or ())
        if members not in self._names:
            name = self._names[members] = f"g{len(self._names) + 1}-{self._salt[:3]}"
            for attrs in (self._elements[index].attrs for index in members):
                attrs["data-group"] = f"{attrs.get('data-group', '')} {name}".lstrip()
        return self._names[members]


def _of_controls(state: str) -> str:
    """Ask a form's controls whether it is valid, since the canvas draws the form as a plain box."""
    return re.sub(
        r"(?<!has\():(in)?valid\b", lambda test: ":has(:invalid)" if test[1] else ":not(:has(:invalid))", state
    )


def _resolve_as_shown(
    tag: str, entries: list[_Entry], states: Iterable[str]
) -> tuple[tuple[Declaration, ...], Variants]:
    """Like `_resolve`, but the states that the element is in give its base style, and variants undo them.

    As variants they would hide every edit of the fields that they set.
    """
    # A layer whose base style hid it would not come back with its state.
    hiding = {each.on for each in entries if ("display", "none") in each.css}
    held = [on for on in states if on not in hiding]
    plain_base, plain_variants = _resolve(tag, entries)
    if not held:
        return plain_base, plain_variants
    base, variants = _resolve(tag, [each._replace(on="") if each.on in held else each for each in entries])
    names = {name: None for each in entries if each.on in held for name, _ in each.css}
    all_held = "".join(f":is({on.replace('&', '*')})" if "&" in on else on for on in held)
    otherwise = f":not({_of_controls(all_held) if tag == 'form' else all_held})"
    reverted = [(name, "revert") for name in names]
    variants.append((otherwise, "", in_effect(reverted + _overlapping(plain_base, names))))
    for on, when, css in plain_variants:
        if [on] != held and not split_pseudo_element(on)[1] and (again := _overlapping(css, names)):
            variants.append((on + otherwise, when, again))
    return base, variants


def _overlapping(css: Iterable[Declaration], names: dict[str, None]) -> list[Declaration]:
    """Return the declarations that overlap some properties, and add theirs, since a shorthand sets others too."""
    found = []
    for name, value in css:
        if any(overlaps(name, each) for each in names):
            names[name] = None
            found.append((name, value))
    return found


def _resolve(tag: str, entries: list[_Entry]) -> tuple[tuple[Declaration, ...], Variants]:
    """Return the base style and the variants that ranked entries give an element."""
    if len(entries) == 1 and not (entries[0].on or entries[0].when):
        return _without_reverted(entries)[0].css, []
    base: list[Declaration] = []
    pending: list[tuple[str, str, list[Declaration]]] = []
    for _, on, when, css, _ in _without_reverted(entries):
        if tag == "form":
            others, join, own_state = on.rpartition("&")
            on = others + join + _of_controls(own_state)
        if on or when:
            pending.append((on, when, list(css)))
            continue
        base += css
        # A variant will outrank the base style, so it has to repeat what outranked it in the source.
        for state, _, earlier in pending:
            if not split_pseudo_element(state)[1]:
                _yield_to(earlier, css)
    variants: Variants = []
    for part in dict.fromkeys(split_pseudo_element(on)[1] for on, _, _ in pending):
        own = [variant for variant in pending if split_pseudo_element(variant[0])[1] == part and variant[2]]
        if _can_have_part(tag, part, base, own):
            for (on, when), group in groupby(own, lambda variant: variant[:2]):
                variants.append((on, when, in_effect(each for variant in group for each in variant[2])))
    return tuple(base), variants


def _without_reverted(entries: list[_Entry]) -> list[_Entry]:
    """Apply `revert-layer`, which takes back what its own layer has said of a property.

    No layers are left after an import, so the browser could not do it.
    """
    if not any(value == "revert-layer" for entry in entries for _, value in entry.css):
        return entries
    reverted: defaultdict[tuple[Any, ...], list[str]] = defaultdict(list)
    kept = []
    for entry in reversed(entries):
        names = reverted[entry.rank[:4], entry.on, entry.when]
        css = []
        for name, value in reversed(entry.css):
            if value == "revert-layer":
                names.append(name)
            elif not any(overlaps(name, each) for each in names):
                css.append((name, value))
        kept.append(entry._replace(css=tuple(reversed(css))))
    return kept[::-1]


def _yield_to(earlier: list[Declaration], later: tuple[Declaration, ...]) -> None:
    """Change a variant's declarations so that later ones of the base style still win over them."""
    for declaration in later:
        if any(overlaps(name, declaration[0]) for name, _ in earlier):
            earlier[:] = in_effect([*earlier, declaration])[:-1]
            if any(overlaps(name, declaration[0]) for name, _ in earlier):
                earlier.append(declaration)


def _can_have_part(tag: str, part: str, base: list[Declaration], variants: Variants) -> bool:
    """Return whether the element can have this pseudo-element. Resets style them all, on every element."""
    if part in ("::before", "::after"):
        return tag == "q" or any(name == "content" for _, _, css in variants for name, _ in css)
    if part in _OWNERS:
        return tag in _OWNERS[part]
    if part == "::marker":
        return tag in ("li", "summary") or ("display", "list-item") in base
    if part.startswith("::-webkit-scrollbar"):
        scrolls = any(name.startswith("overflow") and re.search("auto|scroll", value) for name, value in base)
        return scrolls or tag in ("textarea", "select")
    return tag in _CONTROLS or not part.startswith("::-webkit-")
