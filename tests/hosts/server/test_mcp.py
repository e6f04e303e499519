"""MCP with the official client, over each transport and in both protocol eras."""

import base64
import io
import json
import re
import subprocess
import threading
from functools import partial

import anyio
import httpx2
import pytest
from machine import CENTINA
from mcp import MCPError, StdioServerParameters
from mcp_clients import connected, over_http, result
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS
from PIL import Image, ImageColor
from real_lab import CURRENT, OLDER, PATIENCE
from web_host import web_host

from centina_lab.hosts.cli import relay
from centina_lab.hosts.client import catalog


@pytest.fixture(autouse=True)
def older_handshake(monkeypatch):
    monkeypatch.setattr("mcp.client.session.LATEST_HANDSHAKE_VERSION", OLDER)  # The SDK has no argument for it.


def connect(jupyter, folder, transport, protocol):
    if transport == "http":
        return over_http(f"{jupyter.url}centina/mcp", jupyter.agent_token(), protocol, folder.name)
    launch = StdioServerParameters(command=CENTINA, args=["mcp"], env=jupyter.machine.environment, cwd=folder)
    return connected(launch, protocol, folder.name)


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_default_list_is_small_and_the_shared_arguments_still_work(jupyter, folder, transport):
    kept = """add_guides batch create_box delete_guides delete_nodes duplicate_nodes embed_images export find_nodes
    finish_working_on_nodes get_bounds get_canvas_info get_compass_info get_component get_computed_styles
    get_design_context get_guides get_node_info get_screenshot get_selection get_tree_summary lint_design list_tools
    move_guides move_nodes ping rename_nodes select_nodes set_locked set_text_content set_variables set_visibility undo
    update_styles write_html"""

    async def session():
        async with connect(jupyter, folder, transport, CURRENT) as client:
            listed = (await client.list_tools()).model_dump(by_alias=True, exclude_none=True)
            assert {tool["name"] for tool in listed["tools"]} >= set(kept.split())
            assert len(listed["tools"]) <= 40 and len(json.dumps(listed)) <= 28_000

            path = str(folder / "a.centina")
            await result(client, "open_document", path=path, create=True)
            shared = {"document": path, "instance": jupyter.url, "branch": "main", "idempotencyKey": "a", "ifRev": 0}
            assert all(name in client.instructions for name in shared)
            assert all(shared.keys().isdisjoint(tool["inputSchema"]["properties"]) for tool in listed["tools"])
            assert await result(client, "create_page", **shared) == await result(client, "create_page", **shared)

    anyio.run(session)


@pytest.mark.parametrize("protocol", [CURRENT, OLDER])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_an_agents_session(jupyter, folder, transport, protocol):
    asked, dropped, reports = threading.Event(), threading.Event(), []

    def endless():
        asked.set()
        try:
            while not dropped.wait(0.05):
                yield b" "
        finally:
            dropped.set()

    async def on_progress(*report):
        reports.append(report)

    async def session():
        async with connect(jupyter, folder, transport, protocol) as client:
            assert client.session.protocol_version == protocol
            assert (client.server_info.name, client.instructions) == ("centina", catalog.load()["instructions"])
            listed = [tool.model_dump(by_alias=True, exclude_none=True) for tool in (await client.list_tools()).tools]
            assert listed == catalog.listing(catalog.load())

            assert [each.name for each in (await client.list_prompts()).prompts] == ["centina-design", "centina-tools"]
            assert (await client.get_prompt("centina-tools")).messages[0].content.text.startswith("# Driving")
            resource = (await client.list_resources()).resources[0]
            assert resource.description in (await client.read_resource(resource.uri)).contents[0].text
            with pytest.raises(MCPError) as refusal:
                await client.read_resource("skill://none")
            assert refusal.value.error.code == (-32602 if protocol == CURRENT else -32002)

            await result(client, "open_document", path=str(folder / "a.centina"), create=True)
            html = f"<div style='width:60px;height:40px;font-size:1px'>سلام {'<p>x</p>' * 50}</div>"
            [frame] = (await result(client, "write_html", on_progress, html=html))["ids"]
            assert reports
            picture = (await client.call_tool("get_screenshot", {"nodeId": frame})).content[-1]
            assert (picture.type, picture.mime_type) == ("image", "image/png")
            url = (await result(client, "export_png", nodeId=frame, path=str(folder / "a b.png")))["url"]
            download = jupyter.request("GET", url.removeprefix(jupyter.url), jupyter.agent_token())
            assert download.content == (folder / "a b.png").read_bytes()

            misspelt = await client.call_tool("delete_nodes", {"idz": [frame]})
            assert misspelt.is_error and "idz" in misspelt.content[0].text
            elsewhere = await client.call_tool("delete_nodes", {"ids": [f"localhost:1#{frame}"]})
            assert "Centina at localhost:1 isn't running" in elsewhere.content[0].text
            for name in ("write_htm", "dump_document"):
                with pytest.raises(MCPError) as refusal:
                    await client.call_tool(name, {})
                assert refusal.value.error.code == -32602

            with web_host() as host:
                async with anyio.create_task_group() as group:
                    group.start_soon(client.call_tool, "upload_asset", {"url": host.serve("/slow.png", endless)})
                    assert await anyio.to_thread.run_sync(asked.wait, PATIENCE)
                    group.cancel_scope.cancel()
                # Well before the fetcher's own time limit, so it is the cancellation that ends the download.
                assert await anyio.to_thread.run_sync(dropped.wait, 12)
            assert (await result(client, "ping"))["document"] == f"{folder.name}/a.centina"

    anyio.run(session)


