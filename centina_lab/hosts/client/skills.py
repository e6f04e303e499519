"""The agent skills, and their shape as MCP prompts and resources."""

from __future__ import annotations

import os

from centina_lab.hosts.client.catalog import PACKAGE
from centina_lab.hosts.client.mcp_rules import UnknownResourceError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_URI = "skill://{}/SKILL.md"


def load() -> dict[str, str]:
    """Each skill's text by name."""
    folder = os.path.join(PACKAGE, "skills")
    if not os.path.isdir(folder):  # A checkout has them beside the package.
        folder = os.path.join(os.path.dirname(PACKAGE), "skills")
    texts = {}
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name, "SKILL.md")
        if os.path.isfile(path):
            with open(path, encoding="utf-8") as file:
                texts[name] = file.read()
    return texts


def _description(text: str) -> str:
    return text.partition("\ndescription: ")[2].partition("\n")[0]


def list_prompts() -> dict[str, Any]:
    return {"prompts": [{"name": name, "description": _description(text)} for name, text in load().items()]}


def get_prompt(name: str) -> dict[str, Any]:
    """A skill as an MCP prompt. An unknown name is a ValueError."""
    texts = load()
    if name not in texts:
        raise ValueError(f"No prompt is called {name!r}. There are {', '.join(texts)}.")
    content = {"type": "text", "text": texts[name].split("---\n", 2)[2].strip()}
    return {"description": _description(texts[name]), "messages": [{"role": "user", "content": content}]}


def list_resources() -> dict[str, Any]:
    entries = list_prompts()["prompts"]
    return {"resources": [{**each, "uri": _URI.format(each["name"]), "mimeType": "text/markdown"} for each in entries]}


def read_resource(uri: str) -> dict[str, Any]:
    """A skill as an MCP resource. An unknown address is an UnknownResourceError."""
    texts = {_URI.format(name): text for name, text in load().items()}
    if uri not in texts:
        raise UnknownResourceError(f"No resource is at {uri!r}. There are {', '.join(texts)}.")
    return {"contents": [{"uri": uri, "mimeType": "text/markdown", "text": texts[uri]}]}
