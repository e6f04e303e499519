"""Shows the recorder the closed shadow roots that a page's markup declares. No script can reach those."""

from __future__ import annotations

import re
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError

from centina_lab.features.running_apps.visit import Visit

_DECLARED = re.compile(rb"""shadowrootmode\s*=\s*["']?closed""", re.IGNORECASE)
_MAX_DOCUMENTS = 20
_RECORD = "function () { window[Symbol.for('centina.recording')].roots.set(this.host, this) }"


async def reveal_closed_roots(visit: Visit) -> None:
    """Record each closed root. Listing them is slow, so it is done only for a page that declares one."""
    addresses = [url for url, kind in visit.requested if kind == "document"][-_MAX_DOCUMENTS:]
    documents = [await visit.resource(url) for url in dict.fromkeys(addresses)]
    if not any(each and _DECLARED.search(each.data) for each in documents):
        return
    # The page may remove a root meanwhile, and the browser does not list a very deep tree.
    with suppress(PlaywrightError):
        pending = [(await visit.devtools.send("DOM.getDocument", {"depth": -1, "pierce": True}))["root"]]
        while pending:
            node = pending.pop()
            pending += [*node.get("children", ()), *node.get("shadowRoots", ())]
            pending += [node["contentDocument"]] if "contentDocument" in node else []
            if node.get("shadowRootType") == "closed":
                root = await visit.devtools.send("DOM.resolveNode", {"backendNodeId": node["backendNodeId"]})
                call = {"objectId": root["object"]["objectId"], "functionDeclaration": _RECORD}
                await visit.devtools.send("Runtime.callFunctionOn", call)
