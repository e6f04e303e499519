"""Opens exported presentations: with python-pptx to read them, and with LibreOffice to draw them."""

import base64
import io
import os
import struct
import subprocess
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pptx
import pypdfium2
from PIL import Image, ImageChops
from pptx.enum.shapes import MSO_SHAPE_TYPE

SLIDES = Path(__file__).parent / "slides"
EMU_PER_PIXEL = 9525
THRESHOLD = 48
"""A pixel differs if one of its channels does by more than this, of 255."""


def exported(design, ids, **args):
    """The file that `export_pptx` makes, and its warnings."""
    reply = design.call("export_pptx", ids=ids, save=False, **args)
    data = base64.b64decode(reply["data"])
    assert_sound(data)
    return data, reply["warnings"]


def assert_sound(data):
    """Check the rules between a file's parts that no schema states, and that make PowerPoint offer to repair it."""
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert len(names) == len({name.lower() for name in names})
    deck = opened(data)
    assert all(914_400 <= side <= 51_206_400 for side in (deck.slide_width, deck.slide_height))
    master_ids = deck.element.xpath("//p:sldMasterId/@id") + deck.slide_master.element.xpath("//p:sldLayoutId/@id")
    assert len(master_ids) == len(set(master_ids))
    for page in (*deck.slides, *deck.slide_layouts, deck.slide_master):
        root = page.element
        ids = root.xpath("//p:cNvPr/@id")
        assert len(ids) == len(set(ids))
        assert set(root.xpath("//a:stCxn/@id | //a:endCxn/@id")) <= set(ids)
        assert set(root.xpath("//@r:id | //@r:embed")) <= set(page.part.rels)
        assert not root.xpath("//p:grpSp//p:ph | //p:grpSp//a:tbl | //p:cxnSp//a:custGeom")
        for table in root.xpath("//a:tbl"):
            assert {len(row.tc_lst) for row in table.tr_lst} == {len(table.tblGrid)}
        for stops in root.xpath("//a:gsLst"):
            places = [int(stop.get("pos")) for stop in stops]
            assert len(places) > 1 and places == sorted(places)
    for slide in deck.slides:
        own, offered = (
            [(each.placeholder_format.idx, each.placeholder_format.type) for each in page.placeholders]
            for page in (slide, slide.slide_layout)
        )
        assert len(own) == len(dict(own)) and set(own) <= set(offered)


def opened(data):
    return pptx.Presentation(io.BytesIO(data))


def all_shapes(shapes):
    """Every shape, with those in groups, from the bottom up."""
    for shape in shapes:
        yield shape
        if shape.shape_type == MSO_SHAPE_TYPE.GROUP:
            yield from all_shapes(shape.shapes)


def embedded_fonts(data):
    """The TrueType files within a presentation."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wrapped = [archive.read(name) for name in archive.namelist() if name.endswith(".fntdata")]
    return [each[-struct.unpack_from("<I", each, 4)[0] :] for each in wrapped]


def rendered(files, folder, *, with_fonts=True):
    """The slides of each presentation as LibreOffice draws them, at 96 pixels to the inch.

    Debian's LibreOffice does not read embedded fonts, so `with_fonts` installs them for this run.
    """
    fonts = folder / "fonts"
    fonts.mkdir(parents=True)
    for number, data in enumerate(files):
        (folder / f"{number}.pptx").write_bytes(data)
    for number, font in enumerate({font for data in files for font in embedded_fonts(data)} if with_fonts else ()):
        (fonts / f"{number}.ttf").write_bytes(font)
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><include>/etc/fonts/fonts.conf</include><dir>{escape(str(fonts))}</dir></fontconfig>"
    )
    names = [f"{number}.pptx" for number in range(len(files))]
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to", "pdf"]
    environment = os.environ | {"FONTCONFIG_FILE": str(settings)}
    subprocess.run([*command, *names], cwd=folder, env=environment, check=True, capture_output=True, timeout=600)
    return [[_drawn(page) for page in pypdfium2.PdfDocument(folder / f"{number}.pdf")] for number in range(len(files))]


def _drawn(page):
    width, height = (round(side * 96 / 72) for side in page.get_size())
    # At twice the size, thin lines are not widened to a whole pixel.
    return page.render(scale=2 * 96 / 72).to_pil().convert("RGB").resize((width, height), Image.Resampling.BOX)


def on_canvas(design, id):
    """A frame as the canvas draws it, on white."""
    reply = design.call("export", ids=[id], path="frame.png", area="box", background="#ffffff", save=False)
    return Image.open(io.BytesIO(base64.b64decode(reply["files"][0]["data"]))).convert("RGB")


def differing_share(shown, wanted):
    """The share of the pixels that differ."""
    red, green, blue = ImageChops.difference(shown.resize(wanted.size), wanted).split()
    histogram = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(histogram[THRESHOLD + 1 :]) / sum(histogram)
