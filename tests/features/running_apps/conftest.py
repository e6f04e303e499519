"""These tests have a host that is not offline. It reaches only the apps that they serve on loopback."""

from contextlib import ExitStack

import pytest
from apps import served
from hosting import Hosted


@pytest.fixture(scope="session")
def online(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("online"), offline=False) as hosted:
        yield hosted


@pytest.fixture
def design(online, tmp_path, monkeypatch):
    """An agent's link to a new document. No address is allowed yet."""
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    yield online.link(folder=online.new_folder(), document="design.centina")
    online.close_links()


@pytest.fixture
def cell(design):
    """A notebook's link to the same document."""
    return design.another(kind="cell")


@pytest.fixture
def serve(cell):
    """Serve a page, or pages by path, at an address that the person has allowed."""
    with ExitStack() as apps:

        def serve(pages, *, allowed=True, **options):
            app = apps.enter_context(served({"/": pages} if isinstance(pages, str) else pages, **options))
            if allowed:
                cell.call("allow_address", address=app.address)
            return app

        yield serve
