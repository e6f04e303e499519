"""What an export to PowerPoint refuses, and what it warns of."""

from __future__ import annotations

from centina_lab.plugins import MessageType


def _for_both(code: str, text: str) -> MessageType:
    return MessageType(code, agent=text, person=text)


OFFICE_MISSING = MessageType(
    "office-missing",
    agent="Writing PowerPoint files needs python-pptx, which is not installed.",
    fix="Run: {command}",
    person="Writing PowerPoint files needs a package that is not installed. Run: {command}",
)
NO_SLIDE = MessageType(
    "no-slide",
    agent="{id} is hidden or empty, so it makes no slide.",
    fix="Show it, or leave it out.",
    person="“{name}” is hidden or empty, so it makes no slide. Show it, or leave it out.",
)
IMAGE_UNREADABLE = MessageType(
    "slide-image-unreadable",
    agent="An image in {id} is damaged or too large to convert for PowerPoint.",
    fix="Replace it with a PNG or a JPEG.",
    person="An image in “{name}” is damaged or too large to convert for PowerPoint. Replace it with a PNG or a JPEG.",
)
TOO_MANY_SLIDES = _for_both(
    "too-many-slides-for-file", "That makes {count:,} slides, and one file takes {limit:,}. Export them in parts."
)
SLIDE_RESIZED = _for_both(
    "slide-resized",
    "“{name}” measures {width:g}×{height:g}, and the sides of a PowerPoint slide are 96 to 5,376 px long."
    " The slides are {new_width:g}×{new_height:g}, with their content scaled to fit.",
)
SLIDES_DIFFER = _for_both(
    "slides-differ",
    "All the slides of a file have one size, here that of “{first}”, {width:g}×{height:g}."
    " These were scaled to fit it, and centred: {names}.",
)
FONTS_LACKING = _for_both(
    "fonts-lacking",
    "These fonts are not in the file: {names}. Where one is not installed, PowerPoint uses another, and lines may break"
    " elsewhere. A bundled font, or a TrueType font that is added to the design, is embedded if its file allows that.",
)
FONTS_UNMEASURED = _for_both(
    "fonts-unmeasured",
    "These fonts are not installed where Centina runs, so the slides were measured in others: {names}."
    " PowerPoint has them, and may break their lines elsewhere.",
)
LOOK_SIMPLIFIED = _for_both("slide-look-simplified", "To stay editable in PowerPoint, {names} lost {loss}.")
HIDDEN_WORDS_DROPPED = _for_both(
    "slide-words-dropped",
    "PowerPoint cannot hide part of a text or a table, so what is cut off in {names} is not in the file.",
)
CONTROL_CHARACTERS_DROPPED = _for_both(
    "slide-control-characters", "Control characters were left out of {names}, since PowerPoint cannot hold them."
)
LINKS_DROPPED = _for_both(
    "slide-links-dropped",
    "These links were left out, since they lead to no web address and to no slide in the file: {names}.",
)
