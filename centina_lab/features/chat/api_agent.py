"""The Anthropic API as an agent: a loop that streams a message and runs the tools that it asks for."""

from __future__ import annotations

from typing import Any

import anthropic
import httpx2
import orjson
from anthropic.types import Message, ToolUseBlock

from centina_lab.core.workspace.callers import Caller
from centina_lab.features.chat.agent import Toolbox
from centina_lab.features.chat.failures import WAIT, is_too_long
from centina_lab.features.chat.history import History, Turn
from centina_lab.features.chat.protocol import ChatEntry
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.features.chat.thread import Transcript, detail_of
from centina_lab.plugins import ToolError

DEFAULT_MODEL = "claude-sonnet-5-6"
MAX_STEPS = 60
_MAX_TOKENS = 32_000
_MAX_RESULT_CHARACTERS = 100_000
_TOO_LARGE = 413
_SHORTENED = "The thread has grown long, so the agent remembers less of its older parts. It can still read the design."
_CAUSES = {
    "overloaded_error": "The Anthropic API is overloaded. It",
    "rate_limit_error": "The key has reached its rate limit. The Anthropic API",
}
_FIXES = {
    "invalid_request_error": "If it says so again, clear the thread.",
    "authentication_error": "Check ANTHROPIC_API_KEY, or Centina.chat_key, and restart Jupyter.",
    "billing_error": "Check the account's credit.",
    "permission_error": "Check what the key may use.",
    "not_found_error": "Check the setting Centina.chat_model.",
}
_CUT_SHORT = {
    "max_tokens": "The reply reached its length limit. Ask for less at a time.",
    "model_context_window_exceeded": "The model ran out of room for its reply. Ask it to go on.",
    "refusal": "The model declined to go on.",
}


class _TooLongError(ToolError):
    """The API has refused a request for its size."""


class ApiAgent:
    """Talks to the Anthropic API, and keeps the history of messages that it needs."""

    def __init__(self, settings: ChatSettings, toolbox: Toolbox | None, caller: Caller, transcript: Transcript) -> None:
        self._client = anthropic.AsyncAnthropic(api_key=settings.key, base_url=settings.url or None)
        self._model = settings.model or DEFAULT_MODEL
        self._toolbox = toolbox
        self._caller = caller
        self._transcript = transcript
        self._tools: list[Any] = [
            {"name": each["name"], "description": each["description"], "input_schema": each["inputSchema"]}
            for each in (toolbox.tools if toolbox else ())
        ]
        self._history = History()
        self._has_told_of_shortening = False

    @property
    def remembers(self) -> bool:
        """Whether it has the messages of earlier turns."""
        return not self._history.is_empty

    async def reply(self, prompt: str) -> None:
        """Take one turn: stream messages and call their tools, until the model stops or the steps are used up."""
        turn = Turn(prompt)
        self._history.turns.append(turn)
        for _ in range(MAX_STEPS):
            entries: dict[str, ChatEntry] = {}
            message = await self._next_message(entries)
            calls = [block for block in message.content if block.type == "tool_use"]
            if message.stop_reason != "tool_use" or not (calls and self._toolbox):
                # A call that was cut off is not run, and the API refuses one that has no result.
                turn.answer = "".join(block.text for block in message.content if block.type == "text").strip()
                if message.stop_reason == "model_context_window_exceeded":
                    self._history.make_room()
                if notice := _CUT_SHORT.get(message.stop_reason or ""):
                    self._transcript.add("notice", notice)
                return
            results = self._history.add_step(message.content)
            for call, result in zip(calls, results, strict=True):
                result.update(await self._call_tool(self._toolbox, call, entries[call.id]))
        self._transcript.add("notice", f"Paused after {MAX_STEPS} steps. Ask it to go on.")

    async def close(self) -> None:
        """Close the connection to the API."""
        await self._client.close()

    async def _next_message(self, entries: dict[str, ChatEntry]) -> Message:
        """Ask for the next message, with a shorter history for as long as the API finds it too long."""
        if self._history.fit():
            self._tell_of_shortening()
        while True:
            try:
                return await self._stream(entries)
            except _TooLongError:
                if not self._history.make_room():
                    self._history.turns.pop()  # Or every later message would fail too.
                    raise
                self._tell_of_shortening()

    def _tell_of_shortening(self) -> None:
        if not self._has_told_of_shortening:
            self._has_told_of_shortening = True
            self._transcript.add("notice", _SHORTENED)

    async def _stream(self, entries: dict[str, ChatEntry]) -> Message:
        try:
            async with self._client.messages.stream(
                model=self._model,
                max_tokens=_MAX_TOKENS,
                system=self._toolbox.instructions if self._toolbox else anthropic.omit,
                tools=self._tools or anthropic.omit,
                messages=self._history.messages(),
                cache_control={"type": "ephemeral"},
            ) as stream:
                async for event in stream:
                    if event.type == "text":
                        self._transcript.say(event.text)
                    elif event.type == "content_block_start" and event.content_block.type == "tool_use":
                        block = event.content_block
                        entries[block.id] = self._transcript.add("tool", block.name, status="open")
                    elif event.type == "message_stop":
                        return event.message
        except anthropic.APIStatusError as error:
            raise _explained(error) from None
        except (anthropic.APIConnectionError, httpx2.TransportError):
            fix = "Check the server's network, then ask it to go on."
            raise ToolError("The Anthropic API cannot be reached.", fix=fix) from None
        raise ToolError("The Anthropic API's reply broke off.", fix=WAIT)

    async def _call_tool(self, toolbox: Toolbox, call: ToolUseBlock, entry: ChatEntry) -> dict[str, Any]:
        self._transcript.change(entry, detail=detail_of(call.input))
        reply = await toolbox.call(self._caller, call.name, call.input)
        if error := reply.get("error"):
            self._transcript.change(entry, status="failed", problem=detail_of(error["message"]))
            return {"content": [{"type": "text", "text": error["message"]}]}
        self._transcript.change(entry, status="done")
        result = reply["result"]
        text = result if isinstance(result, str) else orjson.dumps(result).decode()
        if len(text) > _MAX_RESULT_CHARACTERS:
            text = f"{text[:_MAX_RESULT_CHARACTERS]}… [The rest is too long to show. Ask for less, or for a file.]"
        images = [
            {"type": "image", "source": {"type": "base64", "media_type": each["mimeType"], "data": each["data"]}}
            for each in reply.get("images", ())
        ]
        return {"is_error": False, "content": [{"type": "text", "text": text or "(empty)"}, *images]}


def _explained(error: anthropic.APIStatusError) -> ToolError:
    """Turn a refusal of the API into its cause and its fix."""
    # An error inside a stream comes with the status 200, so its type says more.
    body = error.body.get("error") if isinstance(error.body, dict) else None
    about = body if isinstance(body, dict) else {}
    kind = about.get("type", error.status_code)
    why = str(about.get("message", error.message))[:500].rstrip(".")
    if error.status_code == _TOO_LARGE or (kind == "invalid_request_error" and is_too_long(why)):
        problem = f"That is too long for the model, even without the earlier messages: {why}."
        return _TooLongError(problem, fix="Send a shorter message, or choose another model with Centina.chat_model.")
    return ToolError(f"{_CAUSES.get(kind, 'The Anthropic API')} answered {kind}: {why}.", fix=_FIXES.get(kind, WAIT))
