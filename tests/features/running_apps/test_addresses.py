"""The rule for addresses holds for all that a page asks for. Every server here is the test's own, on loopback."""

import asyncio
import json
import os
import socket
from ipaddress import ip_address
from pathlib import Path

import pytest
from hosting import Hosted

from centina_lab.core.workspace.settings import Settings
from centina_lab.features.running_apps import addresses
from centina_lab.features.running_apps.addresses import Address, AddressRule, Verdict


def rule(*allowed_hosts, **settings):
    return AddressRule(Settings(Path(), "http://127.0.0.1:8888/", allowed_hosts=allowed_hosts, **settings))


@pytest.mark.parametrize(
    ("allowed", "address", "ips", "verdict"),
    [
        ((), "example.com:443", ["93.184.216.34"], Verdict.ALLOWED),
        ((), "example.com:8888", ["93.184.216.34"], Verdict.ALLOWED),
        ((), "example.com:80", ["93.184.216.34", "10.0.0.1"], Verdict.PRIVATE),
        ((), "example.com:80", ["::ffff:127.0.0.1"], Verdict.PRIVATE),
        (["localhost:5173"], "example.com:5173", ["127.0.0.1"], Verdict.PRIVATE),
        (["127.0.0.1:5173"], "[::1]:5173", ["::1"], Verdict.ALLOWED),
        (["[::1]:5173"], "shop.localhost:5173", ["127.0.0.1"], Verdict.ALLOWED),
        (["127.0.0.1:5173"], "localhost:5174", ["127.0.0.1"], Verdict.PRIVATE),
        (["Wiki:80"], "wiki:81", ["10.0.0.1"], Verdict.PRIVATE),
        (["Wiki"], "wiki:81", ["10.0.0.1"], Verdict.ALLOWED),
        (["::1"], "localhost:81", ["::1"], Verdict.ALLOWED),
        (["localhost"], "localhost:8888", ["::1"], Verdict.OWN_PORT),
        (["alias"], "alias:8888", ["127.0.0.2"], Verdict.OWN_PORT),
        (["169.254.1.1"], "169.254.1.1:80", ["169.254.1.1"], Verdict.LINK_LOCAL),
        (["wiki"], "wiki:80", ["fe80::1"], Verdict.LINK_LOCAL),
        (["wiki"], "wiki:80", ["::ffff:169.254.1.1"], Verdict.LINK_LOCAL),
        (["wiki"], "wiki:80", ["64:ff9b::a9fe:101"], Verdict.LINK_LOCAL),
    ],
)
def test_the_decision(allowed, address, ips, verdict):
    """No connection is made."""
    assert rule(*allowed).judge(Address.parse(address), list(map(ip_address, ips))) is verdict


def test_a_name_cannot_change_its_answer_during_a_visit(monkeypatch):
    answers = iter(["93.184.216.34", "127.0.0.1"])

    async def resolve(host):
        return [ip_address(next(answers))]

    async def check_twice(rule):
        return [await rule.check("example.com", port) for port in (80, 81)]

    monkeypatch.setattr(addresses, "resolve", resolve)
    assert asyncio.run(check_twice(rule())) == [(Verdict.ALLOWED, [ip_address("93.184.216.34")])] * 2


def test_only_the_person_allows_an_address(design, cell, serve):
    app = serve("<p>Private</p>", allowed=False)
    assert f"`centina allow {app.address}`" in design.refused("capture_page", url=app.url)
    assert "Only the person" in design.refused("allow_address", address=app.address)
    claimer = design.another(commandLine=True)
    claimer._connection = design.hosted.host.connect(claimer._hear, claimer._closed, may_be_person=False)
    claimer.send(
        {"type": "hello", "cwd": str(design.folder), **claimer.hello, "actor": {"id": "c", "kind": "cell", "name": "C"}}
    )
    assert "has not allowed" in claimer.refused("capture_page", url=app.url)
    assert "Only the person" in claimer.refused("allow_address", address=app.address)
    [notice] = design.view().start("capture_page", {"url": app.url})()["notices"]
    assert notice["code"] == "address-not-allowed" and "centina allow" not in notice["text"]
    assert not app.connections

    assert cell.call("capture_page", url=app.url)["ids"]
    assert "has not allowed" in design.refused("capture_page", url=app.url)
    assert cell.call("allow_address", address=app.url)["addresses"] == [app.address]
    assert design.call("capture_page", url=app.url)["ids"]
    assert "Only the person" in design.refused("revoke_address", address=app.address)
    assert cell.call("revoke_address", address=f"[::1]:{app.port}")["addresses"] == []
    assert "has not allowed" in design.refused("capture_page", url=app.url)
    assert "not a host and a port" in cell.refused("allow_address", address="localhost:99999")


