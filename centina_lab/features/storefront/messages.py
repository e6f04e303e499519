"""The storefront's errors and warnings that a person can meet, in both voices."""

from centina_lab.core.workspace.gate import UNLOCK
from centina_lab.plugins import MessageType

LOCKED_IN_ROW = MessageType(
    "locked-artboard-in-row",
    agent="{name!r} ({id}) is locked, and would have to move along.",
    fix=UNLOCK,
    person="“{name}” is locked, and would have to move along. Unlock it in Layers first.",
)
NO_ARTBOARD = MessageType(
    "no-artboard",
    agent="The page has no artboard.",
    fix="create_artboard or apply_template makes one.",
    person="This page has no artboard. Choose “Add an artboard” in the Store tab.",
)
NO_ACTIVE_ARTBOARD = MessageType(
    "no-active-artboard",
    agent="The page has {count} artboards, and none is active.",
    fix="Name one, or call set_active_artboard.",
    person="This page has {count} artboards. Select one of them first.",
)
NOTHING_TO_EXPORT = MessageType(
    "no-artboard-to-export",
    agent="There is no artboard to export.",
    fix="Make one with create_artboard or apply_template. update_artboard turns a top-level frame into one.",
    person="There is no artboard to export. Choose “Add an artboard” in the Store tab.",
)
UNTRANSLATED = MessageType(
    "untranslated-strings",
    agent="{code}: of its strings, {counts}. translate_locales lists them.",
    person="{code}: of its strings, {counts}. Translate them in the Store tab.",
)
DEVICE_OF_INSTANCE = MessageType(
    "device-of-instance",
    agent="An instance has its main's frame.",
    fix="Change the main, or use detach_instance.",
    person="“{name}” takes its device from a component. Change it there, or choose “Detach instance” first.",
)
SWIPE_WITHOUT_END = MessageType(
    "swipe-without-end",
    agent="A swipe has an end, and a tap has none.",
    fix="Give toX or toY for a swipe only.",
    person="A swipe must end somewhere else than it starts. Change “Swipe to x” or “Swipe to y”.",
)
SLOT_DELETED = MessageType(
    "template-slot-deleted",
    agent="The {slot} of {name!r} has been deleted.",
    fix="Pass reset: true to get it back.",
    person="The {slot} of “{name}” has been deleted. Choose another template to get it back.",
)
STYLING_REPLACED = MessageType(
    "template-replaced-styling",
    agent="The template replaced the styling that was given by hand to {parts} on {name!r} ({id}).",
    person="The template replaced your styling of {parts} on “{name}”. Undo brings it back.",
)
FORMATTING_REPLACED = MessageType(
    "template-replaced-formatting",
    agent="The new words of {name!r} ({id}) replaced {words!r}, and the formatting within it.",
    person="The new words of “{name}” replaced “{words}”, and the formatting within it. Undo brings it back.",
)
SCREEN_OF_OTHER_SHAPE = MessageType(
    "screen-of-other-shape",
    agent="The devices in {boards} have another shape now, and crop their screenshots. update_elements gives them "
    "their own.",
    person="The devices in {boards} have another shape, and crop their screenshots. Select one and choose "
    "“Screenshot…” to give it its own.",
)
NO_SETS = MessageType(
    "no-sets",
    agent="The page has no sets to update.",
    fix="Give presets, such as ['ipad-13', 'play-phone'].",
    person="There are no other sizes to update. Choose “Make other sizes…” in the Store tab.",
)
SET_KEEPS_CHANGE = MessageType(
    "set-keeps-change",
    agent="In {set!r}, {name!r} ({id}) on {board!r} keeps its own {fields}, which changed in the design too.",
    person="In “{set}”, “{name}” on “{board}” keeps its own {fields}, which changed in the design too.",
)
SET_KEEPS_LAYER = MessageType(
    "set-keeps-layer",
    agent="{name!r} ({id}) is gone from the design. It stays in {set!r}, because it was changed there.",
    person="“{name}” is gone from the design. It stays in “{set}”, because it was changed there.",
)
SET_KEEPS_DETACHED = MessageType(
    "set-keeps-detached",
    agent="{name!r} ({id}) was detached from its component in {set!r}, so its layers no longer follow the design.",
    person="“{name}” was detached from its component in “{set}”, so its layers no longer follow the design.",
)
SET_HAS_LOCKED = MessageType(
    "set-has-locked",
    agent="In {set!r}, locks kept {names} from following the design.",
    person="In “{set}”, locks kept {names} from following the design. Unlock them in Layers, and update again.",
)
SET_IS_OUTDATED = MessageType(
    "set-is-outdated",
    agent="The design has changed since {set!r} was last updated. generate_sets updates it.",
    person="The design has changed since “{set}” was last updated. Choose “Update” under Sizes in the Store tab.",
)
EMPTY_SCREEN = MessageType(
    "empty-screen",
    agent="The device {name!r} ({id}) on {board} has no screenshot.",
    person="The device “{name}” on {board} has no screenshot.",
)
HAS_PLACEHOLDER = MessageType(
    "has-placeholder",
    agent="{board} still has a template's placeholder text.",
    person="{board} still has a template’s placeholder text.",
)
LOST_PRESET = MessageType(
    "lost-preset",
    agent="{board} is {size}, and no longer {preset}'s {wanted}.",
    person="{board} is {size}, but {label} needs {wanted}. Choose its Size again in the inspector.",
)
FAULT_IN_PICTURE = MessageType(
    "fault-in-picture", agent="{code}: in {board}: {fault}", person="{code}, {board}: {in_plain_words}"
)
TOO_MANY_SCREENSHOTS = MessageType(
    "too-many-screenshots",
    agent="{store} takes {limit} screenshots of a size, and the design has {count} for {size}.",
    person="{store} takes {limit} screenshots of a size, and the design has {count} for {size}.",
)
WRONG_STORE_SIZE = MessageType(
    "wrong-store-size",
    agent="{store} takes no picture of {pixels} for {size}. Export it with scale: 1.",
    person="{store} takes no picture of {pixels} for {size}. Export it at its own size.",
)
NOT_FOR_DELIVER = MessageType(
    "not-for-deliver",
    agent="These folders suit fastlane's deliver, which refuses or misfiles what is not for the App Store: {names}. "
    "layout: 'fastlane' gives deliver and supply each their own.",
    person="These folders suit fastlane’s deliver, which refuses or misfiles what is not for the App Store: {names}.",
)
NO_STORE_FOLDER = MessageType(
    "no-store-folder",
    agent="{store} has no listing of its own for {code}, so those pictures lie beside the folders.",
    person="{store} has no listing of its own for {code}, so those pictures lie beside the folders.",
)
NOT_A_DELIVER_FOLDER = MessageType(
    "not-a-deliver-folder",
    agent="fastlane's deliver takes no folder {code}.{hint} layout: 'fastlane' uses the stores' own tags.",
    person="fastlane’s deliver takes no folder {code}.{hint}",
)
