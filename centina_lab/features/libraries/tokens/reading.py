"""Reads a system of tokens as variables: each goes in the collection whose modes change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from centina_lab.core.model.document import Records
from centina_lab.core.model.shared_styles import StyleKind
from centina_lab.core.model.variables import DEFAULT_MODE, VariableType, css_name
from centina_lab.features.importer.themes import MAX_THEMES, overlapping, usual_first
from centina_lab.features.libraries.tokens.evaluation import Evaluation
from centina_lab.features.libraries.tokens.settings import TEXT_PARTS, Found, Reading, StyleToken, some_of
from centina_lab.features.libraries.tokens.systems import SCHEME_WORD, Choice, System, collection_for, label
from centina_lab.features.libraries.tokens.tree import (
    EXTENSION,
    Json,
    Token,
    as_object,
    bare_values_in,
    modes_in,
    tokens_in,
)
from centina_lab.features.libraries.tokens.values import SLANT

_MAX_VALUES = 500_000
_VARIABLE_TYPES: dict[str | None, VariableType] = {
    "color": "color",
    "number": "number",
    "boolean": "boolean",
    "string": "string",
}
_DECLARED_TYPES: dict[str | None, VariableType] = {"string": "string", "fontFamily": "string", "boolean": "boolean"}
KEPT_TYPES = ("fontWeight", "fontFamily", "strokeStyle", "cubicBezier", "shadow", "border", "transition", "gradient")
"""The types that a variable remembers for the next export, since its own type does not tell them."""


def read_system(system: System, records: Records, wanted: Callable[[Token], bool]) -> Reading:
    """Read the tokens that are `wanted`. Raises `ValueError` if the system as a whole cannot be read."""
    return _Reader(system, records, wanted).read()


class _Reader:
    def __init__(self, system: System, records: Records, wanted: Callable[[Token], bool]) -> None:
        self._system = system
        self._records = records
        self._wanted = wanted
        self._evaluations: dict[tuple[str, ...], Evaluation] = {}
        self._listed: dict[tuple[str, ...], list[Token]] = {}
        self._count = 0
        self._reading = Reading()
        self._axes = {name: list(modes) for name, modes in system.axes.items()}
        self._default = {name: modes[0] for name, modes in self._axes.items()}
        for name, modes in _own_axes(self._tokens(self._default)):
            if not any(set(modes) & set(known) for axis, known in system.axes.items() if axis != name):
                self._axes[name] = list(dict.fromkeys([*self._axes.get(name, ()), *modes]))
        self._default = {name: modes[0] for name, modes in self._axes.items()}
        if sum(map(len, self._axes.values())) > MAX_THEMES:
            raise ValueError(f"it has more than {MAX_THEMES} themes")

    def _tokens(self, choice: Choice) -> list[Token]:
        # A mode that only some tokens name has no files of its own.
        known = {name: choice[name] for name in self._system.axes}
        key = tuple(known.values())
        if key not in self._listed:
            tree = self._system.tree(known)
            self._listed[key] = list(self._without_styles(filter(self._wanted, tokens_in(tree))))
            self._reading.bare_values |= dict.fromkeys(bare_values_in(tree))
            if len(self._listed) == 1:
                self._add_extension(as_object(as_object(tree.get("$extensions")).get(EXTENSION)))
        return self._listed[key]

    def _without_styles(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """Take out the tokens that Centina wrote for styles. One that was edited since is read like anyone's."""
        for token in tokens:
            own = token.extension(EXTENSION)
            if "style" not in own:
                yield token
            elif own.get("written") == token.content["$value"]:
                self._add_style(own, _description(token.content))
            else:
                yield token._replace(content=token.content | {"$extensions": {}})

    def _add_style(self, own: Json, description: str | None) -> None:
        kind: StyleKind = "text" if own.get("style") == "text" else "effect"
        self._reading.styles[kind, str(own.get("name"))] = StyleToken({}, description, as_object(own.get("values")))

    def _add_extension(self, own: Json) -> None:
        """Add what Centina wrote beside the tokens, as the format has no place for it."""
        try:
            for each in own.get("collections", ()):
                self._reading.collections[_own_label(each["name"])] = list(map(_own_label, each["modes"]))
            for each in own.get("variables", ()):
                found = Found(str(each["name"]), {_own_label(mode): str(css) for mode, css in each["css"].items()})
                found.description = _description(each, "description")
                _add_settings(found, each)
                self._reading.found += [found] if found.values else []
            for each in own.get("styles", ()):
                self._add_style(each, _description(each))
        except (TypeError, KeyError, AttributeError):
            raise ValueError(f"its extension {EXTENSION} is damaged") from None

    def _in(self, modes: Choice) -> Evaluation:
        """Return the values in some modes, with the other collections in their defaults."""
        choice = {**self._default, **modes}
        key = tuple(choice.values())
        if key not in self._evaluations:
            tokens = self._tokens(choice)
            self._count += len(tokens)
            if self._count > _MAX_VALUES:
                raise ValueError(f"its themes come to more than {_MAX_VALUES:,} values")
            self._evaluations[key] = Evaluation(tokens, key, self._system.sets, self._records)
        return self._evaluations[key]

    def read(self) -> Reading:
        reading = self._reading
        by_axis = {axis: [self._in({axis: mode}) for mode in modes] for axis, modes in self._axes.items()}
        evaluations = [self._in({}), *(each for modes in by_axis.values() for each in modes)]
        homes: dict[str, Evaluation] = {}
        for evaluation in evaluations:
            homes |= {name: evaluation for name in evaluation.tokens if name in evaluation.values and name not in homes}
            for name, token in evaluation.composites.items():
                style = StyleToken(token.content["$value"], _description(token.content))
                if not style.parts.keys().isdisjoint(TEXT_PARTS):
                    reading.styles.setdefault(("text", name), style)
        faults = {name: cause for each in reversed(evaluations) for name, cause in each.faults.items()}
        reading.skipped |= faults
        for name, home in homes.items():
            if name in faults:
                continue
            changing = [axis for axis, modes in by_axis.items() if len({_css(each, name) for each in modes}) > 1]
            try:
                self._add(name, home, changing)
            except (ValueError, TypeError, LookupError, AttributeError) as error:
                reading.skipped[name] = str(error) if isinstance(error, ValueError) else "one of its modes is damaged"
        self._note_approximations(homes)
        self._note_schemes_without_modes(homes)
        if self._system.missing:
            reading.warnings.append(f"Its themes use sets that it does not have: {some_of(self._system.missing)}.")
        return reading

    def _add(self, name: str, home: Evaluation, changing: list[str | None]) -> None:
        token = home.tokens[name]
        kind = home.values[name].kind
        found = Found(home.name_of(name), {None: home.values[name].css}, type=_DECLARED_TYPES.get(kind))
        found.token_type = kind if kind in KEPT_TYPES else None
        found.description = _description(token.content)
        own = token.extension(EXTENSION)
        if "collection" in own:
            _add_own(found, token, own, home)
        elif changing:
            found.collection = changing[0]
            found.values = self._values(name, found, changing, {})
        # Gradients and bare channels are often filed under colours.
        if kind == "color" and not own and not any(" " in each or "(" in each for each in found.values.values()):
            found.type = "color"
        self._reading.found.append(found)
        if kind == "shadow" and not own:
            self._reading.styles["effect", found.name] = StyleToken({}, found.description)

    def _values(self, name: str, found: Found, axes: list[str | None], chosen: Choice) -> dict[str | None, str]:
        """Return a token's values in the modes of the first of `axes`.

        A variable follows one collection. Where the token follows more, its values are aliases of hidden variables.
        """
        axis, *others = axes
        values: dict[str | None, str] = {}
        for mode in self._axes[axis]:
            choice = {**chosen, axis: mode}
            inner: dict[str | None, str] = {None: _css(self._in(choice), name)}
            if others:
                inner = self._values(name, found, others, choice)
            if len(set(inner.values())) > 1:
                helper = "/".join(["by-mode", found.name, *choice.values()])
                self._reading.found.append(Found(helper, inner, others[0], found.type, found.token_type, hidden=True))
                values[mode] = f"var({css_name(helper)})"
            elif value := next(iter(inner.values()), ""):
                values[mode] = value
        return values

    def _note_schemes_without_modes(self, homes: dict[str, Evaluation]) -> None:
        """Say how to get modes, where sets such as `light` and `dark` have the same tokens and no theme uses them."""
        schemes = [name for name in self._system.sets if SCHEME_WORD.search(name)]
        names = [name for name, home in homes.items() if not home.tokens[name].extension(EXTENSION)]
        inside = {
            each: [n.removeprefix(each) for n in names if n.startswith(f"{each}/")] for each in schemes[:MAX_THEMES]
        }
        if alike := [each for group in overlapping(inside) if len(group) > 1 for each in group]:
            self._reading.warnings.append(
                f"The file has no themes, so {some_of(alike)} became groups of variables, and not modes. To get modes, "
                "undo, and import a folder with one file for each set, or a file whose $themes use the sets."
            )

    def _note_approximations(self, homes: dict[str, Evaluation]) -> None:
        given = {name: home.tokens[name].content.get("$value") for name, home in homes.items()}
        if dashed := [name for name, value in given.items() if "dashArray" in str(value)]:
            self._reading.warnings.append(f"CSS has no dash patterns, so these are just dashed: {some_of(dashed)}.")
        weights = (name for name, home in homes.items() if home.values[name].kind == "fontWeight")
        slanted = [name for name in weights if SLANT.search(str(given[name])) and "{" not in str(given[name])]
        if slanted := [name for name in slanted if not name.endswith("/fontWeight")]:
            self._reading.warnings.append(f"A weight cannot be italic, so these are only numbers: {some_of(slanted)}.")