def test_an_app_that_listens_only_on_ipv6_loopback_is_reached_by_every_name(design, serve):
    try:
        app = serve("<p>Vite</p>", host="::1")
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    for host in ("localhost", "127.0.0.1", "[::1]"):
        assert design.call("capture_page", url=f"http://{host}:{app.port}/")["ids"]


def test_no_kind_of_request_reaches_an_address_that_is_not_allowed(design, serve):
    other = serve({}, allowed=False)
    secret = design.folder / "secret.html"
    secret.write_text("<p>Salaries</p>")
    with socket.socket(type=socket.SOCK_DGRAM) as stun:
        stun.bind(("127.0.0.1", 0))
        stun.setblocking(False)
        udp = f"127.0.0.1:{stun.getsockname()[1]}"
        page = f"""<link rel=prefetch href={other.url}><link rel=preconnect href={other.url}>
        <link rel=stylesheet href=/away>
        <img src={other.url}a><iframe src={other.url}b></iframe><iframe src="{secret.as_uri()}"></iframe>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["{other.url}c"]}}]}}</script>
        <script type=module>
        const ended = (source, ...types) =>
          new Promise(done => types.forEach(type => source.addEventListener(type, done)));
        navigator.sendBeacon("{other.url}d"); open("{other.url}e");
        const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:{udp}"}},
          {{urls: "turn:127.0.0.1:{other.port}?transport=tcp", username: "a", credential: "a"}}]}});
        peer.createDataChannel("a"); await peer.setLocalDescription();
        await Promise.allSettled([fetch("{other.url}f"), ended(new WebSocket("ws://{other.address}"), "close", "open"),
          ended(new EventSource("{other.url}g"), "error"), ended(new Worker("/worker.js"), "message"),
          new WebTransport("https://{udp}/").ready,
          navigator.serviceWorker.register("/service.js").then(() => navigator.serviceWorker.ready)]);
        document.body.append("All tried");
        </script>"""
        ask = f'fetch("{other.url}h").catch(() => 0)'
        app = serve(
            {
                "/": page,
                "/away": lambda request: request.answer(status=302, Location=other.url),
                "/worker.js": f"{ask}.then(() => postMessage(0))",
                "/service.js": f"oninstall = event => event.waitUntil({ask})",
            }
        )
        reply = design.call("capture_page", url=app.url, waitFor="All tried")
        with pytest.raises(BlockingIOError):
            stun.recv(1)
    assert {"/worker.js", "/service.js"} <= set(app.asked)
    assert other.connections == 0
    assert f"`centina allow {other.address}`" in " ".join(reply["warnings"])
    assert "Salaries" not in str(design.records())
    assert f"{other.address} is a private address" in design.refused("capture_page", url=f"{app.url}away")
    assert other.connections == 0


def test_a_visit_starts_with_no_cookies_or_storage(design, serve):
    app = serve(
        "<p id=p></p><script>p.append(`[${document.cookie}${localStorage.a ?? ''}]`);"
        "document.cookie = 'a=1'; localStorage.a = 1</script>"
    )
    for _ in range(2):
        [frame] = design.call("capture_page", url=app.url)["ids"]
        assert "[]" in design.call("get_tree_summary", nodeId=frame)


def test_jupyters_port_is_never_allowed_and_offline_nothing_is(serve, tmp_path):
    jupyter = serve("<p>Notebooks</p>", allowed=False)
    with Hosted(tmp_path, url=jupyter.url, offline=False, allowed_hosts=["localhost"]) as hosted:
        cell = hosted.link(kind="cell", document="a.centina")
        assert "never allowed" in cell.refused("capture_page", url=f"http://localhost:{jupyter.port}/")
        assert "never allowed" in cell.refused("allow_address", address=jupyter.address)
    with Hosted(tmp_path) as hosted:
        assert "offline" in hosted.link(kind="cell", document="a.centina").refused("capture_page", url=jupyter.url)
    assert not jupyter.connections


def test_another_jupyter_server_is_never_allowed_while_it_runs(design, serve, tmp_path):
    other = serve("<p>Notebooks</p>")
    announcement = tmp_path / "runtime" / f"jpserver-{os.getpid()}.json"
    announcement.write_text(json.dumps({"pid": os.getpid(), "port": other.port}))
    announcement.with_name("jpserver-1.json").write_text("{")
    assert "never allowed" in design.refused("capture_page", url=other.url)
    assert not other.connections
    os.utime(announcement, (1e9, 1e9))  # An earlier process with that id left it.
    assert design.call("capture_page", url=other.url)["ids"]


@pytest.mark.parametrize(
    "url",
    [
        "data:text/html,a",
        "javascript:alert()",
        "about:blank",
        "chrome://version",
        "http://",
        "a b",
        "http://[",
        "file://[",
    ],
)
def test_other_schemes_are_refused(design, url):
    assert "neither an http or https address" in design.refused("capture_page", url=url)
