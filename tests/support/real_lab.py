"""A real Jupyter server, a notebook in a real browser tab, and the official MCP client."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest import mock

import httpx2
import nbformat
import psutil
from anyio.from_thread import start_blocking_portal
from browsers import new_window
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation

PATIENCE = 45
CURRENT, OLDER = "2026-07-28", "2025-06-18"
_WITH_TEXT = "[...design.body.querySelectorAll('*')].findLast((element) => element.textContent === argument)"
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


def eventually(check, seconds=PATIENCE, pause=time.sleep):
    """What `check` returns, once that is true. The pauses grow, so that a long wait takes few checks."""
    deadline = time.monotonic() + seconds
    interval = 0.01
    while not (result := check()):
        assert time.monotonic() < deadline, f"Still {result!r} after {seconds} seconds"
        pause(interval)
        interval = min(1.5 * interval, 0.2)
    return result


def isolated_environment(folder, python=sys.executable):
    """Jupyter's and IPython's folders, apart from the user's own."""
    names = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    names += ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("JPY_", "PYTHONUTF8"))}
    return (
        inherited
        | {name: str(folder / name.lower()) for name in names}
        | {
            "CENTINA_OFFLINE": "1",
            "PYTHONPATH": str(Path(__file__).with_name("quick_start")),
            "PATH": os.pathsep.join([str(Path(python).parent), os.environ["PATH"]]),
        }
    )


def block_socket(page):
    """Leave the widgets of a tab only their comm. Call it before the tab loads."""
    page.route_web_socket("**/centina/socket", lambda route: route.close())


class Lab:
    """JupyterLab and Notebook 7 on one server, with a root of its own."""

    def __init__(self, folder, python=sys.executable):
        self.python = Path(python)
        self.root = folder / "root"
        self.root.mkdir()
        self.log = folder / "server.log"
        self.token = secrets.token_hex(16)
        self.environment = isolated_environment(folder, python)
        for plugin, settings in _SETTINGS.items():
            file = Path(self.environment["JUPYTERLAB_SETTINGS_DIR"], f"{plugin}.jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self._left_behind = []

    def start(self, *more_options):
        options = {
            "ServerApp.port": self.port,
            "ServerApp.port_retries": 0,
            "ServerApp.ip": "127.0.0.1",
            "ServerApp.root_dir": self.root,
            "ServerApp.allow_root": True,
            "ServerApp.jpserver_extensions": "centina_lab.server=True",
            "FileContentsManager.delete_to_trash": False,  # The trash is that of whoever runs the tests.
            "IdentityProvider.token": self.token,
            "LabApp.expose_app_in_browser": True,
            "LabApp.extension_manager": "readonly",
            "LanguageServerManager.autodetect": False,
            "JupyterNotebookApp.expose_app_in_browser": True,
        }
        options |= dict(option.removeprefix("--").split("=", 1) for option in more_options)
        command = [self.python, "-m", "jupyterlab", "--no-browser", *(f"--{k}={v}" for k, v in options.items())]
        with self.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = psutil.Popen(command, cwd=self.root, env=self.environment, **streams)
        eventually(self._answers)
        return self

    def kill(self):
        """`kill -9` of the server alone."""
        self._left_behind += self.process.children(recursive=True)
        self.process.kill()
        self.process.wait()

    @contextmanager
    def killed(self):
        """Kill the server, and start it again afterwards, even if the test fails."""
        self.kill()
        try:
            yield
        finally:
            self.start()

    def stop(self):
        self._left_behind += self.process.children(recursive=True)
        self.process.terminate()
        psutil.wait_procs([self.process], timeout=20)
        for process in (self.process, *self._left_behind):
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def request(self, method, route):
        request = urllib.request.Request(self.url + route, method=method)
        request.add_header("Authorization", f"token {self.token}")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    @contextmanager
    def page(self, browser):
        """A fresh browser tab. Every kernel ends with it."""
        with new_window(browser, viewport={"width": 1440, "height": 1000}) as context:
            context.set_default_timeout(PATIENCE * 1000)
            yield context.new_page()
        self.end_sessions()

    def end_sessions(self):
        for session in self.request("GET", "api/sessions"):
            self.request("DELETE", f"api/sessions/{session['id']}")

    def write_notebook(self, path, cells):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, self.root / path)

    @contextmanager
    def agent(self, transport="http", protocol=CURRENT, folder="", name=None):
        """The official MCP client, over `stdio` to `centina mcp` started in `folder`, or over `http`."""
        with ExitStack() as stack:
            # Playwright keeps this thread's event loop to itself.
            portal = stack.enter_context(start_blocking_portal())
            if transport == "stdio":
                command = str(self.python.with_name("centina"))
                server = StdioServerParameters(
                    command=command, args=["mcp"], env=self.environment, cwd=self.root / folder
                )
            else:
                headers = {"Authorization": f"Bearer {self.request('POST', 'centina/token')['token']}"}
                http = httpx2.AsyncClient(headers=headers, timeout=PATIENCE, trust_env=False)
                stack.enter_context(portal.wrap_async_context_manager(http))
                server = streamable_http_client(f"{self.url}centina/mcp", http_client=http)
            info = Implementation(name=name or f"Agent {secrets.token_hex(2)}", version="1")
            client = Client(server, mode="auto" if protocol == CURRENT else "legacy", client_info=info)
            # The SDK has no argument for the version that its handshake asks for.
            with mock.patch("mcp.client.session.LATEST_HANDSHAKE_VERSION", OLDER):
                stack.enter_context(portal.wrap_async_context_manager(client))
            assert client.session.protocol_version == protocol
            yield Agent(portal, client)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.request("GET", "api/status")
        return None


