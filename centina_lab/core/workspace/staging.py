"""Files that take long to make appear together when all are made, or not at all."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from centina_lab.core.model.errors import ToolError
from centina_lab.core.model.records import new_id
from centina_lab.core.store import disk


@contextmanager
def staged(folder: Path, path: str) -> Iterator[Callable[[Path], Path]]:
    """Gives a function that names the hidden stand-in for a file in `folder`. `path` is the argument that named it."""
    home = next(each for each in (folder, *folder.parents) if each.exists())
    hidden, targets = home / f".{new_id()}.part", list[Path]()

    def stand_in(target: Path) -> Path:
        targets.append(target)
        return hidden / f"{len(targets)}"

    try:
        hidden.mkdir()
        yield stand_in
        for target in targets:
            target.parent.mkdir(parents=True, exist_ok=True)
        for number, target in enumerate(targets, 1):
            disk.replace(hidden / f"{number}", target)
    except OSError as error:
        problem = f"Files cannot be written in {folder.name}: {error.strerror}."
        fix = "It must be a folder that is writable and has free space."
        if disk.IS_WINDOWS and isinstance(error, PermissionError):
            fix = f"Close any program that has one of the files open. {fix}"
        raise ToolError(problem, fix=fix, path=path) from error
    finally:
        shutil.rmtree(hidden, ignore_errors=True)
