"""A person captures a running page by pasting its address or from a dialog, and tries a preview on it."""

import pytest
from accessibility import serious_findings
from apps import served
from playwright.sync_api import expect
from real_lab import Lab

SHOP = """<!doctype html><title>Shop</title><body style="font-family:sans-serif;margin:40px"><h1>Harbour shop</h1>
<button onclick="menu.hidden = false">Menu</button><p id=menu hidden>Rope and tackle</p><p id=stock></p>
<script>fetch("API").then(reply => reply.text()).then(text => stock.append(text), () => 0)</script>"""


@pytest.fixture(scope="module")
def editor_server(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("online-lab"))
    lab.environment["CENTINA_OFFLINE"] = "0"
    yield lab.start()
    lab.stop()


@pytest.fixture
def shop():
    stock = {"/": lambda request: request.answer("Nine in stock", **{"Access-Control-Allow-Origin": "*"})}
    with served(stock) as api, served({"/": SHOP.replace("API", api.url)}) as app:
        app.api = api
        yield app


def shows(editor, words):
    editor.until(lambda: editor.call("find_nodes", textValue=words, type="text")["nodes"], 90)


def run_action(editor, name):
    editor.stage.focus()
    editor.press("ControlOrMeta+k")
    editor.page.keyboard.type(name)
    editor.page.keyboard.press("Enter")


def test_a_pasted_address_is_captured_with_consent_and_again_with_the_apps_changes(editor, shop):
    page = editor.page
    page.evaluate("(text) => navigator.clipboard.writeText(text)", shop.url)
    editor.stage.focus()
    editor.press("ControlOrMeta+v")
    consent = page.get_by_role("dialog", name=f"Allow {shop.address}?")
    assert not serious_findings(page, "dialog")
    consent.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Paste as text").click()
    shows(editor, shop.url)
    assert not shop.connections
    editor.press("ControlOrMeta+z", "ControlOrMeta+v")
    consent.get_by_role("button", name="Allow").click()
    expect(page.get_by_role("progressbar", name="Capturing")).to_be_visible()
    page.get_by_role("button", name="Allow and capture again…").click(timeout=90_000)
    page.get_by_role("dialog", name=f"Allow {shop.api.address}?").get_by_role("button", name="Allow").click()
    shows(editor, "Nine in stock")
    [frame] = editor.roots()
    assert editor.selection == [frame]

    shop.pages["/"] = shop.pages["/"].replace("Harbour shop", "Quay shop")
    section = page.get_by_role("group", name="Running page")
    expect(section).to_contain_text(shop.url)
    section.get_by_role("button", name="Capture again").click()
    shows(editor, "Quay shop")
    assert editor.roots() == [frame]

    run_action(editor, "Allowed addresses")
    page.get_by_role("button", name=f"Remove {shop.address}").click()
    editor.until(lambda: editor.call("list_allowed_addresses")["addresses"] == [shop.api.address])
    assert not serious_findings(page, "dialog")


def test_the_dialog_takes_steps_and_a_preview_is_photographed_on_the_page(editor, shop):
    page = editor.page
    run_action(editor, "Capture a running page")
    page.get_by_role("dialog", name="Capture a running page").wait_for()
    page.keyboard.type(shop.address)
    page.get_by_role("dialog").get_by_label("Width").fill("600")
    page.get_by_role("button", name="Add a step").click()
    page.get_by_role("group", name="Step 1").get_by_label("Element").fill("Menu")
    assert not serious_findings(page, "dialog")
    page.keyboard.press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Allow").click()
    shows(editor, "Rope and tackle")
    assert editor.rect(editor.roots()[0])[2] == 600

    looks = [{"label": name.title(), "props": {"color": name}} for name in ("crimson", "teal")]
    editor.call("place_preview", instruction="A warmer title", action="styles", target="h1", variations=looks)
    bar = page.get_by_role("group", name="Preview")
    bar.get_by_role("button", name="Try on the page").click()
    bar.get_by_role("button", name="Teal, on the page").click(timeout=90_000)
    expect(page.get_by_role("img", name="The page: Teal")).to_have_js_property("naturalWidth", 600)
    assert not serious_findings(page, "dialog")
    page.keyboard.press("Escape")
    editor.until(lambda: editor.call("get_preview").get("look") == 2)
    assert not serious_findings(page, ".proposal")
