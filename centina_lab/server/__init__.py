"""The Jupyter server extension."""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    from centina_lab.server.extension import Centina

    return [{"module": "centina_lab.server.extension", "app": Centina}]
