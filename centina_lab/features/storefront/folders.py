"""Where each picture of an export goes, so that fastlane's uploaders find it.

`deliver` reads `LOCALE/*.png`, tells the devices apart by their pixels, and passes over a folder `android`. It refuses
any other folder and any picture of another size. `supply` reads `LOCALE/images/…`, with Google Play's own tags.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from centina_lab.core.model.messages import name_some
from centina_lab.core.workspace.paths import file_stem
from centina_lab.features.storefront import messages
from centina_lab.features.storefront.presets import APP_STORE, FEATURE_GRAPHIC, GOOGLE_PLAY, Preset, full_name
from centina_lab.features.storefront.store_sizes import Pixels, is_taken, store_size

Layout = Literal["fastlane", "stores", "locales"]


class Store(NamedTuple):
    """What a store's uploader takes."""

    name: str
    locales: frozenset[str]
    usual: Mapping[str, str]
    """The folder of a tag or a language that has none of its own name, where there is more than one to choose from."""
    max_screenshots: int


_BOTH = {"en": "en-US", "fr": "fr-FR", "pt": "pt-BR", "es": "es-ES"}
_STORES = {
    APP_STORE: Store(
        "The App Store",
        frozenset(
            """ar-SA bn-BD ca cs da de-DE el en-AU en-CA en-GB en-US es-ES es-MX fi fr-CA fr-FR gu-IN he hi hr hu id it
            ja kn-IN ko ml-IN mr-IN ms nl-NL no or-IN pa-IN pl pt-BR pt-PT ro ru sk sl-SI sv ta-IN te-IN th tr uk ur-PK
            vi zh-Hans zh-Hant""".split()  # noqa: SIM905
        ),
        _BOTH
        | {"es-419": "es-MX", "es-US": "es-MX", "iw": "he", "nb": "no", "zh": "zh-Hans"}
        | dict.fromkeys(("zh-TW", "zh-HK", "zh-MO"), "zh-Hant"),
        10,
    ),
    GOOGLE_PLAY: Store(
        "Google Play",
        frozenset(
            """af am ar az-AZ be bg bn-BD ca cs-CZ da-DK de-DE el-GR en-AU en-CA en-GB en-IN en-SG en-US en-ZA es-419
            es-ES es-US et eu-ES fa fa-AE fa-AF fa-IR fi-FI fil fr-CA fr-FR gl-ES gu hi-IN hr hu-HU hy-AM id is-IS it-IT
            iw-IL ja-JP ka-GE kk km-KH kn-IN ko-KR ky-KG lo-LA lt lv mk-MK ml-IN mn-MN mr-IN ms ms-MY my-MM ne-NP nl-NL
            no-NO pa pl-PL pt-BR pt-PT rm ro ru-RU si-LK sk sl sq sr sv-SE sw ta-IN te-IN th tr-TR uk ur vi zh-CN zh-HK
            zh-TW zu""".split()  # noqa: SIM905
        ),
        _BOTH
        | {"es-MX": "es-419", "he": "iw-IL", "nb": "no-NO", "tl": "fil", "zh": "zh-CN"}
        | {"zh-Hant": "zh-TW", "zh-Hant-HK": "zh-HK", "zh-MO": "zh-HK"},
        8,
    ),
}
_FASTLANE_ROOTS = {APP_STORE: "screenshots/", GOOGLE_PLAY: "metadata/android/", None: "other-artboards/"}
"""Where the uploaders look in a project's `fastlane` folder, unless they are told otherwise."""
_STORES_ROOTS = {APP_STORE: "", GOOGLE_PLAY: "android/", None: ""}
_PLAY_FOLDERS = {
    "play-phone": "phoneScreenshots",
    "play-tablet-7": "sevenInchScreenshots",
    "play-tablet-10": "tenInchScreenshots",
}


def _folder_for(store: Store, code: str) -> str | None:
    """Return a store's tag for a language, such as `ja-JP` for `ja` on Google Play."""
    parts = code.split("-")
    for length in range(len(parts), 0, -1):
        tag = "-".join(parts[:length])
        if tag in store.locales or tag in store.usual:
            return store.usual.get(tag, tag)
    return next((each for each in sorted(store.locales) if each.startswith(f"{parts[0]}-")), None)


