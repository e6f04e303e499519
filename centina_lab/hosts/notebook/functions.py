"""Runs the functions that a notebook offers, when the host passes an agent's request on."""

from __future__ import annotations

import asyncio
import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from centina_lab.hosts.client.client import Client
from centina_lab.hosts.notebook.inbox import Event
from centina_lab.hosts.notebook.interruption import Interruption
from centina_lab.hosts.notebook.offered_function import OfferedFunction, WrongArgumentsError
from centina_lab.hosts.notebook.returned import Returned, UnsendableError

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
            self._finish(event, function, lambda: function.call(event["args"]))
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # A plain script.
            self._finish(event, function, lambda: asyncio.run(function.awaited(event["args"])))
            return
        task = loop.create_task(function.awaited(event["args"]))
        self._stoppers[event["run"]] = lambda: loop.call_soon_threadsafe(task.cancel)
        task.add_done_callback(lambda _: self._finish(event, function, task.result))

    def _finish(self, event: Event, function: OfferedFunction, get_value: Callable[[], object]) -> None:
        """Get a run's value and report its outcome. A problem quotes none of the notebook's code."""
        name = function.name
        interruption = Interruption()
        self._stoppers[event["run"]] = interruption.request
        printed = io.StringIO()
        outcome: dict[str, Any] = {}
        failure = "raised"
        try:
            with redirect_stdout(printed), _closing_new_figures(), interruption.allowed():
                value = get_value()
                failure = "ran, but what it returned cannot be sent."
                returned = Returned(value, function.label(event["args"]))
                self._keep(returned.placeable)
                outcome = {"result": returned.json, "data": list(returned.placeable)}
        except KeyboardInterrupt:
            outcome = {"problem": f"{name} was interrupted in the notebook."}
            interruption.pass_on()
        except UnsendableError as error:
            outcome = {"problem": f"{name} {failure} {error}"}
        except WrongArgumentsError as error:
            outcome = {"problem": _clipped(f"{name} was not run. {error}"), "path": "args"}
        except BaseException as error:  # Also sys.exit(), which would end the kernel.
            outcome = {"problem": _clipped(f"{name} {failure} {type(error).__name__}: {error}")}
        finally:
            del self._stoppers[event["run"]]
            outcome["printed"] = _clipped(printed.getvalue().strip())
            self._client.submit("finish_notebook_run", {"run": event["run"], "outcome": outcome})

    def _keep(self, placeable: dict[str, object]) -> None:
        """Expose some results, and take back the oldest."""
        self._expose(**placeable)
        for name in placeable:
            with suppress(ValueError):
                self._results.remove(name)
            self._results.append(name)
        while len(self._results) > max(_KEPT_RESULTS, len(placeable)):
            self._expose(**{self._results.popleft(): None})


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
