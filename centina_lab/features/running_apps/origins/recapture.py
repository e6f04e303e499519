"""Merges a new capture with an earlier one and the edits made to it. It is a rerun, with the app for the cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from centina_lab.core.markup.element_ids import renamed
from centina_lab.core.markup.longhands import overlaps
from centina_lab.core.markup.mapping import flow_of, tag_of
from centina_lab.core.model.instances import is_derived
from centina_lab.core.model.merge_units import same
from centina_lab.core.model.records import patched
from centina_lab.core.model.schema import STYLE_FIELDS
from centina_lab.features.live.fields import FieldConflict
from centina_lab.features.live.memory import recall, remember
from centina_lab.features.live.rerun import Generator, Outcome, conflict_row, generator_of
from centina_lab.features.live.tree import GeneratedPart, Pairs, walk, without_place
from centina_lab.features.running_apps.origins.pairing import is_generated_id, pair_captured, words_of
from centina_lab.features.running_apps.origins.records import is_captured_top
from centina_lab.features.running_apps.origins.values import (
    Inherited,
    Property,
    differing,
    inherited_at,
    inherited_by_children,
    plain_css,
)
from centina_lab.plugins import Draft, Record, Records

_RAW = "style.rawCss"
_STYLES = frozenset({*(field.name for field in STYLE_FIELDS), _RAW, "variants", "visible"})


class App(Generator):
    """A running app that is captured again."""

    noun = "app"
    merges_parts = True

    def __init__(self) -> None:
        self._continued: dict[GeneratedPart, str] | None = None
        self._edits: dict[str, tuple[Record, set[Property]]] = {}
        """For each node with styles set by hand that the app lacks: the node as it was, and those styles."""

    def prepare(self, draft: Draft, key: str, fresh: list[GeneratedPart]) -> None:
        """Pair the elements, and hand over to the app the edits that it has taken up."""
        last = recall(draft, key)
        if last is None or not any(part.id in draft for part in last.roots):
            return
        pairs = pair_captured(last.roots, fresh)
        _keep_generated_ids(fresh, pairs)
        if _adopt_added(draft, last.roots, fresh, pairs):
            remember(draft, key, last)
        self._continued = {part: earlier.id for part, earlier in pairs.items()}
        home = next(part.id for part in last.roots if part.id in draft)
        for part, inherited in _with_inherited(fresh, inherited_at(draft, home)):
            earlier = pairs.get(part)
            if earlier and earlier.id in draft and "component" not in draft[earlier.id] and not is_derived(earlier.id):
                self._hand_over(draft, earlier, part, inherited)

    def match(self, old: Sequence[GeneratedPart], new: Sequence[GeneratedPart]) -> Pairs:
        """Pair elements by what they are in the app."""
        if self._continued is None:
            return pair_captured(old, new) if old else {}
        by_id = {part.id: part for part in walk(old)}
        return {part: by_id[id] for part, id in self._continued.items()}

    def finish(self, draft: Draft, outcome: Outcome) -> None:
        """Take back the app's new raw CSS where it would hide a style that was set by hand."""
        for id, (before, edited) in self._edits.items():
            if id not in draft:
                continue
            raw = draft[id].get(_RAW, {})
            names = [name for on, when, name in edited if not on and not when]
            arrived = raw.keys() - before.get(_RAW, {}).keys()
            hiding = [name for name in raw if name in arrived and any(overlaps(name, each) for each in names)]
            if hiding:
                draft.update(id, {_RAW: {name: raw[name] for name in raw if name not in hiding} or None})
                css = plain_css(before, flow_of(draft[draft.parent(id)]), {})
            for name in hiding:
                own = next(css.get(("", "", each)) for each in names if overlaps(name, each))
                conflict = FieldConflict(f"{_RAW}.{name}", raw[name], own, "canvas")
                outcome.conflicts.append(conflict_row(id, before, conflict, self.noun))

    def _hand_over(self, draft: Draft, earlier: GeneratedPart, part: GeneratedPart, inherited: Inherited) -> None:
        """Undo the styles set by hand that the app has now, however it spells them. The merge then brings the app's."""
        id, base = earlier.id, earlier.fields
        current = draft[id]
        fields = [name for name in _STYLES & {*base, *current} if not same(base.get(name), current.get(name))]
        if not fields:
            return
        flow = flow_of(draft[draft.parent(id)])
        around = inherited_at(draft, id)
        on_canvas = plain_css(current, flow, around)
        edited = differing(plain_css(base, flow, around), on_canvas)
        in_app = plain_css(part.fields, flow, inherited)
        lacking = edited & differing(in_app, on_canvas)
        if edited and not lacking:
            taken_up = fields
        else:
            without = {name: plain_css(patched(current, {name: base.get(name)}), flow, around) for name in fields}
            effects = {name: differing(css, on_canvas) for name, css in without.items()}
            taken_up = [name for name, own in effects.items() if own and own <= edited - lacking]
        if taken_up:
            draft.update(id, {name: base.get(name) for name in taken_up})
        self._edits[id] = current, lacking


