"""What other programs show for an SVG file, and how far that is from the canvas."""

import io
import subprocess
from xml.etree import ElementTree

from PIL import Image
from projects import wrong_pixels
from reference import on_white

SVG = "{http://www.w3.org/2000/svg}"


def size_of(file):
    root = ElementTree.parse(file).getroot()
    return tuple(round(float(root.get(name)) + 0.49) for name in ("width", "height"))


def in_chromium(page, file):
    width, height = size_of(file)
    page.set_viewport_size({"width": width, "height": height})
    page.goto(file.as_uri())
    page.evaluate("document.fonts.ready")
    return on_white(Image.open(io.BytesIO(page.screenshot())))


def _printed_picture(*command):
    return on_white(Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)))


def in_resvg(program, file):
    return _printed_picture(program, file, "-c")


def in_librsvg(program, file):
    return _printed_picture(program, file)


def differing(wanted, shown):
    """The share of pixels that differ by over 32 levels after a blur of 1 px, or by over 5 after one of 6 px.

    The first shows a shift and the second a tint. Neither shows how a program smooths its edges.
    """
    assert all(abs(a - b) <= 1 for a, b in zip(wanted.size, shown.size, strict=True)), (wanted.size, shown.size)
    pair = [image.crop((0, 0, *map(min, wanted.size, shown.size))) for image in (wanted, shown)]
    return wrong_pixels(*pair).histogram()[255] / (pair[0].width * pair[0].height)


def picture_share(file):
    """The area of a file's bitmaps, as a share of its own."""
    width, height = size_of(file)
    images = ElementTree.parse(file).iter(f"{SVG}image")
    return sum(float(image.get("width")) * float(image.get("height")) for image in images) / (width * height)
