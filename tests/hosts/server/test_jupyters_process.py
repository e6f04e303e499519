"""The extension is a guest in Jupyter's process: it follows Jupyter's settings, and leaves the interpreter's alone."""

import json
import subprocess
import sys

from machine import Jupyter

SESSION = """
import gc, sys
from pathlib import Path

def settings():
    return gc.get_threshold(), sys.getswitchinterval()

gc.set_threshold(900)
before = settings()
from hosting import Hosted, until
from centina_lab.plugins import Args, Call, Effect, tool

@tool("probing", Effect.READ)
async def probe(call: Call, args: Args) -> str:
    "Say whether the interpreter is tuned."
    return str(gc.get_threshold()[0] > 900 and sys.getswitchinterval() < before[1])

with Hosted(Path.cwd()) as hosted:
    assert settings() == before
    link = hosted.link(document="a.centina")
    assert link.call("probe") == "True"
    link.refused("delete_nodes", ids=["missing"])
    until(lambda: settings() == before)
"""


def test_the_interpreter_is_tuned_only_while_a_tool_is_at_work(tmp_path):
    script = f"import sys; sys.path[:0] = {sys.path!r}\n{SESSION}"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_the_root_is_the_one_that_lab_shows(machine):
    (shown := machine.project / "shown").mkdir()
    jupyter = Jupyter(machine).start(f"--ContentsManager.root_dir={shown}")
    machine.call("create_page", "--url", jupyter.url, "--token", jupyter.token, "--doc", "a.centina")
    listed = jupyter.request("GET", "api/contents", jupyter.token).json()["content"]
    assert [each["name"] for each in listed] == ["a.centina"]
    assert json.loads(machine.run("status", "--json").stdout)[0]["root"] == str(shown)
