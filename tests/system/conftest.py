import pytest
from reference import drawn


@pytest.fixture
def write(design):
    """Write markup, and get ids by `layer-name`."""
    return lambda html, **args: design.call("write_html", html=html, **args)["named"]


@pytest.fixture
def style(design):
    return lambda id, name: design.call("get_computed_styles", ids=[id], properties=[name])["styles"][id][name]


@pytest.fixture
def corner(design):
    """The colour at a node's top left, as `#rrggbb`."""
    return lambda id, link=design: "#{:02x}{:02x}{:02x}".format(*drawn(link, id).getpixel((1, 1)))
