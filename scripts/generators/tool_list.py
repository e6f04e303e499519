"""The list of tools that clients read without a server."""

import json
from typing import Any


def files(catalog: dict[str, Any]) -> dict[str, str]:
    return {"centina_lab/generated/tools.json": json.dumps(catalog, indent=1, ensure_ascii=False) + "\n"}
