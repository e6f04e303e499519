"""Exported slides in other people's programs: LibreOffice, a validator of Open XML, and a reader of embedded fonts."""

import io
import os
import subprocess
import sys
import zipfile

import pytest
from downloads import cached, debian_packages
from office import SLIDES, differing_share, embedded_fonts, exported, on_canvas, rendered
from PIL import ImageFilter

pytestmark = pytest.mark.extended

VALIDATOR = ("openxml-audit==0.8.0",)
"""It holds the schemas and the rules of Microsoft's Open XML SDK."""
VALIDATE = "import sys, openxml_audit; print(*openxml_audit.validate_pptx(sys.argv[1]).errors, sep='\\n', end='')"


@pytest.fixture
def deck(design):
    """The tests' own slides as one file, and their frames."""
    pages = [file.read_text("utf-8") for file in sorted(SLIDES.glob("*.html"))]
    ids = [design.call("write_html", html=html)["ids"][0] for html in pages]
    design.call("annotate", notes=[{"nodeId": ids[0], "text": "Say hello"}])
    return exported(design, ids)[0], ids


def faults_in(file):
    with cached("openxml-audit", sys.version, *VALIDATOR) as (folder, is_new):
        if is_new:
            subprocess.run(
                [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, *VALIDATOR], check=True
            )
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.check_output([sys.executable, "-c", VALIDATE, file], env=environment, text=True)


def test_libreoffice_draws_the_slides_as_the_canvas_does(design, deck, tmp_path):
    debian_packages("libreoffice-impress")
    data, ids = deck
    [slides] = rendered([data], tmp_path)
    blur = ImageFilter.GaussianBlur(2)  # The two programs draw the edges of letters differently.
    pairs = zip(slides, (on_canvas(design, id) for id in ids), strict=True)
    shares = [differing_share(slide.filter(blur), canvas.filter(blur)) for slide, canvas in pairs]
    assert max(shares) < 0.015, shares


def test_the_file_is_valid_open_xml_and_its_fonts_can_be_read(deck, tmp_path):
    data, _ = deck
    (tmp_path / "deck.pptx").write_bytes(data)
    assert faults_in(tmp_path / "deck.pptx") == ""

    archive = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(tmp_path / "broken.pptx", "w") as broken:
        for name in archive.namelist():
            broken.writestr(name, archive.read(name).replace(b"<a:spcAft>", b"<a:buNone/><a:spcAft>"))
    assert faults_in(tmp_path / "broken.pptx"), "the validator notices elements that are out of order"

    debian_packages("eot2ttf")
    (tmp_path / "font.eot").write_bytes(archive.read("ppt/fonts/font1.fntdata"))
    subprocess.run(["eot2ttf", "font.eot", "font.ttf"], cwd=tmp_path, check=True)
    assert (tmp_path / "font.ttf").read_bytes() in embedded_fonts(data)
