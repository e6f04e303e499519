"""One document's chat: its turns, its permission requests, and how long its agent lives."""

from __future__ import annotations

import asyncio
import hashlib
import logging
from collections import deque

from centina_lab.core.model.errors import CentinaError
from centina_lab.core.store.journal import Actor
from centina_lab.core.workspace import branching
from centina_lab.core.workspace.callers import Caller
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.core.workspace.workspace import Workspace
from centina_lab.features.chat.agent import Agent, Toolbox
from centina_lab.features.chat.agents import new_agent
from centina_lab.features.chat.protocol import ChatEntry, ChatOption
from centina_lab.features.chat.settings import ChatSettings
from centina_lab.features.chat.setup import Provider, choose_provider
from centina_lab.features.chat.thread import Thread
from centina_lab.features.hooks import AgentRequest
from centina_lab.plugins import ToolError

log = logging.getLogger(__name__)

_IDLE_SECONDS = 900
_MAX_TITLE = 120
_INTRODUCTION = (
    "You are in the chat beside the design {design} in Centina Lab. Read and change it with the Centina tools that "
    "this chat gave you, never through its file. Before you say that something cannot be done, search the unlisted "
    "tools with list_tools, and call them through batch. Offer variations with place_preview, so that the person can "
    "choose one. Your replies show as Markdown, without pictures, in a narrow panel, so keep them short."
)


