"""What every installation must be able to do. Each dependency and each extra has a part in it."""

import json
import os
import re
import subprocess
from contextlib import closing
from pathlib import Path

import httpx2
from machine import Machine, free_port
from photos import sideways
from PIL import Image
from pypdf import PdfReader
from real_lab import OLDER, PATIENCE, Lab, NotebookTab
from repository import ROOT
from systems import IS_WINDOWS
from web_host import b64, font_bytes, image_bytes, web_host

CANVAS = "import centina_lab\ncanvas = centina_lab.Canvas('a.centina')\ncanvas"
CARD = "<p layer-name='Card' class='w-40 font-[Inter] text-[oklch(0.9_0.1_90)] bg-white'>Installed</p>"
SLIDER = """
import ipywidgets
slider = ipywidgets.IntSlider()
canvas["Card"].bind("style.radius", slider)
slider.value = 12
"""
IMPORT_EVERYTHING = """
import importlib, pkgutil, warnings
import centina_lab, ipykernel.kernelapp, jupyterlab.labapp
for module in pkgutil.walk_packages(centina_lab.__path__, "centina_lab."):
    try:
        importlib.import_module(module.name)
    except ModuleNotFoundError as error:
        # A module for a chart library's objects is loaded only once a cell has made one.
        if error.name not in ("graphviz", "matplotlib", "numpy", "plotnine"):
            raise
warnings.warn_explicit("The probe", DeprecationWarning, centina_lab.__file__, 1, module="centina_lab")
"""
CHAT_FROM_A_SCRIPT = """
import time
from centina_lab import Canvas
canvas = Canvas()
canvas.call("send_chat", text="Hello")
while canvas.call("get_chat")["busy"]:
    time.sleep(0.1)
print(canvas.call("get_chat")["entries"][-1]["text"])
"""
PAGE = "<!doctype html><meta charset='windows-1252'><body style='margin:0'><h1 style='height:50px'>Café</h1>"


