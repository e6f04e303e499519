"""Reads source maps, as ECMA-426 describes them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

_DIGITS = {letter: value for value, letter in enumerate(f"{ascii_uppercase}{ascii_lowercase}{digits}+/")}
_MAX_SHIFT = 35


class Original(NamedTuple):
    """A position in a source. Its line counts from 1."""

    source: str
    line: int
    column: int
    text: str | None
    """The whole line, if the map has the source's text."""


class SourceMap(BaseModel):
    """The map of one script or style sheet."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)

    sources: list[str | None]
    sources_content: list[str | None] = []
    mappings: str

    def original(self, line: int, column: int) -> Original | None:
        """Return where a generated position came from. Its line counts from 1."""
        segments = self._segments[line - 1] if 0 < line <= len(self._segments) else []
        position = bisect_right(segments, column, key=lambda segment: segment[0])
        if not position or len(segments[position - 1]) < 4:
            return None
        _, source, source_line, source_column = segments[position - 1]
        if not 0 <= source < len(self.sources) or source_line < 0:
            return None
        lines = self._lines.get(source, [])
        text = lines[source_line] if source_line < len(lines) else None
        return Original(self.sources[source] or "", source_line + 1, source_column, text)

    @cached_property
    def _lines(self) -> dict[int, list[str]]:
        return {index: text.split("\n") for index, text in enumerate(self.sources_content) if text}

    @cached_property
    def _segments(self) -> list[list[tuple[int, ...]]]:
        lines = []
        state = [0, 0, 0, 0]
        for group in self.mappings.split(";"):
            state[0] = 0
            segments = []
            for segment in filter(None, group.split(",")):
                steps = list(_numbers(segment))[:4]
                for index, step in enumerate(steps):
                    state[index] += step
                segments.append(tuple(state[: max(len(steps), 1)]))
            lines.append(sorted(segments))
        return lines


def _numbers(segment: str) -> Iterator[int]:
    """Yield the numbers in a segment. Each letter has five bits, and a sixth that says whether more follow."""
    value = shift = 0
    for letter in segment:
        digit = _DIGITS.get(letter, 0)
        value |= (digit & 31) << shift
        shift += 5
        if digit < 32 or shift > _MAX_SHIFT:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0
