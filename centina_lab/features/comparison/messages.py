"""What a comparison says when it cannot do what was asked."""

from centina_lab.plugins import MessageType

TOO_LARGE = MessageType(
    "compared-too-large",
    agent="{what} is too large to compare: it has {size}, and the limit is {limit}.",
    fix="Compare a part: give a node inside the frame, and the selector of its element.",
    person="{what} is too large to compare: it has {size}, and the limit is {limit}.",
)
NOT_DRAWN = MessageType(
    "compared-not-drawn",
    agent="The element that the selector finds is hidden, or has no size.",
    fix="Add steps that show it, or choose another.",
    person="The page's element is hidden, or has no size.",
)
BAD_IGNORE = MessageType(
    "bad-ignore",
    agent="{given} is neither a node's id nor a CSS selector.",
    fix="Give the selector of what changes, such as `time` or `.avatar`.",
    person="{given} is not a CSS selector. Name what to ignore as in “time, .avatar”.",
)
IGNORES_NOTHING = MessageType(
    "ignores-nothing",
    agent="Nothing on the page or in the frame is {given}, so that ignores nothing.",
    person="Nothing on the page is {given}, so that ignores nothing.",
)
PICTURES_SCROLLED_OUT = MessageType(
    "pictures-scrolled-out",
    agent="What scrolled-out pictures and icons show was not compared ({count}). Add a `scroll` step to check them.",
    person="What scrolled-out pictures and icons show was not compared ({count}).",
)
STEPS_FORGOTTEN = MessageType(
    "steps-forgotten",
    agent="The frame was captured with a password, which is not stored, so its steps were not repeated. Pass `steps`.",
    person="This frame was captured after signing in. The password is not stored, so those steps were not repeated.",
)