def _folders(store: Store, codes: Sequence[str]) -> dict[str, str]:
    """Return the folder of each language that has one. Where two want the same, the one of that very tag gets it."""
    owners: dict[str, str] = {}
    for code in sorted(codes, key=lambda code: code not in store.locales):
        if folder := _folder_for(store, code):
            owners.setdefault(folder, code)
    return {code: folder for folder, code in owners.items()}


class Board(NamedTuple):
    """An artboard, as far as it decides the name of its file."""

    name: str
    preset: str
    pixels: Pixels
    """The size of its picture."""


class Folders:
    """The names of a design's pictures. They depend on the whole design, and not on which of them are exported."""

    def __init__(self, boards: Mapping[str, Board], codes: Sequence[str], layout: Layout) -> None:
        self._boards = boards
        self._sets = {id: store_size(board.preset, board.pixels) for id, board in boards.items()}
        # Google Play has one feature graphic.
        for id in [id for id, size in self._sets.items() if size and size.id == FEATURE_GRAPHIC][1:]:
            self._sets[id] = None
        self._members = defaultdict[Preset | None, list[str]](list)
        for id, size in self._sets.items():
            self._members[size].append(id)
        self._is_by_store = layout == "fastlane" or (layout == "stores" and any(self._members))
        self._roots = _FASTLANE_ROOTS if layout == "fastlane" else _STORES_ROOTS
        rows = self._members.values() if self._is_by_store else [list(boards)]
        self._numbers = {id: f"{n:0{max(len(str(len(row))), 2)}}" for row in rows for n, id in enumerate(row, 1)}
        self._folders = {group: _folders(store, codes) for group, store in _STORES.items()}

    def stem(self, id: str, code: str) -> str:
        """Return the path of a board's picture in a language, without its suffix."""
        name = f"{self._numbers[id]}-{file_stem(self._boards[id].name) or 'screen'}"
        size = self._sets[id]
        if not self._is_by_store:
            return f"{code}/{name}"
        locale = self._folders[size.group].get(code) if size else None
        if size is None or locale is None:
            return f"{self._roots[None]}{size.id if size else 'other'}-{code}-{name}"
        folder = self._roots[size.group] + locale
        if size.group == APP_STORE:
            has_others = any(each and each.group == APP_STORE and each != size for each in self._members)
            return f"{folder}/{size.id}-{name}" if has_others else f"{folder}/{name}"
        image = f"{_PLAY_FOLDERS[size.id]}/{name}" if size.id in _PLAY_FOLDERS else "featureGraphic"
        return f"{folder}/images/{image}"

    def warnings(self, ids: Collection[str], codes: Sequence[str]) -> Iterator[str]:
        """Say what a store would not take of these boards in these languages."""
        sizes = list(dict.fromkeys(filter(None, map(self._sets.get, ids))))
        for size in sizes:
            yield from self._size_warnings(size, ids)
        for group in dict.fromkeys(size.group for size in sizes):
            store = _STORES[group]
            for code in codes:
                if self._is_by_store and code not in self._folders[group]:
                    yield messages.NO_STORE_FOLDER(store=store.name, code=code)
                elif not self._is_by_store and group == APP_STORE and code not in store.locales:
                    folder = _folder_for(store, code)
                    yield messages.NOT_A_DELIVER_FOLDER(code=code, hint=f" It calls it {folder}." if folder else "")
        misplaced = [id for id in ids if (each := self._sets[id]) is None or each.group != APP_STORE]
        if sizes and misplaced and not self._is_by_store:
            yield messages.NOT_FOR_DELIVER(names=name_some(self._boards[id].name for id in misplaced))

    def _size_warnings(self, size: Preset, ids: Collection[str]) -> Iterator[str]:
        store = _STORES[size.group]
        members = self._members[size]
        facts = {"store": store.name, "size": full_name(size)}
        if len(members) > store.max_screenshots:
            yield messages.TOO_MANY_SCREENSHOTS(**facts, limit=store.max_screenshots, count=len(members))
        for width, height in dict.fromkeys(self._boards[id].pixels for id in members if id in ids):
            if not is_taken(size, (width, height)):
                yield messages.WRONG_STORE_SIZE(**facts, pixels=f"{width}×{height}")
