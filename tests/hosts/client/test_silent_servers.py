"""Servers that are frozen, and announcements whose servers have gone."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from machine import Jupyter
from real_lab import eventually
from systems import linux_only

from centina_lab.core.model.errors import UnavailableError
from centina_lab.hosts.client import admin, link, processes, servers
from centina_lab.hosts.client.client import Client


def agent(name):
    return Client({"id": name, "kind": "agent", "name": name}, document="a.centina")


@contextmanager
def frozen(pid):
    (process := psutil.Process(pid)).suspend()
    try:
        yield
    finally:
        process.resume()


def test_a_frozen_server_is_said_not_to_answer_and_serves_again_once_it_thaws(machine, monkeypatch):
    Jupyter(machine).start()
    with agent("First") as first:
        first.call("create_page", {"name": "Kept"})
    with agent("Early") as early, agent("Late") as late:
        with monkeypatch.context() as patch:
            for module in (link, admin):
                patch.setattr(module, "PATIENCE_SECONDS", 1.0)
            server = early.server
            with frozen(server.pid):
                for call in [early.submit("ping"), *(late.submit("ping") for _ in range(50))]:
                    with pytest.raises(UnavailableError, match=f"not answering.*{server.pid}"):
                        call.wait()
                with pytest.raises(UnavailableError, match="not answering"):
                    admin.request(server, "GET", "status")
        assert [each["private"] for each in machine.announcements()] == [False]
        for client in (early, late):
            assert client.result("ping")["pages"][-1]["name"] == "Kept"


SLOW_START = """
import os, time
from centina_lab.hosts.server import host, socket

def load_when_told(load=host.load_features):
    while not os.path.exists({signal!r}):
        time.sleep(0.05)
    load()

host.load_features, socket._HANDSHAKE_SECONDS = load_when_told, 0
"""


def test_a_server_that_is_slow_to_start_is_waited_for(machine, monkeypatch):
    signal, settings = machine.folder / "go", machine.folder / "slow_start.py"
    settings.write_text(SLOW_START.format(signal=str(signal)))
    Jupyter(machine).start(f"--config={settings}")
    monkeypatch.setattr(link, "PATIENCE_SECONDS", 6.0)
    ping = link.websocket.WebSocket.ping
    monkeypatch.setattr(link.websocket.WebSocket, "ping", lambda self: (ping(self), signal.touch()))
    with agent("Patient") as client:
        assert client.result("create_page", {"name": "Late"})["name"] == "Late"
    assert signal.exists()


def test_a_quiet_link_stays_open_while_its_server_answers_pings(jupyter, monkeypatch):
    monkeypatch.setattr(link, "PATIENCE_SECONDS", 4.0)
    pings, closes = [], []
    ping = link.websocket.WebSocket.ping
    monkeypatch.setattr(link.websocket.WebSocket, "ping", lambda self: pings.append(ping(self)))
    server = servers.remote(jupyter.url, jupyter.token)
    admin.call_once(server, "list_tools", {})
    quiet = link.Link(server, closes.append, lambda code, _: closes.append(code))
    eventually(lambda: closes or len(pings) > 1)
    assert not closes
    quiet.close()


@contextmanager
def port_that_times_out():
    """A connection to it is neither taken nor refused, as one to a closed port on Windows is for two seconds."""
    with ExitStack() as sockets:
        address = sockets.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0)).getsockname()
        sockets.enter_context(socket.create_connection(address))
        yield address[1]


@linux_only("a full queue of connections makes the port silent")
def test_a_silent_port_keeps_its_announcement_only_while_its_process_runs(machine):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    with port_that_times_out() as port:
        server = servers.Server(f"http://127.0.0.1:{port}/", "", machine.project, os.getpid())
        servers.announce(server)
        assert servers.announced() == [server]

        [file] = machine.runtime.glob("centina-server-*")
        os.utime(file, (0, 0))  # So this process has only been given the id of an older one.
        assert servers.announced() == machine.announcements() == []

        servers.announce(server._replace(pid=ended.pid))
        assert servers.announced() == machine.announcements() == []


@pytest.mark.parametrize("may_leave_job", [True, False])
def test_on_windows_a_private_server_leaves_its_clients_job_if_it_may(monkeypatch, may_leave_job):
    flags = {"CREATE_NO_WINDOW": 1, "CREATE_NEW_PROCESS_GROUP": 2, "CREATE_BREAKAWAY_FROM_JOB": 4}

    def create_process(command, creationflags):
        if creationflags & 4 and not may_leave_job:
            raise PermissionError(13, "Access is denied")
        return creationflags

    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "subprocess", SimpleNamespace(Popen=create_process, **flags))
    assert processes.start_detached(["server"]) == (7 if may_leave_job else 3)


def test_on_windows_a_kernel_finds_its_server_by_the_handle_that_it_was_given(monkeypatch):
    kernel32 = SimpleNamespace(GetProcessId=lambda handle: {424: 9000}[handle.value])
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setenv("JPY_PARENT_PID", "424")
    assert processes.kernel_parents() == {os.getppid(), 9000}
