"""Turns a Great Tables table into HTML whose rows keep their identity from run to run."""

from __future__ import annotations

import re
from html import escape, unescape
from typing import Any

from centina_lab.features.live.table_data import check_table_size, row_keys

_BODY = re.compile(r'(<tbody class="gt_table_body")>(.*)</tbody>', re.DOTALL)
_ROW = re.compile(r"<tr([^>]*)>(.*?)</tr>", re.DOTALL)
_CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_NAMES = {"gt_title": "Title", "gt_subtitle": "Subtitle", "gt_col_headings": "Header", "gt_sourcenote": "Source note"}
_CLASS = re.compile(rf'class="(?:[^"]* )?({"|".join(_NAMES)})[ "]')
_SCROLLS = re.compile(r"overflow-[xy]:auto;")


def great_table_html(table: Any) -> str:
    """Write the table. Its rows match by their first cell."""
    check_table_size(*table._tbl_data.shape)
    # Without an id of ours, each run would get a random one.
    html: str = table.with_id("table").as_raw_html()
    html = _CLASS.sub(lambda found: f'layer-name="{_NAMES[found[1]]}" {found[0]}', _SCROLLS.sub("", html))
    return _BODY.sub(lambda body: f'{body[1]} layer-name="Rows">{_keyed(body[2])}</tbody>', html)


def _keyed(body: str) -> str:
    firsts = (_CELL.search(cells) for _, cells in _ROW.findall(body))
    labels = [[unescape(_TAG.sub("", first[1])).strip() if first else ""] for first in firsts]
    keys = iter(row_keys(labels, unique=False))

    def keyed(row: re.Match[str]) -> str:
        key = next(keys)
        return f'<tr{row[1]} data-key="{escape(key)}" layer-name="{escape(key[:80])}">{row[2]}</tr>'

    return _ROW.sub(keyed, body)
