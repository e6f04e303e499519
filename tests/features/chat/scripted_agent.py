"""An ACP agent that does what the last word of a prompt says, through the MCP server that it is handed."""

import asyncio
import json
import os
import re
import sys

import acp
from acp import schema


def text(words):
    return schema.TextContentBlock(type="text", text=words)


class Scripted:
    def on_connect(self, client):
        self.client, self.relay = client, None

    async def initialize(self, protocol_version, **_):
        return schema.InitializeResponse(protocol_version=protocol_version)

    async def new_session(self, cwd, mcp_servers, **_):
        (self.server,) = mcp_servers or [None]
        return schema.NewSessionResponse(session_id="only")

    async def cancel(self, **_):
        self.cancelled.set()

    async def prompt(self, prompt, **_):
        self.cancelled, self.heard = asyncio.Event(), prompt[0].text
        await getattr(self, f"do_{self.heard.split()[-1].strip('</>')}")()
        return schema.PromptResponse(stop_reason="cancelled" if self.cancelled.is_set() else "end_turn")

    async def say(self, *chunks):
        for chunk in chunks:
            await self.client.session_update(
                "only", schema.AgentMessageChunk(session_update="agent_message_chunk", content=text(chunk))
            )

    async def mcp(self, method, **params):
        self.relay.stdin.write(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"
        )
        return json.loads(await self.relay.stdout.readline())["result"]

    async def use(self, tool, **args):
        if self.relay is None:
            env = os.environ | {each.name: each.value for each in self.server.env}
            pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
            self.relay = await asyncio.create_subprocess_exec(self.server.command, *self.server.args, env=env, **pipes)
            await self.mcp("initialize", protocolVersion="2025-06-18", clientInfo={"name": "Scripted"})
        await self.client.session_update(
            "only", schema.ToolCallStart(session_update="tool_call", tool_call_id=tool, title=tool, raw_input=args)
        )
        result = await self.mcp("tools/call", name=tool, arguments=args)
        content = [schema.ContentToolCallContent(type="content", content=text(result["content"][0]["text"]))]
        status = "failed" if result["isError"] else "completed"
        await self.client.session_update(
            "only",
            schema.ToolCallProgress(
                session_update="tool_call_update", tool_call_id=tool, status=status, content=content
            ),
        )
        return result["content"][0]["text"]

    async def do_rounder(self):
        asked = await self.use("batch", calls=[{"tool": "get_variation_request", "args": {}}])
        request = json.loads(asked)["results"][0]
        radii = [f"{4 * (number + 1)}px" for number in range(request["count"])]
        looks = [{"label": each, "props": [{"property": "border-radius", "value": each}]} for each in radii]
        args = {"requestId": request["requestId"], "variations": looks}
        await self.use("batch", calls=[{"tool": "place_variations", "args": args}])

    async def do_rename(self):
        await self.say("I will ", "rename <b>it</b>.")
        options = [
            schema.PermissionOption(option_id="yes", name="Allow", kind="allow_once"),
            schema.PermissionOption(option_id="no", name="Reject", kind="reject_once"),
        ]
        call = schema.ToolCallUpdate(tool_call_id="asked", title="Rename the selection", raw_input={"name": "Hero"})
        outcome = (await self.client.request_permission(session_id="only", tool_call=call, options=options)).outcome
        if outcome.outcome == "selected" and outcome.option_id == "yes":
            id = re.search(r"\(id: name\):\n(\S+): ", self.heard)[1]
            await self.use("rename_nodes", renames=[{"id": id, "name": "Hero"}])
        await self.say(f"Outcome: {getattr(outcome, 'option_id', outcome.outcome)}")

    async def do_strings(self):
        strings = json.loads(self.heard.splitlines()[-2])
        await self.say(json.dumps({each["id"]: f"{each['text'].upper()} {self.server}" for each in strings}))

    async def do_wait(self):
        await self.say(str(os.getpid()))
        await self.cancelled.wait()

    async def do_hang(self):
        await self.say(str(os.getpid()))
        await asyncio.Event().wait()

    async def do_echo(self):
        await self.say(self.heard)

    async def do_token(self):
        await self.say(self.server.env[0].value)

    async def do_spawn(self):
        child = await asyncio.create_subprocess_exec(sys.executable, "-c", "import time; time.sleep(60)")
        await self.say(str(child.pid))

    async def do_login(self):
        raise acp.RequestError.auth_required()

    async def do_overflow(self):
        raise acp.RequestError(-32603, "Internal error: Prompt is too long")

    async def do_overload(self):
        raise acp.RequestError.internal_error({"details": "API Error: 529 Overloaded"})

    async def do_markdown(self):
        await self.say(self.heard.rpartition("\n\nSay:\n")[2].removesuffix("markdown"))

    async def do_crash(self):
        print("out of cheese", file=sys.stderr, flush=True)
        os._exit(1)


asyncio.run(acp.run_agent(Scripted()))