def _css(evaluation: Evaluation, name: str) -> str:
    return evaluation.values[name].css if name in evaluation.values else ""


def _description(entry: Json, key: str = "$description") -> str | None:
    description = entry.get(key)
    return description if description and isinstance(description, str) else None


def _own_label(name: object) -> str:
    return str(name).strip()[:200] or "Default"


def _add_settings(found: Found, own: Json) -> None:
    found.collection = _own_label(own["collection"])
    found.hidden = bool(own.get("hidden"))
    found.type = _VARIABLE_TYPES.get(own.get("type"), found.type)
    found.unitless = bool(own["unitless"]) if "unitless" in own else None


def _add_own(found: Found, token: Token, own: Json, home: Evaluation) -> None:
    """Add what Centina noted in a token. `$value` wins over the first mode, as another program may have edited it."""
    _add_settings(found, own)
    exact = as_object(own.get("css"))
    first = found.values[None]
    values: dict[str | None, str] = {}
    for mode, value in as_object(own.get("modes")).items():
        if not values and value != token.content["$value"]:
            values[mode] = first
        elif mode in exact or home.is_words(token, value):
            values[mode] = str(exact.get(mode, value))
        else:
            kind = home.values[token.name].kind
            # The first release gave no type to a length such as 50%, and wrote its pixels in other modes as numbers.
            values[mode] = home.converter.css(kind if token.kind or kind != "number" else "dimension", value)
    found.values = values or found.values


def _own_axes(tokens: list[Token]) -> Iterator[tuple[str | None, list[str]]]:
    """Yield the collections and modes that tokens name themselves."""
    lists: dict[tuple[str, ...], bool] = {}
    for token in tokens:
        if modes := tuple(map(label, modes_in(token.content))):
            lists[modes] = lists.get(modes, False) or ("$value" in token.content and "ref" not in token.content)
    members = {modes: [*modes, *([None] if any(map(SCHEME_WORD.search, modes)) else [])] for modes in lists}
    for group in overlapping(members):
        names = sorted(dict.fromkeys(mode for modes in group for mode in modes), key=usual_first)
        has_own_value = any(lists[modes] for modes in group)
        if has_own_value and usual_first(names[0]) == usual_first(""):
            names.insert(0, DEFAULT_MODE if collection_for(names) is None else "Default")
        yield collection_for(names), names
