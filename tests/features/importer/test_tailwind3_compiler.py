"""A Tailwind 3 page looks as it does with the sheet that Tailwind's own command line builds for it."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from downloads import npm_packages
from reference import assert_alike, drawn

pytestmark = pytest.mark.extended

PAGES = sorted((Path(__file__).parent / "tailwind3").glob("*.html"))
PLUGINS = {"forms": "0.5.11", "typography": "0.5.20", "aspect-ratio": "0.4.2", "container-queries": "0.1.1"}


def built(file, folder):
    """The page with a built sheet in place of the CDN's. Here its config is really run."""
    plugins = [f"@tailwindcss/{name}@{version}" for name, version in PLUGINS.items()]
    modules = npm_packages("tailwind3", "tailwindcss@3.4.19", *plugins)
    html = file.read_text(encoding="utf-8")
    wanted = [str(modules / "@tailwindcss" / name) for name in PLUGINS if re.search(f"plugins=[^>]*{name}", html)]
    config = f"""const load = (name) => require({json.dumps(str(modules))} + "/tailwindcss/" + name);
        const tailwind = {{ colors: load("colors"), defaultTheme: load("defaultTheme") }}, window = {{ tailwind }};
        {re.search("<script>(.*?)</script>", html, re.DOTALL)[1]}
        const plugins = {json.dumps(wanted)}.map((path) => require(path));
        module.exports = {{ ...tailwind.config, plugins, content: [{json.dumps(file.as_posix())}] }};"""
    own = "".join(re.findall('<style type="text/tailwindcss">(.*?)</style>', html, re.DOTALL))
    (folder / "config.js").write_text(config, encoding="utf-8")
    (folder / "in.css").write_text(
        f"@tailwind base; @tailwind components; @tailwind utilities; {own}", encoding="utf-8"
    )
    command = ["node", modules / "tailwindcss/lib/cli.js", "-c", "config.js", "-i", "in.css", "-o", "out.css"]
    subprocess.run(command, cwd=folder, check=True)
    return html.replace("</head>", f"<style>{(folder / 'out.css').read_text(encoding='utf-8')}</style></head>")


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.stem)
def test_a_page_looks_as_with_the_command_line(design, reference, tmp_path, file):
    wanted = built(file, tmp_path)
    reply = design.call("write_html", html=file.read_text(encoding="utf-8"))
    assert [each for each in reply["warnings"] if "rawCss" not in each and "<script>" not in each] == []
    [frame] = reply["ids"]
    assert_alike(drawn(design, frame), reference.show(wanted))
    design.call("update_styles", nodes=[{"id": frame, "layout": {"width": 390}}])
    assert_alike(drawn(design, frame), reference.show(wanted, 390))
