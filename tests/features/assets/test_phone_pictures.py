"""Photos and recordings look as the phone that made them shows them."""

import io
import math
import random
import struct
import sys

import av
import pytest
from coloraide import Color
from hosting import Hosted
from photos import QUARTERS, corners, encoded, heic, quartered, sideways
from PIL import Image, ImageCms
from web_host import b64, web_host

from centina_lab.core.model.errors import ToolError
from centina_lab.features.assets.colors import ColorSpace, to_srgb
from centina_lab.features.assets.photos import from_heic
from centina_lab.features.motion.recordings import pictures_at

SPACES = {"hlg": ColorSpace(9, 18), "pq": ColorSpace(9, 16), "p3": ColorSpace(12, 13), "hd": ColorSpace(2, 2)}
SCREEN = [(255, 255, 255), (128, 128, 128), (220, 60, 60), (60, 120, 240), (230, 180, 150), (20, 20, 20)]


def signal(color, space, brightness=1):
    """How a phone codes an sRGB colour, from 0 to 1. ColorAide knows all but HLG's gain for the display."""
    shown = Color("srgb", [each / 255 for each in color]).convert("rec2020-linear")
    light = [max(each, 0) * brightness for each in shown.coords()]
    if space != "hlg":
        name = {"pq": "rec2100-pq", "p3": "display-p3", "hd": "srgb"}[space]
        return Color("rec2020-linear", light).convert(name).coords()
    luminance = 0.203 * (0.2627 * light[0] + 0.678 * light[1] + 0.0593 * light[2])
    scene = [0.203 * each * luminance ** (-1 / 6) for each in light]
    return [math.sqrt(3 * e) if e <= 1 / 12 else 0.17883277 * math.log(12 * e - 0.28466892) + 0.55991073 for e in scene]


