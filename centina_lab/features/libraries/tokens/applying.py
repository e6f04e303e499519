"""Writes what was read from tokens into a document."""

from __future__ import annotations

from collections import Counter

from centina_lab.core.model import variables
from centina_lab.core.model.document import Records
from centina_lab.core.model.variables import variable_id
from centina_lab.core.variables import editing
from centina_lab.core.workspace.call import Call
from centina_lab.features.libraries.tokens.settings import Reading, to_settings

_MAX_NAMED = 8


def write_variables(call: Call, reading: Reading, collection: str | None, mode: str | None) -> int:
    """Write the variables, and count them. Those that were left out are named in the reading's first warning."""
    settings = to_settings(reading, call.draft, mode)
    found = {each.name: each for each in reversed(reading.found)}
    for name, modes in reading.collections.items():
        variables.ensure_collection(call.draft, name, modes)
    if mode is None:
        _clear_stale_modes(call.draft, reading, settings)
    main = collection or editing.default_collection(call.draft)
    homes: dict[str | None, dict[str, editing.VariableSettings]] = {main: {}}
    for name, setting in settings.items():
        homes.setdefault(found[name].collection or main, {})[name] = setting
    count, refused = editing.write_all(call, homes, collection, mode)
    for name in settings:
        variable = call.draft.get(variable_id(name))
        if variable and "library" not in variable and variable.get("tokenType") != found[name].token_type:
            call.draft.update(variable_id(name), {"tokenType": found[name].token_type})
    # One of each cause comes first, so that a thousand tokens with one fault do not hide another.
    seen = Counter[str]()
    ranked = []
    for name, cause in reading.skipped.items():
        seen[cause[:10]] += 1
        ranked.append(("which was left out" in cause, seen[cause[:10]], f"{name[:200]} ({cause})"))
    skipped = [text for *_, text in sorted(ranked, key=lambda each: each[:2])] + refused
    if skipped:
        noun = "token" if len(skipped) == 1 else "tokens"
        reading.warnings.insert(0, f"Left out {len(skipped)} {noun}: {', '.join(skipped[:_MAX_NAMED])}.")
    return count


def _clear_stale_modes(records: Records, reading: Reading, settings: dict[str, editing.VariableSettings]) -> None:
    """Where a token has one value in all of its file's modes, remove what an earlier import gave it in those modes."""
    read = {mode.casefold() for each in reading.found for mode in each.values if mode}
    for name, setting in settings.items():
        old = records.get(variable_id(name))
        if old is None or "sharedStyle" in old or setting.values:
            continue
        first, *others = variables.modes_of(records, old)
        stale = [mode for mode in others if mode.casefold() in read and f"values.{mode}" in old]
        # A file without the first mode adds to the design's modes, and does not speak for all of them.
        if stale and first.casefold() in read:
            setting.values = dict.fromkeys(stale)
