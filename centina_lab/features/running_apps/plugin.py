"""Registers the running_apps feature."""

from centina_lab.features.running_apps import capture, consent, records
from centina_lab.features.running_apps.bookmarklet import link, pasting
from centina_lab.features.running_apps.origins import files, finding, naming, recapture
from centina_lab.features.running_apps.trying import tools
from centina_lab.plugins import tool_keywords

tool_keywords(
    allow_address="consent permit trust localhost port",
    capture_page="url website import running app localhost dev server",
    get_bookmarklet="sign in login cookies browser copy page element",
    paste_page="bookmarklet clipboard signed in copy",
    try_on_page="preview variations running app live photograph",
)
