"""Output where the system's encoding is not UTF-8, as for a pipe on Windows."""

import json
import subprocess

from machine import CENTINA

NAME = "Café → 設計 🎨"
OLD_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_every_character_gets_out(jupyter, folder):
    def output(*arguments, **environment):
        command = [CENTINA, *arguments, "--doc", "a.centina"]
        done = subprocess.run(command, cwd=folder, env=jupyter.machine.environment | environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    output("call", "create_page", json.dumps({"name": NAME}))
    chosen = output("call", "ping", PYTHONIOENCODING="cp1252")
    assert chosen.isascii() and json.loads(chosen)["pages"][-1]["name"] == NAME
    assert NAME.encode() in output("call", "ping", **OLD_LOCALE)
    assert rb"\u2026" in output("list", PYTHONIOENCODING="latin-1")
