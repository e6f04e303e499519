"""Carries out what each reference declares for when its target goes."""

from __future__ import annotations

from collections.abc import Iterable

from centina_lab.core.model.document import Draft, Records
from centina_lab.core.model.instances import is_derived, is_in_either_form, stored_children, stored_form, swaps_of
from centina_lab.core.model.kinds import name_of, unit_of
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.references import (
    REFERENCES,
    Link,
    OnDelete,
    Part,
    Reference,
    dangling,
    may_remove,
    was_dangling,
)

STILL_IN_USE = MessageType(
    "still-in-use",
    agent="The {noun} {name!r} was not removed, because {reason}.",
    person="The {noun} “{name}” was not removed, because {reason}.",
)


def resolve_dangling(draft: Draft, *, only_required: bool = False) -> bool:
    """Resolve the links that the latest writes left dangling, for one reference. Returns whether there were any.

    References that inline their target go first, since inlining can give other links a successor to follow.
    """
    references = [each for each in REFERENCES if (each.required or not only_required) and draft.count(each.holders)]
    at_risk = {target: may_remove(draft, draft.written, target) for target in {each.target for each in references}}
    before = None
    for reference in sorted(references, key=lambda each: isinstance(each.on_delete, OnDelete)):
        if not (at_risk[reference.target] or reference.required):
            continue
        among = None if at_risk[reference.target] else draft.written
        found = [link for link in dangling(draft, reference, among) if link not in draft.resolved]
        if not found:
            continue
        before = before or _state_before(draft)
        if links := [link for link in found if _is_newly_broken(before, link)]:
            draft.resolved.update(links)
            _resolve(draft, before, reference, links)
            return True
    return False


def _state_before(draft: Draft) -> Records:
    before = Draft(draft.base)
    before.adopt(draft.changed | draft.written)
    return before


def _is_newly_broken(before: Records, link: Link) -> bool:
    if link.reference.required:
        return not was_dangling(before, link)
    return link.reference.target.supports(before, link.key) is not None


def _resolve(draft: Draft, before: Records, reference: Reference, links: list[Link]) -> None:
    earlier = [link for link in links if link.id in draft.base]
    if reference.warning and earlier:
        draft.warnings.append(reference.warning(before, earlier))
    if not isinstance(reference.on_delete, OnDelete):
        reference.on_delete(draft, before, links)
        return
    for link in links:
        if link.id not in draft:
            continue
        if reference.on_delete is OnDelete.CASCADE:
            draft.delete(link.id)
        elif reference.on_delete is OnDelete.CLEAR:
            draft.update(link.id, dict.fromkeys(unit_of(link.field)))
        else:
            for part in restore(draft, before, reference.target.supports(before, link.key) or ()):
                name = name_of(draft[part.id])
                draft.warnings.append(STILL_IN_USE(noun=reference.target.noun, name=name, reason=reference.reason))


def restore(draft: Draft, source: Records, parts: Iterable[Part]) -> list[Part]:
    """Make some parts as `source` has them. Returns those that had to change."""
    restored = []
    for part in parts:
        now, wanted = draft.get(part.id), stored_form(source[part.id])
        if now is None:
            restore_subtree(draft, source, part.id)
            part = Part(part.id)
        elif part.item:
            if part.item in now[part.field]:
                continue
            items = [*now[part.field]]
            items.insert(wanted[part.field].index(part.item), part.item)
            draft.update(part.id, {part.field: items})
        elif part.field == "component":
            if swaps_of(now) == swaps_of(wanted):
                continue
            restore_form(draft, source, part.id)
        elif part.field == "place":
            if now["place"][0] == wanted["place"][0]:
                continue
            draft.update(part.id, {"place": wanted["place"]})
        elif part.field and part.field not in now:
            draft.update(part.id, {part.field: wanted[part.field]})
        else:
            continue
        restored.append(part)
    return restored


def restore_subtree(draft: Draft, source: Records, id: str) -> None:
    """Bring back what is missing of a record and of all that was inside it."""
    waiting = [id]
    while waiting:
        member = waiting.pop()
        if member not in draft:
            draft.put(member, source[member])
        elif member != id and draft[member]["place"][0] != source[member]["place"][0]:
            continue
        waiting += [child for child in stored_children(source, member) if not is_derived(child)]


def restore_form(draft: Draft, source: Records, id: str) -> None:
    """Make a node the instance, or the plain tree, that it is in `source`. Its place and its name stay."""
    form = {name: value for name, value in source[id].items() if not is_in_either_form(name)}
    draft.put(id, form | {name: value for name, value in draft[id].items() if is_in_either_form(name)})
    if "component" not in source[id]:
        restore_subtree(draft, source, id)
        return
    for child in list(draft.children(id)):
        if not is_derived(child):
            draft.adopt({member: None for member in list(draft.subtree(child)) if member not in source})
