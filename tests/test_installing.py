"""Installing as users do. It downloads every dependency."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from real_lab import Lab, NotebookTab

ROOT = Path(__file__).parents[1]
pytestmark = [pytest.mark.extended, pytest.mark.timeout(1200)]


@pytest.fixture
def without_node(tmp_path, monkeypatch):
    """Every program on the PATH but Node's."""
    (programs := tmp_path / "bin").mkdir()
    for folder in ("/usr/bin", "/bin"):
        for program in Path(folder).iterdir():
            if program.name not in ("node", "nodejs", "npm", "npx") and not os.path.lexists(programs / program.name):
                (programs / program.name).symlink_to(program)
    monkeypatch.setenv("PATH", str(programs))
    assert not shutil.which("node")


@pytest.mark.skipif(sys.platform == "win32", reason="it builds a PATH of links")
@pytest.mark.parametrize("source", ["git", "binder"])
def test_a_fresh_installation_does_the_main_job(tmp_path, without_node, browser, source):
    """Both make a wheel of the last commit, and install that."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    python = tmp_path / "env/bin/python"
    if source == "git":
        subprocess.run([python, "-m", "pip", "install", "-q", f"git+{ROOT.as_uri()}", "jupyterlab"], check=True)
    else:
        subprocess.run(["git", "clone", "-q", ROOT, clone := tmp_path / "clone"], check=True)
        environment = os.environ | {"PATH": f"{python.parent}:{os.environ['PATH']}"}
        subprocess.run(["binder/postBuild"], cwd=clone, env=environment, check=True)
        shutil.rmtree(clone)

    lab = Lab(tmp_path, python).start()
    try:
        lab.write_notebook("a.ipynb", ["import centina_lab\ncanvas = centina_lab.Canvas()\ncanvas"])
        with lab.page(browser) as page, lab.agent("stdio") as agent:
            tab = NotebookTab(lab, page, "a.ipynb")
            tab.run(0)
            tab.editor()
            agent("get_canvas_info")
            [id] = agent("write_html", html="<p class='w-40 font-[Inter]'>Installed</p>", tailwind=True)["ids"]
            tab.sees("Installed")
            assert tab.run(f"print(canvas[{id!r}].rect.width == 160, centina_lab.__file__)").startswith(
                f"True {tmp_path}"
            )
            assert agent.reply("get_screenshot", nodeId=id).content[-1].type == "image"
            assert agent("search_icons", query="house")["icons"]
            assert len(agent.prompts()) == 2
    finally:
        lab.stop()
