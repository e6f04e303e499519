"""A tool is an argument model plus a function. Everything that lists or calls tools reads this registry."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import Field, create_model

from centina_lab.core.model.hooks import Hook, hooks_restored_on_error
from centina_lab.core.model.values import Strict
from centina_lab.core.workspace.call import Call

GROUPS = {
    "core": "Read, write, measure and photograph a design.",
    "documents": "Documents, pages, the camera, changes, grouping, aligning, tags and attributes.",
    "system": "Variables, components, and sharing and checking a design system.",
    "history": "Who changed what, named versions, reviewing or reverting an agent's run, and branches.",
}
"""The description of each group of tools, in the order that they are listed."""
DEFAULT_GROUP = "core"
"""The group that MCP clients always list."""
INTERNAL = "internal"
"""The group of the tools that only the editor, `Canvas` and the command line call."""
ALIASES = dict.fromkeys(("get_book_info", "get_document_info", "get_basic_info"), "get_canvas_info")
"""Other names that a tool answers to."""
QUICK, LONG = 30, 600
"""The time limits of a call, in seconds."""


class Args(Strict):
    """The base of every tool's arguments."""


class NoArgs(Args):
    """The arguments of a tool that takes none."""


class ViewingArgs(Args):
    """The base for a tool that only looks at the design. Features add arguments that choose how it is shown."""


Ids = Annotated[list[str], Field(min_length=1)]
Index = Annotated[int, Field(ge=0)]
PageArg = Annotated[str | None, Field(description="Its id or name. Default: the person's.")]


class Effect(StrEnum):
    """What a tool changes."""

    READ = "read"
    WRITE = "write"
    """Changes the draft, and so makes one undo step."""
    OUTSIDE = "outside"
    """Changes what no draft can take back: files, the log, or the caller's document."""


_Reply = TypeVar("_Reply", covariant=True)


@dataclass(frozen=True)
class ImageResult(Generic[_Reply]):
    """A result that comes with images, each a MIME type and its base64 data."""

    result: _Reply
    images: list[tuple[str, str]] = field(default_factory=list)


_Context = AbstractContextManager[object] | AbstractAsyncContextManager[object]


@dataclass(frozen=True)
class AddedArguments:
    """Arguments that a feature adds to every tool whose own arguments extend `base`."""

    base: type[Args]
    args: type[Args]
    around: Callable[[Call, Tool, Any], _Context] | None
    """Gives the context in which the tool runs, from the call, the tool and all its arguments."""


_added_arguments: Hook[AddedArguments] = Hook()


