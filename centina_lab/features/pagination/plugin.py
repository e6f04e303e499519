"""Registers the pagination feature."""

from centina_lab.features.pagination import tools
from centina_lab.plugins import tool_keywords

tool_keywords(
    export_pdf="report paginate pages print paper a4 letter",
    set_pagination="report running header footer page number break keep together paper",
    get_page_breaks="report paginate count pages",
)
