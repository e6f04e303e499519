"""The method of `Canvas` that makes a deck from the notebook that is running."""

from __future__ import annotations

import base64
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from centina_lab.core.model.errors import ToolError
from centina_lab.hosts.notebook import kernel, running_notebook
from centina_lab.hosts.notebook.generated_tools import ToolMethods
from centina_lab.hosts.notebook.node import Nodes

running_notebook.record_outputs()


class DeckMethods(ToolMethods):
    """The part of `Canvas` that makes decks."""

    _shown_deck = ""
    """The page that was last brought into view. A rerun leaves the person where they are."""

    def make_deck(self, path: str | os.PathLike[str] | None = None, **options: Any) -> Nodes:
        """Make slides from a notebook's Markdown and outputs, on a page of their own.

        Calling it again updates the deck, and keeps what has been edited on the canvas since.

        Args:
            path: A notebook or a Markdown file. Default: the cells above this one. JupyterLab saves them first.
            **options: `theme` is `studio`, `paper` or `night`. `name` names the deck and its page. `code=True` also
                shows the cells' code. `markdown` is a text to use instead of a file.

        Returns:
            The slides, in order.
        """
        if path is None and options.get("markdown") is None:
            path = kernel.notebook_path()
            if path is None:
                fix = 'Name it: make_deck("report.ipynb").'
                raise ToolError("Nothing here says which notebook is running.", fix=fix, path="path")
        if path is not None and Path(path).suffix == ".ipynb" and kernel.in_kernel():
            content = running_notebook.current_content(Path(path))
            if content:
                options.setdefault("data", base64.b64encode(content).decode())
        made = self._call_given("make_deck", path=path, **options)
        for warning in made["warnings"]:
            print(f"Warning: {warning}")
        if made["pageId"] != self._shown_deck and kernel.has_front_end():
            self._shown_deck = made["pageId"]
            with suppress(ToolError):  # No editor is open, or the person is moving its camera.
                self._call_given("set_viewport", page=made["pageId"])
        return self._as_nodes(made)
