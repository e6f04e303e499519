"""The methods of `Canvas` that offer a notebook's functions to agents."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, overload

from centina_lab.core.model.errors import ToolError
from centina_lab.hosts.notebook.inbox import Event
from centina_lab.hosts.notebook.widget import CanvasWidget

if TYPE_CHECKING:
    from centina_lab.core.workspace.protocol import Welcome
    from centina_lab.hosts.notebook.functions import Functions

_Function = TypeVar("_Function", bound=Callable[..., Any])
_MAX_SECONDS = 570


class OfferingMethods(CanvasWidget):
    """The part of `Canvas` that lets agents run some of a notebook's functions."""

    _functions: Functions | None = None

    if TYPE_CHECKING:

        def expose(self, **objects: object) -> None: ...

    @overload
    def tool(
        self, function: _Function, /, *, name: str | None = None, timeout: float = 30, remove: bool = False
    ) -> _Function: ...
    @overload
    def tool(self, /, *, name: str | None = None, timeout: float = 30) -> Callable[[_Function], _Function]: ...
    def tool(
        self, function: Any = None, /, *, name: str | None = None, timeout: float = 30, remove: bool = False
    ) -> Any:
        """Offer a function to agents, who can run it with arguments of their choice. It works as a decorator.

        Its docstring describes it, and its type hints check its arguments. It runs on the thread of your cells: when
        the kernel is idle, or when a running cell next uses the canvas. Agents can place a table, a chart or a
        picture that it returns.

        Args:
            name: What agents call it. Default: its own name.
            timeout: The seconds after which it is interrupted.
            remove: Stop offering it.

        Example:
            @canvas.tool
            def sales(quarter: str):
                '''Sales by product in one quarter.'''
                return df[df.quarter == quarter]
        """
        if function is None:
            return partial(self.tool, name=name, timeout=timeout)
        if not callable(function):
            raise ToolError("canvas.tool takes a function.", fix='To name it, write @canvas.tool(name="sales").')
        if not 0 < timeout <= _MAX_SECONDS:
            raise ToolError(f"A function can have up to {_MAX_SECONDS} seconds.", path="timeout")
        # These import pydantic, which is slow.
        from centina_lab.hosts.notebook.functions import Functions
        from centina_lab.hosts.notebook.offered_function import OfferedFunction

        self._functions = self._functions or Functions(self._client, self.expose)
        if remove:
            self._functions.withdraw(name or function.__name__)
        else:
            self._functions.offer(OfferedFunction(function, name, timeout))
        return function

    def serve_tools(self, seconds: float | None = None) -> None:
        """Wait, and run the offered functions when agents call them. Only a plain script needs this.

        Args:
            seconds: How long to wait. Default: until it is interrupted.
        """
        began = time.monotonic()
        while seconds is None or time.monotonic() - began < seconds:
            self._catch_up()
            time.sleep(0.05)

    def _on_welcome(self, welcome: Welcome) -> None:
        super()._on_welcome(welcome)
        if self._functions:
            self._functions.offer_again()

    def _on_event(self, event: Event) -> None:
        if event["type"] == "interrupt" and self._functions:
            self._functions.interrupt(event)  # The cells' thread is busy with the function.
        else:
            super()._on_event(event)

    def _handle(self, event: Event) -> None:
        if event["type"] == "run" and self._functions:
            self._functions.run(event)
        else:
            super()._handle(event)
