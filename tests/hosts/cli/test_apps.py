"""`centina capture` is the person, and `centina mcp` is not until `centina allow` has run."""

import json

import anyio
from apps import served
from machine import CENTINA
from mcp import StdioServerParameters
from mcp_clients import CURRENT, connected

PAGE = "<input placeholder=Search oninput='out.textContent = `Found ${value}`'><p id=out></p>"


def test_a_command_captures_and_an_agent_needs_consent(machine):
    machine.environment["CENTINA_OFFLINE"] = "0"
    launch = StdioServerParameters(command=str(CENTINA), args=["mcp"], cwd=machine.project, env=machine.environment)

    async def as_agent(tool, args):
        async with connected(launch, CURRENT, "Scout") as client:
            return await client.call_tool(tool, args)

    with served({"/": PAGE}) as app:
        steps = ["--step", "click:Search", "--step", "type:rope: 5 m", "--step", '{"wait": "Found"}']
        assert json.loads(machine.run("capture", app.address, "--width", 500, *steps).stdout)["ids"]
        assert machine.call("find_nodes", textValue="Found rope: 5 m")["nodes"]
        assert "ACTION:WHAT" in machine.run("capture", app.address, "--step", "Menu", status=2).stderr

        assert anyio.run(as_agent, "allow_address", {"address": app.address}).is_error
        assert "centina allow" in anyio.run(as_agent, "capture_page", {"url": app.url}).content[0].text
        assert machine.run("allow", f"127.0.0.1:{app.port}").stdout == f"{app.address}\n"
        assert not anyio.run(as_agent, "capture_page", {"url": app.url}).is_error
        assert "No private address" in machine.run("allow", "--remove", app.address).stdout


def test_a_command_prints_the_bookmarklet(machine):
    assert machine.run("bookmarklet").stdout == machine.call("get_bookmarklet", link=True)["link"] + "\n"
