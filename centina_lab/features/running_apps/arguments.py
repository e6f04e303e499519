"""The arguments that say which page to open, and in what state."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, model_validator

from centina_lab.core.model.values import Number
from centina_lab.core.tools.vocabulary import SHORT_FORM_KEYS, SameAs
from centina_lab.plugins import Args

MAX_STEPS = 50
MAX_WAIT_MS = 30_000
DEFAULT_WINDOW = (1280, 800)

Action = Literal["click", "type", "hover", "scroll", "press", "select", "wait"]
Query = Annotated[str, Field(min_length=1, max_length=2000)]
WindowSide = Annotated[int, Field(gt=0, lt=8193)]

_OTHER_NAMES = {"target": "selector", "into": "selector", "value": "text", "key": "text"}


def _with_own_names(step: dict[str, Any]) -> dict[str, Any]:
    return {_OTHER_NAMES.get(name, name): value for name, value in step.items()}


class Step(Args):
    """One thing to do on a page."""

    model_config = ConfigDict(json_schema_extra={SHORT_FORM_KEYS: [*get_args(Action), *_OTHER_NAMES]})

    action: Action
    selector: Query | None = Field(None, description="Or the element's words.")
    text: Annotated[str, Field(max_length=10_000)] | None = Field(None, description="To type, press or select.")
    x: Number | None = None
    y: Number | None = None
    ms: Annotated[int, Field(gt=-1, lt=MAX_WAIT_MS + 1)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_short_form(cls, given: Any) -> Any:
        """Also accept `{"click": "Menu"}`, which is quicker to write in a cell."""
        if not isinstance(given, dict):
            return given
        step = _with_own_names(given)
        actions = [name for name in get_args(Action) if name in step]
        if "action" in step or len(actions) != 1:
            return step
        [action] = actions
        value = step.pop(action)
        if isinstance(value, dict):
            return {"action": action, **_with_own_names(value), **step}
        if isinstance(value, int | float):
            field = "ms" if action == "wait" else "y"
        elif action == "press" or (action in ("type", "select") and "text" not in step):
            field = "text"
        else:
            field = "selector"
        return {"action": action, field: value, **step}

    @model_validator(mode="after")
    def _check_complete(self) -> Self:
        if self.action in ("click", "hover", "scroll", "wait") and self.text:
            if self.selector:
                raise ValueError(f"A step that does {self.action!r} takes a selector or text, and not both.")
            self.selector, self.text = self.text, None
        if self.action in ("click", "hover", "select") and self.selector is None:
            raise ValueError(f"Give the selector, or the words, of the element to {self.action}.")
        if self.action in ("type", "press", "select") and self.text is None:
            raise ValueError(f"Give the text to {self.action}.")
        if self.action == "scroll" and (self.selector, self.x, self.y) == (None, None, None):
            raise ValueError("Give a selector to scroll to, or the pixels to scroll by in x or y.")
        if self.action == "wait" and self.selector is None and self.ms is None:
            raise ValueError("Give a selector or words to wait for, or the time in ms.")
        return self


StepList = Annotated[list[Step], Field(max_length=MAX_STEPS)]


class PageArgs(Args):
    """The base for a tool that opens a running page."""

    url: Annotated[str, Field(min_length=1, max_length=8000)] = Field(description="Or an .html file.")
    width: WindowSide | None = None
    height: WindowSide | None = None
    wait_for: Query | None = Field(None, description="A selector or words.")
    selector: Query | None = Field(None, description="Only this element.")
    steps: Annotated[StepList, SameAs("capture_page")] | None = None
    color_scheme: Literal["light", "dark"] | None = None

    @property
    def window(self) -> tuple[int, int]:
        """The width and the height of the window."""
        return self.width or DEFAULT_WINDOW[0], self.height or DEFAULT_WINDOW[1]
