"""Finds the file and the line of each CSS rule. What a dev server hands out is seldom the file as it was written."""

from __future__ import annotations

import asyncio
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import tinycss2

from centina_lab.features.importer.declarations import Token, text_of, without_surrogates
from centina_lab.features.importer.selectors import selector_list
from centina_lab.features.running_apps.origins.facts import SheetFacts
from centina_lab.features.running_apps.origins.project import Project, is_built, plain_lines

_MAX_FILES = 500
_MAX_DEPTH = 16
_MAX_SELECTORS = 256
_MINIFIED_LINE = 5000
_STYLE_BLOCK = re.compile(r"^[ \t]*<style\b[^>]*>(.*?)</style>", re.DOTALL | re.MULTILINE)
_LICENCE = re.compile(r"(@charset[^;]*;)?\s*/\*!")
_LINE_COMMENT = re.compile(r"(^|[\s;{}])//.*", re.MULTILINE)
_IMPORT = re.compile(r"""@(?:import|use|forward)\s+(?:url\(\s*)?["']?([^"'\s);]+)""")
_SCOPE_MARK = re.compile(r"\[data-v-[\w-]+\]|:where\(\.svelte-\w+\)|\.svelte-\w+|\.s-[\w-]{12}(?![\w-])")
_SCOPE_ESCAPE = re.compile(r"::?(deep|v-deep|global|local|slotted)\(((?:[^()]|\([^()]*\))*)\)|:global\b")
_MODULE_CLASS = re.compile(r"\._([\w-]+?)_[a-z0-9]{4,6}_\d+(?![\w-])")
_COMPILED_VALUE = re.compile(r"[$@]|#\{|v-bind|url\(|theme\(|\w\.\w+\(|--\w+\(")

_Key = tuple[int, int]
"""A rule's line and column."""


class _Rule(NamedTuple):
    """A rule in a spelling that compilers leave alone."""

    selector: str
    conditions: str
    declarations: dict[str, str]
    line: int
    column: int


def as_written(selector: str) -> str:
    """Return a selector without what CSS modules and scoped styles add to it."""
    return _MODULE_CLASS.sub(r".\1", _SCOPE_MARK.sub("", selector)).strip() or "*"


def is_minified(css: str) -> bool:
    """Return whether a sheet's lines are too long to be of use."""
    return max(map(len, css.split("\n"))) >= _MINIFIED_LINE


def place_in_page(facts: SheetFacts, css: str, name: str, html: str) -> None:
    """Note where the text of a `<style>` stands in a page's HTML, if that is certain."""
    if css.strip() and html.count(css) == 1:
        facts.file = name
        facts.lines_before = html[: html.index(css)].count("\n")
        facts.line_count = css.count("\n") + 1


class RuleFinder:
    """Works out the sources of one page's style sheets."""

    def __init__(self, project: Project, page: tuple[str, str] | None) -> None:
        """`page` is the name and the text of the page's HTML."""
        self._project = project
        self._page = page
        self.files: dict[str, str | None] = {}
        """The style sheets that have been read as they were written, by path."""

    async def find(self, text: str, url: str, facts: SheetFacts) -> SheetFacts:
        """Return a sheet's facts with the sources of its rules. `url` is where its addresses start from."""
        project = self._project
        text = plain_lines(text)
        path = project.path_of_file(facts.vite_id) if facts.vite_id else project.path_of_url(facts.href)
        if facts.in_page and self._page:
            place_in_page(facts, text, *self._page)
        if path is None:
            return facts
        # The map of a library that was copied into the project names files that the project does not have.
        source_map = None if _LICENCE.match(text) else await project.map_of(url, text)
        served = await asyncio.to_thread(_rules_in, text) if source_map or project.is_vite else []
        sources: dict[_Key, str] = {}
        for rule in served if source_map else ():
            original = source_map and source_map.original(rule.line, rule.column - 1)
            file = original and project.path_in_map(facts.href or url, original.source)
            if original and file and _could_start(rule, original.text):
                sources[rule.line, rule.column] = f"{file}:{original.line}"
        if project.is_vite:
            sources |= _paired(served, await self._written(path, set()) or await self._written(f"public/{path}", set()))
        elif not is_built(facts.href) and not is_minified(text):
            written = await project.text(facts.href) or ""
            facts.file = path
            # A script may have added rules since.
            facts.line_count = written.rstrip().count("\n") + 1 if written and text.startswith(written.rstrip()) else 0
        facts.rule_sources = {f"{line}:{column}": source for (line, column), source in sources.items()}
        return facts

    async def _written(self, path: str, seen: set[str]) -> list[tuple[str, _Rule]]:
        """Return the rules of a file as it was written, after those of the files that it imports."""
        text = await self._read(path)
        if text is None or path in seen:
            return []
        seen.add(path)
        found = []
        for address in _IMPORT.findall(text):
            for candidate in _files_for(path, address):
                if await self._read(candidate) is not None:
                    found += await self._written(candidate, seen)
                    break
        return found + [(path, rule) for rule in await asyncio.to_thread(_rules_in, text)]

    async def _read(self, path: str) -> str | None:
        if path not in self.files and sum(each is not None for each in self.files.values()) < _MAX_FILES:
            text = await self._project.original(path)
            self.files[path] = text and _css_in(path, text)
        return self.files.get(path)


