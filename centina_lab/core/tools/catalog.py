"""The registry as clients see it. MCP clients refuse references, root unions and long schemas, so none is sent."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from centina_lab.core.model.hooks import Hook
from centina_lab.core.tools.registry import ALIASES, DEFAULT_GROUP, GROUPS, INTERNAL, Effect, Tool, all_tools
from centina_lab.core.tools.signatures import non_null_branches, signature
from centina_lab.core.tools.vocabulary import Schema, is_list, listed_names, spelt_out_by

agent_instructions: Hook[str] = Hook()
"""The paragraphs that an agent reads when it connects. Some clients keep only the first 2 KB of them all."""

_TOOL_RULES = """\
Only the main tools are listed. list_tools {query: "what you want to do"} finds the others, and batch calls them: \
batch {calls: [{tool: "create_page", args: {name: "Mobile"}}]}.

One node is nodeId, several are ids. page is an id or a name (default: the person's), and offset a reply's \
continueWith. Every tool also takes document (a .centina file), branch and instance (a server), and every write \
idempotencyKey (a retry applies once) and ifRev (refuse if its fields changed since that rev)."""
_SAID_IN_RULES = ("Its id or name. Default: the person's.", "From continueWith.")
"""Descriptions of arguments that many tools have. Lists leave them out, since the rules above say the same."""

ROUTING_ARGUMENTS: dict[str, Schema] = {name: {"type": "string"} for name in ("document", "instance", "branch")}
WRITE_ARGUMENTS: dict[str, Schema] = {
    "idempotencyKey": {"type": "string", "description": "A retry with the same key applies once."},
    "ifRev": {"type": "integer", "description": "Refuse if these fields changed since this rev."},
}
_MAX_SCHEMA_BYTES = 5000
"""Some clients cut a longer schema. It is counted with spaces, as they write it."""
_MAX_SCHEMA_DEPTH = 6
_KEPT_KEYS = ("type", "enum", "description", "minimum", "maximum", "minItems", "required")


def shared_arguments(tool: Tool) -> dict[str, Schema]:
    """The arguments that the dispatcher handles for a tool."""
    return ROUTING_ARGUMENTS if tool.effect is Effect.READ else {**ROUTING_ARGUMENTS, **WRITE_ARGUMENTS}


def listed_schema(tool: Tool) -> Schema:
    """The full JSON schema of a tool's own arguments, with the names that lists and the reference show."""
    definitions = {name: _with_listed_names(each) for name, each in tool.schema.get("$defs", {}).items()}
    return {**_with_listed_names(tool.schema), "$defs": definitions}


def _with_listed_names(shape: Schema) -> Schema:
    if "properties" not in shape:
        return shape
    names = listed_names(shape["properties"])
    renamed = {**shape, "properties": {names[name]: each for name, each in shape["properties"].items()}}
    if "required" in shape:
        renamed["required"] = [names[name] for name in shape["required"]]
    return renamed


def input_schema(tool: Tool) -> Schema:
    """A flat schema of all that a tool takes. It goes as deep as fits, and describes deeper objects in words."""
    full = listed_schema(tool)
    for depth in range(_MAX_SCHEMA_DEPTH, 0, -1):
        schema = _flatten(full, full["$defs"], depth)
        schema.pop("description", None)
        schema["properties"] = {**schema.get("properties", {}), **shared_arguments(tool)}
        if len(json.dumps(schema)) < _MAX_SCHEMA_BYTES:
            break
    return schema


def describe(tool: Tool) -> dict[str, Any]:
    """A tool's entry in the catalog."""
    entry = {
        "name": tool.name,
        "group": tool.group,
        "description": tool.description,
        "inputSchema": input_schema(tool),
        "annotations": {
            "readOnlyHint": tool.effect is Effect.READ,
            "destructiveHint": tool.destructive,
            "openWorldHint": tool.open_world,
        },
        "effect": tool.effect.value,
        "seconds": tool.seconds,
    }
    if tool.superseded_by:
        entry["supersededBy"] = tool.superseded_by
    names = listed_names(tool.schema.get("properties", {}))
    former_names = {listed: own for own, listed in names.items() if listed != own}
    if former_names:
        entry["formerNames"] = former_names
    return entry


@cache
def catalog() -> dict[str, Any]:
    """Every public tool, and what a client needs to list them. Call it once the features are loaded."""
    return {
        "instructions": "\n\n".join([*agent_instructions, _TOOL_RULES]),
        "groups": GROUPS,
        "aliases": ALIASES,
        "sharedArguments": [*ROUTING_ARGUMENTS, *WRITE_ARGUMENTS],
        "sharedDescriptions": _SAID_IN_RULES,
        "tools": [describe(tool) for tool in all_tools().values() if tool.group != INTERNAL],
    }


def default_tools() -> list[dict[str, Any]]:
    """The catalog's entries for the tools that an agent is given without asking."""
    return [each for each in catalog()["tools"] if each["group"] == DEFAULT_GROUP and "supersededBy" not in each]


def _flatten(schema: Schema, definitions: Schema, depth: int) -> Schema:
    """A schema with no references and no null option."""
    other_tool = spelt_out_by(schema)
    if other_tool:
        shape = {"type": "array", "items": {"type": "object"}} if is_list(schema) else {"type": "object"}
        return {**shape, "description": f"As in {other_tool}."}
    options = [_flatten_option(each, definitions, depth) for each in non_null_branches(schema, definitions)]
    flat: Schema = options[0] if len(options) == 1 else {"anyOf": options}
    description = schema.get("description")
    if description and description != flat.get("description"):
        flat["description"] = f"{description} {flat.get('description', '')}".strip()
    if schema.get("default") not in (None, False, []):
        flat["default"] = schema["default"]
    return flat


def _flatten_option(schema: Schema, definitions: Schema, depth: int) -> Schema:
    flat = {key: schema[key] for key in _KEPT_KEYS if key in schema}
    if flat.get("minItems") == 1:
        del flat["minItems"]  # No model needs telling, and the default list has little room.
    if flat.get("minimum") == 0 and flat.get("type") == "integer" and "maximum" not in flat:
        del flat["minimum"]  # Likewise for an index or a count.
    if "const" in schema:
        flat["enum"] = [schema["const"]]
    if "items" in schema:
        flat["items"] = _flatten(schema["items"], definitions, depth)
    if "properties" in schema:
        if not depth:
            return {
                "type": "object",
                "description": signature(schema, definitions).replace(": ", ":").replace(", ", ","),
            }
        flat.pop("description", None)
        flat["properties"] = {
            name: _flatten(each, definitions, depth - 1) for name, each in schema["properties"].items()
        }
    return flat if "type" in flat else {"type": "object", **flat}
