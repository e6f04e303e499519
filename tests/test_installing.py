"""Installing as users do, with the oldest and the newest that pyproject.toml allows."""

import os
import shutil
import subprocess
import sys

import pytest
from downloads import conda_programs
from main_job import do_main_job
from repository import ROOT
from systems import linux_only
from uv import find_uv_bin

OLDEST_PYTHON, NEWEST_PYTHON = "3.11.0", "3.15.1"
RUST = "rust=1.95.0"
JUPYTER_ON_BINDER = "jupyter-server==2.17.0"
EXTRAS = ("lab", "video", "photos", "chat", "office")

pytestmark = [pytest.mark.extended, pytest.mark.timeout(1200)]


def uv(*arguments, **options):
    subprocess.run([find_uv_bin(), "--quiet", "--no-python-downloads", *arguments], check=True, **options)


def new_environment(folder, python, *options):
    """Make a virtual environment, and give its Python."""
    uv("venv", "--python", python, *options, folder / "env")
    return folder / "env" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install_dependencies(python, *options):
    extras = [f"--extra={name}" for name in EXTRAS]
    uv("pip", "install", "--python", python, "--requirements", ROOT / "pyproject.toml", *extras, *options)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What a fresh clone would have if the working tree were committed."""
    folder = tmp_path_factory.mktemp("clone")
    listed = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    for name in os.fsdecode(listed).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """Built with nothing on the PATH, and so without the machine's Node.js."""
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, clone, env=os.environ | {"PATH": ""})
    return next(folder.glob("*.whl"))


@linux_only("the oldest releases have no wheels for some other systems")
def test_the_lowest_versions_do_the_main_job(tmp_path, wheel, browser):
    python = new_environment(tmp_path, conda_programs("python", f"python={OLDEST_PYTHON}") / "python")
    install_dependencies(python, "--resolution", "lowest-direct")
    uv("pip", "install", "--python", python, "--no-deps", wheel)
    do_main_job(tmp_path, python, browser)


@linux_only("it takes that Python from conda-forge")
def test_the_newest_python_does_the_main_job(tmp_path, wheel, browser):
    python = new_environment(tmp_path, conda_programs("python", f"python={NEWEST_PYTHON}") / "python")
    rust = conda_programs("rust", RUST)  # orjson has no wheel for it, and is compiled.
    environment = os.environ | {"PATH": f"{rust}:{os.environ['PATH']}"}
    uv("pip", "install", "--python", python, f"{wheel}[{','.join(EXTRAS)}]", env=environment)
    do_main_job(tmp_path, python, browser)


@pytest.mark.skipif(sys.platform == "linux", reason="on Linux the other tests here do more")
def test_the_wheel_does_the_main_job(tmp_path, wheel, browser):
    python = new_environment(tmp_path, sys.executable)
    uv("pip", "install", "--python", python, f"{wheel}[{','.join(EXTRAS)}]")
    do_main_job(tmp_path, python, browser)


@linux_only("Binder runs on it")
def test_binders_script_installs_what_does_the_main_job(tmp_path, clone, wheel, browser):
    """The editor in the clone is built already, and uv brings the dependencies, as both would only take time."""
    python = new_environment(tmp_path, sys.executable, "--seed")
    install_dependencies(python, JUPYTER_ON_BINDER, "--extra=charts", "pandas")
    environment = os.environ | {"PATH": f"{python.parent}:{os.environ['PATH']}"}
    subprocess.run(["binder/postBuild"], cwd=clone, env=environment, check=True)
    do_main_job(tmp_path, python, browser)
