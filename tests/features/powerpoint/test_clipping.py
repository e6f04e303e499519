"""Cutting shapes to clips, against a test of single points."""

import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from centina_lab.features.powerpoint.convert.clipping import Clip, clip_rounded
from centina_lab.features.powerpoint.geometry import rounded_path

SIDE = 200


def random_shape(dice):
    x, y = (dice.choice([20, 40, 60]) for _ in "xy")
    width, height = (dice.choice([120, 160, 180]) - start for start in (x, y))
    radii = tuple((radius, radius) for radius in (dice.choice([0, 10, 30]) for _ in range(4)))
    return {"rect": (x, y, width, height), "radii": radii}


def mask(shape):
    image = Image.new("L", (SIDE, SIDE))
    for contour in shape if isinstance(shape, list) else rounded_path(shape):
        ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in contour.points()], fill=255)
    return image


def test_what_shows_of_a_shape_is_what_it_shares_with_every_clip():
    for seed in range(200):
        dice = random.Random(seed)
        shape, *clips = (random_shape(dice) for _ in range(3))
        shared = ImageChops.darker(mask(shape), ImageChops.darker(*map(mask, clips)))
        shown = mask(clip_rounded(shape, [Clip.of(each) for each in clips]))
        assert ImageChops.difference(shown, shared).filter(ImageFilter.MinFilter(3)).getbbox() is None, seed
