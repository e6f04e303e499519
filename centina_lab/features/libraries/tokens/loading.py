"""Loads tokens from a file, a folder or an upload, with the files that they refer to."""

from __future__ import annotations

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.model.values import brief
from centina_lab.core.store import lenient_json
from centina_lab.core.workspace.call import Call
from centina_lab.features.importer.sources import read_file
from centina_lab.features.libraries.sorts import DESIGN_TOKENS, is_design_token
from centina_lab.features.libraries.tokens import figma, systems
from centina_lab.features.libraries.tokens.reading import read_system
from centina_lab.features.libraries.tokens.settings import Reading, some_of
from centina_lab.features.libraries.tokens.sheets import read_sheets
from centina_lab.features.libraries.tokens.systems import System
from centina_lab.features.libraries.tokens.tree import MAX_DEPTH, Json, Token, as_object, pointer_path

JSON_SUFFIXES = (".json", ".tokens", ".json5", ".jsonc")
MAX_FILES = 1000
_CUSTOM_PROPERTY = re.compile(rb"[{;\s]--[\w-]+\s*:")
_STARTS_AS_JSON = re.compile(rb"(\xef\xbb\xbf|\s|//[^\n]*+|/\*(?>.*?\*/))*+\{", re.DOTALL)
_NOT_TOKENS = re.compile(r"(package(-lock)?|tsconfig.*|manifest)\.json")


async def read_upload(call: Call, data: bytes) -> Reading:
    """Read a file of tokens or a style sheet that came without a name."""
    if _CUSTOM_PROPERTY.search(data) and not _STARTS_AS_JSON.match(data):
        return await read_sheets(call, [(None, data)])
    loader = _Loader(call)
    return await loader.read_one("The file", await loader.parsed(data, "The file", None))


async def read_path(call: Call, path: str) -> Reading:
    """Read one file of tokens, or a style sheet."""
    file = await call.file_of_sort(path, (*JSON_SUFFIXES, ".css"), DESIGN_TOKENS)
    if file.suffix.lower() == ".css":
        return await read_sheets(call, [(file, await read_file(file))])
    loader = _Loader(call)
    return await loader.read_one(file.name, await loader.content(file))


async def read_folder(call: Call, folder: Path) -> Reading:
    """Read a folder's resolver if it has one, or else its files of tokens, or else its style sheets."""
    files = [each for each in await asyncio.to_thread(_files_in, folder) if not _NOT_TOKENS.fullmatch(each.name)]
    resolvers = [each for each in files if each.parent == folder and re.search(r"(^|\.)resolver\.json", each.name)]
    if len(resolvers) > 1:
        raise ToolError(f"{folder.name} has {len(resolvers)} resolver files.", fix="Import one of them.", path="path")
    if resolvers:
        return await read_path(call, str(resolvers[0]))
    sheets = [each for each in files if each.suffix.lower() == ".css"]
    trees = [each for each in files if each.suffix.lower() in JSON_SUFFIXES]
    if len(trees or sheets) > MAX_FILES or sum(each.stat().st_size for each in trees or sheets) > MAX_REQUEST_BYTES:
        limit = f"{MAX_FILES:,} files, or {MAX_REQUEST_BYTES:,} bytes"
        raise ToolError(f"{folder.name} has more than {limit}.", fix="Import a folder inside it.", path="path")
    if not trees:
        return await read_sheets(call, [(each, await read_file(each)) for each in sheets])
    loader = _Loader(call)
    contents = {}
    for file in trees:
        try:
            await call.file_of_sort(str(file), None, DESIGN_TOKENS)
        except ToolError as error:
            loader.unread.append(error.problem)
            continue
        contents[file.relative_to(folder).as_posix()] = await loader.content(file)
    reading = await loader.read(folder.name, lambda: systems.of_folder(contents))
    if sheets:
        reading.warnings.append("The folder's JSON was read, and its style sheets were not. Import them one by one.")
    return reading


def _files_in(folder: Path) -> list[Path]:
    """List a folder's files, without links, hidden files and installed packages."""
    found = []
    for count, (parent, folders, names) in enumerate(os.walk(folder)):
        if count > MAX_FILES:
            raise ToolError(f"{folder.name} has too many folders.", fix="Import one inside it.", path="path")
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(each for each in found if each.is_file() and not each.is_symlink())


