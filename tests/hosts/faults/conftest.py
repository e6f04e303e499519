import os
import sys
import uuid

import pytest
from machine import Jupyter, Machine

from centina_lab.hosts.client.client import Client

# Root ignores a folder's mode unless it gives up this capability.
_BOUND_BY_MODES = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A Jupyter server to which things happen. Each test leaves it working."""
    machine = Machine(tmp_path_factory.mktemp("faults"))
    # With an arena for each thread, the address space that a memory cap counts would be mostly unused.
    server = Jupyter(machine, CENTINA_OFFLINE="0", CENTINA_ALLOWED_HOSTS="127.0.0.1", MALLOC_ARENA_MAX="1")
    yield server.start(launcher=_BOUND_BY_MODES if sys.platform == "linux" and os.geteuid() == 0 else ())
    machine.close()


@pytest.fixture
def file(server):
    (folder := server.root / uuid.uuid4().hex[:8]).mkdir()
    return folder / "a.centina"


@pytest.fixture
def client(server, file):
    actor = {"id": file.parent.name, "kind": "agent", "name": "Scout"}
    with Client(actor, document=file, url=server.url, token=server.token) as client:
        yield client
