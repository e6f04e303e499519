"""Why a page was not opened, and what it could not reach."""

from centina_lab.features.running_apps.addresses import Verdict
from centina_lab.plugins import MessageType


def _for_both(code: str, problem: str, fix: str) -> MessageType:
    """Declare a refusal whose words suit an agent and a person alike."""
    return MessageType(code, agent=problem, fix=fix, person=f"{problem} {fix}")


NOT_ALLOWED = MessageType(
    "address-not-allowed",
    agent="{address} is a private address that the person has not allowed.",
    fix="Ask them to run `centina allow {address}`, or to paste the page's address in the editor.",
    person="{address} is a private address that you have not allowed. Add it under “Allowed addresses…”.",
)
OWN_PORT = _for_both(
    "address-is-jupyter",
    "{address} is the port of a Jupyter server or of its browser, which is never allowed.",
    "Use the address at which the app itself listens.",
)
LINK_LOCAL = _for_both(
    "address-is-link-local",
    "{address} is a link-local, multicast or cloud metadata address, which is never allowed.",
    "Use another address of the app.",
)
OFFLINE = _for_both(
    "capture-is-offline",
    "{address} was not opened, because Centina is offline.",
    "Start the server without CENTINA_OFFLINE to allow it.",
)
REFUSALS = {
    Verdict.PRIVATE: NOT_ALLOWED,
    Verdict.OWN_PORT: OWN_PORT,
    Verdict.LINK_LOCAL: LINK_LOCAL,
    Verdict.OFFLINE: OFFLINE,
}

ONLY_THE_PERSON = MessageType(
    "only-the-person-allows",
    agent="Only the person can change which addresses are allowed.",
    fix="Ask them to run `centina allow {address}` (or with --remove) on the server's machine.",
    person="This link cannot change which addresses are allowed. Open the editor from Jupyter.",
)
WAS_NOT_ALLOWED = MessageType(
    "address-was-not-allowed",
    agent="{address} is not among the addresses that the person allowed.",
    fix="`centina allow` lists them. Those of the allowed_hosts setting are changed there.",
    person="{address} is not among the addresses that you allowed.",
)
NOT_A_HOST = _for_both("not-a-host", "{given} is not a host and a port.", "Write it as in localhost:5173.")
NOT_A_PAGE_ADDRESS = _for_both(
    "not-a-page-address",
    "{given} is neither an http or https address nor an .html file.",
    "Write it as in http://localhost:5173/.",
)

