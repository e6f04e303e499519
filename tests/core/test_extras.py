"""A message about a missing package gives a command that works."""

import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from centina_lab.core.extras import install_extra

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.parametrize("extra", ["lab", "chat", "video", "photos"])
def test_the_command_names_this_python_and_the_extras_own_packages(extra):
    program, _, packages = install_extra(extra).partition(' "')
    assert sys.executable in program and "pip install" in program
    wanted = PROJECT["optional-dependencies"][extra]
    assert set(map(Requirement, shlex.split(f'"{packages}'))) == set(map(Requirement, wanted))
