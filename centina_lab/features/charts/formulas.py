"""Formulas in LaTeX as markup: drawings that take their size and colour from the text around them."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from centina_lab.features.charts.latex import Formula, only_formula, split_formulas
from centina_lab.features.charts.queries import SET_FORMULAS, FormulaSource, SetFormula
from centina_lab.plugins import Call, MessageType, ToolError

MAX_LATEX_CHARACTERS = 20_000
FORMULA = "data-formula"
"""The attribute of a formula's drawing, which is `display` or `inline`. Its `aria-label` holds the LaTeX."""

BAD_FORMULA = MessageType(
    "bad-formula",
    agent="The formula {latex!r} cannot be read: {cause}.",
    fix="Correct its LaTeX. Packages cannot be loaded; those of MathJax, such as amsmath, are there.",
    person="The formula “{latex}” cannot be read: {cause}.",
)
_QUOTED_CHARACTERS = 60
_SIZE = 1.1
"""TeX's letters are small for their size. This brings them to the height of those around them."""


async def set_formulas(call: Call, formulas: Sequence[Formula]) -> list[SetFormula]:
    """Set formulas as shapes. One that cannot be read has an `error`."""
    if any(len(each.latex) > MAX_LATEX_CHARACTERS for each in formulas):
        problem = f"A formula may have {MAX_LATEX_CHARACTERS:,} characters, and this one has more."
        raise ToolError(problem, fix="Split it, or give its parts names.")
    sources: list[FormulaSource] = [{"latex": each.latex, "display": each.display} for each in formulas]
    return await call.ask(SET_FORMULAS, sources) if sources else []


def unreadable(latex: str, cause: str) -> str:
    """Say why a formula cannot be read."""
    quoted = latex if len(latex) <= _QUOTED_CHARACTERS else f"{latex[:_QUOTED_CHARACTERS]}…"
    return BAD_FORMULA(latex=quoted, cause=cause.rstrip("."))


async def formula_markup(call: Call, latex: str, *, display: bool = False) -> str:
    """Return a formula as one `<svg>` that sits on the line of the text around it."""
    formula = Formula(latex, display)
    [shapes] = await set_formulas(call, [formula])
    if "error" in shapes:
        raise ToolError(unreadable(latex, shapes["error"]), path="latex")
    if not shapes["shapes"]:
        raise ToolError(unreadable(latex, "it shows nothing"), path="latex")
    return _drawing(formula, shapes)


def _drawing(formula: Formula, shapes: SetFormula, style: str = "") -> str:
    _, top, width, height = (side * _SIZE for side in shapes["box"])
    view_box = " ".join(f"{side * 1000:.0f}" for side in shapes["box"])
    size = f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em;overflow:visible"
    return (
        f'<svg layer-name="Formula" role="math" aria-label="{escape(formula.latex)}" viewBox="{view_box}"'
        f' {FORMULA}="{"display" if formula.display else "inline"}" style="{size};max-width:100%;{style}">'
        f"{shapes['shapes']}</svg>"
    )


@dataclass
class Lifted:
    """A text in which a plain word stands for each formula, so that Markdown's rules leave the formulas alone."""

    text: str
    warnings: list[str]
    _word: str
    _markup: list[str]
    _formulas: list[Formula]

    def restore(self, html: str) -> str:
        """Put the formulas into the HTML that the text has become."""
        return re.sub(rf"{self._word}(\d+)x", lambda word: self._markup[int(word[1])], html)

    def as_source(self, text: str, rewrite: Callable[[str], str] = str) -> str:
        """Put the formulas back into a part of the text, as LaTeX between dollar signs that `rewrite` may change."""
        sources = [f"$${latex}$$" if display else f"${latex}$" for latex, display in self._formulas]
        return re.sub(rf"{self._word}(\d+)x", lambda word: rewrite(sources[int(word[1])]), text)


async def lift_formulas(call: Call, markdown: str) -> Lifted:
    """Take the formulas out of Markdown, and draw them. One that cannot be read stays as written, with a warning."""
    pieces = split_formulas(markdown, markdown=True)
    formulas = [piece for piece in pieces if isinstance(piece, Formula)]
    markup = []
    warnings = []
    for formula, shapes in zip(formulas, await set_formulas(call, formulas), strict=True):
        if "error" in shapes:
            warnings.append(unreadable(formula.latex, shapes["error"]))
            markup.append(f"<code>{escape(formula.latex)}</code>")
        else:
            style = "display:block;margin:0.6em auto" if formula.display else ""
            markup.append(_drawing(formula, shapes, style) if shapes["shapes"] else "")
    word = f"formula{secrets.token_hex(6)}x"
    numbers = iter(range(len(formulas)))
    text = "".join(piece if isinstance(piece, str) else f"{word}{next(numbers)}x" for piece in pieces)
    return Lifted(text, warnings, word, markup, formulas)


async def latex_markup(call: Call, text: str) -> tuple[str, list[str]]:
    """Return the markup for a `text/latex` output, which is a formula or words with formulas, and warnings."""
    if formula := only_formula(text):
        return await formula_markup(call, formula.latex, display=True), []
    lifted = await lift_formulas(call, text)
    if lifted.text == text and "\\" in text:
        return await formula_markup(call, text.strip(), display=True), []
    words = escape(lifted.text.strip().replace("\\$", "$"))
    return f'<p style="margin:0">{lifted.restore(words)}</p>', lifted.warnings


async def markdown_markup(call: Call, markdown: str) -> tuple[str, list[str]]:
    """Return the markup for a `text/markdown` output, and warnings."""
    from markdown_it import MarkdownIt  # It is slow to import.

    lifted = await lift_formulas(call, markdown)
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(lifted.text)
    return lifted.restore(html), lifted.warnings
