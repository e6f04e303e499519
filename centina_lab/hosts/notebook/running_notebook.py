"""The notebook that is running, as it is at this moment. Its file lags behind until it is saved."""

from __future__ import annotations

import io
import json
import sys
import time
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from centina_lab.hosts.notebook import kernel

_SAVE_TARGET = "centina-lab:save-notebook"
"""The name of a comm. When it is opened, widget/src/lab/saving.ts saves the kernel's notebook."""
_SECONDS_TO_SAVE = 8
_OUTPUTS = ("display_data", "execute_result", "stream")

Cell = dict[str, Any]

_recorded: dict[int, list[dict[str, Any]]] = {}
"""Where nobody saves the notebook, the outputs of each run by its place in IPython's history."""
_first_recorded_run = 0


def record_outputs() -> None:
    """Keep what cells show from now on, if nbconvert or the like runs them. Those write the file only at the end."""
    global _first_recorded_run
    if _first_recorded_run or not kernel.in_kernel() or kernel.has_front_end():
        return
    shell = kernel.shell()
    _first_recorded_run = len(_history()) - 1
    for publisher in (shell.display_pub, shell.displayhook):
        if hasattr(publisher, "register_hook"):
            publisher.register_hook(_record)
    stdout: Any = sys.stdout
    if getattr(stdout, "echo", False) is None:
        stdout.echo = _PrintRecorder()


def _history() -> list[str]:
    """The code of each run so far, after a blank."""
    history: list[str] = kernel.shell().history_manager.input_hist_raw
    return history


class _PrintRecorder(io.TextIOBase):
    """Gets a copy of all that cells print."""

    def write(self, text: str) -> int:
        _record({"msg_type": "stream", "content": {"name": "stdout", "text": text}})
        return len(text)


def _record(message: dict[str, Any]) -> dict[str, Any]:
    outputs = _recorded.setdefault(len(_history()) - 1, [])
    if message["msg_type"] == "clear_output":
        outputs.clear()
    elif message["msg_type"] in _OUTPUTS:
        outputs.append({"output_type": message["msg_type"], **message["content"]})
    return message


def current_content(file: Path) -> bytes | None:
    """The notebook up to the running cell, as a file would have it now. `None` if `file` is another notebook."""
    own = kernel.notebook_path()
    is_own = own is not None and Path(own).resolve() == file.resolve()
    if own is not None and not is_own and kernel.has_front_end():
        return None  # A copy of the notebook has the running cell's code too.
    if is_own and kernel.has_front_end() and not _save(file):
        print(f"Warning: This uses {file.name} as it was last saved. If it has changed, save it and run this again.")
    cells = _cells_in(file)
    id, _ = kernel.current_cell()
    code = kernel.running_code().strip()
    matches = [index for index, cell in enumerate(cells) if code and _code_of(cell) == code]
    index = next((index for index, cell in enumerate(cells) if is_own and cell.get("id") == id), None)
    if index is None and not matches:
        return None
    index = matches[0] if index is None else index
    if index < len(cells) - 1 and any(_code_of(cell) or cell["cell_type"] == "markdown" for cell in cells[index + 1 :]):
        print("The deck is made from the cells above this one.")
    above = _with_recorded_outputs(cells[:index]) if _first_recorded_run else cells[:index]
    # A heading that leads only to the running cell is then no slide.
    running = {"cell_type": "code", "source": code, "execution_count": 1, "metadata": {"tags": ["skip"]}}
    return json.dumps({"cells": [*above, running]}, default=str).encode()


def _with_recorded_outputs(cells: list[Cell]) -> list[Cell]:
    """Give each cell the outputs of its run. Cells with the same code have run in their order."""
    runs: defaultdict[str, deque[int]] = defaultdict(deque)
    for run, code in enumerate(_history()):
        runs[code.strip()].append(run)
    result = []
    has_missed = False
    for cell in cells:
        code = _code_of(cell)
        own_run = runs[code].popleft() if code and runs[code] else None
        is_missed = own_run is not None and own_run < _first_recorded_run
        has_missed = has_missed or is_missed
        outputs = _recorded.get(own_run or 0, [])
        result.append({**cell, "outputs": outputs, "execution_count": 1} if code and not is_missed else cell)
    if has_missed:
        print("Warning: Cells before the import of Canvas give their saved outputs. Import it in the first code cell.")
    return result


def _code_of(cell: Cell) -> str:
    return "".join(cell.get("source", "")).strip() if cell["cell_type"] == "code" else ""


def _cells_in(file: Path) -> list[Cell]:
    """A file's cells, or none if it cannot be read. The tool says why."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return [cell for cell in json.loads(file.read_bytes())["cells"] if cell["cell_type"]]
    return []


def _save(file: Path) -> bool:
    """Ask JupyterLab to save the notebook, and say whether it did. A busy kernel can only watch the file."""
    if kernel.front_end() != "jupyter" or not file.is_file():
        return False
    import comm  # It comes with ipykernel.

    before = file.stat().st_mtime_ns
    request = comm.create_comm(target_name=_SAVE_TARGET)
    try:
        deadline = time.monotonic() + _SECONDS_TO_SAVE
        while time.monotonic() < deadline:
            time.sleep(0.05)
            with suppress(OSError):
                if file.stat().st_mtime_ns != before and _cells_in(file):
                    return True
        return False
    finally:
        request.close()