def test_without_a_session_the_address_names_the_agent_and_its_tools(jupyter, folder):
    async def session():
        token, url = jupyter.agent_token(), f"{jupyter.url}centina/mcp"
        for name in ("one", "two"):
            async with over_http(f"{url}?agent={name}", token) as client:
                await result(client, "open_document", path=str(folder / f"{name}.centina"), create=True)
        async with over_http(f"{url}?agent=one&tools=all", token) as client:
            assert (await result(client, "ping"))["document"].endswith("one.centina")
            assert len((await client.list_tools()).tools) == len(catalog.listed_tools(catalog.load()))

    anyio.run(session)


def test_the_relay_also_serves_http_with_a_token(jupyter, folder):
    command = (CENTINA, "mcp", "--http", "--port", 0, "--doc", "a.centina")
    process = jupyter.machine.spawn(*command, cwd=folder, stderr=subprocess.PIPE, text=True)
    url, token = (process.stderr.readline().split()[-1] for _ in range(2))

    async def session():
        async with over_http(url, token) as client:
            await result(client, "create_page")
            assert (await result(client, "ping"))["document"] == f"{folder.name}/a.centina"

    anyio.run(session)
    allowed = {"Authorization": f"Bearer {token}"}
    assert httpx2.post(url, json={}, trust_env=False).status_code == 401
    for headers in (allowed | {"Origin": "https://foreign.example"}, allowed | {"Host": "foreign.example"}):
        assert httpx2.post(url, json={}, headers=headers, trust_env=False).status_code in (403, 421)
    process.kill()


def test_the_relay_answers_without_a_server_or_a_heavy_import_and_survives_bad_lines(machine):
    future = {"_meta": {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}}
    requests = [
        ("initialize", {"protocolVersion": "1999"}),
        ("tools/list", {}),
        ("nothing", {}),
        ("ping", [1]),
        ("ping", future),
    ]
    lines = [json.dumps({"jsonrpc": "2.0", "id": n, "method": m, "params": p}) for n, (m, p) in enumerate(requests)]
    lines += ["{", "[]", "", '{"id": {}}', '{"method": "notifications/cancelled", "params": {"requestId": []}}']
    done = machine.run("mcp", "--stdio", "--tools=assets", input="\n".join(lines), PYTHONPROFILEIMPORTTIME="1")

    greeting, tools, *errors = map(json.loads, done.stdout.splitlines())
    assert greeting["result"]["protocolVersion"] == HANDSHAKE_PROTOCOL_VERSIONS[-1]
    assert {"write_html", "search_icons"} <= {tool["name"] for tool in tools["result"]["tools"]}
    assert [each["error"]["code"] for each in errors] == [-32601, -32600, -32022, -32700, -32600, -32600]
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "json" in imported and not imported & {"click", "mcp", "pydantic", "websocket", "jupyter_core", "asyncio"}
    assert machine.announcements() == []
    assert "Use all, or core" in machine.run("mcp", "--tools", "asets", status=2).stderr


def test_the_relay_speaks_the_versions_that_the_sdk_does():
    assert (relay.HANDSHAKE_VERSIONS, relay.ENVELOPE_VERSIONS) == (
        HANDSHAKE_PROTOCOL_VERSIONS,
        MODERN_PROTOCOL_VERSIONS,
    )


SIGN_IN = """<div layer-name="Sign in" style="display:flex;flex-direction:column;justify-content:center;gap:16px;
  box-sizing:border-box;width:390px;height:844px;padding:24px;background:var(--bg);color:var(--ink);font-family:Inter">
  <h1 style="margin:0;font-size:32px">Welcome back</h1>
  <p style="margin:0;color:var(--muted)">Sign in to see your orders.</p>
  <div style="padding:16px;border:1px solid var(--muted);border-radius:8px;color:var(--muted)">Email</div>
  <div style="padding:16px;border:1px solid var(--muted);border-radius:8px;color:var(--muted)">Password</div>
  <div layer-name="Button" style="display:flex;justify-content:center;padding:16px;border-radius:8px;
    background:var(--brand);color:var(--bg)"><span layer-name="Label" style="font-weight:600">Sign in</span></div>
</div>"""
LIGHT = {"bg": "#ffffff", "ink": "#111827", "muted": "#4b5563", "brand": "#1d4ed8"}
DARK = {"bg": "#0b1120", "ink": "#f9fafb", "muted": "#9ca3af", "brand": "#93c5fd"}


