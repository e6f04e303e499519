from pathlib import Path

import pytest


@pytest.fixture
def export(design):
    """Export a node, and get the file and the warnings."""

    def export(id, **args):
        reply = design.call("export_svg", nodeId=id, path="out.svg", overwrite=True, **args)
        return Path(reply["path"]), reply["warnings"]

    return export


@pytest.fixture
def sample(design):
    """Import one of the pages beside the tests, and get its frame."""

    def sample(name):
        html = (Path(__file__).parent / "pages" / f"{name}.html").read_text(encoding="utf-8")
        return design.call("write_html", html=html, width=1280, height=800)["ids"][0]

    return sample
