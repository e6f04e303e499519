"""Centina under a real JupyterHub on loopback, behind its proxy."""

import importlib.util
import json
import secrets
import sys
from contextlib import suppress

import httpx2
import pytest
from anyio.from_thread import start_blocking_portal
from machine import Machine, free_port
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from real_lab import PATIENCE, eventually
from repository import WIDGET

PROXY = WIDGET / "node_modules/configurable-http-proxy/bin/configurable-http-proxy"
PUBLIC = "designs.localhost"

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not importlib.util.find_spec("jupyterhub"), reason="needs JupyterHub"
)


class Hub:
    def __init__(self, machine):
        self.machine, self.port = machine, free_port()
        self.url, self.public = f"http://127.0.0.1:{self.port}/class/", f"http://{PUBLIC}:{self.port}/class/"
        self.tokens = {name: secrets.token_hex(16) for name in ("ada", "bob")}
        self.log = machine.folder / "hub.log"
        others = ("jupyter_lsp", "notebook", "jupyter_server_terminals")
        settings = {
            "JupyterHub": {
                "bind_url": self.url,
                "hub_bind_url": f"http://127.0.0.1:{free_port()}",
                "authenticator_class": "dummy",
                "spawner_class": "simple",
                "api_tokens": {token: name for name, token in self.tokens.items()},
            },
            "Authenticator": {"allowed_users": list(self.tokens)},
            "ConfigurableHTTPProxy": {"command": ["node", str(PROXY)], "api_url": f"http://127.0.0.1:{free_port()}"},
            "SimpleLocalProcessSpawner": {"home_dir_template": str(machine.folder / "{username}")},
            "Spawner": {
                "args": ["--allow-root", *(f"--ServerApp.jpserver_extensions={name}=False" for name in others)],
                "env_keep": ["PATH", "PYTHONPATH", "CENTINA_OFFLINE", "CENTINA_BROWSER"],
                "http_timeout": PATIENCE,
            },
        }
        (machine.project / "jupyterhub_config.json").write_text(json.dumps(settings))
        with self.log.open("wb") as log:
            self.process = machine.spawn(
                sys.executable, "-m", "jupyterhub", "-f", "jupyterhub_config.json", stdout=log, stderr=log
            )
        eventually(lambda: self._status("POST", "hub/api/users/ada/server") in (201, 202))
        eventually(lambda: self._status("GET", "user/ada/api/status") == 200)

    def _status(self, method, route):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx2.TransportError):
            return self.request(method, route, self.tokens["ada"]).status_code
        return None

    def headers(self, token):
        return {"Authorization": f"Bearer {token}", "Host": f"{PUBLIC}:{self.port}"}

    def request(self, method, route, token):
        return httpx2.request(method, self.url + route, headers=self.headers(token), trust_env=False, timeout=PATIENCE)

    def call(self, token, tool, **args):
        async def session():
            async with (
                httpx2.AsyncClient(headers=self.headers(token), timeout=PATIENCE, trust_env=False) as http,
                Client(streamable_http_client(f"{self.url}user/ada/centina/mcp", http_client=http)) as client,
            ):
                return await client.call_tool(tool, args)

        with start_blocking_portal() as portal:  # Playwright keeps this thread's event loop to itself.
            reply = portal.call(session)
        assert not reply.is_error, reply.content
        return json.loads(reply.content[0].text)


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("hub"))
    try:
        yield Hub(machine)
    finally:
        machine.close()


def test_both_kinds_of_token_reach_a_users_tools_and_links_are_public(hub):
    centina = hub.request("POST", "user/ada/centina/token", hub.tokens["ada"]).json()["token"]
    [card] = hub.call(hub.tokens["ada"], "write_html", html="<p>Ada's card</p>")["ids"]
    url = hub.call(centina, "export_png", nodeId=f"{hub.public}user/ada/untitled.centina#{card}", path="card.png")[
        "url"
    ]
    assert url == f"{hub.public}user/ada/centina/files/card.png"
    assert hub.request("GET", url.removeprefix(hub.public), centina).content.startswith(b"\x89PNG")
    assert hub.request("GET", "user/ada/api/contents", centina).status_code == 403
    assert hub.machine.call("ping", "--url", f"{hub.url}user/ada/lab", "--token", centina)["nodes"] == 1


def test_another_user_is_refused_everywhere(hub):
    routes = {"POST": ("mcp", "token"), "GET": ("socket", "status", "files/card.png", "edit/untitled.centina")}
    for method, names in routes.items():
        for name in names:
            response = hub.request(method, f"user/ada/centina/{name}", hub.tokens["bob"])
            assert response.status_code in (401, 403) or "/hub/" in response.headers["Location"], name


def test_the_editor_works_on_a_users_cookie_alone(hub, browser):
    hub.call(hub.tokens["ada"], "open_document", path="shown.centina", create=True)
    hub.call(hub.tokens["ada"], "write_html", html="<p>On the hub</p>")

    def visit(name):
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{hub.public}user/ada/centina/edit/shown.centina")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill("any")
        page.get_by_role("button", name="Sign in").click()
        return page

    with visit("ada") as page:
        page.locator(".centina-editor").frame_locator("iframe").get_by_text("On the hub").wait_for()
        page.get_by_role("button", name="Add page").click()
        page.get_by_role("button", name="Page: Page 2").wait_for()
        assert hub.call(hub.tokens["ada"], "get_history")["steps"][0]["by"] == "ada"
        page.goto(f"{hub.public}user/ada/lab/tree/shown.centina")
        page.locator(".centina-tab .centina-editor").frame_locator("iframe").get_by_text("On the hub").wait_for()
    with visit("bob") as page:
        page.get_by_text("403").first.wait_for()
