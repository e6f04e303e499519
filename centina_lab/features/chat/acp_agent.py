"""An agent that speaks the Agent Client Protocol: a program that is handed `centina mcp` as its MCP server."""

from __future__ import annotations

import asyncio
import os
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import IO, Any, cast

import acp
import orjson
import psutil
from acp import schema
from acp.client.connection import ClientSideConnection

from centina_lab._version import __version__
from centina_lab.core.model.limits import MAX_REQUEST_BYTES
from centina_lab.core.store.journal import Actor
from centina_lab.core.workspace.settings import Settings
from centina_lab.features.chat import failures, gemini
from centina_lab.features.chat.agent import Ask
from centina_lab.features.chat.protocol import ChatEntry, ChatOption
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.features.chat.setup import Provider
from centina_lab.features.chat.thread import Transcript, detail_of
from centina_lab.plugins import ToolError

SERVER_NAME = "centina-chat"
"""Codex skips a server that has the name of one in its own settings, where `centina install` puts `centina`."""
_IN_CHAT = "CENTINA_IN_CHAT"
"""Tells a `centina mcp` that the agent starts from its own settings to list no tools."""
_START_SECONDS = 60
_STOP_SECONDS = 2
_AUTH_REQUIRED = -32000
_WITHHELD = ("JUPYTER_TOKEN", "JUPYTERHUB_API_TOKEN", "JPY_API_TOKEN", "CENTINA_TOKEN", "CENTINA_CHAT_KEY")
_STATUS = {"completed": "done", "failed": "failed"}
_CUT_SHORT = {
    "max_tokens": "The reply reached its length limit. Ask the agent to go on.",
    "max_turn_requests": "The agent reached its limit of steps. Ask it to go on.",
    "refusal": "The agent declined to go on.",
}