def do_main_job(folder, python, browser):
    """Use the installation that has this Python. It has every extra, and must give no deprecation warning."""
    log = folder / "deprecations.log"
    with web_host() as web:
        settings = {
            "TEST_DEPRECATIONS_LOG": str(log),
            "CENTINA_OFFLINE": "0",
            "CENTINA_ALLOWED_HOSTS": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        _in_jupyterlab(folder, python, browser, settings, web)
        with closing(Machine(folder / "machine")) as machine:
            machine.environment |= settings
            _on_the_command_line(machine, python, web)
    warned = log.read_text(encoding="utf-8").splitlines()
    assert len(warned) == 1 and warned[0].endswith("The probe"), warned


def _in_jupyterlab(folder, python, browser, settings, web):
    lab = Lab(folder, python)
    agent_script = ROOT / "tests/features/chat/scripted_agent.py"
    trash = {"XDG_DATA_HOME": str(folder)}
    lab.environment |= settings | trash | {"CENTINA_CHAT": f'"{python}" "{agent_script}"'}
    # This also compiles the modules, which on a busy machine takes longer than a client waits.
    subprocess.run([python, "-c", IMPORT_EVERYTHING], cwd=folder, env=lab.environment, check=True)
    lab.write_notebook("a.ipynb", [CANVAS])
    try:
        lab.start("--FileContentsManager.delete_to_trash=True")
        # The first request loads the MCP library, and only the older handshake waits however long that takes.
        with lab.page(browser) as page, lab.agent("stdio") as local, lab.agent("http", OLDER) as remote:
            tab = NotebookTab(lab, page, "a.ipynb")
            tab.run(0)
            tab.editor()
            assert tab.run("print(centina_lab.__file__)").startswith(str(python.parents[1]))
            assert tab.run("print(canvas._client.server.url)") == lab.url
            local("get_canvas_info")
            [card] = local("write_html", html=CARD, tailwind=True)["ids"]
            tab.sees("Installed")
            assert tab.run("print(canvas['Card'].rect.width == 160)") == "True"
            tab.run(SLIDER)
            tab.until(lambda: tab.style_of("Installed", "border-radius") == "12px")

            page.mouse.click(*tab.centre_of("Installed"))
            tab.until(lambda: card in json.dumps(remote("get_selection")))
            assert remote.reply("get_screenshot", nodeId=card).content[-1].type == "image"
            assert "contrast" in json.dumps(remote("lint_design"))
            assert local("search_icons", query="house")["icons"]
            assert local.prompts() and remote.prompts()
            _use_assets(local, card, web)
            _film(local)

            tab.run("canvas.call('send_chat', text='Please echo')")
            tab.until(lambda: tab.run("print(canvas.call('get_chat')['busy'])") == "False")
            assert tab.run("print(canvas.call('get_chat')['entries'][-1]['role'])") == "agent"
        with lab.agent("http") as newer:
            assert card in json.dumps(newer("find_nodes", name="Card"))
        lab.request("DELETE", "api/contents/a.centina")
        assert not (lab.root / "a.assets").exists()
    finally:
        lab.stop()


def _use_assets(agent, card, web):
    source = agent("upload_asset", url=web.serve("/red.png", image_bytes()))["src"]
    assert agent("create_image", src=source)["worldRect"]["width"] == 8
    assert agent("upload_asset", data=b64(sideways("heic")))["src"]
    agent("add_font", data=b64(font_bytes()))
    assert "Blocks" in json.dumps(agent("list_fonts"))
    assert "Installed" in json.dumps(agent("get_component", nodeId=card, framework="react"))


def _film(agent):
    board = agent("create_artboard", width=64, height=32)["id"]
    film = agent("export_video", nodeId=board, duration=200, fps=10, path="a.mp4")
    assert Path(film["path"]).read_bytes()[4:8] == b"ftyp"
    recording = agent("upload_recording", path=film["path"])
    agent("add_element", type="video-device", mediaId=recording["mediaId"], x=0, y=0, width=16)
    assert Path(agent("export_video", nodeId=board, fps=10, path="a.webm")["path"]).stat().st_size


def _on_the_command_line(machine, python, web):
    centina = python.with_name("centina")

    def run(*arguments, program=centina):
        options = {"cwd": machine.project, "env": machine.environment, "timeout": 3 * PATIENCE}
        done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", input="", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # The stand-in knows no POST, so the API's own client has to report that.
    machine.environment |= {"CENTINA_CHAT": "anthropic", "CENTINA_CHAT_KEY": "made-up"}
    machine.environment["CENTINA_CHAT_URL"] = f"http://{web.host}"
    assert "PROBLEM" not in run("doctor")
    run("install", "--client", "codex")
    assert "[mcp_servers.centina]" in (machine.home / ".codex/config.toml").read_text(encoding="utf-8")

    (machine.project / "page.html").write_bytes(PAGE.encode("cp1252"))
    run("import", "page.html", "--width", "300")
    assert [each["private"] for each in json.loads(run("status", "--json"))] == [True]
    for name in ("page.webp", "page.pdf"):
        run("export", "-o", name)
    with Image.open(machine.project / "page.webp") as picture:
        assert picture.width == 300
    assert "Café" in PdfReader(machine.project / "page.pdf").pages[0].extract_text()

    assert "501" in run("-c", CHAT_FROM_A_SCRIPT, program=python)

    _relay_over_http(machine, centina)
    if not IS_WINDOWS:
        _type_into_the_shell(machine, centina)
    assert "Stopped" in run("stop")
    assert "Café" in (machine.project / "untitled.centina").read_text(encoding="utf-8")


def _relay_over_http(machine, centina):
    port = free_port()
    relay = machine.spawn(centina, "mcp", "--http", "--port", port, stderr=subprocess.PIPE, encoding="utf-8")
    with relay.stderr:
        url, header = (relay.stderr.readline().strip() for _ in range(2))
    headers = dict([header.split(": ")]) | {"Accept": "application/json, text/event-stream"}
    client = {"name": "Test", "version": "1"}
    params = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params}
    reply = httpx2.post(url.split()[-1], json=request, headers=headers, timeout=PATIENCE, trust_env=False)
    assert "serverInfo" in reply.text


def _type_into_the_shell(machine, centina):
    """Only a terminal gets the prompt and the progress bar."""
    import pexpect

    environment = machine.environment | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    options = {"cwd": machine.project, "env": environment, "timeout": PATIENCE, "encoding": "utf-8"}
    with pexpect.spawn(os.fspath(centina), ["shell"], **options) as shell:
        for line, answer in [
            ('create_artboard {"width": 64, "height": 32}', '"ids"'),
            ('export_video {"duration": 200, "fps": 10, "format": "gif"}', re.escape("% |")),
            (":quit", pexpect.EOF),
        ]:
            shell.expect_exact("\x1b[?2004h")  # The prompt turns bracketed paste on when it starts to read.
            shell.send(f"{line}\r")
            shell.expect(answer)