class _Loader:
    """Parses the JSON files of one import, and notes what it has to say about them."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._contents: dict[Path, Any] = {}
        self._loading: set[Path] = set()
        self._repeated: list[str] = []
        self._is_restricted = False
        """The caller may see only the design tokens in one of the files."""
        self.unread: list[str] = []

    async def content(self, file: Path) -> Any:
        """Return a file's content, with what it takes from other files in place."""
        if file not in self._contents:
            if file in self._loading:
                raise ToolError(f"{file.name} and the files that it refers to refer to each other.", path="path")
            if len(self._loading) >= MAX_FILES or len(self._loading) - len(self._contents) > MAX_DEPTH // 4:
                raise ToolError(f"{file.name} is one file too many among those that are referred to.", path="path")
            self._loading.add(file)
            self._is_restricted |= not self._call.may_read(file, DESIGN_TOKENS)
            self._contents[file] = await self.parsed(await read_file(file), file.name, file)
        return self._contents[file]

    async def parsed(self, data: bytes, name: str, file: Path | None) -> Any:
        """Parse a file. An upload has no `file`, and so no neighbours."""
        try:
            content = await asyncio.to_thread(lenient_json.loads, data, self._repeated)
        except ValueError as error:
            raise ToolError(f"{name} cannot be read: {error}.", fix="Mend it, and try again.", path="path") from None
        return await self._inlined(content, file, 0) if b"$ref" in data.replace(b"\0", b"") else content

    async def _inlined(self, node: Any, file: Path | None, depth: int, *, is_value: bool = False) -> Any:
        if depth > 2 * MAX_DEPTH or not isinstance(node, dict | list):
            return node
        if isinstance(node, list):
            return [await self._inlined(each, file, depth + 1, is_value=is_value) for each in node]
        own = {
            key: await self._inlined(each, file, depth + 1, is_value=is_value or key == "$value")
            for key, each in node.items()
            if key != "$extensions"
        }
        own = node | own
        address = own.get("$ref")
        if not isinstance(address, str) or address.startswith(("#", "{")):
            return own
        del own["$ref"]
        target = await self._target(address, file, is_value=is_value)
        if is_value and "$value" in as_object(target):
            return target["$value"]
        if "$value" in pointer_path(address) and not is_value:
            return own | {"$value": target}
        return target | own if isinstance(target, dict) else target

    async def _target(self, address: str, file: Path | None, *, is_value: bool) -> Any:
        if file is None:
            fix = "Put its files beside the design, and import it by its path."
            raise ToolError(f"The file refers to {brief(address)}, which did not come with it.", fix=fix, path="data")
        if "://" in address:
            problem = f"{file.name} refers to an address on the web, and only files are read."
            raise ToolError(problem, fix="Download that file, and refer to the copy.", path="path")
        path = str(file.parent / unquote(address.partition("#")[0]))
        other = await self._call.file_of_sort(path, JSON_SUFFIXES, DESIGN_TOKENS)
        target = await self.content(other)
        for key in pointer_path(address):
            if isinstance(target, list):
                target = {str(at): each for at, each in enumerate(target)}
            if key not in as_object(target):
                raise ToolError(f"{file.name} refers to {brief(address)}, which is not in that file.", path="path")
            target = target[key]
        is_in_token = "$value" in pointer_path(address) or "$value" in as_object(target)
        if not (self._call.may_read(other, DESIGN_TOKENS) or is_in_token) and (is_value or pointer_path(address)):
            problem = f"{file.name} refers to a part of {other.name} that is no token."
            raise ToolError(problem, fix=DESIGN_TOKENS.fix, path="path")
        return target

    async def read_one(self, name: str, content: Any) -> Reading:
        """Read the content of a single file."""
        tree: Json = as_object(content)
        return await self.read(name, lambda: systems.of_file(figma.from_rest(tree) or tree))

    async def read(self, name: str, system: Callable[[], System]) -> Reading:
        """Read a system. `name` is for messages."""
        verdicts: dict[str, bool] = {}

        def is_wanted(token: Token) -> bool:
            verdicts[token.name] = not self._is_restricted or is_design_token(token)
            return verdicts[token.name]

        try:
            reading = await asyncio.to_thread(lambda: read_system(system(), self._call.draft, is_wanted))
        except ValueError as error:
            raise ToolError(" ".join([f"{name} cannot be read: {error}.", *self.unread[:3]]), path="path") from None
        if others := sum(not each for each in verdicts.values()):
            reading.warnings.append(
                f"Left out {others} of {len(verdicts)} entries, which do not look like design tokens. "
                "To import all, give the file a name that ends in .tokens.json, or pass its content as data."
            )
        if bare := list(reading.bare_values):
            names = "" if self._is_restricted else f": {some_of(bare)}"
            reading.warnings.append(
                f"Left out {len(bare)} {'value' if len(bare) == 1 else 'values'} with no token around{names}. "
                'Write a token as {"$value": …}.'
            )
        if self.unread:
            reading.warnings.append(f"Left out {len(self.unread)} files. {' '.join(self.unread[:3])}")
        if self._repeated:
            keys = "Some keys" if self._is_restricted else f"The keys {some_of(self._repeated)}"
            reading.warnings.append(f"{keys} are written twice in one group. The last value of each was read.")
        return reading
