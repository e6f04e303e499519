"""Gathers what an import could not keep into a few short warnings."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from enum import StrEnum

from centina_lab.plugins import MessageType

_MAX_NAMED = 8
_MAX_LENGTH = 160


class Loss(StrEnum):
    """A sort of thing that an import cannot keep. Its value starts the warning."""

    ELEMENT = "Removed elements that could run code or load other pages"
    SHADOW = "Left out shadow roots, with the words and styles in them, from"
    UNKNOWN_ELEMENT = "Unknown elements became plain spans"
    HANDLER = "Removed event handlers"
    ADDRESS = "Removed addresses that are not allowed, such as javascript: ones, from"
    FORM = "Forms are shown but do not submit; removed"
    ATTRIBUTE = "Removed attributes"
    INVALID = "Left out CSS that the browser does not accept"
    UNSAFE = "Left out CSS that is not allowed"
    RULE = "Left out at-rules"
    STATE = "These conditions were matched once, as the page stands, so their styles will not follow a change"
    TAILWIND_CONFIG = "No script is run, so these parts of the Tailwind config were left out"
    TAILWIND_VERSION = "Styled with Tailwind 3.4, which can differ a little from the version that the page asks for"
    SVG_ELEMENT = "Left out SVG elements that browsers do not draw"
    SVG_LANGUAGE = "The drawing is shown as in English. Left out its parts for other languages"
    ENCODING = "Some characters could not be read. Save the file as UTF-8, or name its encoding in <meta charset>"
    HIDDEN = "Left out what the page hides"
    PASSWORD = "Passwords are never taken, so these fields are empty"
    FRAME = "Frames that could not be read are empty boxes"
    PICTURE = "Pictures that could not be read are empty boxes"
    STILL = "These became still pictures"
    FONT = "Left out fonts that a script made"
    SCROLL = "These fields are shown from their start, though they were scrolled"
    MIXED = "These checkboxes were partly checked, and are shown as on or off"
    NOT_STORED = "These files could not be stored, so they load from their addresses"
    UNLOADED = "Could not load"
    PAGE_STYLE = "Only a whole page, or markup given a width, takes these styles of html and body"
    RENAMED = "Renamed, because the document uses the name for something else"
    RAW = "Kept in rawCss, with no typed field"


KEPT_AS_CSS = MessageType(
    "kept-as-css",
    agent=f"{Loss.RAW}: {{properties}}.",
    person="These styles have no control of their own, and are listed under Other styles: {properties}.",
)
NOT_LOADED = MessageType(
    "import-not-loaded", agent=f"{Loss.UNLOADED}: {{files}}.", person=f"{Loss.UNLOADED}: {{shown}}."
)


class Losses:
    """Counts what one import could not keep."""

    def __init__(self, is_harmless: Callable[[Loss, str], bool] = lambda loss, what: False) -> None:
        self._is_harmless = is_harmless
        self._counts: defaultdict[Loss, Counter[str]] = defaultdict(Counter)
        self._for_person: dict[str, str] = {}

    def add(self, loss: Loss, what: str, for_person: str = "") -> None:
        """Count one loss. `for_person` replaces `what` where a person is told of a file that did not load."""
        if self._is_harmless(loss, what):
            return
        what = _shortened(what)
        self._counts[loss][what] += 1
        if for_person:
            self._for_person[what] = _shortened(for_person)

    def warnings(self) -> list[str]:
        """Return one warning for each sort of loss."""
        return [self._warning(loss) for loss in Loss if loss in self._counts]

    def _warning(self, loss: Loss) -> str:
        counts = self._counts[loss]
        if loss is Loss.RAW:
            return KEPT_AS_CSS(properties=_listed(counts))
        if loss is Loss.UNLOADED:
            shown = Counter(self._for_person.get(what, what) for what in counts.elements())
            return NOT_LOADED(files=_listed(counts), shown=_listed(shown))
        return f"{loss}: {_listed(counts)}."


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_LENGTH else f"{text[: _MAX_LENGTH - 1]}…"


def _listed(counts: Counter[str]) -> str:
    named = [what if count == 1 else f"{what} ×{count}" for what, count in counts.most_common(_MAX_NAMED)]
    return ", ".join(named) + (f" and {len(counts) - _MAX_NAMED} more" if len(counts) > _MAX_NAMED else "")
