"""One link to the host: it reads the protocol's messages and answers them."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import orjson
from pydantic import Field, TypeAdapter, ValidationError

from centina_lab._version import __version__
from centina_lab.core.model.errors import CentinaError, ToolError
from centina_lab.core.store.disk import real_path
from centina_lab.core.store.journal import Actor
from centina_lab.core.tools.dispatch import answer, voice_for
from centina_lab.core.workspace import branching, closed_branches
from centina_lab.core.workspace.call import Progress, Request
from centina_lab.core.workspace.callers import Caller, is_persons_id, lasting_id, person_actor
from centina_lab.core.workspace.open_document import OpenDocument
from centina_lab.core.workspace.protocol import SESSION_ENDED, CallRequest, Hello, PersonInfo, ToHost
from centina_lab.core.workspace.view import View
from centina_lab.core.workspace.workspace import Workspace
from centina_lab.hosts.client.setups import shell_command
from centina_lab.hosts.server.tuning import tuning

_MESSAGE: TypeAdapter[ToHost] = TypeAdapter(Annotated[ToHost, Field(discriminator="type")])
_CALL_START = re.compile(r'\{"type": ?"call", ?"n": ?(\d{1,15}),')


class Connection:
    """`receive` and `closed` may be called from any thread. All else happens on the host's loop."""

    def __init__(
        self,
        workspace: Workspace,
        loop: asyncio.AbstractEventLoop,
        send: Callable[[bytes], None],
        close: Callable[[int, str], None],
        *,
        may_be_person: bool,
        chat_actor: str | None = None,
        person: PersonInfo | None = None,
    ) -> None:
        """`person` is the user as the server knows them, which wins over what a hello says."""
        self._workspace, self._loop, self._may_be_person = workspace, loop, may_be_person
        self._write, self._close, self._chat_actor = send, close, chat_actor
        self._person = person
        self._is_view = False
        self._caller: Caller | None = None
        self._superseded = self._was_ended = False
        self._calls: dict[int, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def receive(self, text: str | bytes) -> None:
        self._loop.call_soon_threadsafe(self._handle, text)

    def closed(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._end)

    def _send(self, message: Mapping[str, Any]) -> None:
        self._write(orjson.dumps(message))

    def _hang_up(self, code: int, reason: str) -> None:
        # An agent's call may be on its way. Its client will say that it failed, so it must not run.
        self._was_ended = self._was_ended or code == SESSION_ENDED
        self._close(code, reason)

    def _send_to_view(self, message: Mapping[str, Any]) -> None:
        if message["type"] == "saved" and "problem" in message:
            message = {**message, "problem": voice_for(self._workspace, self._caller).of_text(message["problem"])}
        self._send(message)

    def _handle(self, text: str | bytes) -> None:
        number = None
        try:
            parsed = orjson.loads(text)
            number = parsed.get("n") if isinstance(parsed, dict) else None
            self._act(_MESSAGE.validate_python(parsed))
        except (orjson.JSONDecodeError, ValidationError) as error:
            if number is None and (start := _CALL_START.match(text[:80] if isinstance(text, str) else "")):
                number = int(start[1])  # Its sender waits for a reply.
            self._fail(ToolError(f"The message cannot be read: {' '.join(str(error).split())[:300]}"), number)
        except CentinaError as error:
            self._fail(error, number)

    def _act(self, message: ToHost) -> None:
        if message["type"] == "hello":
            self._greet(message)
            return
        if (caller := self._caller) is None:
            raise ToolError("The first message on a link must be a hello.")
        if self._superseded or self._was_ended:
            return
        if view := caller.view:
            view.heard_at = time.monotonic()
        if message["type"] == "call":
            self._calls[message["n"]] = self._start(self._call(caller, message))
        elif message["type"] == "cancel":
            if call := self._calls.get(message["n"]):
                call.cancel()
        elif message["type"] == "ping":
            self._send({"type": "pong", "seq": view.seq} if view else {"type": "pong"})
        elif view and message["type"] == "show":
            page = message.get("page")
            self._start(self._with_document(caller, lambda document: document.show(view, page)))
        elif view and message["type"] == "state":
            view.hear(message)
            if caller.document and (document := self._workspace.documents.get(caller.document)):
                document.tell_person()

    def _greet(self, hello: Hello) -> None:
        workspace, settings = self._workspace, self._workspace.settings
        self._is_view = "view" in hello
        actor = self._actor_of(hello)
        if not self._may_be_person and (actor.kind == "person" or is_persons_id(actor.id) or "view" in hello):
            raise ToolError("This token is for agents.", fix="Open the editor from Jupyter.")
        if actor.kind == "agent" and not settings.mcp:
            raise ToolError("Agents are turned off on this server.", fix="Its setting Centina.mcp turns them on.")
        caller = Caller(workspace.session(actor), self._send, self._hang_up, linked=True)
        caller.may_run_code = self._may_be_person and actor.kind != "agent"
        caller.is_command_line = hello.get("commandLine", False)
        caller.may_read_files = caller.may_run_code or (self._may_be_person and caller.is_command_line)
        caller.folder = real_path(Path(hello["cwd"])) if "cwd" in hello else None
        caller.notebook, caller.watches = hello.get("notebook"), hello.get("watch", False)
        if "document" in hello:
            caller.document = workspace.document_path(workspace.folder_of(caller), hello["document"])
            caller.has_seen_document = "view" in hello and "page" in hello
            if caller.has_seen_document or hello.get("resumes"):
                caller.document = workspace.present_path(caller.document)
        if hello.get("kept"):
            caller.session.current, caller.document = caller.document, None
        if "view" in hello and not self._carry_view(caller, hello):
            self._caller, self._superseded = self._caller or caller, self._superseded or self._caller is None
            return
        if self._caller:
            workspace.leave(self._caller)
        caller.supersede = self._give_way
        self._caller, self._superseded = caller, False
        workspace.callers.append(caller)
        about = {"url": settings.url, "root": str(workspace.root), "temporaryDisk": settings.temporary_disk}
        for_view = {"command": shell_command(), "person": lasting_id(actor)} if caller.view else {}
        self._send({"type": "welcome", "version": __version__, **about, **for_view})
        if caller.document and not caller.view and not hello.get("resumes"):
            self._start(self._start_anew(caller.document))
        if caller.view or caller.watches:
            self._start(self._with_document(caller, lambda document: self._introduce(caller, document, hello)))
        elif caller.document and (document := workspace.documents.get(caller.document)):
            workspace.presence.publish(document)

    async def _start_anew(self, path: Path) -> None:
        """A program that names a deleted design means a new one, although editors may still have the old one open."""
        with suppress(CentinaError):  # Its first call hears why.
            await self._workspace.reopen_if_replaced(path)

    def _actor_of(self, hello: Hello) -> Actor:
        if self._chat_actor:
            return self._actor_of_chat()
        actor = Actor(**hello["actor"]) if "actor" in hello else person_actor(hello.get("person"))
        return person_actor(self._person) if self._person and actor.kind == "person" else actor

    def _actor_of_chat(self) -> Actor:
        for caller in self._workspace.callers:
            if caller.actor.id == self._chat_actor and caller.actor.kind == "agent":
                return caller.actor
        raise ToolError("The chat that started this agent has ended.", fix="Send it a new message.")

    def _carry_view(self, caller: Caller, hello: Hello) -> bool:
        """Take a view over from the link that carried it, unless that link's hello was the later one."""
        if caller.document is None:
            raise ToolError("A view's hello must name its document.")
        view, epoch = View(hello["view"], self._send_to_view), hello.get("epoch", 0)
        for other in list(self._workspace.callers):
            if other.view and other.view.id == view.id:
                if other.view.epoch > epoch:
                    return False
                view = other.view
                other.supersede()
        view.epoch, view.send, view.heard_at = epoch, self._send_to_view, time.monotonic()
        view.pause()
        caller.view = view
        return True

    def _give_way(self) -> None:
        self._superseded = True
        if self._caller in self._workspace.callers:
            self._workspace.callers.remove(self._caller)

    def _introduce(self, caller: Caller, document: OpenDocument, hello: Hello) -> None:
        if caller.view:
            document = closed_branches.resume(document.main, caller, hello.get("branch"))
            document.show(caller.view, hello.get("page"))
            self._workspace.presence.publish(document, always=True)
            self._send_to_view(document.main.save_state())
        if caller.watches:
            document.tell_person(caller)

    async def _with_document(self, caller: Caller, act: Callable[[OpenDocument], None]) -> None:
        try:
            if caller.document is None:
                raise ToolError("The hello must name the document to follow.")
            document = await self._workspace.enter(caller.document, may_create=not caller.has_seen_document)
            document.queue.release()
            caller.has_seen_document = caller.view is not None
            act(branching.of_caller(document, caller) if caller.view else document)
        except CentinaError as error:
            self._fail(error)

    async def _call(self, caller: Caller, message: CallRequest) -> None:
        number = message["n"]

        def progress(done: float, total: float, text: str) -> None:
            self._send({"type": "progress", "n": number, "done": done, "total": total, "message": text})

        request = self._request(caller, message, progress)
        try:
            reply = await answer(self._workspace, caller, request)
            self._send({"type": "reply", "n": number, **reply})
        except asyncio.CancelledError:
            self._fail(ToolError("The call was cancelled."), number)
        except orjson.JSONEncodeError as error:
            problem = f"{message['tool']} ran, but its reply cannot be sent: {error}."
            self._fail(CentinaError(problem, fix="Please report it."), number)
        finally:
            self._calls.pop(number, None)

    def _request(self, caller: Caller, message: CallRequest, progress: Progress) -> Request:
        saw, saw_in = message.get("saw"), message.get("sawIn")
        design = saw_in.get("design") if saw_in else None
        if saw_in and design is None and self._workspace.root / saw_in["document"] != caller.document:
            saw, saw_in = None, None
        options = message.get("key"), message.get("transaction"), message.get("merge")
        branch = saw_in["branch"] if saw_in else None
        return Request(
            message["tool"],
            message["args"],
            *options,
            progress,
            saw=saw,
            saw_branch=branch,
            saw_design=design,
            made_in=message.get("madeIn"),
            new_ids=message.get("newIds", {}),
        )

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := self._loop.create_task(work))
        task.add_done_callback(self._tasks.discard)
        tuning.begin()
        task.add_done_callback(lambda _: tuning.end())
        return task

    def _fail(self, error: CentinaError, number: Any = None) -> None:
        kind = {"type": "reply", "n": number} if isinstance(number, int) else {"type": "failure"}
        notices = {"notices": voice_for(self._workspace, self._caller).of_error(error)} if self._is_view else {}
        self._send({**kind, "error": error.to_json(), **notices})

    def _end(self) -> None:
        if self._caller is None:
            return
        # The person's last gesture still counts when the tab closes; a program that has gone waits for nothing.
        if not self._caller.view:
            for call in self._calls.values():
                call.cancel()
        self._workspace.leave(self._caller)