class Conversation:
    """A document's chat. It takes one turn at a time, and keeps its agent until that has been idle for a while."""

    def __init__(self, workspace: Workspace, document: OpenDocument, toolbox: Toolbox) -> None:
        self.thread = Thread(document, workspace.settings.section(ChatSettings).key)
        self._workspace = workspace
        self._document = document
        self._toolbox = toolbox
        self._agent: Agent | None = None
        self._caller: Caller | None = None
        self._turn: asyncio.Task[None] | None = None
        self._dismissal: asyncio.Task[None] | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._questions: dict[int, tuple[ChatEntry, asyncio.Future[str | None]]] = {}
        self._stopping = self._was_away = False
        self._last_key: str | None = None
        self._waiting: deque[tuple[AgentRequest, OpenDocument]] = deque()
        self._answering: AgentRequest | None = None

    def send(self, text: str, nodes: dict[str, str], branch: OpenDocument, key: str | None) -> None:
        """Start a turn. `nodes` has the attached nodes' names by id, and `key` is the same if the call is a retry."""
        if key and key == self._last_key:
            return
        if self.thread.busy or self._dismissal:
            raise ToolError("The agent is still at work.", fix="Wait for it, or stop it.")
        provider = choose_provider(self._workspace.settings)
        caller = self._caller = self._caller or self._join(provider.name)
        self._return_to_design(caller)
        if branch.branch_list.users.get(caller.user) != branch.branch_id:
            branching.switch(caller, branch)
        if self._idle:
            self._idle.cancel()
        self._last_key = key
        self._stopping = False
        self.thread.busy = True
        self.thread.add("person", text, nodes=list(nodes.values()))
        self.thread.save()
        self._turn = asyncio.create_task(self._take_turn(provider, caller, text, nodes))
        # A callback also runs for a task that was cancelled before it began.
        self._turn.add_done_callback(lambda turn: self._end_turn(turn, caller, text))

    def ask(self, request: AgentRequest, branch: OpenDocument) -> None:
        """Start a turn for a request, as soon as the agent is free."""
        self._waiting.append((request, branch))
        self._start_next_request()

    def _start_next_request(self) -> None:
        while self._waiting and not (self.thread.busy or self._dismissal):
            request, branch = self._waiting.popleft()
            if branch.closed or not request.is_open():
                continue
            records = branch.stored.document
            nodes = {id: records[id]["name"] for id in request.ids if id in records}
            try:
                self.send(request.text, nodes, branch, None)
            except ToolError as error:  # The agent's program has gone since the request was made.
                self.thread.add("error", str(error))
                request.on_end()
            else:
                self._answering = request

    def _drop_requests(self) -> None:
        while self._waiting:
            self._waiting.popleft()[0].on_end()

    def _return_to_design(self, caller: Caller) -> None:
        """Point the agent at this design again, whichever it opened in an earlier turn."""
        path = self._document.path
        session = caller.session
        links = [each for each in self._workspace.callers if each.session is session]
        self._was_away = any(each.document not in (None, path) for each in links)
        session.opened = session.current = path
        for link in links:
            link.document = path

    async def stop(self) -> None:
        """Stop the turn with its tool calls and permission requests, and wait until it has ended."""
        self._drop_requests()
        turn = self._turn
        if turn is None:
            return
        if not self._stopping:
            self._stopping = True
            turn.cancel()
            self._drop_questions()
            for call in self._caller.session.calls - {turn} if self._caller else ():
                call.cancel()
        await asyncio.wait([turn])

    def answer(self, entry_id: int, option_id: str) -> None:
        """Answer a permission request with one of its options."""
        if entry_id not in self._questions:
            raise ToolError("That request is no longer open.", fix="Answer the newest one.", path="entry")
        entry, future = self._questions[entry_id]
        names = {option["id"]: option["name"] for option in entry["options"]}
        if option_id not in names:
            raise ToolError("The request has no such option.", fix=f"They are {', '.join(names)}.", path="option")
        del self._questions[entry_id]
        self.thread.change(entry, status="done", answer=names[option_id])
        future.set_result(option_id)

    async def clear(self) -> None:
        """End the agent and empty the thread."""
        await self.close()
        self.thread.clear()

    async def close(self) -> None:
        """End the agent. The next message starts another."""
        await asyncio.shield(self._dismiss_soon())

    def _dismiss_soon(self) -> asyncio.Task[None]:
        self._dismissal = self._dismissal or asyncio.create_task(self._dismiss())
        return self._dismissal

    async def _dismiss(self) -> None:
        try:
            await self.stop()
            if self._idle:
                self._idle.cancel()
            agent = self._agent
            caller = self._caller
            self._agent = self._caller = None
            if caller:
                self._workspace.leave(caller)
            if agent:
                await agent.close()
        finally:
            self._dismissal = None
            self._drop_requests()

    def _join(self, name: str) -> Caller:
        """Make the chat a linked caller, so that it shows among the agents and hears of "End agent session"."""

        def ended(code: int, reason: str) -> None:
            self._dismiss_soon()

        path = self._document.path
        actor = Actor(f"chat-{hashlib.sha256(bytes(path)).hexdigest()[:12]}", "agent", name)
        caller = Caller(self._workspace.session(actor), close=ended, linked=True, folder=path.parent, document=path)
        self._workspace.callers.append(caller)
        return caller

    async def _take_turn(self, provider: Provider, caller: Caller, text: str, nodes: dict[str, str]) -> None:
        agent = self._agent = self._agent or await self._new_agent(provider, caller)
        parts = []
        if not agent.remembers:
            parts.append(_INTRODUCTION.format(design=self._document.name))
            if recap := self.thread.recap():
                parts.append(f"<earlier_conversation>\n{recap}\n</earlier_conversation>")
        if self._was_away:
            parts.append(f"You are back on the design {self._document.name}, which this message is about.")
        if nodes:
            listed = "\n".join(f"{id}: {name!r}" for id, name in nodes.items())
            parts.append(f"The person attached these nodes (id: name):\n{listed}")
        if self._answering:
            parts.append(self._answering.instructions)
        await agent.reply("\n\n".join([*parts, text]))

    async def _new_agent(self, provider: Provider, caller: Caller) -> Agent:
        settings = self._workspace.settings
        path = self._document.path
        return await new_agent(provider, settings, path, caller, self.thread, self._toolbox, self._ask)

    def _end_turn(self, turn: asyncio.Task[None], caller: Caller, text: str) -> None:
        thread = self.thread
        session = caller.session
        error = None if turn.cancelled() else turn.exception()
        if self._stopping:
            thread.add("notice", "Stopped.")
        elif isinstance(error, CentinaError):
            thread.add("error", str(error))
        elif error:
            log.error("The chat failed", exc_info=error)
            thread.add("error", "The chat failed inside Centina. The server's log has the details; please report it.")
        self._drop_questions()
        thread.close_open_entries()
        session.title_run(" ".join(text.split())[:_MAX_TITLE])  # If the agent gave a title, there is no last run.
        session.end_run()
        session.last_run = None
        session.crafting.clear()
        self._workspace.presence.publish(self._document)
        self._turn = None
        thread.busy = False
        thread.save()
        self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._dismiss_soon)
        request, self._answering = self._answering, None
        if request:
            request.on_end()
        self._start_next_request()

    async def _ask(self, title: str, detail: str, options: list[ChatOption]) -> str | None:
        if self._stopping or not self.thread.busy:
            return None
        entry = self.thread.add("permission", title, detail=detail, options=options, status="open")
        future: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._questions[entry["id"]] = entry, future
        try:
            return await asyncio.shield(future)
        finally:
            if self._questions.pop(entry["id"], None):  # The agent withdrew it.
                self.thread.change(entry, status="stopped")

    def _drop_questions(self) -> None:
        while self._questions:
            _, (_, future) = self._questions.popitem()
            future.set_result(None)
