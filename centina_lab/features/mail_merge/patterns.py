"""Path patterns such as `out/{Name}.pdf`. It uses only the standard library, since clients read patterns too."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from centina_lab.core.model.errors import ToolError

ROW = "row"
"""Stands for the row's number, unless a column has this name."""

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_IN_ARCHIVE = re.compile(r"([^{]*?\.zip)(?:/(.+))?", re.IGNORECASE)
_UNSAFE = re.compile(r'[<>:"/\\|?*]+')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\..*)?", re.IGNORECASE)
_JOINERS = "\u200c\u200d"
"""They cannot be seen, but Persian and Indic words are spelt with them."""
_MAX_NAME_BYTES = 160


def placeholders(pattern: str) -> list[str]:
    """Return the names between braces."""
    return list(dict.fromkeys(_PLACEHOLDER.findall(pattern)))


def column_for(placeholder: str, columns: Iterable[str]) -> str | None:
    """Return the column that a placeholder names. Case matters only where two columns differ in nothing else.

    `{}` names the first column.
    """
    if not placeholder:
        return next(iter(columns), None)
    alike = [each for each in columns if each.casefold() == placeholder.casefold()]
    return placeholder if placeholder in alike else next(iter(alike), None)


def split_archive(path: str) -> tuple[str | None, str]:
    """Split `cards.zip/{Name}.png` into the archive and the pattern inside it. A bare archive holds PDFs."""
    match = _IN_ARCHIVE.fullmatch(path)
    if match is None:
        return None, path
    inner = match[2] or "{}.pdf"
    if inner.startswith("/") or ".." in PurePosixPath(inner.replace("\\", "/")).parts:
        raise ToolError("A file in a zip must lie inside it.", fix="Leave out .. and a leading /.", path="path")
    return match[1], inner


def fixed_folder(pattern: str) -> str:
    """Return the folder that holds every file of a pattern."""
    return re.sub(r"[^/\\]*$", "", pattern.partition("{")[0]) or "."


class FileNames:
    """Gives each row a path that every file system takes, and that no other row has."""

    def __init__(self, pattern: str, columns: Iterable[str], count: int) -> None:
        columns = list(columns)
        self._suffix = "/" if pattern.endswith("/") else PurePosixPath(pattern).suffix
        if "{" in self._suffix or "}" in self._suffix:
            self._suffix = ""
        self._stem = pattern.removesuffix(self._suffix)
        self._columns = {name: column_for(name, columns) for name in placeholders(pattern)}
        self._digits = len(str(count))
        self._taken: set[str] = set()
        self._repeats: Counter[str] = Counter()
        for name, column in self._columns.items():
            if column is None and name.casefold() != ROW:
                known = ", ".join(f"{{{each}}}" for each in [*columns[:40], ROW])
                raise ToolError(f"There is no column {name!r} to name the files by.", fix=f"Use {known}.", path="path")

    @property
    def columns(self) -> list[str]:
        """The columns that the names are made of."""
        return [each for each in self._columns.values() if each is not None]

    def next(self, row: Mapping[str, str], number: int) -> str:
        """Return the path of the next row. One that an earlier row has is numbered."""
        numeral = f"{number:0{self._digits}}"
        stem = "/".join(self._filled(part, row, numeral) for part in self._stem.split("/"))
        if not self._columns:
            stem += f"-{numeral}"
        name = stem
        # Some disks ignore case.
        while name.casefold() in self._taken:
            self._repeats[stem.casefold()] += 1
            name = f"{stem}-{self._repeats[stem.casefold()] + 1}"
        self._taken.add(name.casefold())
        return name + self._suffix

    def _filled(self, part: str, row: Mapping[str, str], numeral: str) -> str:
        count = len(_PLACEHOLDER.findall(part))
        if not count:
            return part

        def value(match: re.Match[str]) -> str:
            column = self._columns[match[1]]
            return (column and _safe(row.get(column, ""), _MAX_NAME_BYTES // count)) or numeral

        name = _PLACEHOLDER.sub(value, part)
        return f"_{name}" if _RESERVED.fullmatch(name) else name


def _safe(value: str, most_bytes: int) -> str:
    """Return a value as part of a file's name, in its own script and case."""
    spaced = " ".join(unicodedata.normalize("NFC", value).split())
    seen = "".join(each for each in spaced if unicodedata.category(each)[0] != "C" or each in _JOINERS)
    cut = _UNSAFE.sub("-", seen).strip(" .-~").encode()[:most_bytes].decode(errors="ignore")
    return cut.rstrip(" .-")
