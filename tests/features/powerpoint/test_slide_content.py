"""What the layers of a frame become in PowerPoint."""

import base64
import io

import pytest
from office import EMU_PER_PIXEL
from PIL import Image
from pptx.enum.shapes import MSO_SHAPE, MSO_SHAPE_TYPE, PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN


def pixels(shape):
    return [side / EMU_PER_PIXEL for side in (shape.left, shape.top, shape.width, shape.height)]


def picture_uri(format, size=(200, 100), **options):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, format, **options)
    return f"data:image/{format.lower()};base64,{base64.b64encode(file.getvalue()).decode()}"


def test_text_is_paragraphs_of_runs_with_a_title_bullets_and_a_number(sample):
    made = sample("text")
    assert made.slide.shapes.title.text == "Harbour traffic grew in every season"
    [heading] = made.slide.shapes.title.text_frame.paragraphs[0].runs
    assert (heading.font.name, heading.font.size.pt, heading.font.bold) == ("Source Serif 4 SemiBold", 39, True)
    assert made.find("Headline", ".//a:r/a:rPr/@spc") == ["-75"]

    story = made["Lead"].text_frame
    lead, detail = story.paragraphs
    assert story.word_wrap and "\v" not in story.text
    assert lead.text.startswith("Ferries carried a fifth more people than the year before, and the night service paid")
    assert [run.text for run in lead.runs if run.font.bold] == ["a fifth more people"]
    assert [run.text for run in lead.runs if run.font.italic] == ["night service"]
    assert [run.hyperlink.address for run in lead.runs if run.hyperlink.address] == [
        "https://example.com/report?year=2&part=a%20b"
    ]
    assert lead.line_spacing * 1.2 == pytest.approx(1.45, abs=0.02)
    assert detail.space_before.pt == pytest.approx(13.5, abs=1)
    for mark, words in {"@baseline": "2", "a:highlight": "eleven percent", "@strike": "old"}.items():
        assert made.find("Lead", f".//a:r[a:rPr/{mark}]/a:t/text()") == [words]
    assert made.find("Arabic", ".//a:pPr/@rtl | .//a:pPr/@algn | .//a:rPr/@lang") == ["r", "1", "ar"]
    assert made["Quote"].text_frame.paragraphs[0].alignment == PP_ALIGN.CENTER
    assert made["Code"].text == "for route in routes:\n    total += route.trips\n\nprint(total)"

    findings = made["Findings"]
    assert findings.placeholder_format.type == PP_PLACEHOLDER.BODY
    assert [each.level for each in findings.text_frame.paragraphs] == [0, 0, 1, 1, 0]
    assert made.find("Findings", ".//a:buChar/@char") == list("••◦◦•")
    assert made["Steps"].text == "Order a third boat\nLengthen the pier"
    assert made.find("Steps", ".//a:buAutoNum/@*") == ["arabicPeriod", "3"] * 2
    assert made["Number"].placeholder_format.type == PP_PLACEHOLDER.SLIDE_NUMBER
    assert made.find("Number", ".//a:fld[@type='slidenum']/a:t/text()") == ["1"]
    assert made["Number"].text == "1 / 4"


