"""The parts of a notebook file that a deck is made from."""

from __future__ import annotations

import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError

from centina_lab.plugins import MessageType, ToolError

NOT_A_NOTEBOOK = MessageType(
    "not-a-notebook",
    agent="{name} is not a notebook of format 4: {fault}.",
    fix="Open it in Jupyter and save it again.",
    person="{name} is not a notebook of format 4: {fault}. Open it in Jupyter and save it again.",
)


def joined(value: Any) -> Any:
    """A file holds a long text as a list of its lines."""
    return "".join(value) if isinstance(value, list) and all(isinstance(line, str) for line in value) else value


Text = Annotated[str, BeforeValidator(joined)]
Bundle = dict[str, Annotated[Any, BeforeValidator(joined)]]


class Output(BaseModel):
    """One output of a code cell."""

    output_type: str
    name: str = ""
    text: Text = ""
    ename: str = ""
    data: Bundle = {}


class Slideshow(BaseModel):
    """What JupyterLab's "Slide Type" has set."""

    slide_type: str | None = None


class CellMetadata(BaseModel):
    """What a cell says about its place in a deck."""

    tags: list[str] = []
    slideshow: Slideshow = Slideshow()


class Cell(BaseModel):
    """One cell of a notebook."""

    cell_type: str
    id: str = ""
    source: Text = ""
    metadata: CellMetadata = CellMetadata()
    attachments: dict[str, Bundle] | None = None
    outputs: list[Output] = []
    execution_count: int | None = None

    @property
    def marks(self) -> set[str]:
        """Its tags and its slide type, with hyphens for underscores."""
        return {mark.replace("_", "-") for mark in (*self.metadata.tags, self.metadata.slideshow.slide_type or "")}


class _Notebook(BaseModel):
    cells: list[Cell]


def cells_of(data: bytes, name: str) -> list[Cell]:
    """Read the cells of a notebook file."""
    try:
        return _Notebook.model_validate(json.loads(data)).cells
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"{'.'.join(map(str, first['loc'])) or 'its top'} is missing or of the wrong type"
    except json.JSONDecodeError as error:
        has_conflict = b"\n<<<<<<< " in data
        fault = "it has git's conflict markers" if has_conflict else f"its JSON breaks off in line {error.lineno}"
        fault = fault if data.strip() else "it is empty"
    except (ValueError, RecursionError):
        fault = "it is not JSON"
    raise ToolError(NOT_A_NOTEBOOK(name=name, fault=fault))
