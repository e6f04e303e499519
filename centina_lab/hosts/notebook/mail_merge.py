"""The method of `Canvas` that makes a file for each row of a table."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from centina_lab.core.model.errors import ToolError
from centina_lab.features.mail_merge.patterns import column_for, placeholders
from centina_lab.hosts.client.uploads import uploaded
from centina_lab.hosts.notebook.arguments import to_json, with_json_names
from centina_lab.hosts.notebook.generated_tools import ToolMethods
from centina_lab.hosts.notebook.node import Node
from centina_lab.hosts.notebook.snapshots import is_picture, picture_source
from centina_lab.hosts.notebook.tables import Columns, columns_of, label
from centina_lab.hosts.notebook.values import Formats, check_columns, column_texts, is_missing

if TYPE_CHECKING:
    from centina_lab.hosts.client.calls import OnProgress
    from centina_lab.hosts.client.client import Client
    from centina_lab.hosts.notebook.generated_replies import ExportRowsReply


@dataclass(frozen=True)
class _Spooled:
    """A picture that waits in a temporary file, so that a generator's pictures are never all in memory."""

    file: IO[bytes]
    start: int

    @classmethod
    def of(cls, picture: object, file: IO[bytes]) -> _Spooled:
        start = file.seek(0, os.SEEK_END)
        file.write(f"{picture_source(picture)}\n".encode())
        return cls(file, start)

    def source(self) -> str:
        self.file.seek(self.start)
        return self.file.readline().decode().rstrip()


class MailMergeMethods(ToolMethods):
    """The part of `Canvas` that fills a template once for each row."""

    if TYPE_CHECKING:
        _client: Client

        def node(self, reference: Node | str) -> Node: ...
        def _request(
            self, tool: str, args: dict[str, Any], *, merge: str | None = None, progress: OnProgress | None = None
        ) -> Any: ...

    def export_rows(  # type: ignore[override]  # It takes any table, where the tool takes JSON.
        self,
        template: Node | str | Sequence[Node | str],
        rows: Any,
        path: str | os.PathLike[str],
        *,
        format: Formats = None,
        encoding: str | None = None,
        overwrite: bool = False,
        progress: bool = True,
        **options: Any,
    ) -> ExportRowsReply:
        """Make a file from a template for each row, filling each layer and prop that is named after a column.

        The design does not change, and you can go on editing it meanwhile. All files are written, or none: a bad row
        or an interrupt leaves nothing behind. Words that do not fit print a warning that names the row.

        Args:
            template: The frame, or its layer name. A PDF may have several, such as a front and a back.
            rows: A pandas, Polars or Arrow table; dicts, named tuples or dataclasses, also from a generator; or the
                path of a CSV file. A picture is a Pillow image, a path or a URL.
            path: `"out/{Name}.pdf"` for a file each, in any format of `export`, named by columns or by `{row}`.
                `"all.pdf"` for one PDF, and `"all.zip/{Name}.png"` for one zip.
            format: As for `place`.
            encoding: That of a CSV file which is not in UTF-8 or UTF-16, such as `"cp1252"`.
            overwrite: Replace files that exist.
            progress: Show a progress bar.
            **options: Those of `export`, such as `scale`, `mode`, `locale` and `paginate`.

        Example:
            canvas.export_rows("Certificate", df, "certificates/{Name}.pdf")
        """
        ids = [self.node(each).id for each in ([template] if isinstance(template, Node | str) else template)]
        pattern = os.fspath(path).replace(os.sep, "/")
        args = {"ids": ids, "path": pattern, "overwrite": overwrite, **to_json(with_json_names(options))}
        with ExitStack() as stack:
            if isinstance(rows, str | os.PathLike):
                if format is not None:
                    raise ToolError("A CSV file holds only text.", fix="Read it with pandas first.", path="format")
                source = _csv_file(Path(rows))
                file: IO[bytes] = stack.enter_context(source.open("rb"))
                args |= {"kind": "csv", "name": source.name, "folder": str(source.parent), "encoding": encoding}
            else:
                file = stack.enter_context(tempfile.TemporaryFile())
                self._write_records(file, ids, rows, pattern, format)
                args |= {"kind": "records", "name": "The table"}
            args["data"] = stack.enter_context(uploaded(self._client, args["kind"], args["name"], file))
            report = _progress_bar(stack) if progress else None
            result: ExportRowsReply = self._request("export_sent_rows", args, progress=report)
        for warning in result["warnings"]:
            print(f"Warning: {warning}")
        return result

    def _write_records(self, file: IO[bytes], ids: list[str], rows: Any, pattern: str, formats: Formats) -> None:
        """Write each row as a line of JSON. A column that fills nothing goes without its values."""
        with tempfile.TemporaryFile() as spool:
            source = columns_of(_spooling(rows, spool) if isinstance(rows, Iterator) else rows, whole=True)
            if not source.total_rows:
                raise ToolError("The table has no rows.", fix="Give it a row for each file.", path="rows")
            if isinstance(formats, Mapping):
                check_columns("format", formats, source.names)
            names = [each for each in map(label, source.names) if each]
            used = {column_for(each, names) for each in placeholders(pattern)} | self._filled_columns(ids, names)
            readers = {
                label(name): self._reader(name, values, formats) if label(name) in used else lambda row: ""
                for name, values in _named(source, used)
            }
            for row in range(source.total_rows):
                file.write(json.dumps({name: read(row) for name, read in readers.items()}).encode() + b"\n")

    def _filled_columns(self, ids: list[str], names: list[str]) -> set[str]:
        found: set[str] = set()
        for id in ids:
            try:
                found.update(self._request("find_layers", {"nodeId": id, "names": names})["names"])
            except ToolError:
                continue  # The back of a card may have nothing to fill. If no frame has, the export says so.
        return found

    def _reader(self, name: Hashable, values: Sequence[Any], formats: Formats) -> Callable[[int], str]:
        """Give a function that gives a row's text or picture in one column."""
        has_pictures = any(is_picture(each) or isinstance(each, _Spooled) for each in values)
        texts = [] if has_pictures else column_texts(name, values, formats)

        def read(row: int) -> str:
            value = values[row]
            if is_missing(value):
                return ""
            if not has_pictures:
                return texts[row]
            if isinstance(value, _Spooled):
                return value.source()
            if isinstance(value, Path) and self._client.server.holds(value.resolve()):
                return str(value.resolve())
            try:
                return picture_source(value) if is_picture(value) else str(value)
            except ToolError as error:
                raise ToolError(f"Row {row + 1}: {error.problem}", fix=f"{error.fix} No file was written.") from None

        return read


