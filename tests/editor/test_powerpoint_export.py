"""Downloading slides from the inspector."""

import pptx

SLIDE = "<div layer-name='{0}' style='width: 640px; height: 360px; background: white'><h1>{0}</h1>{1}</div>"
GLOW = "<div layer-name='Glow' style='width: 40px; height: 40px; background: red; filter: blur(4px)'></div>"


def test_a_person_downloads_two_frames_as_slides_and_reads_the_warning(panels):
    panels.write(SLIDE.format("Opening", "") + SLIDE.format("Closing", GLOW))
    panels.select("Opening", "Closing")
    panels.set("Export format", "PowerPoint")
    with panels.page.expect_download() as event:
        panels.page.get_by_role("button", name="Export 2 layers").click()
    assert event.value.suggested_filename == "Opening.pptx"
    with open(event.value.path(), "rb") as file:
        assert [slide.shapes.title.text for slide in pptx.Presentation(file).slides] == ["Opening", "Closing"]
    panels.page.get_by_text("so that part of “Glow” is a picture").first.wait_for()
