"""A person downloads and copies a layer as SVG."""

from playwright.sync_api import expect


def test_a_person_downloads_and_copies_svg(panels):
    panels.write("<p layer-name='Slogan' style='padding:20px;background:conic-gradient(red,blue)'>Hello</p>")
    panels.select("Slogan")
    panels.set("Export format", "SVG")
    panels.set("Outline text")
    with panels.page.expect_download() as event:
        panels.page.get_by_role("button", name="Export", exact=True).click()
    assert event.value.suggested_filename == "Slogan.svg"
    assert 'aria-label="Hello"' in event.value.path().read_text()
    expect(panels.page.get_by_text("so that part of “Slogan” is a picture")).to_be_visible()

    panels.layer("Slogan").click(button="right")
    panels.menu("Copy as")
    panels.page.get_by_role("menuitem", name="Copy as SVG", exact=True).click()
    expect(panels.page.get_by_text("Copied as SVG")).to_be_visible()
    copied = panels.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("<svg ") and ">Hello</text>" in copied
