"""Runs a merge: it checks every row first, then makes one file at a time, and writes all of them or none."""

from __future__ import annotations

import asyncio
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any, NotRequired

from typing_extensions import TypedDict

from centina_lab.core.model.errors import Problem
from centina_lab.core.model.messages import Message, name_some
from centina_lab.core.tools.export import check_options, format_for, with_frames_for_pages
from centina_lab.core.tools.paging import first_few
from centina_lab.core.tools.pictures import show_in_mode
from centina_lab.core.workspace.staging import staged
from centina_lab.features.exporter.cut_content import cut_warnings
from centina_lab.features.exporter.pdf import one_print_page
from centina_lab.features.mail_merge import patterns
from centina_lab.features.mail_merge.downloads import offer_download
from centina_lab.features.mail_merge.outputs import Add, into_pdf, into_zip
from centina_lab.features.mail_merge.rows import Row, Rows
from centina_lab.features.mail_merge.template import Template
from centina_lab.plugins import Call, ToolError

MAX_ROWS = 20_000
_MAX_LISTED_FILES = 40
_MAX_BAD_ROWS = 20
_MAX_WARNINGS = 50
_ROWS_PER_PRINT_PAGE = 50
"""A page of the browser keeps some memory of each PDF that it has printed."""
_MAX_LABEL = 60
_NOTHING_WRITTEN = Problem("", "No file was written.", "")


class MergedRows(TypedDict):
    """What was made from the rows."""

    path: str
    """The zip or the joined PDF, or else the folder that holds the files."""
    url: NotRequired[str]
    download: NotRequired[str]
    """In the editor, what to fetch the file by."""
    rowCount: int
    files: list[str]
    """The paths of the first 40 rows' files. A joined PDF has none."""
    filled: list[str]
    """The columns that name a layer or a prop."""
    unused: list[str]
    warnedRows: list[int]
    """Every row that has a warning, counted from 1."""
    warnings: list[str]


