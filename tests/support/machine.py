"""A user's machine for tests: a home and a runtime folder of its own, the `centina` command, and Jupyter servers."""

import json
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil
import pytest
from browsers import browser_path
from real_lab import PATIENCE, eventually, isolated_environment

from centina_lab.core.model.errors import CentinaError

CENTINA = str(Path(sys.executable).with_name("centina"))
_ELSEWHERE = ("XDG_CONFIG_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "CENTINA_TOKEN", "APPDATA")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def end(process):
    """End a process that a test started, with all that it started."""
    with suppress(psutil.NoSuchProcess):
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()


def refusal(client, tool, **args):
    """The message of a call that must fail for a cause that Centina knows."""
    with pytest.raises(CentinaError) as refused:
        client.call(tool, args)
    assert refused.value.code != "error", refused.value
    return str(refused.value)


class Machine:
    def __init__(self, folder):
        self.folder = folder = folder.resolve()
        self.home, self.project = folder / "home", folder / "home/project"
        self.project.mkdir(parents=True)
        own = {"HOME": str(self.home), "USERPROFILE": str(self.home), "CENTINA_BROWSER": browser_path() or ""}
        self.environment = {k: v for k, v in isolated_environment(folder).items() if k not in _ELSEWHERE} | own
        self.runtime = Path(self.environment["JUPYTER_RUNTIME_DIR"])
        self._processes = []

    @contextmanager
    def inhabited(self):
        """Make this process one of the machine's, for clients made in a test."""
        with pytest.MonkeyPatch.context() as patch:
            for name in ("HOME", "USERPROFILE", "JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):
                patch.setenv(name, self.environment[name])
            patch.setenv("CENTINA_OFFLINE", "1")
            patch.setenv("CENTINA_BROWSER", self.environment["CENTINA_BROWSER"])
            patch.chdir(self.project)
            yield self

    def run(self, *arguments, cwd=None, input=None, status=0, **environment):
        done = subprocess.run(
            [CENTINA, *map(str, arguments)],
            cwd=cwd or self.project,
            env=self.environment | environment,
            input=input or "",
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def call(self, tool, *options, cwd=None, **args):
        return json.loads(self.run("call", tool, json.dumps(args), *options, cwd=cwd).stdout)

    def spawn(self, *command, cwd=None, environment=None, **streams):
        streams = {"stdin": subprocess.DEVNULL, **streams}
        process = psutil.Popen(
            list(map(str, command)), cwd=cwd or self.project, env=self.environment | (environment or {}), **streams
        )
        self._processes.append(process)
        return process

    def announcements(self):
        found = []
        for file in self.runtime.glob("centina-server-*.json"):
            with suppress(FileNotFoundError):
                found.append(json.loads(file.read_bytes()))
        return found

    def announcement_of(self, process):
        """On Windows the server is a child of the process that was started, which is a launcher."""
        pids = {each.pid for each in (process, *process.children())}
        return next((each for each in self.announcements() if each["pid"] in pids), None)

    def close(self):
        for announced in self.announcements():  # Only this machine's own clients announce in its folder.
            with suppress(psutil.Error):
                if (
                    announced["private"]
                    and announced["root"] in (process := psutil.Process(announced["pid"])).cmdline()
                ):
                    end(process)
        for process in self._processes:
            end(process)


class Jupyter:
    """A Jupyter server with no front end, which finds the extension as an installation enables it."""

    def __init__(self, machine, root=None, base_url="/", **environment):
        self.machine, self.root, self._environment = machine, root or machine.project, environment
        self.port, self.token, self.base_url = free_port(), secrets.token_hex(16), base_url
        self.url = f"http://127.0.0.1:{self.port}{base_url}"
        self.log = machine.folder / f"jupyter-{self.port}.log"

    def start(self, *options, launcher=()):
        others = ("jupyterlab", "jupyter_lsp", "notebook", "notebook_shim", "jupyter_server_terminals")
        with self.log.open("ab") as log:
            self.process = self.machine.spawn(
                *launcher,
                *(sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1", f"--port={self.port}"),
                f"--ServerApp.root_dir={self.root}",
                f"--ServerApp.base_url={self.base_url}",
                f"--IdentityProvider.token={self.token}",
                *(f"--ServerApp.jpserver_extensions={name}=False" for name in others),
                *options,
                environment=self._environment,
                stdout=log,
                stderr=log,
            )
        eventually(self._is_announced)
        return self

    def _is_announced(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.machine.announcement_of(self.process)

    def kill(self):
        """`kill -9`, with nothing saved."""
        end(self.process)
        self.process.wait()

    @contextmanager
    def limited(self, resource, most):
        """Hold the server to a limit of the operating system's. A browser that runs already is free of it."""
        before = self.process.rlimit(resource)
        self.process.rlimit(resource, (most, before[1]))
        try:
            yield
        finally:
            self.process.rlimit(resource, before)

    def memory_capped(self, megabytes):
        """Let it take that much more than it has now."""
        return self.limited(psutil.RLIMIT_AS, self.process.memory_info().vms + megabytes * 2**20)

    def request(self, method, route, token=None, headers=None, **options):
        sent = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP needs no certificates, and loading them would take longer than the request.
        with httpx2.Client(trust_env=False, timeout=PATIENCE, verify=False) as http:
            return http.request(method, self.url + route, headers=sent | (headers or {}), **options)

    def agent_token(self):
        return self.request("POST", "centina/token", self.token).json()["token"]
