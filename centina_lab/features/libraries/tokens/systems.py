"""Finds the themes in files of tokens, and which tokens each has: Tokens Studio's, a resolver's, or a folder's."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeVar

from centina_lab.core.model.values import brief
from centina_lab.features.importer.themes import overlapping, usual_first
from centina_lab.features.libraries.tokens.tree import MAX_DEPTH, Json, as_object, merged, pointer_path, tokens_in

Item = TypeVar("Item")
Choice = Mapping[str | None, str]
"""A mode of each collection."""

SCHEME_WORD = re.compile(r"dark|light", re.IGNORECASE)


class System(NamedTuple):
    """Tokens that depend on a choice of modes."""

    axes: dict[str | None, list[str]]
    """The modes of each collection, the default first. `None` is the collection that the caller chose."""
    tree: Callable[[Choice], Json]
    sets: tuple[str, ...] = ()
    """Groups at the top whose names a reference may leave out. The last one wins."""
    missing: tuple[str, ...] = ()
    """Sets that a theme uses, and that are not there. Tokens Studio may keep the name of one that was deleted."""


def label(name: Any) -> str:
    """Return a mode's or a collection's name as it is shown."""
    text = str(name).strip()[:100] or "Default"
    return text.capitalize() if text.islower() else text


def for_mode(options: Mapping[str, Item], modes: Iterable[str]) -> list[Item]:
    """Return the options that hold in some modes, the closest last. Dark dimmed builds on Dark."""
    wanted = [_words(mode) for mode in modes]
    fitting = [key for key in options if any(words[: len(_words(key))] == _words(key) for words in wanted)]
    return [options[key] for key in sorted(fitting, key=len)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


def collection_for(modes: list[str]) -> str | None:
    """Name the collection of modes that came with no name for it. Colour schemes go in the main one."""
    return None if any(map(SCHEME_WORD.search, modes)) else " or ".join(modes[:2])


def of_file(content: Json) -> System:
    """Return the system in one file. Raises `ValueError` with the cause."""
    if "resolutionOrder" in content:
        return _of_resolver(content)
    sets = {name: tree for name, tree in content.items() if isinstance(tree, dict) and not name.startswith("$")}
    order = as_object(content.get("$metadata")).get("tokenSetOrder")
    if isinstance(order, list):
        sets = {name: sets[name] for name in map(str, order) if name in sets} | sets
    themes = content.get("$themes")
    if isinstance(themes, list) and themes:
        return _of_studio(sets, [as_object(each) for each in themes])
    return System({}, lambda choice: content, tuple(sets))


def _of_studio(sets: dict[str, Json], themes: list[Json]) -> System:
    groups: dict[str | None, dict[str, Json]] = {}
    used = set[str]()
    for theme in themes:
        selected = as_object(theme.get("selectedTokenSets"))
        groups.setdefault(label(theme["group"]) if theme.get("group") else None, {})[label(theme.get("name"))] = (
            selected
        )
        used.update(name for name, state in selected.items() if state != "disabled")

    def tree(choice: Choice) -> Json:
        chosen = [modes.get(choice[group]) or next(iter(modes.values())) for group, modes in groups.items()]
        names = [name for name in sets if name not in used]
        for state in ("source", "enabled"):
            names += [name for name in sets if any(each.get(name) == state for each in chosen)]
        return merged(sets[name] for name in names)

    return System(
        {group: list(modes) for group, modes in groups.items()}, tree, missing=tuple(sorted(used - sets.keys()))
    )


def _of_resolver(resolver: Json) -> System:
    def followed(item: Any) -> tuple[str, Json]:
        """Return what an entry stands for, with its name."""
        entry = as_object(item)
        pointer = entry.get("$ref")
        if not isinstance(pointer, str):
            return str(entry.get("name", "Theme")), entry
        target: Any = resolver
        for key in pointer_path(pointer):
            target = as_object(target).get(key)
        if not isinstance(target, dict) or target is resolver:
            raise ValueError(f"it refers to {brief(pointer)}, which it does not have")
        return pointer_path(pointer)[-1], target | {key: value for key, value in entry.items() if key != "$ref"}

    known: dict[str, Json] = {}

    def tree_of(sources: Any, depth: int = 0) -> Json:
        if not isinstance(sources, list) or depth > MAX_DEPTH:
            raise ValueError("its sources are not a list of tokens and files, or they form a cycle")
        trees = []
        for source in sources:
            name, entry = followed(source)
            if not isinstance(entry.get("sources"), list):
                trees.append(entry)
                continue
            if name not in known or "$ref" not in source:
                known[name] = tree_of(entry["sources"], depth + 1)
            trees.append(known[name])
        return merged(trees)

    if not isinstance(resolver["resolutionOrder"], list):
        raise ValueError("its order of resolution is not a list")
    axes: dict[str | None, list[str]] = {}
    steps: list[tuple[str, dict[str, Json]]] = []
    for name, entry in map(followed, resolver["resolutionOrder"]):
        if contexts := as_object(entry.get("contexts")):
            steps.append((label(name), {label(mode): tree_of(sources) for mode, sources in contexts.items()}))
            axes[label(name)] = sorted(steps[-1][1], key=lambda mode: mode != label(entry.get("default")))
        else:
            steps.append(("", {"": tree_of(entry.get("sources"))}))
    return System(axes, lambda choice: merged(trees[choice.get(name, "")] for name, trees in steps))


def of_folder(files: dict[str, Any]) -> System:
    """Return the system in some files, given by their paths. Files that define the same tokens are modes."""
    stems = {re.sub(r"(\.tokens)?(\.json[5c]?)?$", "", path, count=1): content for path, content in files.items()}
    if isinstance(stems.get("$themes"), list) and stems["$themes"]:
        return of_file(stems)
    trees = {stem: tree for stem, tree in stems.items() if isinstance(tree, dict) and not stem.startswith("$")}
    shared = []
    axes: dict[str | None, list[str]] = {}
    themed = []
    for group in overlapping({stem: [each.path for each in tokens_in(tree)] for stem, tree in trees.items()}):
        if len(group) == 1:
            shared.append(trees[group[0]])
            continue
        by_mode = dict(zip(_mode_names(group, trees), map(trees.__getitem__, group), strict=True))
        modes = sorted(by_mode, key=usual_first)
        collection = collection_for(modes)
        axes[collection] = list(dict.fromkeys([*axes.get(collection, ()), *modes]))
        themed.append((collection, by_mode[modes[0]], by_mode))

    def tree(choice: Choice) -> Json:
        layers = (each for axis, first, by_mode in themed for each in (first, *for_mode(by_mode, [choice[axis]])))
        return merged([*shared, *layers])

    return System(axes, tree)


def _mode_names(stems: list[str], trees: dict[str, Json]) -> list[str]:
    """Name each file's mode as Figma does, or else by the words of its path that tell it from the others."""
    given = [as_object(trees[stem].get("$extensions")).get("com.figma.modeName") for stem in stems]
    words = [dict.fromkeys(_words(stem)) for stem in stems]
    common = set(words[0]).intersection(*words)
    own = [" ".join(word for word in each if word not in common) for each in words]
    for names in (given if all(given) else [], own, [PurePosixPath(stem).name for stem in stems]):
        if len({label(name).casefold() for name in names}) == len(stems):
            return [label(name) for name in names]
    return stems