class LabWindow:
    """One browser tab of JupyterLab that shows one test's notebook after another, since Lab takes seconds to load."""

    def __init__(self, lab, browser):
        self._lab, self._browser = lab, browser
        self._opened = ExitStack()
        self._page = self._server_process = None

    @contextmanager
    def notebook(self, path):
        """Open a notebook. Afterwards every document is closed unsaved, and every kernel is ended."""
        if self._server_process is not self._lab.process:
            self.close()  # Lab shows a dialog once it has lost its server.
        is_loaded = self._page is not None
        if not is_loaded:
            self._page = self._opened.enter_context(self._lab.page(self._browser))
        server_process = self._lab.process
        self._server_process = None  # Until the tab has been cleared, it must not be used again.
        yield NotebookTab(self._lab, self._page, path, is_loaded=is_loaded)
        if self._page:
            self._page.evaluate("[...jupyterapp.shell.widgets('main')].forEach((widget) => widget.dispose())")
            self._lab.end_sessions()
            self._server_process = server_process

    def close(self):
        self._opened.close()
        self._page = self._server_process = None


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def reply(self, tool, **args):
        return self._portal.call(self._client.call_tool, tool, args)

    def prompts(self):
        return self._portal.call(self._client.list_prompts).prompts

    def __call__(self, tool, **args):
        """The result of a call that must succeed."""
        reply = self.reply(tool, **args)
        text = reply.content[0].text
        assert not reply.is_error, text
        return json.loads(text) if text.startswith("{") else text


