"""Keeps agents and cells from editing an option by mistake.

The option that a main shows is shared, so anyone can change it between two calls. A person sees it on the canvas.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from centina_lab.core.components.prop_editing import write_stored
from centina_lab.core.model.derived import derive
from centina_lab.core.model.document import Draft
from centina_lab.core.model.hooks import State
from centina_lab.core.model.instances import stored_form
from centina_lab.core.model.messages import MessageType
from centina_lab.core.model.options import Condition, condition_for, condition_text
from centina_lab.core.model.props import props_of, shown_on_canvas
from centina_lab.core.model.records import Record, patched
from centina_lab.core.workspace.call import Call
from centina_lab.core.workspace.hooks import before_commit

_chosen: State[dict[tuple[Path, str], Condition]] = State(dict)
"""What each session last had a main show, by document and main."""

WENT_TO_OPTION = MessageType(
    "edit-went-to-option",
    agent="{name!r} ({id}) shows the option {option}, so this edit changed that option alone. To change them all: undo,"
    " show_option with no props, and edit again.",
    person="“{name}” shows the option {option}, so this edit changed that option alone.",
)
WENT_TO_DEFAULTS = MessageType(
    "edit-went-to-defaults",
    agent="{name!r} ({id}) shows its defaults again, so this edit was not to {option} alone. For that: undo,"
    " show_option, and edit again, in one batch.",
    person="“{name}” shows its defaults again, so this edit was not to {option} alone.",
)


@contextmanager
def at_defaults(draft: Draft) -> Iterator[None]:
    """Have every main show its defaults for a while, so that writes which know of no options reach them all."""
    shown = {id: draft[id]["componentShows"] for id in draft.ids("with props") if "componentShows" in draft[id]}
    edited = set(draft.edited_mains)
    if shown:
        _show(draft, dict.fromkeys(shown))
    yield
    if shown:
        _show(draft, shown)
        draft.edited_mains = edited


def _show(draft: Draft, shown: dict[str, Record | None]) -> None:
    derive(draft)
    for main in (id for id in shown if "componentProps" in (draft.get(id) or ())):
        write_stored(draft, main, patched(stored_form(draft[main]), {"componentShows": shown[main]}))
    derive(draft, edited=False)


def _shown_condition(main: Record) -> Condition:
    return condition_for(props_of(main), shown_on_canvas(main))


def remember_choice(call: Call, main: str) -> None:
    """Note that the caller means its edits for the option that a main shows now."""
    _chosen[call.caller.session][call.document.path, main] = _shown_condition(call.draft[main])


@before_commit
async def _warn_of_other_option(call: Call) -> None:
    if call.caller.view:
        return
    draft, choices = call.draft, _chosen[call.caller.session]
    for main in sorted(id for id in draft.edited_mains if id in draft and id in draft.base):
        shown = _shown_condition(draft.base[main])
        chosen = choices.get((call.document.path, main), ())
        if shown == chosen:
            continue
        message = WENT_TO_OPTION if shown else WENT_TO_DEFAULTS
        draft.warnings.append(message(id=main, name=draft[main]["name"], option=condition_text(shown or chosen)))
        choices.pop((call.document.path, main), None)
