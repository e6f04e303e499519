"""Pictures whose parts can be told apart, and a way to read them off a screenshot."""

import io

from PIL import ExifTags, Image

COLORS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "yellow": (255, 255, 0), "white": (255,) * 3}
QUARTERS = ["red", "green", "blue", "yellow"]
"""From the top left, row by row."""


def quartered(size=(400, 200), colors=QUARTERS):
    image = Image.new("RGB", size)
    width, height = size[0] // 2, size[1] // 2
    for index, color in enumerate(colors):
        left, top = index % 2 * width, index // 2 * height
        image.paste(COLORS[color], (left, top, left + width, top + height))
    return image


def encoded(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def sideways(format):
    """A photo of 40 × 80 as a phone saves it: lying on its side, with a note that says so."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    lying = quartered((40, 80)).rotate(90, expand=True)
    return heic(lying, exif=exif.tobytes()) if format == "heic" else encoded(lying, format, exif=exif)


def heic(image, **options):
    import pillow_heif

    pillow_heif.encode(image.mode, image.size, image.tobytes(), file := io.BytesIO(), quality=95, **options)
    return file.getvalue()


def color_name(pixel):
    return min(COLORS, key=lambda name: sum(abs(a - b) for a, b in zip(COLORS[name], pixel[:3], strict=True)))


def corners(image):
    """The colours near a picture's four corners, in the order of `QUARTERS`."""
    image = image.convert("RGB")
    places = [(x * image.width, y * image.height) for y in (0.1, 0.9) for x in (0.1, 0.9)]
    return [color_name(image.getpixel((int(x), int(y)))) for x, y in places]