UNKNOWN_HOST = _for_both("unknown-host", "No host is called {host}.", "Check the spelling, and the server's network.")
NOTHING_LISTENS = _for_both(
    "nothing-listens",
    "Nothing listens at {address}, as the machine of Centina's server sees it.",
    "Start the app there, and check its port.",
)
UNREACHABLE = _for_both(
    "address-unreachable", "{address} cannot be reached from the machine of Centina's server.", "Check its network."
)
HTTP_ERROR = _for_both("page-http-error", "{url} answered {status}.", "Check the address, and the app's log.")
NEEDS_SIGN_IN = _for_both(
    "page-needs-sign-in",
    "{url} answered {status}.",
    "A capture has no cookies, so copy a page behind a sign-in with the bookmarklet.",
)
BAD_CERTIFICATE = _for_both(
    "page-bad-certificate",
    "The certificate of {url} is not trusted ({reason}).",
    "Use the app's http address, or a certificate that the server's machine trusts.",
)
NOT_LOADED = _for_both("page-not-loaded", "{url} did not load: {reason}.", "Check that it opens in a browser.")
NO_ANSWER = _for_both(
    "page-no-answer", "{url} did not answer within {seconds} seconds.", "Try again once the app has started."
)
IS_DOWNLOAD = _for_both("page-is-download", "{url} is a download, not a page.", "Give the address of a page.")
CRASHED = _for_both(
    "page-crashed", "The page crashed its tab.", "It may have run out of memory. Check that it opens in a browser."
)
CLOSED = _for_both("page-closed", "The page was closed before it could be read.", "Try again.")
STALLED = _for_both("page-stalled", "The page never settled: the browser stopped drawing it.", "Try again.")
NAVIGATED = MessageType(
    "page-navigated",
    agent="The page reloaded, or went to another address, while it was being read.",
    fix="Try again, with waitFor naming something on the final page.",
    person="The page reloaded, or went to another address, while it was being read. Try again.",
)
SPINS = _for_both(
    "page-spins",
    "The page never settled: a script kept it from answering for {seconds} seconds.",
    "Look for an endless loop in the app.",
)
KEEPS_RELOADING = _for_both(
    "page-keeps-reloading",
    "The page never settled: it kept reloading for {seconds} seconds.",
    "A capture has no cookies, so look for a loop between the page and its sign-in.",
)
KEEPS_CHANGING = MessageType(
    "page-never-settles",
    agent="The page never settled: it kept changing for {seconds} seconds.",
    fix='Name a part that rests in selector, or end steps with {{"action": "wait", "ms": 500}} to take it as it is.',
    person="The page never settled: it kept changing for {seconds} seconds. "
    "To take it as it is, end the steps with a pause.",
)
TOO_MANY_BYTES = _for_both(
    "page-too-many-bytes", "The page loads more than the limit of {limit} MB.", "Open a page with less on it."
)
TOO_MANY_ELEMENTS = _for_both(
    "page-too-many-elements",
    "The page has {count:,} elements, which is more than the limit of {limit:,}.",
    "Open a page with less on it.",
)
NEVER_APPEARED = _for_both(
    "page-never-showed",
    "{query} did not appear within {seconds} seconds.",
    "Check the selector or the words. {shown}",
)
NO_SUCH_ELEMENT = _for_both("page-has-no-element", "No element of the page matches {query}.", "Check the selector.")
NOT_A_SELECTOR = _for_both("not-a-page-selector", "{query} is not a CSS selector.", "Write it as in #cart or .card.")
STEP_HAS_NO_TARGET = _for_both(
    "step-has-no-target",
    "Step {number} found nothing to {action}: nothing that can be seen matches {query}.",
    "Check the selector or the words. {shown}",
)
STEP_FAILED = _for_both(
    "step-failed", "Step {number} could not {action}: {reason}.", "Check that step and those before."
)

BLOCKED_PRIVATE = MessageType(
    "page-blocked-private",
    agent="The page asked for {address}, a private address that is not allowed, so what comes from there is missing. "
    "Ask the person to run `centina allow {address}`, and try again.",
    person="The page asked for {address}, which you have not allowed, so what comes from there is missing. "
    "Add it under “Allowed addresses…”, and try again.",
)
NOT_REACHED = MessageType(
    "page-did-not-reach",
    agent="Something that the page asked for is missing: {reason}",
    person="Something that the page asked for is missing: {reason}",
)
FILES_FAILED = MessageType(
    "page-files-failed", agent="The page could not load {files}.", person="The page could not load {files}."
)
FILES_WITHHELD = MessageType(
    "page-files-withheld",
    agent="A page in a file gets only styles, scripts, fonts and pictures, so not {files}. Serve its folder.",
    person="A page in a file gets only styles, scripts, fonts and pictures, so not {files}. Serve its folder.",
)
SCRIPT_FAILED = MessageType(
    "page-script-failed", agent="A script of the page failed: {error}", person="A script of the page failed: {error}"
)
STILL_LOADING = MessageType(
    "page-still-loading",
    agent="The page still waited for {files}. If that is no long poll, name what it brings in waitFor.",
    person="The page still waited for {files}. If something is missing, name it under “Wait for”.",
)
KEPT_MOVING = MessageType(
    "page-kept-moving",
    agent="A part of the page kept moving ({area}), and shows one moment.",
    person="A part of the page kept moving ({area}), and shows one moment.",
)
LEFT_ASIDE = MessageType(
    "page-left-aside",
    agent="The page started {what}, which was dropped.",
    person="The page started {what}, which was dropped.",
)