def test_an_agent_builds_a_sign_in_screen_with_a_design_system(jupyter, folder):
    async def session():
        async with connect(jupyter, folder, "http", CURRENT) as client:
            call = partial(result, client)
            await call("open_document", path=f"{folder.name}/sign-in.centina", create=True)
            await call("set_variables", variables=LIGHT)
            ids = (await call("write_html", html=SIGN_IN))["named"]
            screen = ids["Sign in"]
            await call("create_component", nodeId=ids["Button"])
            second = await call("create_instance", componentId=ids["Button"], parentId=screen)
            await call("set_text_content", texts=[{"id": second["named"]["Label"], "text": "Create an account"}])

            await call("set_variables", variables=DARK | {"muted": LIGHT["muted"]}, mode="Dark")
            found = (await call("lint_design", nodeId=screen))["findings"]
            assert {(each["rule"], each["mode"]) for each in found} == {("contrast", "Dark")}
            await call("set_variables", variables=DARK, mode="Dark")
            assert (await call("lint_design", nodeId=screen))["findings"] == []

            for mode, colors in (("Light", LIGHT), ("Dark", DARK)):
                await call("set_variable_mode", mode=mode)
                reply = await client.call_tool("get_screenshot", {"nodeId": screen})
                [image] = (part for part in reply.content if part.type == "image")
                picture = Image.open(io.BytesIO(base64.b64decode(image.data))).convert("RGB")
                commonest = [color for _, color in sorted(picture.getcolors(1 << 20), reverse=True)[:2]]
                assert picture.size == (390, 844)
                assert commonest == [ImageColor.getrgb(colors[name]) for name in ("bg", "brand")]

    anyio.run(session)


HEADLINES = {
    "en-US": ["Plan", "Track", "Share", "Grow", "Rest"],
    "de-DE": ["Planen", "Verfolgen", "Teilen", "Wachsen", "Ausruhen"],
    "ja": ["計画する", "記録する", "共有する", "育てる", "休む"],
    "ar-SA": ["خطط", "تابع", "شارك", "تطور", "استرح"],
}


def test_five_boards_in_four_languages(jupyter, folder):
    reports = []

    async def on_progress(done, total, message):
        reports.append((done, total))

    def words(path):
        ink = Image.open(path).convert("L").crop((0, 0, 1206, 500)).point(lambda grey: 255 * (grey < 128))
        return ink.crop(ink.getbbox()).tobytes()

    async def session():
        async with connect(jupyter, folder, "stdio", CURRENT) as client:
            call = partial(result, client)
            await call("create_file", name="store")
            await call("create_artboard", preset="ios-6-3", name="Plan")
            headline = {"type": "text", "x": 0, "y": 100, "width": 1206, "fontSize": 120}
            text, _ = (
                await call("add_elements", elements=[{**headline, "text": "Plan"}, {"type": "device", "y": 600}])
            )["ids"]
            for name in HEADLINES["en-US"][1:]:
                text = (await call("duplicate_artboard", name=name))["idMap"][text]
                await call("update_element", id=text, text=name)
            await call("add_locales", locales=list(HEADLINES))
            answers = [
                {"id": each["id"], "locale": code, "text": HEADLINES[code][HEADLINES["en-US"].index(each["text"])]}
                for each in (await call("translate_locales"))["strings"]
                for code in each["locales"]
            ]
            await call("set_translations", translations=answers)
            exported = await call("export_all", on_progress, dir="screenshots")

            # Each text again, written straight into a frame, to compare the files with.
            expected = {}
            for code, texts in HEADLINES.items():
                for number, text in enumerate(texts):
                    style = "width:1206px;height:500px;padding-top:100px;font:700 120px/1.15 Inter;text-align:center"
                    html = f"<div lang='{code}' style='{style};background:#fff'>{text}</div>"
                    id = (await call("write_html", html=html))["ids"][0]
                    name = f"{code}/0{number + 1}-{HEADLINES['en-US'][number].lower()}.png"
                    expected[name] = words((await call("export_png", nodeId=id, path=f"expected/{name}"))["path"])
            return exported, expected

    exported, expected = anyio.run(session)
    assert [each.endswith("has no screenshot.") for each in exported["warnings"]] == [True] * 5
    assert reports[-1] == (20, 20) and len(set(expected.values())) == 20
    files = {file.relative_to(folder / "screenshots").as_posix(): file for file in folder.glob("screenshots/*/*")}
    assert {(image.size, image.mode) for image in map(Image.open, files.values())} == {((1206, 2622), "RGB")}
    assert {name: words(file) for name, file in files.items()} == expected