class Merge:
    """One merge, from the arguments of `export` with a pattern as their path."""

    def __init__(self, call: Call, args: Any) -> None:
        self._call = call
        self._archive, self._pattern = patterns.split_archive(args.path)
        # A placeholder may have a dot in it, which starts no suffix.
        plain = self._pattern
        for name in patterns.placeholders(plain):
            plain = plain.replace(f"{{{name}}}", "x")
        self._format = format_for(call, args.model_copy(update={"path": plain, "save": False}))
        check_options(self._format, args)
        # Cards and social images must all have one size, whatever stands out of them.
        area = args.area or ("box" if "area" in self._format.options else None)
        self._args = args.model_copy(update={"path": plain, "area": area})
        self._is_pdf = ".pdf" in self._format.suffixes
        self._is_joined = self._is_pdf and not self._archive and not patterns.placeholders(self._pattern)
        self._warned: defaultdict[str, list[int]] = defaultdict(list)
        self._labels: list[str] = []
        self._paths: list[str] = []

    async def open_template(self, folder: str) -> None:
        """Take the template as it is now, and let other calls go on."""
        call, args = self._call, self._args
        call.nodes(args.ids, pages=True)
        self._ids = await with_frames_for_pages(call, args.ids)
        if len(self._ids) > 1 and not self._format.joins_nodes:
            problem = f"A {self._format.label} file shows one frame, and the template has {len(self._ids)}."
            raise ToolError(problem, fix="Choose one frame, or make PDFs.", path="ids")
        for id in self._ids:
            # `repeat` hides the card that it copies.
            call.draft.update(id, {"visible": None})
            if args.mode is not None:
                show_in_mode(call, id, args.mode)
        call.leave_queue()
        self._template = Template(call, self._ids, folder)

    def is_wanted(self, column: str) -> bool:
        """Return whether a column would fill a layer or name the files."""
        names = (each.casefold() for each in patterns.placeholders(self._pattern))
        return column.casefold() in names or self._template.takes(column)

    async def run(self, rows: Rows) -> MergedRows:
        """Make the files."""
        call = self._call
        if not 0 < rows.count <= MAX_ROWS:
            problem = f"The table has {rows.count:,} rows, and one export takes from 1 to {MAX_ROWS:,}."
            raise ToolError(problem, fix="Export it in parts." if rows.count else "Give it a row for each file.")
        self._filled = [each for each in rows.columns if self._template.takes(each)]
        if not self._filled:
            raise self._template.no_layer_for(rows.columns)
        in_words = [each for each in self._filled if self._template.takes_words(each)]
        names = patterns.FileNames(self._pattern, dict.fromkeys([*in_words, *rows.columns]), rows.count)
        single = self._archive or (self._pattern if self._is_joined else None)
        if single is None and not self._args.save:
            raise ToolError("Only a zip or one PDF can be downloaded.", path="path")
        target = self._new_file(single) if single and self._args.save else None
        await self._check(rows, names, in_words)
        with ExitStack() as stack:
            file = stack.enter_context(self._opened(target)) if single else None
            add = stack.enter_context(self._output(file))
            await self._make_all(rows, add)
        folder = None if single else call.path(patterns.fixed_folder(self._pattern), None)
        reply: MergedRows = {
            "path": str(target or folder or single),
            "rowCount": rows.count,
            "files": [] if self._is_joined else self._paths[:_MAX_LISTED_FILES],
            "filled": self._filled,
            "unused": [each for each in rows.columns if each not in (*self._filled, *names.columns)][:50],
            "warnedRows": sorted({number for numbers in self._warned.values() for number in numbers})[:2000],
            "warnings": first_few([*rows.warnings, *self._warnings(rows.count)], _MAX_WARNINGS),
        }
        if target:
            reply["url"] = call.file_reply(target)["url"]
        elif file:
            reply["download"] = offer_download(call, file)
        return reply

    def _new_file(self, path: str) -> Path:
        is_folder = not PurePath(self._args.path).suffix and not self._archive
        file = self._call.new_file(path, None, self._args.overwrite)
        if file.exists() and file.is_dir() != is_folder:
            raise ToolError(f"{file.name} is a {'file' if is_folder else 'folder'}.", fix="Choose another name.")
        return file

    async def _check(self, rows: Rows, names: patterns.FileNames, in_words: Sequence[str]) -> None:
        """Name every file and try every row, so that a bad one is refused before any time is spent on drawing."""
        call = self._call
        problems: list[Problem] = []
        for number, row in enumerate(rows.read(), 1):
            await call.progress(0, rows.count, f"Checking row {number:,}")
            self._labels.append(self._label(row, [*names.columns, *in_words]))
            self._paths.append(names.next(row, number))
            try:
                with call.trial():
                    await self._template.fill(row, self._filled)
                if not (self._archive or self._is_joined):
                    self._new_file(self._paths[-1])
            except ToolError as error:
                call.problems.clear()
                problems += self._in_row(error, number)
            if len(problems) >= _MAX_BAD_ROWS:
                break
        if problems:
            raise ToolError.of([*problems, _NOTHING_WRITTEN])

    @staticmethod
    def _label(row: Row, columns: Sequence[str]) -> str:
        words = next(filter(None, map(row.get, columns)), "")
        return " ".join(words[:_MAX_LABEL].split())

    @contextmanager
    def _opened(self, target: Path | None) -> Iterator[IO[bytes]]:
        """Open the one file of the merge. With no target it is a temporary file, which stays open for a download."""
        if target is None:
            with ExitStack() as on_error:
                yield on_error.enter_context(tempfile.TemporaryFile())
                on_error.pop_all()
            return
        with staged(target.parent, "path") as stand_in, stand_in(target).open("wb") as file:
            yield file

    @contextmanager
    def _output(self, file: IO[bytes] | None) -> Iterator[Add]:
        call = self._call
        if file:
            with into_zip(file) if self._archive else into_pdf(file, call.draft[self._ids[0]]["name"]) as add:
                yield add
            return
        with staged(call.path(patterns.fixed_folder(self._pattern), None), "path") as stand_in:

            def write(path: str, data: bytes) -> None:
                stand_in(call.new_file(path, None, self._args.overwrite)).write_bytes(data)

            yield write

    async def _make_all(self, rows: Rows, add: Add) -> None:
        call = self._call
        report = call.request.progress
        # A format reports the steps of one file, which would make the bar jump.
        call.request = replace(call.request, progress=lambda *_: None)
        flows = {id: self._is_pdf and self._args.flows(call, id) for id in self._ids}
        await self._template.measure_as_designed(flows)
        numbered = enumerate(rows.read(), 1)
        for _ in range(0, rows.count, _ROWS_PER_PRINT_PAGE):
            async with one_print_page(call) if self._is_pdf else nullcontext():
                for number, row in islice(numbered, _ROWS_PER_PRINT_PAGE):
                    report(number - 1, rows.count, self._labels[number - 1])
                    try:
                        await self._make(row, number, add)
                    except ToolError as error:
                        raise ToolError.of([*self._in_row(error, number), _NOTHING_WRITTEN]) from error
        report(rows.count, rows.count, "")

    async def _make(self, row: Row, number: int, add: Add) -> None:
        call = self._call
        with call.trial():
            await self._template.fill(row, self._filled)
            misfits = await self._template.misfits()
            is_picture = "area" in self._format.options
            cuts = await cut_warnings(call, self._ids, at_edge=self._args.area == "box") if is_picture else []
            exported = await self._format.write(call, self._ids, self._args)
        for warning in dict.fromkeys([*misfits, *cuts, *exported.warnings]):
            # Words that do not fit are often cut off too, and one warning says enough.
            is_repeat = misfits and getattr(warning, "code", "").startswith("content-cut")
            if not is_repeat:
                self._warned[warning].append(number)
        path = self._paths[number - 1]
        if not isinstance(exported.content, bytes):
            for name, data in exported.content.items():
                add(f"{path.rstrip('/')}/{name}", data)
        elif self._is_joined:
            await asyncio.to_thread(add, self._labels[number - 1] or f"Row {number}", exported.content)
        else:
            add(path, exported.content)

    def _name_row(self, number: int) -> str:
        label = self._labels[number - 1]
        return f"{number} ({label})" if label else str(number)

    def _warnings(self, count: int) -> Iterator[str]:
        for warning, numbers in self._warned.items():
            listed = name_some(map(self._name_row, numbers), "")
            rows = "Every row" if len(numbers) == count > 1 else f"Row{'s' if len(numbers) > 1 else ''} {listed}"
            yield _prefixed(f"{rows}: ", warning)

    def _in_row(self, error: ToolError, number: int) -> list[Problem]:
        prefix = f"Row {self._name_row(number)}: "
        return [Problem("", _prefixed(prefix, each.problem), each.fix) for each in error.problems]


def _prefixed(prefix: str, text: str) -> str:
    """Put words in front of a message, in both its voices."""
    if isinstance(text, Message):
        return Message.create(prefix + text, text.code, text.facts, text.fix, prefix + text.for_person)
    return prefix + text
