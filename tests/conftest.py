"""The real host and its browser, shared by the tests of the tools. Each test gets a document of its own."""

import os

import pytest
from hosting import Hosted

os.environ["CENTINA_OFFLINE"] = "1"


@pytest.fixture(scope="session")
def hosted(tmp_path_factory):
    with Hosted(tmp_path_factory.mktemp("root")) as hosted:
        yield hosted


@pytest.fixture
def design(hosted):
    """An agent's link to a new document, in a folder of its own."""
    yield hosted.link(folder=hosted.new_folder(), document="design.centina")
    hosted.close_links()
