"""The `export` tool, in each of its formats."""

import base64
import io
import zipfile

import pytest
from PIL import Image
from pypdf import PdfReader
from reference import assert_alike, drawn

CARD = "<div layer-name='{}' style='width:60px;height:40px;border-radius:16px;background:{}'></div>"


@pytest.fixture
def cards(design):
    design.call("set_variables", variables={"paper": {"values": {"Light": "#ff0000", "Dark": "#000080"}}})
    html = CARD.format("Sign in", "var(--paper)") + CARD.format("Sign In!", "#00ff00")
    return design.call("write_html", html=html)["ids"]


def written(design):
    files = (file for file in design.folder.rglob("*") if file.is_file() and ".centina" not in str(file))
    return sorted(file.relative_to(design.folder).as_posix() for file in files)


@pytest.mark.parametrize(
    ("path", "format", "corner"),
    [("a.png", "PNG", 0), ("a.JPG", "JPEG", 255), ("a.jpeg", "JPEG", 255), ("out/a.webp", "WEBP", 0)],
)
def test_a_picture_has_the_format_of_its_suffix(design, cards, path, format, corner):
    result = design.call("export", ids=cards[:1], path=path, scale=2)
    picture = Image.open(design.folder / path)
    assert (picture.format, picture.size, result["path"]) == (format, (120, 80), str(design.folder / path))
    assert (result["mimeType"], result["files"][0]["width"]) == (Image.MIME[format], 120)
    assert result["url"].endswith(f"/{path}")
    assert picture.convert("RGBA").getpixel((60, 40)) == pytest.approx((255, 0, 0, 255), abs=3)
    assert picture.convert("RGBA").getpixel((0, 0))[3] == corner


def test_a_pictures_options(design, cards):
    before = design.call("dump_document")
    design.call("export", nodeId=cards[0], path="a.png", mode="Dark", background="yellow")
    picture = Image.open(design.folder / "a.png").convert("RGBA")
    assert (picture.getpixel((30, 20)), picture.getpixel((0, 0))) == ((0, 0, 128, 255), (255, 255, 0, 255))
    assert design.call("dump_document") == before
    for quality in (5, 95):
        design.call("export", ids=cards[:1], path=f"{quality}.jpg", quality=quality)
    assert (design.folder / "5.jpg").stat().st_size < (design.folder / "95.jpg").stat().st_size
    assert Image.open(design.folder / "95.jpg").getpixel((0, 0)) == pytest.approx((255, 255, 255), abs=6)


def test_several_nodes_are_numbered_named_or_joined(design, cards):
    page = design.call("ping")["page"]
    for path in ("n.png", "named/{name}.webp", "site", "sites/{name}"):
        design.call("export", ids=cards, path=path)
    assert design.call("export", ids=[page], path="deck.pdf")["fileCount"] == 1
    assert written(design) == [
        *("deck.pdf", "n-1.png", "n-2.png", "named/sign-in-2.webp", "named/sign-in.webp"),
        *("site/index.html", "site/sign-in-2.html", "site/styles.css"),
        *("sites/sign-in-2/index.html", "sites/sign-in-2/styles.css"),
        *("sites/sign-in/index.html", "sites/sign-in/styles.css"),
    ]
    assert Image.open(design.folder / "n-2.png").convert("RGB").getpixel((30, 20)) == (0, 255, 0)
    assert len(PdfReader(design.folder / "deck.pdf").pages) == 2


def test_an_html_file_stands_alone(design, reference):
    Image.new("RGB", (8, 8), "orange").save(design.folder / "dot.png")
    dot = design.call("upload_asset", path="dot.png")["src"]
    html = f"<main style='width:200px;height:90px;background:#eef;font-family:Inter'>Café<img src='{dot}'></main>"
    [id] = design.call("write_html", html=html)["ids"]
    design.call("export", ids=[id], path="out/page.html")
    reference.open(design.folder / "out/page.html")
    assert reference.page.evaluate("document.compatMode") == "CSS1Compat"
    shown = Image.open(io.BytesIO(reference.page.locator("main").screenshot()))
    assert_alike(shown.convert("RGB"), drawn(design, id))


def test_code_is_what_the_superseded_tools_write(design, cards):
    design.call("export_code", nodeId=cards[0], path="old", framework="react")
    result = design.call("export", ids=cards[:1], path="v1.2/", framework="react")
    assert result["path"] == str(design.folder / "v1.2") and result["url"].endswith("v1.2/index.html")
    [packed] = design.call("export", ids=cards[:1], path="a.zip", framework="react", save=False)["files"]
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(packed["data"])))
    assert "src/SignIn.jsx" in archive.namelist() and "a.zip" not in written(design)
    for name in archive.namelist():
        assert archive.read(name) == (design.folder / "old" / name).read_bytes()
        assert archive.read(name) == (design.folder / "v1.2" / name).read_bytes()
    design.call("export", ids=cards[:1], path="Card.jsx")
    assert "function SignIn" in (design.folder / "Card.jsx").read_text()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ({"path": "a.eps"}, "Nothing is exported as '.eps'. The formats are .png, .jpg, .jpeg, .webp, .pdf"),
        ({"path": "a.docx"}, "or a folder of code"),
        ({"path": "a.pdf", "scale": 2}, "scale: It is only for .png, .jpg, .jpeg, .webp."),
        ({"path": "a.png", "framework": "react"}, "framework: It is only for .zip, a folder, .jsx, .tsx."),
        ({"path": "a.jsx", "framework": "html"}, "For html, use .html."),
        ({"path": "a.tsx", "framework": "vue"}, "For vue, name a folder."),
        ({"path": "a.tsx", "styling": "tailwind"}, "styling: It is only for .zip, a folder."),
        ({"path": "site", "typescript": True}, "Plain HTML has no script to type."),
        ({"path": "../../a.png"}, "outside the root"),
        ({"path": ".git/a.png"}, "hidden"),
        ({"path": "a.png", "mode": "Dusk"}, "Dusk"),
    ],
)
def test_a_refusal_names_its_cause(design, cards, args, message):
    assert message in design.refused("export", ids=cards, **args)
    assert written(design) == []


def test_all_files_appear_or_none(design, cards):
    (design.folder / "a-2.png").write_bytes(b"mine")
    assert "overwrite: true" in design.refused("export", ids=cards, path="a.png")
    hidden = design.box()
    design.call("set_visibility", ids=[hidden], visible=False)
    assert "ids[2]: That node is hidden" in design.refused("export", ids=[*cards, hidden], path="a.png", overwrite=True)
    assert "16,383" in design.refused("export", ids=[design.box(width=17_000, height=10)], path="a.webp")
    assert written(design) == ["a-2.png"] and (design.folder / "a-2.png").read_bytes() == b"mine"
    assert design.call("export", ids=cards, path="a.png", overwrite=True)["fileCount"] == 2
