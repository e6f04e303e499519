"""A person lays a running page over a frame, and goes through the differences."""

import io

import pytest
from accessibility import serious_findings
from apps import served
from orders_page import PLAN_DESIGN, plan_page
from PIL import Image
from playwright.sync_api import expect
from real_lab import Lab


@pytest.fixture(scope="module")
def editor_server(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("online-lab"))
    lab.environment["CENTINA_OFFLINE"] = "0"
    yield lab.start()
    lab.stop()


def test_a_page_is_laid_over_its_frame_until_it_matches(editor, panels):
    page = editor.page
    [frame] = editor.call("write_html", html=PLAN_DESIGN)["ids"]
    editor.select(frame)
    editor.stage.focus()
    editor.press("Shift+1")
    picture = page.get_by_role("img", name="The running page")

    def shown_color():
        """Near the frame's lower right corner, which has only its background."""
        box = picture.bounding_box()
        clip = {"x": box["x"] + box["width"] * 0.9, "y": box["y"] + box["height"] * 0.75, "width": 1, "height": 1}
        return Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB").getpixel((0, 0))

    with served({"/": plan_page("h1 { margin-bottom: 40px } body { background: #eef200 }")}) as app:
        editor.press("ControlOrMeta+k")
        page.keyboard.type("Compare with a running page")
        page.keyboard.press("Enter")
        page.get_by_role("dialog").get_by_label("Address").fill(app.url)
        page.keyboard.press("Enter")
        page.get_by_role("dialog", name=f"Allow {app.address}?").get_by_role("button", name="Allow").click()
        rows = page.get_by_role("region", name="Differences").get_by_role("listitem")
        expect(rows).to_contain_text(["margin-bottom", "background-color"], timeout=90_000)
        assert not serious_findings(page, ".comparison, .comparison-bar")

        assert shown_color() == pytest.approx((0xEE, 0xF2, 0x80), abs=12)
        page.get_by_label("Opacity of the page").press("End")
        assert shown_color() == pytest.approx((0xEE, 0xF2, 0), abs=12)
        panels.set("Difference")
        assert shown_color() == pytest.approx((0, 0, 0xFF), abs=12)
        panels.set("Swipe")
        assert shown_color() == pytest.approx((0xEE, 0xF2, 0), abs=12)
        box = picture.bounding_box()
        middle = box["y"] + box["height"] / 2
        panels.drag((box["x"] + box["width"] / 2, middle), (box["x"] + box["width"] * 0.97, middle))
        assert shown_color() == pytest.approx((0xEE, 0xF2, 0xFF), abs=12)

        rows.first.get_by_role("button").click()
        panels.has_selection(editor.children(frame)[0])

        app.pages["/"] = plan_page()
        panels.set("Compare again")
        expect(page.get_by_role("button", name="The page matches")).to_be_visible(timeout=90_000)
        expect(rows).to_have_count(0)
        panels.set("End the comparison")
        expect(picture).to_have_count(0)
