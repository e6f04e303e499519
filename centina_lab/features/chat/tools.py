"""The person's side of the chat. None of these waits for the agent's work."""

from __future__ import annotations

from dataclasses import replace
from importlib.resources import files
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.tools.catalog import catalog, default_tools
from centina_lab.core.tools.dispatch import answer
from centina_lab.core.tools.registry import INTERNAL
from centina_lab.core.workspace.announcing import announce, way_back
from centina_lab.core.workspace.call import Request
from centina_lab.core.workspace.callers import Caller
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.features.chat.agent import Toolbox
from centina_lab.features.chat.conversation import Conversation
from centina_lab.features.chat.protocol import ChatEntry
from centina_lab.features.chat.setup import choose_provider
from centina_lab.features.hooks import AgentRequest, ask_agent
from centina_lab.plugins import Args, Call, Effect, MessageType, NoArgs, State, ToolError, document_closing, tool

CLEARED = MessageType("chat-cleared", agent="{who} cleared the chat.", person="{who} cleared the chat.")

_conversations: State[Conversation | None] = State(lambda: None)
"""The conversation of each open document."""


@document_closing
async def _end_conversation(document: OpenDocument) -> None:
    if chat := _conversations[document]:
        _conversations[document] = None
        await chat.close()


def _check_caller(call: Call) -> None:
    if not call.caller.may_run_code:
        raise ToolError("Only the person can use the chat.", fix="Open the editor from Jupyter.")


def _conversation(call: Call) -> Conversation:
    """Return the document's conversation, which is made on first use."""
    _check_caller(call)
    workspace = call.workspace
    document = call.document.main
    if known := _conversations[document]:
        return known

    async def call_tool(caller: Caller, name: str, args: Any) -> dict[str, Any]:
        # Unlinked, it reaches only the public tools.
        unlinked = replace(caller, linked=False)
        reply = await answer(workspace, unlinked, Request(name, args))
        caller.document = unlinked.document  # It may have opened another.
        return reply

    chat = Conversation(workspace, document, Toolbox(catalog()["instructions"], default_tools(), call_tool))
    _conversations[document] = chat
    return chat


def _running_conversation(call: Call) -> Conversation:
    """Return the document's conversation without queueing behind the agent's own calls."""
    _check_caller(call)
    path = call.workspace.usual_document(call.caller)
    document = call.workspace.documents.get(path) if path else None
    chat = _conversations[document] if document else None
    if chat is None:
        raise ToolError("This document has no chat under way.", fix="Send a message first.")
    return chat


class ChatThread(TypedDict):
    """The document's thread."""

    busy: bool
    entries: list[ChatEntry]
    agent: NotRequired[str]
    """The name of the agent that answers."""
    setup: NotRequired[str]
    """Why no agent can answer, and what to do about it."""


@tool(INTERNAL, Effect.OUTSIDE)
async def get_chat(call: Call, args: NoArgs) -> ChatThread:
    """The thread, with the name of its `agent`, or in `setup` what keeps one from answering."""
    thread = _conversation(call).thread
    reply: ChatThread = {"busy": thread.busy, "entries": thread.entries}
    try:
        reply["agent"] = choose_provider(call.settings).name
    except ToolError as error:
        reply["setup"] = str(error)
    return reply


class MarkdownScript(TypedDict):
    """A JavaScript module."""

    script: str


@tool(INTERNAL, Effect.READ, needs_document=False)
async def get_markdown_script(call: Call, args: NoArgs) -> MarkdownScript:
    """The editor's Markdown parser, which a view loads only when it shows a reply."""
    return {"script": files("centina_lab").joinpath("static/markdown.js").read_text(encoding="utf-8")}


class SendChat(Args):
    """The arguments of send_chat."""

    text: Annotated[str, Field(max_length=100_000)]
    ids: Annotated[list[str] | None, Field(description="The nodes to attach.")] = None


class ChatSent(TypedDict):
    """The turn has started."""

    sent: bool


@tool(INTERNAL, Effect.OUTSIDE)
async def send_chat(call: Call, args: SendChat) -> ChatSent:
    """Start a turn on the caller's branch. Views hear the reply as `chat` messages."""
    chat = _conversation(call)
    if not args.text.strip():
        raise ToolError("The message is empty.", fix="Say what you want.", path="text")
    nodes = {id: call.draft[id].get("name") or id for id in call.nodes(args.ids or ())}
    call.check()
    chat.send(args.text.strip(), nodes, call.document, call.request.key)
    return {"sent": True}


@ask_agent
def _ask_in_chat(call: Call, request: AgentRequest) -> str | None:
    try:
        chat, name = _conversation(call), choose_provider(call.settings).name
    except ToolError:  # The chat is not set up, or is not for this caller.
        return None
    chat.ask(request, call.document)
    return name


class ChatStopped(TypedDict):
    """The turn has ended."""

    stopped: bool


@tool(INTERNAL, Effect.OUTSIDE, needs_document=False)
async def stop_chat(call: Call, args: NoArgs) -> ChatStopped:
    """Stop the turn. Its finished edits stay."""
    await _running_conversation(call).stop()
    return {"stopped": True}


class AnswerChat(Args):
    """The arguments of answer_chat."""

    entry: int
    option: str


class ChatAnswered(TypedDict):
    """The agent has the answer."""

    answered: bool


@tool(INTERNAL, Effect.OUTSIDE, needs_document=False)
async def answer_chat(call: Call, args: AnswerChat) -> ChatAnswered:
    """Answer a permission request with one of its options."""
    _running_conversation(call).answer(args.entry, args.option)
    return {"answered": True}


class ChatCleared(TypedDict):
    """The thread is empty."""

    cleared: bool


@tool(INTERNAL, Effect.OUTSIDE)
async def clear_chat(call: Call, args: NoArgs) -> ChatCleared:
    """Empty the thread and end its agent, so that the next one starts afresh."""
    chat = _conversation(call)
    call.release()
    await chat.clear()
    people = (each for each in call.document.callers() if each.view)
    announce(people, CLEARED, call.caller.actor, way_back("Undo", "restore_chat"))
    return {"cleared": True}


class ChatRestored(TypedDict):
    """The thread has its earlier entries again."""

    restored: bool


@tool(INTERNAL, Effect.OUTSIDE)
async def restore_chat(call: Call, args: NoArgs) -> ChatRestored:
    """Bring back the entries that were last cleared, unless the design has been closed since."""
    if not _conversation(call).thread.restore():
        raise ToolError("The cleared messages are back already, or are no longer kept.")
    return {"restored": True}
