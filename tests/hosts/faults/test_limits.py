"""Each stated limit is refused by a server that has no memory for what lies beyond it."""

import gzip
import json
import zlib

import pytest
import websocket
from machine import refusal
from systems import linux_only
from web_host import web_host

from centina_lab.core.model.errors import UnavailableError
from centina_lab.core.model.limits import MAX_DEPTH, MAX_NODES

pytestmark = linux_only("it sets the limits of a running process")

CAP_MEGABYTES = 200
MEGABYTE = b" " * 2**20


@pytest.fixture(autouse=True)
def capped(server, client):
    """The browser starts first, as it reserves far more address space than it uses."""
    client.call("create_box")
    with server.memory_capped(CAP_MEGABYTES):
        yield
    assert client.result("create_box")["worldRect"]


def test_the_cap_bites_and_running_out_is_explained(client, file):
    with (huge := file.with_name("huge.centina")).open("wb") as sparse:
        sparse.truncate(2 * CAP_MEGABYTES * 2**20)
    with pytest.raises(UnavailableError, match="ran out of memory"):
        client.call("open_document", {"path": str(huge)})


def test_a_request(server, client, file):
    body = (MEGABYTE for _ in range(CAP_MEGABYTES + 50))
    response = server.request("POST", "centina/mcp", server.token, content=body)
    assert (response.status_code, response.json()["message"]) == (413, "A request may have 32 MiB at most.")

    address = f"ws{server.url.removeprefix('http')}centina/socket"
    link = websocket.create_connection(address, 60, header={"Authorization": f"Bearer {server.token}"})
    link.sock.sendall(b"\x81\xff" + (2**30).to_bytes(8, "big"))  # The head of a text frame of 1 GiB.
    assert link.recv_frame().data[:2] == (1009).to_bytes(2, "big")
    link.shutdown()

    for tool, name in (("write_html", "huge.html"), ("upload_asset", "huge.png")):
        with file.with_name(name).open("wb") as sparse:
            sparse.truncate(2**30)
        assert "limit" in refusal(client, tool, path=sparse.name)


def test_nodes_in_markup(client):
    assert "200,000" in refusal(client, "write_html", html="<br>" * 10 * MAX_NODES)
    # A parser opens each unclosed <b> again in every paragraph, so these few tags make 217,000 elements.
    unclosed = "".join(f"<b id={number}>" for number in range(30))
    assert "200,000" in refusal(client, "write_html", html=f"<p>{unclosed}" + "<p>x" * 7000)


def test_nodes_that_multiply(client):
    [row] = client.result("write_html", {"html": f"<div>{'<div></div>' * 999}</div>"})["ids"]
    assert "200,000" in refusal(client, "repeat_node", nodeId=row, keys=list(map(str, range(5000))), columns={})


def test_nodes_in_a_file(client, file):
    design = json.loads(file.read_bytes())
    page = client.result("ping")["page"]
    node = json.dumps({"kind": "node", "type": "box", "name": "", "place": [page, "a0"]}, separators=(",", ":"))
    nodes = "".join(f'"n{number}":{node},\n' for number in range(3 * MAX_NODES))
    file.with_name("b.centina").write_text(json.dumps(design).replace('"records": {', f'"records":{{\n{nodes}'))
    assert "200,000" in refusal(client, "open_document", path=str(file.with_name("b.centina")))


def test_nesting(client):
    for html in ("<div>" * (MAX_DEPTH + 2), "<div>" * 20_000, f"<?xml version='1.0'?><svg>{'<g>' * 3000}"):
        assert f"{MAX_DEPTH} deep" in refusal(client, "write_html", html=html)
    half = "<div>" * 200 + "<div layer-name='End'></div>"
    upper, lower = (client.result("write_html", {"html": half}) for _ in range(2))
    moves = [{"id": lower["ids"][0], "parentId": upper["named"]["End"]}]
    assert f"limit is {MAX_DEPTH}" in refusal(client, "move_nodes", moves=moves)
    assert f"limit is {MAX_DEPTH}" in refusal(client, "write_html", html=half, targetId=upper["named"]["End"])


def test_a_fetched_image(client):
    packer = zlib.compressobj(1, wbits=31)
    bomb = b"".join(packer.compress(MEGABYTE) for _ in range(CAP_MEGABYTES + 50)) + packer.flush()
    with web_host() as host:
        for url in (
            host.serve("/endless.png", lambda: iter(lambda: MEGABYTE, None)),
            host.serve("/packed.png", gzip.compress(bomb), Content_Encoding="gzip, gzip"),
        ):
            [id] = client.result("write_html", {"html": f"<img src='{url}'>"})["ids"]
            assert "limit of 8 MB" in json.dumps(client.result("embed_images", {"ids": [id]})["failures"])


def test_an_export(client):
    id = client.result("create_box", {"layout": {"width": 100_000, "height": 100_000}})["id"]
    assert "64 megapixels" in refusal(client, "export_png", nodeId=id)
    assert "64 megapixels" in refusal(client, "export_png", nodeId=id, scale=0.0801)
