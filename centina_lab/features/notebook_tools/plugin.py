"""Registers the functions that notebooks offer."""

from centina_lab.features.notebook_tools import kernel_tools, tools
from centina_lab.plugins import tool_keywords

tool_keywords(
    list_notebook_tools="kernel functions python",
    call_notebook_tool="kernel function python run ask query figures",
)
