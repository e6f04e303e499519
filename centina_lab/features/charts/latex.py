"""Finds the formulas in a text. It uses only the standard library, since a kernel imports it too."""

from __future__ import annotations

import re
from typing import NamedTuple

_CODE = r"^[ ]{0,3}(?P<fence>`{3,}|~{3,}).*?(?:^[ ]{0,3}(?P=fence)|\Z)|(?P<ticks>`+)[^`]+(?P=ticks)"
# A price is no formula: one starts with no space or closing bracket, and ends with no space and before no digit.
_FORMULA = (
    r"\$\$(?P<dollars>(?:[^$\\]|\\.|\$(?!\$))++)\$\$"
    r"|\\{1,2}\[(?P<brackets>(?:[^\\]|\\(?!\\?[\[\]])|\\\\\[(?=[\d.]+[a-z]{2}\]))++)\\{1,2}\]"
    r"|\\{1,2}\((?P<parentheses>(?:[^\\]|\\(?!\\?[()]))++)\\{1,2}\)"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.{0,20000}?\\end\{(?P=name)\})"
    r"|\$(?![\s)\],;:])(?P<inline>(?:[^$\\\n]|\\.|\n(?!\s*\n))++)(?<!\s)\$(?!\d)"
    r"|\\\$"
)
_IN_TEXT = re.compile(_FORMULA, re.DOTALL)
_IN_MARKDOWN = re.compile(f"{_CODE}|{_FORMULA}", re.DOTALL | re.MULTILINE)
_PADDED = re.compile(r"\s*\$(?!\$)((?:[^$\\]|\\.)++)\$\s*", re.DOTALL)
_SPECIAL_IN_TEXT = re.compile(r"[{}$%&#_]")


class Formula(NamedTuple):
    """LaTeX without the signs around it."""

    latex: str
    display: bool


def split_formulas(text: str, *, markdown: bool = False) -> list[str | Formula]:
    """Split a text into its words and its formulas. In Markdown, code holds no formulas."""
    pieces: list[str | Formula] = []
    position = 0
    for match in (_IN_MARKDOWN if markdown else _IN_TEXT).finditer(text):
        display = match["dollars"] or match["brackets"] or match["environment"]
        latex = display or match["inline"] or match["parentheses"]
        if latex:
            pieces += [text[position : match.start()], Formula(latex.strip(), bool(display))]
            position = match.end()
    return [piece for piece in (*pieces, text[position:]) if piece]


def only_formula(text: str) -> Formula | None:
    """Return the formula that is all of a text. IPython and SymPy may leave spaces inside its dollar signs."""
    if padded := _PADDED.fullmatch(text):
        return Formula(padded[1].strip().removeprefix(r"\displaystyle").strip(), True)
    pieces = split_formulas(text.strip())
    if len(pieces) == 1 and isinstance(pieces[0], Formula):
        return Formula(pieces[0].latex, True)
    return None


def as_one_formula(label: str) -> str | None:
    """Write a label that has formulas among its words as one formula. `None` if it has none."""
    pieces = split_formulas(label) if "$" in label or "\\" in label else []
    if all(isinstance(piece, str) for piece in pieces):
        return None
    return "".join(_as_text(piece) if isinstance(piece, str) else f"{{{piece.latex}}}" for piece in pieces)


def _as_text(words: str) -> str:
    escaped = _SPECIAL_IN_TEXT.sub(r"\\\g<0>", words.replace("\\$", "$"))
    return rf"\textsf{{{escaped}}}"
