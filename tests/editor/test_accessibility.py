"""axe-core finds nothing serious in any panel, popover or dialog, in either theme, and Tab reaches every control.

The tests open whatever the editor offers, so a new panel joins them by being registered.
"""

import pytest
from accessibility import serious_findings
from kits import BUTTON, DIALOG
from kits import CARD as STAT_CARD
from playwright.sync_api import expect
from web_host import b64, image_bytes

CARD = """<div layer-name='Card' style='display:flex;gap:8px;width:240px;padding:16px;border:1px solid #cccccc;
  background:linear-gradient(#ffffff, #eeeeee);box-shadow:0 1px 2px #00000033;cursor:pointer'>
  <p layer-name='Words' style='color:#dddddd'>Hello</p></div>"""
OVERLAYS = ".popover, .dialog"


class Audit:
    def __init__(self, page):
        self.page, self.findings, self.seen = page, [], set()

    def check(self, name, selector=".shell"):
        self.seen.add(name)
        self.findings += [f"{name}: {each}" for each in serious_findings(self.page, selector)]

    def check_overlay(self, name):
        """Check the popover or dialog that is open, and close it by keyboard."""
        # Every menu is drawn by the same control.
        if name == "Main menu" or not self.page.get_by_role("menu").count():
            self.check(name, OVERLAYS)
        self.seen.add(name)
        self.page.keyboard.press("Escape")
        expect(self.page.locator(OVERLAYS)).to_have_count(0)

    def check_with_popovers(self, name, selector):
        """Check a part, and then each popover that a key opens from it and that has not been seen."""
        self.check(name, selector)
        for button in self.page.locator(selector).locator("button[aria-expanded=false]:enabled").element_handles():
            label = button.get_attribute("aria-label") or button.inner_text()
            if label in self.seen or not button.is_visible():
                continue
            button.press("Enter")
            if self.page.locator(OVERLAYS).count():
                self.check_overlay(label)


@pytest.fixture
def audit(panels):
    return Audit(panels.page)


@pytest.fixture
def ids(panels):
    """A design with something for every panel to show."""
    call, ids = panels.call, panels.write(CARD)
    call("set_variables", variables={"ink": {"values": {"Light": "#111111", "Dark": "#eeeeee"}}})
    for component in (STAT_CARD, BUTTON, {**DIALOG, "name": "Main"}):
        [ids["Main"]] = call("define_component", **component)["ids"]
    call("show_option", nodeId=ids["Main"], props={"danger": True})
    call("create_instance", componentId=ids["Main"], name="Instance")
    call("create_image", src=f"data:image/png;base64,{b64(image_bytes())}", name="Picture")
    board = call("create_artboard", name="Board", width=200, height=400)["id"]
    call("add_element", artboardId=board, type="device", name="Phone")
    call("add_locales", locales=["de-DE"])
    call("annotate", notes=[{"node": ids["Card"], "text": "Check this"}])
    call("save_version", name="First")
    call("finish_working_on_nodes")
    with panels.agent("Ada") as agent:
        agent("create_branch", name="Idea")
        agent("set_text_content", texts=[{"id": ids["Words"], "text": "Hi"}])
        yield ids


def test_an_empty_editor(panels, audit):
    expect(panels.page.get_by_role("heading", name="Start designing")).to_be_visible()
    for theme in ("dark", "light"):
        panels.page.emulate_media(color_scheme=theme)
        expect(panels.page.locator(".shell")).to_have_attribute("data-theme", theme)
    audit.check("empty")
    panels.page.keyboard.press("Shift+?")
    audit.check_overlay("shortcuts")
    panels.set("Command palette")
    audit.check_overlay("palette")
    assert not audit.findings, "\n".join(audit.findings)


def test_the_audit_finds_faults(panels, audit):
    faults = "<button></button><button tabindex=-1>Skip</button><p style='color:#222'>Dim in the dark theme</p>"
    panels.page.locator(".panel.right").evaluate("(panel, html) => { panel.innerHTML = html }", faults)
    audit.check("faults", ".panel.right")
    kinds = [each.split(": ")[1] for each in audit.findings]
    assert kinds == ["light button-name", "dark color-contrast", "needs a pointer"]


def test_the_top_bar_and_every_tab(panels, ids, audit):
    audit.check_with_popovers("top bar", ".top-bar")
    for tab in panels.page.locator(".tabs button").all():
        tab.press("Enter")
        expect(panels.page.locator(".panel.left [aria-busy=true]")).to_have_count(0)
        audit.check_with_popovers(tab.inner_text(), ".panel.left")
    assert {"Main menu", "Layers", "History", "Store"} <= audit.seen
    assert not audit.findings, "\n".join(audit.findings)


def test_the_inspector_of_every_kind_of_layer(panels, ids, audit):
    panels.select("Card")
    panels.set("Add a state or breakpoint")
    panels.menu("Before")
    panels.set("Width", "wide")
    expect(panels.page.locator(".toast[data-kind=error]")).to_be_visible()
    audit.check("toasts", ".toasts, .dock, .stage-overlay")
    for name in ("Card", "Words", "Main", "Instance", "Picture", "Board", "Phone"):
        panels.select(name)
        while (closed := panels.inspector.locator("[aria-label^='More '][aria-pressed=false]")).count():
            closed.first.press("Enter")
        audit.check_with_popovers(name, ".panel.right .section, .panel.right .subject")
    assert {"Fill picker", "Add a prop", "Swap component: Main"} <= audit.seen
    assert not audit.findings, "\n".join(audit.findings)


def test_every_dialog_and_further_panel(panels, ids, audit):
    page = panels.page
    page.on("filechooser", lambda chooser: None)
    panels.select("Card")
    panels.set("Command palette")
    page.keyboard.type("…")
    expect(page.locator("[role=option]").first).to_contain_text("…")
    commands = page.locator("[role=option] .label").all_inner_texts()
    page.keyboard.press("Escape")
    for command in commands:
        panels.set("Command palette")
        page.keyboard.type(f"{command}\n")
        expect(page.get_by_role("dialog", name="Command palette")).to_have_count(0)
        panels.editor.settle()
        if page.locator(OVERLAYS).count():
            audit.check_overlay(command)
    for command, name in (("Timeline", "Timeline"), ("Chat", "Chat")):
        panels.set("Command palette")
        page.keyboard.type(f"{command}\n")
        expect(page.get_by_role("region", name=name)).to_be_visible()
        audit.check_with_popovers(name, f"section[aria-label={name}]")
    assert {"Save a version…", "Add languages…", "Insert icon…", "Insert component…"} <= audit.seen
    assert not audit.findings, "\n".join(audit.findings)