def _css_in(path: str, text: str) -> str:
    """Return the CSS in a file, on the lines where it stands."""
    if path.endswith((".vue", ".svelte", ".html")):
        css = ""
        for block in _STYLE_BLOCK.finditer(text):
            css += "\n" * (text.count("\n", 0, block.start(1)) - css.count("\n")) + block[1]
        text = css
    return text if path.endswith(".css") else _LINE_COMMENT.sub(r"\1", text)


def _files_for(importer: str, address: str) -> list[str]:
    """Return the paths that an import may mean. Sass leaves out a file's ending and its first underscore."""
    if ":" in address or address.startswith("tailwindcss"):
        return []
    if address.startswith(("@/", "~/")):
        path = f"src{address[1:]}"
    else:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), address)).lstrip("/")
    folder, name = posixpath.split(path)
    if name.endswith((".css", ".pcss", ".less")):
        return [path]
    if importer.endswith(".css"):
        return [f"{path}.css"] if address.startswith(".") else []
    name = name.removesuffix(".scss")
    names = (f"_{name}.scss", f"{name}.scss", f"{name}/_index.scss", f"{name}/index.scss", f"{name}.less")
    return [posixpath.join(folder, each) for each in names]


def _rules_in(css: str) -> list[_Rule]:
    return list(_flattened(without_surrogates(css), [], "", None, 0))


def _flattened(
    content: str | list[Token], parents: list[str], conditions: str, owner: Token | None, depth: int
) -> Iterator[_Rule]:
    """Yield the rules in a block, with their nesting written out. `owner` is the innermost rule with a selector."""
    if depth > _MAX_DEPTH or len(parents) > _MAX_SELECTORS:
        return
    nodes = tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True)
    declarations = {node.lower_name: _compact(text_of(node.value)) for node in nodes if node.type == "declaration"}
    has_mixin = any(node.type == "at-rule" and node.lower_at_keyword in ("apply", "include") for node in nodes)
    if owner and (declarations or has_mixin):
        selector = ",".join(sorted(map(_comparable, parents)))
        yield _Rule(selector, conditions, declarations, owner.source_line, owner.source_column)
    for node in nodes:
        if node.type == "qualified-rule":
            own = [text_of(each) for each in selector_list(node.prelude)]
            full = [each.replace("&", up) if "&" in each else f"{up} {each}" for up in parents or [""] for each in own]
            yield from _flattened(node.content, full, conditions, node, depth + 1)
        elif node.type == "at-rule" and node.content and not node.lower_at_keyword.endswith(("keyframes", "mixin")):
            condition = "" if node.lower_at_keyword == "layer" else _compact(text_of(node.prelude))
            yield from _flattened(node.content, parents, conditions + condition, owner, depth + 1)


def _compact(text: str) -> str:
    return re.sub(r"""[\s"']""", "", text).lower()


def _comparable(selector: str) -> str:
    plain = as_written(_SCOPE_ESCAPE.sub(lambda found: found[2] or "", selector)).replace("::", ":")
    return re.sub(r""" ?([>+~,]) ?|["']|\*(?=[.:#\[])""", r"\1", " ".join(plain.split()))


def _could_start(rule: _Rule, line: str | None) -> bool:
    """Return whether a line of a source could start a rule. A map may point at whatever generated the rule."""
    return line is None or "&" in line or any(word in line for word in re.findall(r"[\w-]+|\*", rule.selector))


def _paired(served: list[_Rule], written: list[tuple[str, _Rule]]) -> dict[_Key, str]:
    """Return `file:line` for each served rule that only one written rule can have become."""
    by_selector: defaultdict[str, list[_Rule]] = defaultdict(list)
    for rule in served:
        by_selector[rule.selector].append(rule)
    claims: defaultdict[tuple[_Key, ...], list[str]] = defaultdict(list)
    for path, rule in written:
        candidates = [each for each in by_selector[rule.selector] if rule.declarations.keys() <= {*each.declarations}]
        # Each test may fail for all, since a compiler can respell a condition or a value.
        candidates = [each for each in candidates if each.conditions == rule.conditions] or [
            each for each in candidates if bool(each.conditions) >= bool(rule.conditions)
        ]
        candidates = [each for each in candidates if _has_values(each, rule)] or candidates
        claims[tuple((each.line, each.column) for each in candidates)].append(f"{path}:{rule.line}")
    sources: defaultdict[_Key, set[str]] = defaultdict(set)
    for keys, own in claims.items():
        if len(keys) == len(own):
            for key, source in zip(keys, own, strict=True):
                sources[key].add(source)
    return {key: own.pop() for key, own in sources.items() if len(own) == 1}


def _has_values(served: _Rule, written: _Rule) -> bool:
    plain = ((name, value) for name, value in written.declarations.items() if not _COMPILED_VALUE.search(value))
    return all(served.declarations[name] == value for name, value in plain)
