"""`centina compare` as a check in CI: no Jupyter, and a checkout that may be read-only."""

import json
import shutil

from click.testing import CliRunner
from orders_page import orders_page
from PIL import Image
from systems import not_on_windows

from centina_lab.hosts.cli.commands import centina


@not_on_windows("a folder's mode does not make it read-only")
def test_the_status_tells_a_difference_from_an_error(design, machine, tmp_path, monkeypatch):
    (design.folder / "page.html").write_text(orders_page(), encoding="utf-8")
    design.call("capture_page", url="page.html", width=800, height=600)
    design.saved()
    checkout = shutil.copytree(design.folder, tmp_path / "checkout", ignore=shutil.ignore_patterns(".centina"))
    (checkout / "changed.html").write_text(orders_page({".row": {"padding-top": "9px"}}), encoding="utf-8")
    checkout.chmod(0o555)
    before = sorted(checkout.rglob("*"))
    monkeypatch.chdir(checkout)

    def run(*arguments, status):
        result = CliRunner().invoke(centina, ["compare", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    assert json.loads(run("Orders", "page.html", "--json", status=0).stdout) == {"matches": True, "differences": []}
    differs = run("Orders", "changed.html", "-o", tmp_path / "out/marked.png", status=1).stdout
    assert "1. padding-top of li.row\n   design: 6px\n   page:   9px" in differs
    assert Image.open(tmp_path / "out/marked.png").width == 800
    assert "Nowhere" in run("Nowhere", "page.html", status=2).stderr
    assert "There is no design" in run("Orders", "page.html", "--doc", "other.centina", status=2).stderr
    assert "not JSON" in run("Orders", "page.html", "--step", "{", status=2).stderr
    assert "Usage" in run("Orders", "page.html", "--step", "click", status=2).stderr
    assert sorted(checkout.rglob("*")) == before
    checkout.chmod(0o755)
