"""Other people's packages and programs, which the `extended` tests fetch and keep outside the project."""

import hashlib
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

CACHE = user_cache_path("centina-lab-tests")
"""Outlives a test run. It is safe to delete."""


def unavailable(reason):
    """Skip a test whose download cannot be made here. Where REQUIRE_DOWNLOADS is set, as in CI, that is a failure."""
    if os.environ.get("REQUIRE_DOWNLOADS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextmanager
def cached(name, *recipe):
    """Give the folder for a recipe, and whether it is still to be filled. One worker at a time gets it."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:10]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        is_new = not (folder / ".complete").exists()
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        yield folder, is_new
        (folder / ".complete").touch()


def npm_packages(name, *packages):
    """The `node_modules` of these packages. Give exact versions, so that a new release cannot fail a test."""
    with cached(name, *packages) as (folder, is_new):
        if is_new:
            npm = shutil.which("npm")
            subprocess.run([npm, "install", "--no-audit", "--no-fund", "--prefix", folder, *packages], check=True)
    return folder / "node_modules"


def debian_packages(*packages):
    """Install the packages that are missing, or skip the test where that cannot be done."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        unavailable(f"it needs Debian's {', '.join(packages)}")
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "apt.lock"):
        missing = [package for package in packages if not _is_installed(package)]
        if not missing:
            return
        if os.geteuid() != 0:
            unavailable(f"run: sudo apt-get install {' '.join(missing)}")
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--no-install-recommends", *missing]):
            subprocess.run(["apt-get", "-qy", "-o", "DPkg::Lock::Timeout=600", *command], env=environment, check=True)


def conda_programs(name, *packages):
    """The `bin` folder of these packages from conda-forge. The test is skipped where there is no micromamba."""
    if not shutil.which("micromamba"):
        unavailable(f"it needs micromamba, to install {', '.join(packages)}")
    with cached(name, *packages) as (folder, is_new):
        if is_new:
            command = ["micromamba", "create", "-qy", "-p", folder / "env", "-c", "conda-forge", *packages]
            subprocess.run(command, check=True)
    return folder / "env/bin"


def _is_installed(package):
    query = subprocess.run(["dpkg-query", "-Wf", "${db:Status-Status}", package], capture_output=True, text=True)
    return query.stdout == "installed"