def _named(source: Columns, used: set[str | None]) -> Iterator[tuple[Hashable, Sequence[Any]]]:
    """Yield the columns that have a name. Two that are used and have the same name are refused."""
    labels = [label(name) for name in source.names[source.index :]]
    for name, values in zip(source.names, source.values, strict=True):
        if label(name) in used and labels.count(label(name)) > 1:
            raise ToolError(f"More than one column is called {label(name)!r}.", fix="Rename one.", path="rows")
        if label(name):
            yield name, values


def _spooling(rows: Iterable[Any], spool: IO[bytes]) -> Iterator[dict[Hashable, Any]]:
    for row in rows:
        one = columns_of([row])
        yield {
            name: _Spooled.of(value, spool) if is_picture(value) and not isinstance(value, Path) else value
            for name, [value] in zip(one.names, one.values, strict=True)
        }


def _csv_file(path: Path) -> Path:
    file = path.expanduser().resolve()
    if not file.is_file():
        raise ToolError(f"There is no file {path}.", fix="Give the path of a CSV file, or a table.", path="rows")
    return file


def _progress_bar(stack: ExitStack) -> OnProgress:
    from tqdm.auto import tqdm  # Slow to import.

    bar = stack.enter_context(tqdm(total=1, unit="row"))

    def report(done: float, total: float, message: str) -> None:
        if bar.total != total:
            bar.reset(int(total))
        bar.set_postfix_str(message, refresh=False)
        bar.update(int(done) - bar.n)

    return report