@dataclass(frozen=True)
class Tool:
    """A registered tool. The dispatcher reads how to run it from here, and never from its name."""

    name: str
    group: str
    effect: Effect
    run: Callable[[Call, Any], Awaitable[object]]
    _: KW_ONLY
    seconds: int = QUICK
    destructive: bool = False
    open_world: bool = False
    """Its job can be to fetch from another host, or to send to one. Some clients ask the person before each call."""
    needs_document: bool = True
    without_document: Literal["refuse", "create", "run"] = "refuse"
    """What happens when there is no document yet. A write always creates one, and a read runs until it needs one."""
    on_main: bool = False
    """It works on the main branch, whichever its caller is on."""
    follows_person: bool = False
    """It moves a caller who has chosen no document to the one that the person is looking at."""
    skips_queue: bool = False
    """It does not wait behind other calls, and so must not read or write the draft."""
    prepare: Callable[[Call, Any], Awaitable[object]] | None = None
    """Slow work that needs no document, so other calls run meanwhile. The tool finds the outcome in `call.prepared`."""
    changes_design: bool = True
    """False lets it run although the caller's branch has ended."""
    controls_transaction: bool = False
    """It begins or ends a transaction, and so is not part of one."""
    method_returns: Literal["node", "nodes", "picture"] | None = None
    """What its `Canvas` method returns in place of the reply: the node in `id`, those in `ids`, or the image."""
    method_first: str | None = None
    """An optional argument that reads well without its name, so its `Canvas` method takes it by position."""
    superseded_by: str | None = None
    """The listed tool that does the same job. This one stays callable, and is left out of every list."""

    @property
    def is_listed(self) -> bool:
        return self.group != INTERNAL and self.superseded_by is None

    @property
    def description(self) -> str:
        """The function's docstring, with each paragraph on one line."""
        paragraphs = (inspect.getdoc(self.run) or "").split("\n\n")
        return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

    @cached_property
    def own_args(self) -> type[Strict]:
        """The model that the function's second parameter is annotated with."""
        parameters = list(inspect.signature(self.run).parameters)
        model = get_type_hints(self.run).get(parameters[1]) if len(parameters) > 1 else None
        if not (isinstance(model, type) and issubclass(model, Strict)):
            raise TypeError(f"{self.name} must take (call, args), and the type of args must extend Args.")
        return model

    @property
    def added_arguments(self) -> list[AddedArguments]:
        return [each for each in _added_arguments if issubclass(self.own_args, each.base)]

    @cached_property
    def args(self) -> type[Strict]:
        """The model of its own arguments and of those that features add."""
        own = self.own_args
        if not self.added_arguments:
            return own
        return create_model(own.__name__, __base__=(*(each.args for each in self.added_arguments), own))

    @cached_property
    def result(self) -> Any:
        """The type of its result, without the images."""
        returned = get_type_hints(self.run, include_extras=True)["return"]
        return get_args(returned)[0] if get_origin(returned) is ImageResult else returned

    @property
    def has_images(self) -> bool:
        """Whether images can come with its result."""
        return get_origin(get_type_hints(self.run)["return"]) is ImageResult

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The full JSON schema of its own arguments."""
        return self.args.model_json_schema()


_tools: dict[str, Tool] = {}
_keywords: Hook[dict[str, str]] = Hook()
_Function = TypeVar("_Function", bound=Callable[[Call, Any], Awaitable[object]])


def tool(group: str, effect: Effect, **options: Any) -> Callable[[_Function], _Function]:
    """Register a function as the tool of the same name. `options` are the further fields of `Tool`.

    The docstring is the tool's description, and the annotation of `args` is its argument model. The return annotation
    is its result: a `TypedDict`, a pydantic model or `str`, perhaps inside an `ImageResult`.
    """

    def register(run: _Function) -> _Function:
        is_async = inspect.iscoroutinefunction(run)
        if not is_async:
            raise TypeError(f"{run.__name__} must be an async function. Write `async def`.")
        if tool_named(run.__name__):
            raise ValueError(f"There is a tool named {run.__name__} already. Give the new one another name.")
        if group != INTERNAL:
            GROUPS.setdefault(group, "")
        _tools[run.__name__] = Tool(run.__name__, group, effect, run, **options)
        return run

    return register


def tool_group(name: str, description: str) -> None:
    """Describe a group of tools, for `list_tools` and the reference."""
    GROUPS[name] = description


def tool_keywords(**keywords: str) -> None:
    """Give tools, by name, the further words that people use for their jobs. `list_tools` searches them."""
    _keywords(keywords)


def keywords_by_tool() -> dict[str, str]:
    """All the keywords that were given, by the name of their tool."""
    merged: dict[str, str] = {}
    for keywords in _keywords:
        for name, words in keywords.items():
            merged[name] = f"{merged.get(name, '')} {words}".strip()
    return merged


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Take back the tools, groups and hooks that a block registered, if it raises."""
    tools, groups = dict(_tools), dict(GROUPS)
    try:
        with hooks_restored_on_error():
            yield
    except BaseException:
        _tools.clear()
        _tools.update(tools)
        GROUPS.clear()
        GROUPS.update(groups)
        raise
    finally:
        # A tool caches its argument model, which the next block may add to.
        _tools.update({name: replace(each) for name, each in _tools.items()})


def add_arguments(
    base: type[Args],
    args: type[Args],
    around: Callable[[Call, Tool, Any], _Context] | None = None,
) -> None:
    """Add arguments to every tool whose argument model extends `base`."""
    _added_arguments(AddedArguments(base, args, around))


def tool_named(name: str) -> Tool | None:
    """The tool with this name or alias."""
    return _tools.get(ALIASES.get(name, name))


def all_tools() -> dict[str, Tool]:
    """Every tool by name, in the order of the groups."""
    groups = [*GROUPS, INTERNAL]
    return {each.name: each for each in sorted(_tools.values(), key=lambda t: (groups.index(t.group), t.name))}
