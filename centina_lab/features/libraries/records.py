"""What a document stores about the libraries that it has enabled, and the tokens that it has imported."""

from __future__ import annotations

from typing import Any

from centina_lab.plugins import RecordField, declare

declare(
    RecordField("libraryVersion", Any, kind="page"),
    RecordField("libraryPath", Any, kind="page"),
    RecordField("formerLibrary", str, kind="variable"),
    RecordField("tokenType", str, kind="variable"),
)