@generator_of
def _app_of(fresh: list[GeneratedPart]) -> App | None:
    return App() if any(is_captured_top(part.fields) for part in fresh) else None


def _with_inherited(parts: Sequence[GeneratedPart], inherited: Inherited) -> Iterator[tuple[GeneratedPart, Inherited]]:
    waiting = [(part, inherited) for part in parts]
    for part, own in waiting:
        yield part, own
        if part.children:
            passed = inherited_by_children(part.fields, own)
            waiting += [(child, passed) for child in part.children]


def _keep_generated_ids(fresh: list[GeneratedPart], pairs: Pairs) -> None:
    """Give elements the ids that were made up for them last time, since other ones are no change to the app."""
    in_use = {part.fields.get("attrs.id") for part in walk(fresh)}
    ids = ((part.fields.get("attrs.id", ""), earlier.fields.get("attrs.id", "")) for part, earlier in pairs.items())
    names = {new: old for new, old in ids if old not in in_use and is_generated_id(new) and is_generated_id(old)}
    for part in walk(fresh) if names else ():
        part.fields = renamed(part.fields, names)


def _adopt_added(draft: Records, old: list[GeneratedPart], fresh: list[GeneratedPart], pairs: Pairs) -> bool:
    """Add to `old` and `pairs` the nodes that were added by hand and that the app has too. Return whether any were."""
    known = {part.id for part in walk(old)}
    count = len(pairs)
    for parent in walk(fresh):
        holder = pairs.get(parent)
        new = [part for part in parent.children if part not in pairs]
        if not (holder and new and holder.id in draft):
            continue
        children = draft.children(holder.id)
        added = [id for id in children if id not in known and not is_derived(id) and "component" not in draft[id]]
        for id in added:
            part = _same_in_app(draft, id, parent.children, pairs)
            if part:
                # With no styles in its memory, those of the app arrive, and those set by hand stay.
                fields = {name: value for name, value in without_place(draft[id]).items() if name not in _STYLES}
                pairs[part] = GeneratedPart(id, patched(fields, {"locked": None}))
                holder.children.append(pairs[part])
        positions = {id: position for position, id in enumerate(children)}
        if any(pairs.get(part) for part in new) and all(each.id in positions for each in holder.children):
            holder.children.sort(key=lambda each: positions[each.id])
    return len(pairs) > count


def _same_in_app(records: Records, id: str, parts: list[GeneratedPart], pairs: Pairs) -> GeneratedPart | None:
    """Return the new part that has a node's words or, if it has none, its tag and its place."""
    words = [word for each in records.subtree(id) for word in records[each].get("text", "").split()]
    alike = [part for part in parts if part not in pairs and words_of(part) == words]
    same_tag = [part for part in alike if part.fields.get("tag") == tag_of(records[id])]
    if words:
        return next(iter(same_tag or alike), None)
    siblings = [None, *records.children(records.parent(id))]
    previous = siblings[siblings.index(id) - 1]
    earlier = [None, *(pairs[part].id if part in pairs else "" for part in parts)]
    return next((part for part in same_tag if earlier[parts.index(part)] == previous), None)
