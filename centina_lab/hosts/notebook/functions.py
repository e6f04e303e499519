"""Runs the functions that a notebook offers, when the host passes an agent's request on."""

from __future__ import annotations

import asyncio
import io
import json
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from pydantic_core import to_json

from centina_lab.hosts.client.client import Client
from centina_lab.hosts.notebook.inbox import Event
from centina_lab.hosts.notebook.interruption import Interruption
from centina_lab.hosts.notebook.offered_function import OfferedFunction, WrongArgumentsError
from centina_lab.hosts.notebook.snapshots import is_placeable

_MAX_RESULT_CHARACTERS = 1_000_000
_MAX_PRINTED = 2000
_KEPT_RESULTS = 20


class Functions:
    """The functions of one canvas. Only these can be run, and only by their names."""

    def __init__(self, client: Client, expose: Callable[..., None]) -> None:
        self._client = client
        self._expose = expose
        self._offered: dict[str, OfferedFunction] = {}
        self._stoppers: dict[str, Callable[[], object]] = {}
        self._results: deque[str] = deque()

    def offer(self, function: OfferedFunction) -> None:
        """Offer a function, in place of any of the same name."""
        self._client.call("offer_notebook_tool", {"name": function.name, "offer": function.offer})
        self._offered[function.name] = function

    def withdraw(self, name: str) -> None:
        """Take an offer back."""
        self._offered.pop(name, None)
        self._client.call("offer_notebook_tool", {"name": name})

    def offer_again(self) -> None:
        """Tell a new link of every offer, without waiting."""
        for name, function in list(self._offered.items()):
            self._client.submit("offer_notebook_tool", {"name": name, "offer": function.offer})

    def interrupt(self, event: Event) -> None:
        """Stop a run that its caller has given up. The link's thread calls this."""
        if stop := self._stoppers.get(event["run"]):
            stop()

    def run(self, event: Event) -> None:
        """Run a function on this thread and report on it, unless its caller no longer waits."""
        function = self._offered.get(event["name"])
        if function is None or not self._client.result("start_notebook_run", {"run": event["run"]})["wanted"]:
            return
        if not function.is_async:
            self._finish(event, lambda: function.call(event["args"]))
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # A plain script.
            self._finish(event, lambda: asyncio.run(function.awaited(event["args"])))
            return
        task = loop.create_task(function.awaited(event["args"]))
        self._stoppers[event["run"]] = lambda: loop.call_soon_threadsafe(task.cancel)
        task.add_done_callback(lambda _: self._finish(event, task.result))

    def _finish(self, event: Event, get_value: Callable[[], object]) -> None:
        """Get a run's value and report its outcome. A problem quotes none of the notebook's code."""
        name = event["name"]
        interruption = Interruption()
        self._stoppers[event["run"]] = interruption.request
        printed = io.StringIO()
        outcome: dict[str, Any] = {}
        failure = "raised"
        try:
            with redirect_stdout(printed), _closing_new_figures(), interruption.allowed():
                value = get_value()
                failure = "ran, but what it returned cannot be sent."
                outcome = self._returned(value, _label(name, event["args"]))
        except KeyboardInterrupt:
            outcome = {"problem": f"{name} was interrupted in the notebook."}
            if interruption.is_inside_cell and not interruption.is_requested:
                raise
        except WrongArgumentsError as error:
            outcome = {"problem": _clipped(f"{name} was not run. {error}"), "path": "args"}
        except BaseException as error:  # Also sys.exit(), which would end the kernel.
            outcome = {"problem": _clipped(f"{name} {failure} {type(error).__name__}: {error}")}
        finally:
            del self._stoppers[event["run"]]
            outcome["printed"] = _clipped(printed.getvalue().strip())
            self._client.submit("finish_notebook_run", {"run": event["run"], "outcome": outcome})

    def _returned(self, value: object, label: str) -> dict[str, Any]:
        """Turn a function's value into JSON, and expose the tables, charts and pictures in it."""
        placeable: dict[str, object] = {}

        def convert(part: object) -> object:
            if is_placeable(part):
                name = f"{label} {len(placeable) + 1}" if placeable else label
                placeable[name] = part
                return {"data": name}
            if hasattr(part, "tolist"):  # NumPy's numbers and arrays.
                return part.tolist()
            raise TypeError(f"A {type(part).__name__} is no JSON, table, chart or picture.")

        is_records = isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)
        top = convert(value) if is_placeable(value) and not is_records else value
        text = to_json(top, fallback=convert, inf_nan_mode="null")
        if len(text) > _MAX_RESULT_CHARACTERS:
            raise ValueError(f"It has {len(text):,} bytes of JSON, and the limit is {_MAX_RESULT_CHARACTERS:,}.")
        if is_records and not placeable:
            placeable[label] = value
        self._keep(placeable)
        return {"result": json.loads(text, parse_int=_whole_number), "data": list(placeable)}

    def _keep(self, placeable: dict[str, object]) -> None:
        """Expose some results, and take back the oldest."""
        self._expose(**placeable)
        for name in placeable:
            with suppress(ValueError):
                self._results.remove(name)
            self._results.append(name)
        while len(self._results) > max(_KEPT_RESULTS, len(placeable)):
            self._expose(**{self._results.popleft(): None})


def _label(name: str, args: dict[str, Any]) -> str:
    """Name a result, such as `sales(Q3)`. The same call gives the same name, so placing it again updates it."""
    values = (value if isinstance(value, str) else json.dumps(value) for _, value in sorted(args.items()))
    return f"{name}({', '.join(values)[:90]})" if args else name


def _whole_number(digits: str) -> int | str:
    """A number that is too long for JSON's readers goes as its digits."""
    return int(digits) if len(digits) < 19 else digits


def _clipped(text: str) -> str:
    """The start of a text, without what UTF-8 cannot hold."""
    return text[:_MAX_PRINTED].encode(errors="replace").decode() + "…" * (len(text) > _MAX_PRINTED)


@contextmanager
def _closing_new_figures() -> Iterator[None]:
    """Close what a function has drawn with pyplot, which would otherwise show under the next cell that runs."""

    def open_figures() -> set[int]:
        return set(sys.modules["matplotlib.pyplot"].get_fignums()) if "matplotlib.pyplot" in sys.modules else set()

    before = open_figures()
    try:
        yield
    finally:
        for number in open_figures() - before:
            sys.modules["matplotlib.pyplot"].close(number)