class AcpAgent:
    """Runs an ACP agent's program, and is its client. Without an actor, the program gets no tools."""

    def __init__(
        self, provider: Provider, settings: Settings, path: Path, actor: Actor | None, transcript: Transcript, ask: Ask
    ) -> None:
        self._provider = provider
        self._settings = settings
        self._path = path
        self._actor = actor
        self._transcript = transcript
        self._ask = ask
        self._running = AsyncExitStack()
        self._session: tuple[ClientSideConnection, str] | None = None
        self._process: psutil.Process | None = None
        self._stderr: IO[bytes] | None = None
        self._calls: dict[str, ChatEntry] = {}
        self._inputs: dict[str, Any] = {}

    @property
    def remembers(self) -> bool:
        """Whether its session is still open, and so has heard the earlier turns."""
        return self._session is not None

    async def reply(self, prompt: str) -> None:
        """Take one turn. The program is started if it does not run."""
        name = self._provider.name
        self._calls = {}
        self._inputs = {}
        try:
            await self._prompt(*(self._session or await self._start()), prompt)
        except acp.RequestError as error:
            raise self._explained(error) from None
        except (OSError, ValueError) as error:
            what = "did not answer in time" if isinstance(error, TimeoutError) else "has quit"
            problem = f"{name} {what}: {(self._end_of_stderr() or str(error) or 'it printed nothing').rstrip('.')}."
            await self.close()
            fix = "Check that its command runs in a terminal and speaks ACP. A new message starts it again."
            raise ToolError(problem, fix=fix) from None
        finally:
            if self._session is None:
                await self.close()

    def _explained(self, error: acp.RequestError) -> ToolError:
        """Turn the agent's error into its cause and its fix. A session that has grown too long is given up."""
        name = self._provider.name
        if error.code == _AUTH_REQUIRED:
            fix = "Sign in to it in a terminal on the server, then send your message again."
            return ToolError(f"{name} is not signed in.", fix=fix)
        why = (f"{error} {detail_of(error.data)}" if error.data else str(error)).rstrip(".")
        if failures.is_too_long(why):
            self._session = None
            fix = "Send your message again. It then starts afresh, with the latest messages of this thread."
            return ToolError(f"The conversation has grown too long for {name}: {why}.", fix=fix)
        if failures.is_busy(why):
            return ToolError(f"{name} takes no more requests just now: {why}.", fix=failures.WAIT)
        return ToolError(f"{name} failed: {why}.", fix="Send your message again.")

    async def close(self) -> None:
        """End the program and everything that it started."""
        self._session = None
        process = self._process
        self._process = None
        started: list[psutil.Process] = []
        with suppress(psutil.Error):
            started = process.children(recursive=True) if process else []
        with suppress(OSError):  # It may have gone already.
            await self._running.aclose()
        # The SDK ends only the command itself, which may be a launcher, and not what that started.
        for each in started:
            with suppress(psutil.Error):
                each.kill()

    async def _start(self) -> tuple[ClientSideConnection, str]:
        # A file, as a pipe that nobody reads would fill and block the agent.
        self._stderr = self._running.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        connection, process = await self._running.enter_async_context(
            acp.spawn_agent_process(
                cast(acp.Client, self),
                *self._provider.command,
                env={name: value for name, value in os.environ.items() if name not in _WITHHELD} | {_IN_CHAT: "1"},
                cwd=self._path.parent,
                transport_kwargs={"stderr": self._stderr.fileno(), "limit": MAX_REQUEST_BYTES},
            )
        )
        with suppress(psutil.Error):
            self._process = psutil.Process(process.pid)
        async with asyncio.timeout(_START_SECONDS):
            client_info = schema.Implementation(name="centina-lab", version=__version__)
            greeting = await connection.initialize(acp.PROTOCOL_VERSION, client_info=client_info)
            if greeting.protocol_version != acp.PROTOCOL_VERSION:
                problem = f"The agent speaks version {greeting.protocol_version} of ACP, not {acp.PROTOCOL_VERSION}."
                raise ToolError(problem, fix="Update it, or Centina Lab.")
            if greeting.agent_info and greeting.agent_info.name == "gemini-cli":
                self._check_trusted_by_gemini()
            session = await connection.new_session(str(self._path.parent), mcp_servers=self._servers())
        self._session = connection, session.session_id
        return self._session

    def _check_trusted_by_gemini(self) -> None:
        folder = self._path.parent
        if self._actor and "--skip-trust" not in self._provider.command and not gemini.is_trusted(folder):
            problem = f"Gemini CLI does not trust the folder {folder}, so it could not reach the design."
            raise ToolError(problem, fix=f"{gemini.HOW_TO_TRUST} Then send your message again.")

    def _servers(self) -> list[Any]:
        if self._actor is None:
            return []
        token = f"{self._settings.section(ChatSettings).secret}.{self._actor.id}"
        server = schema.McpServerStdio(
            name=SERVER_NAME,
            command=sys.executable,
            # -P keeps the design's folder, which the agent starts this in, off the import path.
            args=["-P", "-m", "centina_lab.cli", "mcp", "--url", self._settings.url, "--doc", str(self._path)],
            env=[schema.EnvVariable(name="CENTINA_TOKEN", value=token), schema.EnvVariable(name=_IN_CHAT, value="")],
        )
        return [server]

    async def _prompt(self, connection: ClientSideConnection, session: str, prompt: str) -> None:
        block = schema.TextContentBlock(type="text", text=prompt)
        turn = asyncio.create_task(connection.prompt(session_id=session, prompt=[block]))
        try:
            response = await asyncio.shield(turn)
        except asyncio.CancelledError:
            try:
                async with asyncio.timeout(_STOP_SECONDS):
                    await connection.cancel(session_id=session)
                    await turn
            except (OSError, acp.RequestError):
                turn.cancel()
                self._session = None  # One that will not stop is ended.
            raise
        if notice := _CUT_SHORT.get(response.stop_reason):
            self._transcript.add("notice", notice)

    def _end_of_stderr(self) -> str:
        if self._stderr is None or self._stderr.closed:
            return ""
        self._stderr.seek(max(self._stderr.seek(0, os.SEEK_END) - 600, 0))
        return self._stderr.read().decode(errors="replace").strip()

    async def session_update(self, session_id: str, update: Any, **_: Any) -> None:
        """Write the agent's words and tool calls to the transcript. The SDK calls this."""
        if not self._transcript.busy:
            return
        if isinstance(update, schema.AgentMessageChunk) and isinstance(update.content, schema.TextContentBlock):
            self._transcript.say(update.content.text)
        elif isinstance(update, schema.ToolCallStart | schema.ToolCallProgress):
            id = update.tool_call_id
            if id not in self._calls:
                self._calls[id] = self._transcript.add("tool", "Tool", status="open")
            fields = {"text": update.title, "status": _STATUS.get(update.status or "")}
            if update.raw_input:
                self._inputs[id] = update.raw_input
                fields["detail"] = detail_of(update.raw_input)
            if update.status == "failed":
                fields["problem"] = detail_of(_content_of(update) or update.raw_output or "")
            self._transcript.change(self._calls[id], **{name: value for name, value in fields.items() if value})

    async def request_permission(
        self, session_id: str, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **_: Any
    ) -> schema.RequestPermissionResponse:
        """Ask the person, and give the agent the answer. The SDK calls this."""
        known = self._calls.get(tool_call.tool_call_id)
        title = tool_call.title or (known["text"] if known else "Use a tool")
        # Never shortened: the person must be able to read all that they allow.
        given = tool_call.raw_input or self._inputs.get(tool_call.tool_call_id)
        detail = orjson.dumps(given, option=orjson.OPT_INDENT_2).decode() if given else _content_of(tool_call)
        offered: list[ChatOption] = [{"id": each.option_id, "name": each.name, "kind": each.kind} for each in options]
        chosen = await self._ask(title, detail, offered)
        if chosen is None:
            return schema.RequestPermissionResponse(outcome=schema.DeniedOutcome(outcome="cancelled"))
        return schema.RequestPermissionResponse(outcome=schema.AllowedOutcome(outcome="selected", option_id=chosen))


def _content_of(call: schema.ToolCallStart | schema.ToolCallUpdate) -> str:
    texts = []
    for each in call.content or ():
        if isinstance(each, schema.FileEditToolCallContent):
            texts.append(f"{each.path}\n{each.new_text}")
        elif isinstance(each, schema.ContentToolCallContent) and isinstance(each.content, schema.TextContentBlock):
            texts.append(each.content.text)
    return "\n".join(texts)
