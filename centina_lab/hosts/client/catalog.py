"""The tools as MCP clients see them, read from the file that the registry generates.

`centina mcp` answers from here as it launches, so even `typing` and `pathlib` are kept out.
"""

from __future__ import annotations

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import Any

PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_PLUGIN_SECTION = b"[centina_lab.features]"


def load() -> dict[str, Any]:
    """The catalog of the built-in tools."""
    with open(os.path.join(PACKAGE, "generated", "tools.json"), "rb") as file:
        catalog: dict[str, Any] = json.load(file)
    return catalog


def load_with_plugins() -> dict[str, Any]:
    """The catalog of all the tools that are installed here. Only with a plug-in does it import the registry."""
    if not has_plugins():
        return load()

    from contextlib import redirect_stdout

    from centina_lab.core.tools.catalog import catalog
    from centina_lab.loading import load_features

    with redirect_stdout(sys.stderr):  # What a plug-in prints must not end up among MCP messages or JSON.
        load_features()
    return catalog()


def has_plugins() -> bool:
    """Whether an installed package names a plug-in. Importing `importlib.metadata` would take longer than this."""
    for folder in sys.path:
        if not os.path.isdir(folder or "."):
            continue
        try:
            packages = [name for name in os.listdir(folder or ".") if name.endswith((".dist-info", ".egg-info"))]
        except OSError:
            continue
        if any(_names_a_plugin(os.path.join(folder, name, "entry_points.txt")) for name in packages):
            return True
    return False


def _names_a_plugin(entry_points: str) -> bool:
    try:
        with open(entry_points, "rb") as file:
            return _PLUGIN_SECTION in file.read()
    except OSError:
        return False


def listing(catalog: dict[str, Any], groups: str = "") -> list[dict[str, Any]]:
    """The core tools and those of `groups`, as MCP lists them. The instructions explain the shared arguments.

    `groups` is `all`, or names joined by commas. An unknown name is a ValueError.
    """
    wanted = {"core", *groups.replace(",", " ").split()}
    unknown = wanted - {"all", *catalog["groups"]}
    if unknown:
        raise ValueError(f"No group of tools is called {min(unknown)!r}. Use all, or {', '.join(catalog['groups'])}.")
    chosen = [tool for tool in listed_tools(catalog) if "all" in wanted or tool["group"] in wanted]
    listed = [mcp_tool(tool, without=catalog["sharedArguments"]) for tool in chosen]
    for properties in (tool["inputSchema"]["properties"] for tool in listed):
        for name, schema in properties.items():
            if schema.get("description") in catalog.get("sharedDescriptions", ()):
                properties[name] = {key: value for key, value in schema.items() if key != "description"}
    return listed


def listed_tools(catalog: dict[str, Any]) -> list[dict[str, Any]]:
    """The tools that no other supersedes."""
    return [tool for tool in catalog["tools"] if "supersededBy" not in tool]


def mcp_tool(tool: dict[str, Any], without: Collection[str] = ()) -> dict[str, Any]:
    """A catalog's entry as MCP's Tool, with some arguments left out."""
    properties = {name: each for name, each in tool["inputSchema"]["properties"].items() if name not in without}
    hints = dict(tool["annotations"])
    if hints["readOnlyHint"]:
        del hints["openWorldHint"]  # Clients ask only before a tool that writes, and the list has little room.
    return {
        "name": tool["name"],
        "description": tool["description"],
        "inputSchema": {**tool["inputSchema"], "properties": properties},
        "annotations": hints,
    }


def find(catalog: dict[str, Any], name: str) -> dict[str, Any] | None:
    """The entry of the tool with this name or alias, listed or not."""
    name = catalog["aliases"].get(name, name)
    return next((tool for tool in catalog["tools"] if tool["name"] == name), None)


def no_such_tool(catalog: dict[str, Any], name: str) -> str:
    """The message for a name that no tool has."""
    from difflib import get_close_matches

    near = get_close_matches(name[:100], [tool["name"] for tool in listed_tools(catalog)], n=1)
    guess = f" Did you mean {near[0]}?" if near else ""
    return f"No tool is called {name[:100]!r}.{guess} list_tools names them all."


def as_text(result: Any) -> str:
    """A result as text, or as compact JSON."""
    return result if isinstance(result, str) else json.dumps(result, ensure_ascii=False, separators=(",", ":"))


def tool_result(reply: Mapping[str, Any]) -> dict[str, Any]:
    """A reply as MCP's CallToolResult. It has no `structuredContent`, for which some clients drop all the rest."""
    error = reply.get("error")
    if error:
        return {"content": [{"type": "text", "text": error["message"]}], "isError": True}
    images = [{"type": "image", **image} for image in reply.get("images", ())]
    return {"content": [{"type": "text", "text": as_text(reply.get("result", {}))}, *images], "isError": False}


def readdress(reply: Mapping[str, Any], url: str) -> None:
    """Point a reply's download links at `url`: a server behind a proxy or a tunnel knows only its inner address."""
    result = reply.get("result")
    if not isinstance(result, dict):
        return
    link = result.get("url")
    if isinstance(link, str) and "/centina/files/" in link:
        result["url"] = f"{url}centina/files/{link.partition('/centina/files/')[2]}"
    for inner in (result.get("results"), result.get("files")):
        for each in inner if isinstance(inner, list) else ():
            readdress({"result": each}, url)
