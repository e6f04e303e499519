"""A cell shows the bookmarklet as a link."""

import re
from html import unescape


def test_the_link_in_a_cells_output_is_the_bookmarklet(canvas):
    shown = canvas.bookmarklet()
    [address] = re.findall(r'href="([^"]*)"', shown._repr_html_())
    assert unescape(address) == shown == canvas.get_bookmarklet()["link"]
    assert shown.startswith("javascript:")
