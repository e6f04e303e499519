"""Lists the tokens in a tree of groups, following `$extends` and `$ref`, and reading older spellings of the format."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

Json = dict[str, Any]
TokenPath = tuple[str, ...]

EXTENSION = "org.centina-lab"
REFERENCE = re.compile(r"\{([^{}]+)\}")
MAX_DEPTH = 32
MAX_ENTRIES = 200_000
_EXTENSIONS_WITH_MODES = ("mode", "modes", "org.primer.overrides")
_PARTS_OF_TOKEN = ("value", "sets", "original", "attributes", "extensions", "meta", "metadata", "deprecated", "$root")
_ABOUT_GROUP = frozenset({"type", "name", "description", "comment", "version", "deprecated", "private"})


class TooManyEntriesError(ValueError):
    """A tree has more entries than are read. A few groups that extend one another can make millions."""

    def __init__(self) -> None:
        super().__init__(f"it comes to more than {MAX_ENTRIES:,} entries")


class Token(NamedTuple):
    """One token of a file."""

    path: TokenPath
    kind: Any
    """Its own type, or the one that it inherits."""
    content: Json
    is_bare: bool = False
    """It has `value` and not `$value`, as entries of settings and data do too."""
    fault: str = ""
    """Why it cannot be read."""

    @property
    def name(self) -> str:
        """The name of its variable."""
        return "/".join(self.path)

    def extension(self, name: str) -> Json:
        """Return what some program has added to it."""
        return as_object(as_object(self.content.get("$extensions")).get(name))


def as_object(value: Any) -> Json:
    """Return a value if it is a JSON object, and else an empty one."""
    return value if isinstance(value, dict) else {}


def is_token(node: Json) -> bool:
    """Whether an object is a token, and not a group."""
    if "$value" in node:
        return True
    if "value" in node:
        value = node["value"]
        is_composite = isinstance(value, dict) and not {"value", "$value"} & value.keys()
        is_composite = is_composite and not all(isinstance(each, dict) for each in value.values())
        return isinstance(node.get("type"), str) or not isinstance(value, dict) or is_composite
    sets = as_object(node.get("sets")).values()
    is_spectrum = "uuid" in node or "$schema" in node or node.keys() <= {"sets", "ref", "component", "private"}
    return is_spectrum and bool(sets) and all({"value", "sets"} & as_object(each).keys() for each in sets)


def merged(trees: Iterable[Json], depth: int = 0) -> Json:
    """Lay trees over one another. A later token replaces an earlier one whole."""
    layers: dict[str, list[Any]] = {}
    for tree in trees:
        for key, node in tree.items():
            is_group = isinstance(node, dict) and not is_token(node) and "$ref" not in node and depth < MAX_DEPTH
            earlier = layers.get(key)
            if is_group and earlier and isinstance(earlier[-1], dict) and not is_token(earlier[-1]):
                earlier.append(node)
            else:
                layers[key] = [node]
    return {key: nodes[0] if len(nodes) == 1 else merged(nodes, depth + 1) for key, nodes in layers.items()}


def pointer_path(pointer: str) -> TokenPath:
    """Return the keys in a JSON pointer such as `#/color/ink`."""
    parts = unquote(pointer.partition("#")[2]).split("/")[1:]
    return tuple(part.replace("~1", "/").replace("~0", "~") for part in parts)


def modes_in(content: Json) -> dict[str, Json]:
    """Return the content of a token in each mode that it names itself, as Spectrum's and Primer's do."""
    extensions = as_object(content.get("$extensions"))
    found = next(filter(None, (as_object(extensions.get(name)) for name in _EXTENSIONS_WITH_MODES)), {})
    by_mode = {mode: each if "$value" in as_object(each) else {"$value": each} for mode, each in found.items()}
    return by_mode | {mode: _with_dollars(as_object(each)) for mode, each in as_object(content.get("sets")).items()}


def _with_dollars(node: Json) -> Json:
    """Spell a token as the format does. Style Dictionary and Tokens Studio began before it had its dollar signs."""
    if "$value" in node:
        return node
    spelt = {f"${key}": node[key] for key in ("value", "type", "description") if key in node}
    if "ref" in node:
        spelt["$value"] = node["ref"]
    if isinstance(node.get("comment"), str):
        spelt.setdefault("$description", node["comment"])
    if schema := re.search(r"token-types/([\w-]+)\.json", str(node.get("$schema"))):
        spelt.setdefault("$type", schema[1])
    return node | spelt


def _inside(token: Json) -> Json:
    """Return the group that a token also is. The format forbids that, but `blue` with `blue.dark` in it is common."""
    return {key: each for key, each in token.items() if key not in _PARTS_OF_TOKEN}


def tokens_in(root: Any) -> list[Token]:
    """List the tokens in the parsed content of a file."""
    return list(_Walk(root).group(root, (), None)) if isinstance(root, dict) else []


def bare_values_in(group: Json, path: TokenPath = ()) -> Iterator[str]:
    """Yield the name of each value that stands where a token should, as in `"ink": "#000"`."""
    for name, inner in group.items():
        if name.startswith("$") or len(path) > MAX_DEPTH:
            continue
        if not isinstance(inner, dict):
            yield from () if name in _ABOUT_GROUP else ["/".join((*path, name))]
        elif not is_token(inner) and "$ref" not in inner and name not in _PARTS_OF_TOKEN:
            yield from bare_values_in(inner, (*path, name))


class _Walk:
    """One pass through a tree."""

    def __init__(self, root: Json) -> None:
        self._root = root
        self._visits = 0

    def _count(self, depth: int) -> None:
        self._visits += 1
        if self._visits > MAX_ENTRIES * 10:
            raise TooManyEntriesError
        if depth > MAX_DEPTH:
            raise LookupError("its references form a cycle, or it is nested too deeply")

    def group(self, node: Json, path: TokenPath, kind: Any) -> Iterator[Token]:
        """Yield each token in a group. `kind` is the type that it inherits."""
        self._visits += 9
        try:
            self._count(len(path))
            node = self._extended(node, path, 0)
            if path and is_token(node):
                yield self._token(node, path, kind)
                node = _inside(node)
        except LookupError as error:
            yield Token(path, kind, {"$value": None}, fault=error.args[0])
            if len(path) > MAX_DEPTH or is_token(node):
                return
        kind = node.get("$type", kind)
        for name, inner in node.items():
            if not isinstance(inner, dict):
                continue
            if name == "$root" and (is_token(inner) or "$ref" in inner):
                yield from self.group(inner, path, kind) if path else ()
            elif not name.startswith("$"):
                yield from self.group(inner, (*path, name), kind)

    def _token(self, node: Json, path: TokenPath, kind: Any) -> Token:
        content = _with_dollars(node)
        if isinstance(content.get("$value"), dict | list):
            content = content | {"$value": self._dereferenced(content["$value"], 0)}
        return Token(path, content.get("$type", kind), content, "$value" not in node)

    def _extended(self, node: Json, path: TokenPath, depth: int) -> Json:
        """Return a group with what it inherits. A `$ref` to a token makes an alias."""
        given = node.get("$extends", node.get("$ref"))
        given = as_object(given).get("$ref", given)
        if not isinstance(given, str):
            return node
        self._count(depth)
        keys = tuple(given[1:-1].split(".")) if REFERENCE.fullmatch(given) else pointer_path(given)
        if keys == path[: len(keys)]:
            raise LookupError(f"it refers to {given}, which it is a part of")
        own = {key: value for key, value in node.items() if key not in ("$extends", "$ref")}
        target = self._at(keys, given, depth)
        if "$value" in keys or not isinstance(target, dict):
            return own | {"$value": {"$ref": given}}
        target = self._extended(target, keys, depth + 1)
        if is_token(target):
            return own | {"$value": {"$ref": given}}
        kinds = (as_object(self._at(keys[:end], given, depth)).get("$type") for end in range(len(keys), -1, -1))
        kind = next(filter(None, kinds), None)
        return merged([{"$type": kind} if kind else {}, target, own])

    def _at(self, keys: TokenPath, given: str, depth: int) -> Any:
        node: Any = self._root
        for at, key in enumerate(keys):
            if isinstance(node, dict) and key not in node and "$value" not in keys[:at]:
                node = self._extended(node, keys[:at], depth + 1)
            elif isinstance(node, str) and REFERENCE.fullmatch(node):
                self._count(depth)
                return self._at((*node[1:-1].split("."), "$value", *keys[at:]), given, depth + 1)
            if isinstance(node, list) and key.isdecimal() and len(key) < 9 and int(key) < len(node):
                node = node[int(key)]
            elif isinstance(node, dict) and key in node:
                node = node[key]
            else:
                raise LookupError(f"it refers to {given}, which is not in the file")
        return node

    def _dereferenced(self, value: Any, depth: int) -> Any:
        """Replace each pointer in a value: by an alias where it means a whole token, and else by what it points at."""
        self._count(depth)
        if isinstance(value, list):
            return [self._dereferenced(each, depth + 1) for each in value]
        if not isinstance(value, dict):
            return value
        if not isinstance(value.get("$ref"), str):
            return {key: self._dereferenced(each, depth + 1) for key, each in value.items()}
        keys = pointer_path(value["$ref"])
        if "$value" in keys[:-1]:
            return self._dereferenced(self._at(keys, value["$ref"], depth), depth + 1)
        return f"{{{'.'.join(key for key in keys if key != '$value')}}}"
