"""Warns when a change of the `hidden` attribute does not hide or show a layer.

An import matches a bare `[hidden]` rule once. Resets have one, so following it would give most layers a variant.
"""

from __future__ import annotations

from centina_lab.core.markup.mapping import declarations, variants_of
from centina_lab.core.model.messages import name_some
from centina_lab.plugins import Call, MessageType, Record, before_commit

_HIDDEN = "attrs.hidden"

STILL_SHOWN = MessageType(
    "hidden-attribute-outranked",
    agent="The attribute hidden does not hide {names}, since a layer's own display outranks it. Use set_visibility, or "
    "a variant on [hidden] with display: none.",
    person="The attribute “hidden” does not hide {names}, since a layer’s own layout outranks it. Hide it in Layers.",
)
STILL_HIDDEN = MessageType(
    "hidden-without-attribute",
    agent="Removing the attribute hidden does not show {names}, since the layer itself is hidden. Use set_visibility.",
    person="Removing the attribute “hidden” does not show {names}, as the layer itself is hidden. Show it in Layers.",
)


def _outranks_hidden(node: Record) -> bool:
    is_followed = any("[hidden]" in on and "display" in dict(css) for on, _, css in variants_of(node))
    return not is_followed and dict(declarations(node, "block")).get("display", "none") != "none"


@before_commit
async def _warn_of_no_effect(call: Call) -> None:
    draft = call.draft
    shown, hidden = [], []
    for id, new in draft.changed.items():
        old = new and draft.base.get(id)
        if not new or not old or (_HIDDEN in old) == (_HIDDEN in new):
            continue
        if _HIDDEN in new and "visible" not in new and _outranks_hidden(new):
            shown.append(new["name"])
        elif _HIDDEN in old and "visible" in old and "visible" in new:
            hidden.append(new["name"])
    if shown:
        draft.warnings.append(STILL_SHOWN(names=name_some(shown)))
    if hidden:
        draft.warnings.append(STILL_HIDDEN(names=name_some(hidden)))