class NotebookTab:
    """A notebook that is open in a browser tab. `app` is `lab`, or `notebook` for Notebook 7.

    With `is_loaded`, the tab shows JupyterLab already, and the notebook opens in it.
    """

    def __init__(self, lab, page, path, app="lab", is_loaded=False):
        self.page, self._lab = page, lab
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        if is_loaded:
            page.evaluate("async (path) => { await jupyterapp.commands.execute('docmanager:open', {path}) }", path)
        else:
            page.goto(f"{lab.url}{route}/{path}?token={lab.token}")
        self._wait_for_kernel()

    def reload(self):
        self.save()
        self.page.reload()
        self._wait_for_kernel()

    def save(self):
        self._on_panel("panel.context.save()")

    def interrupt(self):
        self._on_panel("panel.sessionContext.session.kernel.interrupt()")

    def restart_kernel(self):
        self._on_panel("panel.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def start(self, cell):
        """Start a cell, given by its index or as code to add at the end, and return its index."""
        return self._on_panel(
            """(() => {
              const notebook = panel.content;
              if (typeof argument === "string") {
                notebook.model.sharedModel.addCell({cell_type: "code", source: argument, metadata: {trusted: true}});
              }
              const index = typeof argument === "string" ? notebook.widgets.length - 1 : argument;
              const cell = notebook.widgets[index];
              (window.running ??= {})[index] = cell.ready.then(() =>
                cell.constructor.execute(cell, panel.sessionContext));
              return index;
            })()""",
            cell,
        )

    def finish(self, index):
        """Wait for a cell that must succeed, and return what it printed and showed as text."""
        self.page.evaluate("async (index) => { await window.running[index] }", index)
        return self.output(index)

    def run(self, cell):
        return self.finish(self.start(cell))

    def outputs(self, index):
        return self._on_panel("panel.content.widgets[argument].model.outputs.toJSON()", index)

    def output(self, index):
        outputs = self.outputs(index)
        errors = ["\n".join(each["traceback"]) for each in outputs if each["output_type"] == "error"]
        assert not errors, re.sub(r"\x1b\[[\d;]*m", "", errors[0])
        return "".join("".join(each.get("text") or each["data"].get("text/plain", "")) for each in outputs).strip()

    def remove_cells(self):
        """All but the first."""
        self._on_panel("panel.content.model.sharedModel.deleteCellRange(1, panel.content.widgets.length)")

    def cell_count(self):
        return self._on_panel("panel.content.widgets.length")

    def cells(self):
        return self._on_panel("panel.content.widgets.map(({model}) => [model.type, model.sharedModel.source])")

    def canvas(self, index=0):
        """A locator for one of the editors in the notebook."""
        return self.page.locator(".centina-canvas").nth(index)

    def editor(self, index=0):
        """That editor's host element, once it has painted its page."""
        editor = self.canvas(index).locator(".centina-editor[data-page]:not([data-page=''])")
        editor.wait_for()
        return editor

    def painted(self, script, argument=None, canvas=0):
        """The value of a JavaScript expression over `design`, the document that an editor paints in."""
        function = f"(frame, argument) => {{ const design = frame.contentDocument; return {script} }}"
        return self.canvas(canvas).locator("iframe").first.evaluate(function, argument)

    def text(self, canvas=0):
        return self.painted("design?.body?.innerText ?? ''", canvas=canvas)

    def sees(self, *texts, canvas=0):
        self.until(lambda: all(text in self.text(canvas) for text in texts))

    def style_of(self, text, property):
        """A computed style of the painted element that holds exactly this text."""
        return self.painted(f"design.defaultView.getComputedStyle({_WITH_TEXT}).getPropertyValue({property!r})", text)

    def centre_of(self, text):
        """Where in the tab that element is."""
        self.canvas().scroll_into_view_if_needed()
        frame = self.canvas().locator("iframe").first.bounding_box()
        box = self.painted(f"{_WITH_TEXT}.getBoundingClientRect().toJSON()", text)
        return frame["x"] + box["x"] + box["width"] / 2, frame["y"] + box["y"] + box["height"] / 2

    def until(self, check, seconds=PATIENCE):
        # Playwright handles routes and events only while it is being waited on.
        return eventually(check, seconds, pause=lambda seconds: self.page.wait_for_timeout(seconds * 1000))

    def _on_panel(self, script, argument=None):
        function = f"async (argument) => {{ const panel = jupyterapp.shell.currentWidget; return await {script} }}"
        return self.page.evaluate(function, argument)

    def _wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
              const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
              return kernel?.connectionStatus === "connected" && kernel.status === "idle"
                && !document.getElementById("jupyterlab-splash");
            }""",
            polling=100,
        )
