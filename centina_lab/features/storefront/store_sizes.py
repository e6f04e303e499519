"""The sizes in pixels that the App Store and Google Play take."""

from __future__ import annotations

from centina_lab.features.storefront.presets import APP_STORE, CUSTOM, FEATURE_GRAPHIC, GOOGLE_PLAY, PRESETS, Preset

Pixels = tuple[int, int]

_SAME_DISPLAY = {
    "ios-6-9": ((1260, 2736), (1320, 2868)),
    "ios-6-5": ((1242, 2688),),
    "ios-6-3": ((1179, 2556),),
    "ios-6-1": ((1125, 2436), (1080, 2340)),
    "ipad-13": ((2048, 2732),),
    "ipad-11": ((1488, 2266), (1668, 2388), (1640, 2360)),
    "mac": ((1280, 800), (1440, 900), (2560, 1600)),
    "watch-ultra": ((422, 514),),
}
"""The other sizes that the App Store lists with a preset's."""
_HANDHELDS = [each for each in PRESETS.values() if each.group == APP_STORE and each.device in ("phone", "tablet")]
_PLAY_SIDES = range(320, 3841)
_PLAY_LARGE_TABLET_SIDES = range(1080, 7681)


def store_size(preset: str, pixels: Pixels) -> Preset | None:
    """Return the size under which a store lists a board. Upright and turned boards are in one list.

    A board with no preset is known by its picture, if that has the size of an iPhone or an iPad.
    """
    if preset == CUSTOM:
        return next((each for each in _HANDHELDS if is_taken(each, pixels)), None)
    size = PRESETS.get(preset.removesuffix("-landscape"))
    return size if size and size.group in (APP_STORE, GOOGLE_PLAY) else None


def is_taken(size: Preset, pixels: Pixels) -> bool:
    """Whether a store takes a picture of these pixels in its list for a size."""
    if size.group == GOOGLE_PLAY and size.id != FEATURE_GRAPHIC:
        sides = _PLAY_LARGE_TABLET_SIDES if size.id == "play-tablet-10" else _PLAY_SIDES
        return all(side in sides for side in pixels)
    taken = ((size.width, size.height), *_SAME_DISPLAY.get(size.id, ()))
    return pixels in taken or (f"{size.id}-landscape" in PRESETS and pixels[::-1] in taken)
