"""Makes a design's assets and history follow when Jupyter's contents API renames, copies or deletes its file.

Jupyter's events come too late for this, after the reply, and a copied folder has none. So the methods that the API
calls are wrapped, on whichever contents manager the server has.
"""

from __future__ import annotations

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.filemanager import FileContentsManager
from send2trash import send2trash
from tornado.web import HTTPError

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.store.asset_folders import copy_assets_along
from centina_lab.core.store.disk import real_path
from centina_lab.core.store.lock import remove_unused_state
from centina_lab.core.workspace.paths import SUFFIX, documents_in

if TYPE_CHECKING:
    from centina_lab.hosts.server.host import Host
    from centina_lab.hosts.server.service import Service

Model = dict[str, Any]
_T = TypeVar("_T")
_ONE_GESTURE_SECONDS = 10
_PARTS_OF_A_DESIGN = SUFFIX, ".assets"


def follow_designs(manager: object, service: Service) -> None:
    """Wrap the methods of a contents manager, if it keeps its files on the server's disk."""
    if isinstance(manager, FileContentsManager):
        contents = _Contents(manager, service)
        for name in ("update", "copy", "delete", "new"):
            setattr(manager, name, getattr(contents, name))


class _Contents:
    """The wrappers. A call about any other file goes straight through, so a synchronous manager stays so for those."""

    def __init__(self, manager: Any, service: Service) -> None:
        self._manager, self._service = manager, service
        self._update, self._copy, self._delete, self._new = manager.update, manager.copy, manager.delete, manager.new
        self._one_at_a_time = asyncio.Lock()
        self._taken_along: dict[Path, float] = {}
        """The assets folders that have just gone with their designs. The person may have selected both."""

    def update(self, model: Model, path: str) -> Any:
        """Rename or move."""
        new_path = model.get("path", path)
        if self._may_concern_designs(path) or new_path.endswith(SUFFIX):
            return self._in_turn(self._move_with_belongings(model, path, new_path), path, new_path)
        return self._update(model, path)

    def copy(self, from_path: str, to_path: str | None = None) -> Any:
        if self._may_concern_designs(from_path):
            return self._in_turn(self._copy_with_belongings(from_path, to_path), from_path)
        return self._copy(from_path, to_path)

    def delete(self, path: str) -> Any:
        if self._may_concern_designs(path):
            return self._in_turn(self._delete_with_belongings(path), path)
        return self._delete(path)

    def new(self, model: Model | None = None, path: str = "") -> Any:
        """Create or upload."""
        if path.endswith(SUFFIX):
            return self._in_turn(self._add(model, path), path)
        return self._new(model, path)

    async def _move_with_belongings(self, model: Model, path: str, new_path: str) -> Model:
        source, target = self._file(path), self._file(new_path)
        if self._was_taken_along(source):
            return await self._model_of(new_path if target.exists() else new_path.rpartition("/")[0])
        is_design = target.suffix == SUFFIX and source.is_file()
        # Where the disk ignores case, a new name may already find the file itself.
        is_taken = target.exists() and not (source.exists() and str(real_path(target)) == str(source) != str(target))
        if is_taken or not self._is_ours(target) or not await self._holds_designs(source, is_design):
            return await self._with_assets(source, self._update(model, path))
        step = _Step(lambda: self._update(model, path))
        self._note_taken_along(await self._on_host(lambda host: host.move(source, target, step)))
        return await self._model_of(new_path)

    async def _copy_with_belongings(self, from_path: str, to_path: str | None) -> Model:
        source = self._file(from_path)
        if not (self._is_ours(real_path(self._file(to_path or from_path))) and await self._holds_designs(source)):
            return await self._with_assets(source, self._copy(from_path, to_path))
        step = _Step(lambda: self._copy(from_path, to_path))

        async def do_copy() -> Path:
            return self._file((await step())["path"])

        await self._on_host(lambda host: host.copy(source, do_copy))
        return await self._model_of(step.result["path"])

    async def _delete_with_belongings(self, path: str) -> None:
        file = self._file(path)
        if self._was_taken_along(file):
            return
        if not await self._holds_designs(file):
            if self._is_ours(file):
                await asyncio.to_thread(remove_unused_state, file)
            await _awaited(self._delete(path))
            return
        step = _Step(lambda: self._delete(path))

        async def do_delete(belongings: list[Path]) -> None:
            await step()
            for each in belongings:
                await asyncio.to_thread(self._discard, each)
                self._note_taken_along(each)

        await self._on_host(lambda host: host.delete(file, do_delete))

    async def _add(self, model: Model | None, path: str) -> Model:
        file = self._file(path)
        if not self._is_ours(file):
            return await _awaited(self._new(model, path))
        step = _Step(lambda: self._new(model, path))
        await self._on_host(lambda host: host.add(file, step))
        return await self._model_of(path)

    async def _with_assets(self, source: Path, step: Any) -> Model:
        """Finish a move or a copy that the host has no part in. A design that goes by a link still gets its assets."""
        model = await _awaited(step)
        target = self._file(model["path"])
        if target.suffix == SUFFIX and not target.is_symlink():
            try:
                await asyncio.to_thread(copy_assets_along, source.resolve(), target)
            except OSError as error:
                raise HTTPError(500, f"{target.name} has come without its images and fonts: {error}.") from error
        return model

    def _discard(self, file: Path) -> None:
        """Send a file or folder where the manager sends what is deleted. Its own method refuses hidden ones."""
        try:
            if self._manager.delete_to_trash:
                send2trash(file)
            elif file.is_dir():
                shutil.rmtree(file)
            else:
                file.unlink()
        except OSError as error:
            self._manager.log.warning("%s stays, although its design was deleted: %s", file, error)

    def _may_concern_designs(self, path: str) -> bool:
        return path.endswith(_PARTS_OF_A_DESIGN) or self._file(path).is_dir()

    async def _holds_designs(self, place: Path, is_design: bool = False) -> bool:
        """Whether a path is a design or a folder with one in it. For anything else the host need not even start."""
        if not self._is_ours(place) or place == self._service.settings.root:
            return False
        if place.is_dir():
            return await asyncio.to_thread(any, documents_in(place))
        return place.is_file() and (is_design or place.suffix == SUFFIX)

    def _is_ours(self, file: Path) -> bool:
        """A link is moved and deleted as a link, and the host opens nothing outside its root."""
        return file.is_relative_to(self._service.settings.root) and not file.is_symlink()

    def _file(self, path: str) -> Path:
        """The file of an API path, as the host knows it."""
        file = Path(self._manager._get_os_path(path.strip("/")))
        return real_path(file.parent) / file.name

    def _note_taken_along(self, folder: Path | None) -> None:
        now = time.monotonic()
        recent = {each: at for each, at in self._taken_along.items() if now - at < _ONE_GESTURE_SECONDS}
        self._taken_along = {**recent, folder: now} if folder else recent

    def _was_taken_along(self, folder: Path) -> bool:
        self._note_taken_along(None)
        return folder in self._taken_along and not folder.exists()

    async def _model_of(self, path: str) -> Model:
        return await _awaited(self._manager.get(path, content=False))

    async def _in_turn(self, work: Awaitable[_T], *paths: str) -> _T:
        """A design and its assets folder take turns, since Lab sends all that is selected at once. Others need not."""
        if not any(path.endswith(_PARTS_OF_A_DESIGN) for path in paths):
            return await work
        async with self._one_at_a_time:
            return await work

    async def _on_host(self, work: Callable[[Host], Awaitable[_T]]) -> _T:
        try:
            return await work(await self._service.host())
        except CentinaError as error:
            raise HTTPError(500, str(error)) from error  # Jupyter's API would not fill in a "%s".


class _Step:
    """The manager's own step. The host calls it, and it runs on Jupyter's loop."""

    result: Model

    def __init__(self, method: Callable[[], Any]) -> None:
        self._method, self._loop = method, asyncio.get_running_loop()

    async def __call__(self) -> Model:
        self.result = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._run(), self._loop))
        return self.result

    async def _run(self) -> Model:
        return await _awaited(self._method())


async def _awaited(result: Any) -> Model:
    """The result of a manager's method, which is synchronous in some managers."""
    model: Model = await ensure_async(result)
    return model
