"""Registers the running_apps feature."""

from centina_lab.features.running_apps import capture, consent, records
from centina_lab.features.running_apps.origins import finding, naming, recapture
from centina_lab.features.running_apps.trying import tools
from centina_lab.plugins import tool_keywords

tool_keywords(
    allow_address="consent permit trust localhost port",
    capture_page="url website import running app localhost dev server",
    try_on_page="preview variations running app live photograph",
)
