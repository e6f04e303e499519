"""A page is read once it has come to rest, in the state that its steps reach. One that cannot be is refused."""

import socket
import ssl
from base64 import b64encode
from hashlib import sha1

import certipy
import pytest
from actors import check_person_can_read

from centina_lab.features.running_apps import proxy, settling, steps, visit, watching
from centina_lab.features.running_apps.snapshot import format

JS = "text/javascript"


def captured(link, url, **args):
    reply = link.call("capture_page", url=url, **args)
    return link.call("get_tree_summary", nodeId=reply["ids"][0], maxDepth=30, fullText=True), " ".join(
        reply["warnings"]
    )


def hold(request):
    request.server.stopping.wait()


def stream(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
    while not request.server.stopping.wait(0.05):
        request.wfile.write(b"data: Streamed\n\n")


def chatter(request):
    key = sha1(f"{request.headers['Sec-WebSocket-Key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()
    request.wfile.write(b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
    request.wfile.write(b"Sec-WebSocket-Accept: " + b64encode(key) + b"\r\n\r\n")
    while not request.server.stopping.wait(0.05):
        request.wfile.write(b"\x81\x06Pushed")


def test_a_page_settles_although_it_polls_streams_blinks_and_spins(design, serve):
    page = """<style>@keyframes turn { to { rotate: 1turn } } @keyframes enter { from { opacity: 0 } }</style>
    <p id=a></p><p id=b></p><p id=c style="animation: enter 1000s" onanimationend="this.append('Entered')"></p>
    <input autofocus><div style="width:600px;height:300px;background:red;animation:turn 1s infinite"></div>
    <div id=spinner style="width:30px;height:30px;background:blue"></div><canvas id=noise width=600 height=300></canvas>
    <script>
    fetch("/poll"); setInterval(() => fetch(`/tick?${Date.now()}`), 100);
    new EventSource("/events").onmessage = ({data}) => a.textContent = data;
    new WebSocket(`ws://${location.host}/socket`).onmessage = ({data}) => b.textContent = data;
    (function draw(time) {
      spinner.style.rotate = `${time}deg`;
      Object.assign(noise.getContext("2d"), {fillStyle: `hsl(${time} 90% 50%)`}).fillRect(0, 0, 600, 300);
      requestAnimationFrame(draw);
    })(0);
    </script>"""
    app = serve({"/": page, "/poll": hold, "/tick": "", "/events": stream, "/socket": chatter})
    shown, warnings = captured(design, app.url)
    assert all(word in shown for word in ("Streamed", "Pushed", "Entered"))
    assert "kept moving" in warnings and "/poll" in warnings


def test_scripts_that_are_slow_to_arrive_count_against_no_limit(design, serve, monkeypatch):
    for limit in ("_NETWORK_SECONDS", "_MOVING_SECONDS"):
        monkeypatch.setattr(settling, limit, 1)

    def slow(code):
        return lambda request: request.server.stopping.wait(0.5) or request.answer(code, **{"Content-Type": JS})

    modules = {f"/{number}.js": slow(f"import '/{number + 1}.js'") for number in range(8)}
    app = serve({"/": "<p id=p>A</p><script type=module src=0.js></script>", **modules, "/8.js": "p.append('pp')"})
    assert "App" in captured(design, app.url)[0]


def test_a_dashboard_is_waited_for_while_it_says_that_it_is_running(design, serve):
    finish = "app.append(' Harvested'); app.dataset.testScriptState = 'notRunning'"
    app = serve(
        f"<p id=app data-test-script-state=running>Orchard</p><script>setTimeout(() => {{{finish}}}, 2500)</script>"
    )
    assert "Harvested" in captured(design, app.url)[0]


@pytest.mark.parametrize("query", ["my-card .ready", "All done", "Summary"])
def test_wait_for_takes_a_selector_or_words_also_in_a_shadow_root(design, serve, query):
    app = serve("""<summary>Start</summary><my-card id=card></my-card><script>setTimeout(() => {
      card.attachShadow({mode: "open"}).innerHTML = "<p class=ready>Summary: all done</p>";
      document.body.append("Late");
    }, 2000)</script>""")
    assert "Late" in captured(design, app.url, waitFor=query)[0]


FORM = """<body style="height:3000px"><button aria-label="Open menu" onclick="say('opened')">=</button>
<label>Name <input value=old onkeyup="if (event.key == 'Enter') say(`sent ${value}`)"></label>
<input type=password placeholder=Password oninput="say(`typed ${value.length}`)">
<label>Size <select onchange="say(`chose ${value}`)"><option>S<option value=l>Large</select></label>
<b onmouseenter="say('hovered')">Help</b><button disabled>Pay</button><a href=/next>Next</a><a href=/gone>Gone</a>
<iframe srcdoc="<button onclick=&quot;parent.say('framed')&quot;>Inner</button>"></iframe>
<div id=pane style="height:50px;overflow:auto" onscroll="say(`pane ${scrollTop}`)"><p style="height:900px"></p></div>
<p id=log></p><script>say = words => log.append(`${words}; `); onscroll = () => say(`at ${scrollY}`);
onkeyup = event => event.ctrlKey && event.key == "k" && say("palette")</script>"""


def test_steps_reach_a_state_and_a_password_is_not_stored(design, serve):
    app = serve({"/": FORM, "/next": "<p>Second page</p>"})
    given = [
        {"action": "click", "selector": "Open menu"},
        {"action": "type", "selector": "Name", "text": "Zoë"},
        {"press": "enter"},
        {"type": "Password", "text": "hunter2"},
        {"action": "select", "selector": "Size", "text": "Large"},
        {"hover": "b"},
        {"press": "ctrl+k"},
        {"click": "Inner"},
        {"scroll": "#pane", "y": 40},
        {"scroll": 300},
    ]
    shown, _ = captured(design, app.url, steps=given, waitFor="at 300")
    for words in ("opened", "sent Zoë", "typed 7", "chose l", "hovered", "framed", "palette", "pane 40", "at 300"):
        assert words in shown
    assert "hunter2" not in str(design.records())
    assert "Second page" in captured(design, app.url, steps=[{"click": "Next"}], waitFor="#pane")[0]


def test_no_step_stores_a_secret_that_the_layers_leave_out(design, serve):
    app = serve("""<input id=a autocomplete=one-time-code><input id=b autocomplete=cc-number>
    <input id=c style="-webkit-text-security:disc"><label id=d for=e>Key</label><input id=e type=PASSWORD>""")
    captured(design, app.url, steps=[{"type": f"#{id}", "text": "hunter2"} for id in "abcd"])
    assert "hunter2" not in str(design.records())


def redirect(to):
    return lambda request: request.answer(status=302, Location=to)


CHANGING = "<p id=p></p><script>setInterval(() => p.textContent = performance.now(), 10)</script>"
REFUSED = {
    "http-error": ({}, {}, "answered 404 Not Found"),
    "sign-in": ({"/": lambda request: request.answer("No", 401)}, {}, "bookmarklet"),
    "empty-error": ({"/": lambda request: request.answer("", 500)}, {}, "answered 500"),
    "endless-redirect": ({"/": redirect("/")}, {}, "redirects without end"),
    "redirect-to-file": ({"/": redirect("file:///a.html")}, {}, "not an http or https address"),
    "download": ({"/": lambda request: request.answer("a", **{"Content-Disposition": "attachment"})}, {}, "a download"),
    "no-answer": ({"/": hold}, {}, "did not answer"),
    "spins": ("<p>A</p><script>for (;;);</script>", {}, "kept it from answering"),
    "changes": (CHANGING, {}, "never settled: it kept changing"),
    "reloads": ("<p>A</p><script>setTimeout(() => location.reload(), 30)</script>", {}, "kept reloading"),
    "crashes": ("<script>for (const all = [];;) all.push(new Array(1e7).fill(1.5))</script>", {}, "crashed its tab"),
    "elements": ("<i></i>" * 600, {}, "more than the limit of 500"),
    "too-large-to-settle": ("<i></i>" * 600 + CHANGING, {}, "too large to capture"),
    "bytes": ({"/": "<img src=a.png>", "/a.png": bytes(3_000_000)}, {}, "limit of 2 MB"),
    "wait-for": ("<p>Sign in</p><script>null.a</script>", {"waitFor": "#app"}, "The page begins: “Sign in”"),
    "selector": ("<p>A</p>", {"selector": "#app"}, "No element of the page matches '#app'"),
    "bad-selector": ("<p>A</p>", {"selector": "p["}, "not a CSS selector"),
    "step-target": (FORM, {"steps": [{"hover": "b"}, {"click": "#no"}]}, "Step 2 found nothing to click"),
    "step-disabled": (FORM, {"steps": [{"click": "Pay"}]}, "it is disabled"),
    "step-to-error": (FORM, {"steps": [{"click": "Gone"}]}, "/gone answered 404"),
}
LIMITS = {
    "no-answer": [(watching, "ANSWER_SECONDS", 1)],
    "spins": [(watching, "SPIN_SECONDS", 1)],
    "changes": [(settling, "_MOVING_SECONDS", 3)],
    "reloads": [(settling, "_MOVING_SECONDS", 3), (settling, "_NETWORK_SECONDS", 3600)],
    "crashes": [(watching, "SPIN_SECONDS", 120)],
    "elements": [(settling, "MAX_NODES", 500)],
    "too-large-to-settle": [(format, "MAX_ELEMENTS", 500)],
    "bytes": [(proxy, "MAX_PAGE_BYTES", 2_000_000)],
    "wait-for": [(visit, "_WAIT_FOR_SECONDS", 2)],
    "selector": [(visit, "_SELECTOR_MS", 500)],
    "step-target": [(steps, "_TARGET_SECONDS", 1)],
}
"""Lower limits, so that the tests need not sit the real ones out."""


@pytest.mark.parametrize("case", REFUSED)
def test_a_page_that_cannot_be_read_is_refused_in_both_voices(design, serve, monkeypatch, case):
    pages, args, cause = REFUSED[case]
    for limit in LIMITS.get(case, ()):
        monkeypatch.setattr(*limit)
    box = design.box(width=10, height=10)
    before = design.records()
    reply = design.view().start("capture_page", {"url": serve(pages).url, **args})()
    assert cause in reply["error"]["message"]
    assert cause in reply["notices"][0]["text"]
    check_person_can_read(reply["notices"][0]["text"], design.stored.document)
    assert design.records() == before
    assert design.rect(box)[2:] == (10, 10)


def test_a_page_that_keeps_changing_can_be_taken_as_it_is_or_in_part(design, serve):
    app = serve(f"<h1>Still</h1>{CHANGING}")
    assert "kept moving" in captured(design, app.url, steps=[{"wait": 0}])[1]
    assert "Still" in captured(design, app.url, selector="h1")[0]


def test_a_closed_port_and_a_bad_certificate_are_named(cell, serve, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"localhost:{unused.getsockname()[1]}"
        assert f"Nothing listens at {address}" in cell.refused("capture_page", url=address)
    files = certipy.Certipy(store_dir=str(tmp_path)).create_ca("app")["files"]
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(files["cert"], files["key"])
    assert "is not trusted" in cell.refused("capture_page", url=f"https://{serve('<p>A</p>', tls=tls).address}")