def test_boxes_are_shapes_that_hold_their_words(sample):
    made = sample("shapes")
    assert made.slide.element.xpath("p:cSld/p:bg//a:gs/a:srgbClr/@val") == ["EEF3FF", "FFFFFF"]
    card = made["Card"]
    assert card.auto_shape_type == MSO_SHAPE.ROUNDED_RECTANGLE
    assert card.adjustments[0] * card.height / EMU_PER_PIXEL == pytest.approx(16, abs=0.1)
    assert card.text.startswith("Reach\nThree new piers")
    assert made.find("Card", ".//a:outerShdw/@blurRad | .//a:outerShdw/@dir") == [str(24 * EMU_PER_PIXEL), "5400000"]
    button = made["Button"].text_frame
    assert (button.text, button.vertical_anchor) == ("Approve", MSO_ANCHOR.MIDDLE)
    assert button.paragraphs[0].alignment == PP_ALIGN.CENTER
    assert (made["Step"].auto_shape_type, made["Step"].text) == (MSO_SHAPE.OVAL, "7")
    assert made["Band"].auto_shape_type == MSO_SHAPE.ROUND_2_SAME_RECTANGLE
    assert made.find("Blend", ".//a:gs/a:srgbClr/@val | .//a:lin/@ang") == ["2B4FD8", "E4572E", "0"]
    assert made["Dashed"].line.width == 2 * EMU_PER_PIXEL and made.find("Dashed", ".//a:custDash")
    assert (made["Stamp"].text, made["Stamp"].rotation) == ("DRAFT", pytest.approx(348, abs=0.01))
    assert made.find("Faded", ".//a:alpha/@val") == ["40000"]
    assert {made[name].shape_type for name in ("Faded", "Arrow", "Slant")} == {MSO_SHAPE_TYPE.FREEFORM}
    assert made["Bleed"].auto_shape_type == MSO_SHAPE.OVAL
    assert [shape.name for shape in made["Cards"].shapes] == ["Card", "Callout", "Banded"]
    assert [each.auto_shape_type for each in made.shapes if getattr(each, "text", "") == "On time"] == [
        MSO_SHAPE.ROUNDED_RECTANGLE
    ]

    pictures = [shape for shape in made.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]
    assert [each.name for each in pictures] == ["Glow", "Dial"]
    glow = Image.open(io.BytesIO(pictures[0].image.blob))
    assert glow.getpixel((0, 0))[3] == 0 and glow.getpixel((glow.width // 2, glow.height // 2))[3] > 250
    blur, dial = made.warnings
    assert "a blur" in blur and "Glow" in blur and "conic" in dial and "Dial" in dial


def test_a_table_keeps_its_merged_cells_fills_and_borders(sample):
    made = sample("table")
    table = made["Routes"].table
    assert table.first_row and (len(table.rows), len(table.columns)) == (4, 5)
    assert [cell.text for cell in table.rows[3].cells] == ["South", "Market line", "4,020", "+31%", "Growing"]
    assert (table.cell(0, 2).span_width, table.cell(1, 0).span_height) == (2, 2)
    assert table.cell(0, 3).is_spanned and table.cell(2, 0).is_spanned
    assert str(table.cell(0, 0).fill.fore_color.rgb) == "16324F"
    assert table.cell(1, 2).text_frame.paragraphs[0].alignment == PP_ALIGN.RIGHT
    assert made.find("Routes", "(.//a:tr[3]/a:tc[2]//a:lnB)/@w") == [str(2 * EMU_PER_PIXEL)]
    assert made.texts == ["Trips by route", "Full"]


def test_a_drawing_is_a_group_of_shapes_with_real_text(sample):
    made = sample("chart")
    chart = made["Passengers"]
    assert chart.shape_type == MSO_SHAPE_TYPE.GROUP
    assert made.find("Passengers", "p:nvGrpSpPr/p:cNvPr/@descr") == ["Passengers rise in each quarter"]
    assert made.texts[1:] == ["Q1", "Q2", "Q3", "Q4", "300", "200", "100", "Thousands", "94%"]
    assert made["Thousands"].rotation == 270
    assert made["Q1"].text_frame.paragraphs[0].runs[0].font.size.pt == 15
    assert len(made.find("Passengers", ".//p:sp[.//a:gradFill]//a:prstGeom[@prst='rect']")) == 4
    assert made.find("Passengers", ".//p:cxnSp") and made.find("Passengers", ".//a:prstGeom[@prst='ellipse']")
    [trend] = [each for each in made.shapes if each.element.xpath("p:spPr/a:ln//a:srgbClr[@val='FDB022']")]
    assert pixels(trend)[0] == pytest.approx(72 + 100, abs=1), "the line is cut to the plot"
    assert not made.slide.element.xpath("//p:pic") and not made.warnings


def test_pictures_keep_their_file_with_a_crop_corners_and_alt_text(frame, export):
    sideways = Image.Exif()
    sideways[0x0112] = 6
    square = "position: absolute; top: 20px; width: 100px; height: 100px"
    drawing = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'%3E"
    drawing += "%3Ccircle r='9'/%3E%3C/svg%3E"
    made = export(
        frame(
            f"""<img layer-name="Photo" alt="A red &amp; wide flag" src="{picture_uri("PNG")}"
              style="{square}; left: 30px; object-fit: cover; border-radius: 20px; opacity: 0.5">
            <img layer-name="Web" src="{picture_uri("WEBP")}" style="{square}; left: 200px; object-fit: contain">
            <img layer-name="Phone" src="{picture_uri("JPEG", exif=sideways)}" style="{square}; left: 400px">
            <img layer-name="Vector" src="{drawing}" style="{square}; left: 600px">""",
            f"background: url({picture_uri('JPEG')}) center / cover",
        )
    )
    photo = made["Photo"]
    assert pixels(photo) == [30, 20, 100, 100] and photo.image.size == (200, 100)
    assert (photo.crop_left, photo.crop_right, photo.crop_top) == (0.25, 0.25, 0)
    assert photo.auto_shape_type == MSO_SHAPE.ROUNDED_RECTANGLE
    assert made.find("Photo", ".//@descr | .//a:alphaModFix/@amt") == ["A red & wide flag", "50000"]
    assert (made["Web"].image.ext, pixels(made["Web"])) == ("png", [200, 45, 100, 50])
    assert made["Phone"].image.size == (100, 200)
    assert made["Vector"].image.ext == "png" and "an SVG file" in made.warnings[0]
    assert made.slide.element.xpath("p:cSld/p:bg//a:blip") and len(made.shapes) == 4


def test_lettering_is_kept_or_its_loss_is_told(frame, export):
    made = export(
        frame(
            """<h1 layer-name="Spaced" style="word-spacing: 20px; font-variant: small-caps">Far apart</h1>
            <div layer-name="Over" style="text-decoration: overline; text-shadow: 1px 1px red, 2px 2px blue">Over</div>
            <div layer-name="Digits" style="font: 20px Inter; font-variant-numeric: tabular-nums">1,110</div>
            <div layer-name="Words" style="font: 20px Inter; font-variant-numeric: tabular-nums">None</div>
            <div layer-name="Mixed" lang="ja">これは日本語の段落です Q3</div>
            <svg layer-name="Labels" width="400" height="200"><linearGradient id="g"><stop stop-color="red"/>
              <stop offset="1"/></linearGradient><text y="30" fill="none" stroke="red">Hollow</text>
              <text y="70" stroke="white" stroke-width="4" paint-order="stroke">Halo</text>
              <text y="110" fill="url(#g)">Gradient</text><text y="150" x="0 100 200">abc</text></svg>"""
        )
    )
    assert made["Spaced"].text == "Far apart" and made.find("Spaced", ".//a:rPr/@spc") == ["0", "1500", "0"]
    assert set(made.find("Spaced", ".//a:rPr/@cap")) == {"small"}
    assert made.find("Mixed", ".//a:r//a:latin/@typeface") == ["Arial"]
    assert made.find("Hollow", ".//a:rPr/a:ln//@val")[0] == "FF0000"
    assert made.find("Halo", ".//a:rPr//a:glow/@rad") == [str(2 * EMU_PER_PIXEL)]
    assert made.slide.element.xpath("count(//p:pic)") == 2
    assert [each for each in made.warnings if "not in the file" not in each][1:] == [
        "To stay editable in PowerPoint, “Over” lost the line over the words.",
        "To stay editable in PowerPoint, “Over” lost all but one shadow of the words.",
        "To stay editable in PowerPoint, “Digits” lost digits of equal width.",
    ]
    assert any("text effect" in each and "Labels" in each for each in made.warnings)


def test_bars_in_cells_are_rectangles_and_ruled_words_stay_in_their_cell(frame, export):
    bar = "background: linear-gradient({}, red 25%, transparent 25%); width: 200px; height: 40px; padding: 0"
    made = export(
        frame(
            f"""<table layer-name="Table" style="border-spacing: 0">
            <tr><td layer-name="Right" style="{bar.format("90deg")}">1</td>
            <td layer-name="Up" style="{bar.format("0deg")}">2</td></tr>
            <tr><td colspan="2"><div style="border-bottom: 2px solid">Both</div></td></tr></table>
            <pre layer-name="Code" style="font-size: 40px">print(title)</pre>"""
        )
    )
    assert (pixels(made["Right"]), pixels(made["Up"])) == ([0, 0, 50, 40], [200, 30, 200, 10])
    assert not made.slide.element.xpath("//a:gradFill")
    assert [cell.text for cell in made["Table"].table.iter_cells()] == ["1", "2", "Both", ""]
    assert made.slide.shapes.title is None


def test_connectors_are_attached_to_their_shapes(design, frame, export):
    box = "<div layer-name='{0}' style='position: absolute; left: {1}px; top: {2}px; padding: 20px;"
    box += " background: #ddd'>{0}</div>"
    id = frame(box.format("Ask", 100, 100) + box.format("Build", 400, 220) + box.format("Ship", 300, 440))
    ask, build, ship = (design.call("find_nodes", name=name)["nodes"][0]["id"] for name in ("Ask", "Build", "Ship"))
    design.call("connect_nodes", fromId=ask, toId=build, label="then")
    design.call("connect_nodes", fromId=build, toId=ship, arrow="both")
    made = export(id)
    first, second = made.slide.element.xpath("//p:cxnSp")
    ids = {name: str(made[name].shape_id) for name in ("Ask", "Build", "Ship")}
    assert first.xpath(".//a:stCxn/@* | .//a:endCxn/@*") == [ids["Ask"], "3", ids["Build"], "1"]
    assert second.xpath(".//a:stCxn/@* | .//a:endCxn/@*") == [ids["Build"], "2", ids["Ship"], "0"]
    assert [len(each.xpath(".//a:headEnd | .//a:tailEnd")) for each in (first, second)] == [1, 2]
    assert "then" in made.texts


def test_a_slide_with_an_effect_over_all_of_it_stays_editable(frame, export):
    made = export(frame("<h1>Plain words</h1>", "background: #fee; filter: grayscale(1)"))
    assert made.slide.shapes.title.text == "Plain words" and not made.slide.element.xpath("//a:blip")
    assert made.warnings == ["To stay editable in PowerPoint, “Slide” lost a filter."]


def test_what_is_cut_off_is_left_out_and_told(frame, export):
    rows = "".join(f"<tr><td style='height: 50px; padding: 0'>Row {number}</td></tr>" for number in range(30))
    made = export(
        frame(
            f"""<p layer-name="Short" style="margin: 0; height: 60px; line-height: 30px;
              overflow: hidden">a<br>b<br>c</p>
            <p layer-name="Narrow" style="margin: 0; height: 30px; width: 120px; overflow: hidden; white-space: nowrap;
              text-overflow: ellipsis">Words that go on and on</p>
            <table layer-name="Long" style="border-collapse: collapse">{rows}</table>"""
        )
    )
    assert made["Short"].text.split() == ["a", "b"]
    assert made["Narrow"].text.startswith("Words") and made["Narrow"].text.endswith("…")
    assert [row.cells[0].text for row in made["Long"].table.rows] == [f"Row {number}" for number in range(9)]
    told = " ".join(made.warnings)
    assert "21 of 30 rows" in told and "“Short”, “Narrow”, “Long” is not in the file" in told


def test_a_clip_of_any_outline_becomes_the_shape(frame, export):
    cut = "width: 100px; height: 100px; background: red; clip-path: path('m10 10h60a20 20 0 0 1 0 40h-60z')"
    made = export(frame(f'<div layer-name="Tab" style="{cut}"></div><fieldset><legend>Who</legend>Me</fieldset>'))
    assert pixels(made["Tab"]) == pytest.approx([10, 10, 80, 40], abs=0.1)
    assert sorted(made.texts) == ["Me", "Who"]
