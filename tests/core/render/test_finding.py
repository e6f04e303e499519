"""Choosing among the browsers that a machine has."""

import os

import pytest
from browsers import browser_path
from hosting import Hosted
from systems import linux_only

from centina_lab.core.render import find

pytestmark = linux_only("its browsers are shell scripts on the PATH")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a script on a machine that has no browser. By default the script starts a real one."""
    working = f'PATH="{os.environ["PATH"]}" exec "{browser_path()}" "$@"'
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.setattr(find, "_SNAP", str(tmp_path / "snap/bin/chromium"))

    def install(name, script=working):
        (program := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        return str(program)

    return install


def test_ubuntus_launcher_counts_only_with_its_snap_and_then_comes_last(install):
    launcher = install("chromium-browser", f'exec {find._SNAP} "$@"')
    assert find.find_browser() is None
    chrome = install("google-chrome")
    assert find.find_browsers() == [chrome]
    install("snap/bin/chromium")
    assert find.find_browsers() == [chrome, launcher]


def test_a_program_in_the_current_folder_is_not_taken_for_a_browser(install, tmp_path, monkeypatch):
    install("chrome")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.curdir)
    assert find.find_browser() is None


def test_a_browser_that_does_not_start_says_why_and_the_next_one_is_used(install, tmp_path):
    install("chromium_headless_shell-1200/linux/headless_shell", "echo libnss3 is missing >&2; exit 127")
    with Hosted(tmp_path, browser="") as hosted:
        link = hosted.link(document="a.centina")
        assert "does not start: libnss3 is missing" in link.refused("write_html", html="<p>Hello</p>")
        install("google-chrome")
        assert link.call("write_html", html="<p style='width:70px'>Hello</p>")["worldRects"][0]["width"] == 70
