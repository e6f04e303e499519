"""The GitHub Actions workflow, and the shell scripts that it runs."""

import os
import re
import subprocess

import pytest
from downloads import conda_programs
from repository import ROOT

WORKFLOW = ROOT / ".github/workflows/test.yml"
SCRIPTS = (".ci/run", "binder/postBuild", "scripts/start", "scripts/test")


@pytest.mark.extended
def test_actionlint_and_shellcheck_find_nothing():
    programs = conda_programs("linters", "actionlint=1.7.12", "shellcheck=0.11.0")
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    for command in (["actionlint", WORKFLOW], ["shellcheck", "--external-sources", "--check-sourced", *SCRIPTS]):
        subprocess.run(command, cwd=ROOT, env=environment, check=True)


def test_the_tests_that_the_workflow_names_exist():
    named = re.findall(r"tests/\S+", WORKFLOW.read_text(encoding="utf-8"))
    assert named and [name for name in named if not (ROOT / name).exists()] == []