def film(signals, space):
    """A 10-bit HEVC recording with a frame of each colour, ten a second."""
    is_hdr = SPACES[space].is_hdr
    red_share, blue_share = (0.2627, 0.0593) if is_hdr else (0.2126, 0.0722)
    with av.open(file := io.BytesIO(), "w", "mov") as movie:
        video = movie.add_stream("libx265", 10, {"x265-params": "log-level=none:keyint=1", "preset": "ultrafast"})
        video.width, video.height, video.pix_fmt = 64, 720, "yuv420p10le"
        context = video.codec_context
        context.color_primaries, context.color_trc = SPACES[space]
        context.colorspace = 9 if is_hdr else 2 if space == "hd" else 1
        for red, green, blue in signals:
            luma = red_share * red + (1 - red_share - blue_share) * green + blue_share * blue
            chroma = ((blue - luma) / (1 - blue_share), (red - luma) / (1 - red_share))
            frame = av.VideoFrame(64, 720, "yuv420p10le")
            for plane, level in zip(frame.planes, (64 + 876 * luma, *(512 + 448 * c for c in chroma)), strict=True):
                plane.update(struct.pack("<H", round(level)) * (plane.buffer_size // 2))
            movie.mux(video.encode(frame))
        movie.mux(video.encode())
    return file.getvalue()


def difference(*colors):
    """CIEDE2000, where about 2 is the least that an eye sees side by side."""
    first, second = (Color("srgb", [level / 255 for level in each]) for each in colors)
    return first.delta_e(second, method="2000")


def shown(tmp_path, data, count):
    (file := tmp_path / "a.mov").write_bytes(data)
    pictures = pictures_at(file, "a.mov", [100 * number for number in range(count)])
    return [Image.open(io.BytesIO(each)).getpixel((30, 30)) for each in pictures]


@pytest.mark.parametrize("space", SPACES)
def test_a_recording_of_a_screen_keeps_its_colours(tmp_path, space):
    data = film([signal(color, space) for color in SCREEN], space)
    assert max(map(difference, SCREEN, shown(tmp_path, data, len(SCREEN)))) < 3


def test_a_cameras_highlights_keep_their_detail(tmp_path):
    greys = [signal((255, 255, 255), "hlg", brightness) for brightness in (0.216, 1, 2, 4)]
    middle, *bright = (pixel[0] for pixel in shown(tmp_path, film(greys, "hlg"), 4))
    assert middle == pytest.approx(128, abs=3) and 215 < bright[0] < bright[1] < bright[2]


@pytest.mark.parametrize("space", ["hlg", "pq", "p3"])
def test_any_colour_comes_back(space):
    rng = random.Random(1)
    for _ in range(50):
        color = [rng.randrange(256) for _ in range(3)]
        coded = Image.new("RGB", (1, 1), tuple(round(255 * each) for each in signal(color, space)))
        assert difference(color, to_srgb(coded, SPACES[space], False).getpixel((0, 0))) < 3


def test_the_still_of_an_hdr_recording_has_its_colours(design):
    design.call("create_artboard", width=64, height=720)
    media = design.call("upload_recording", data=b64(film([signal(SCREEN[2], "hlg")] * 3, "hlg")))
    video = design.call("add_element", type="video", mediaId=media["mediaId"])["id"]
    picture = design.picture("get_screenshot", nodeId=video).convert("RGB")
    assert picture.getpixel((20, 200)) == pytest.approx(SCREEN[2], abs=8)


@pytest.mark.parametrize("format", ["heic", "jpeg", "png", "webp", "avif"])
def test_a_photo_is_upright_and_has_its_upright_size(design, format):
    asset = design.call("upload_asset", data=b64(sideways(format)))
    assert (asset["width"], asset["height"]) == (40, 80)
    assert design.call("upload_asset", data=b64(sideways(format)))["src"] == asset["src"]
    [id] = design.call("write_html", html=f"<img src='{asset['src']}'>")["ids"]
    picture = design.picture("get_screenshot", nodeId=id)
    assert picture.height == 2 * picture.width and corners(picture) == QUARTERS


def test_a_heic_photo_shows_by_every_way_in(tmp_path):
    (tmp_path / "IMG_0001.HEIC").write_bytes(photo := sideways("heic"))
    (tmp_path / "page.html").write_text("<img src='IMG_0001.HEIC'>")
    inline = f"data:image/heic;base64,{b64(photo)}"
    with web_host() as web, Hosted(tmp_path, offline=False, allowed_hosts=["127.0.0.1"]) as hosted:
        design = hosted.link(document="a.centina")
        for src in (inline, web.serve("/a.heic", photo), design.call("upload_asset", path="IMG_0001.HEIC")["src"]):
            design.call("write_html", html=f"<img src='{src}'>")
        design.call("write_html", path="page.html")
        design.call("create_artboard", width=200, height=200)
        design.call("add_element", type="image", imageSrc="IMG_0001.HEIC")
        images = [each["id"] for each in design.call("find_nodes", type="image")["nodes"]]
        assert [corners(design.picture("get_screenshot", nodeId=id)) for id in images] == [QUARTERS] * 5
        assert "upload_asset" in design.refused("update_nodes", nodes=[{"id": images[0], "src": inline}])


def test_a_heic_photo_keeps_its_profile_its_wide_colours_and_its_transparency():
    def converted(image, **options):
        return Image.open(io.BytesIO(from_heic(heic(image, **options), "a.heic")))

    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert converted(quartered((64, 64)), icc_profile=profile).info["icc_profile"] == profile
    assert converted(Image.new("RGBA", (64, 64), (0, 0, 0, 0))).getpixel((9, 9))[3] == 0
    for space in ("hlg", "p3"):
        coded = Image.new("RGB", (64, 64), tuple(round(255 * each) for each in signal(SCREEN[2], space)))
        tags = dict(zip(("color_primaries", "transfer_characteristics"), SPACES[space], strict=True))
        assert converted(coded, **tags).getpixel((9, 9)) == pytest.approx(SCREEN[2], abs=8)


def test_a_picture_that_cannot_be_shown_is_refused_for_its_true_cause(design, monkeypatch):
    assert "cut short" in design.refused("upload_asset", data=b64(sideways("heic")[:-40]))
    assert "TIFF" in design.refused("upload_asset", data=b64(encoded(quartered(), "TIFF")))
    photo = sideways("heic")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(ToolError, match="pillow-heif"):
        from_heic(photo, "a.heic")
