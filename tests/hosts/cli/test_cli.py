"""The commands, as a person types them."""

import io
import json
import re
import socket
import subprocess
import zipfile

import httpx2
import pytest
from click.testing import CliRunner
from machine import CENTINA, free_port
from PIL import Image
from pypdf import PdfReader
from real_lab import eventually
from web_host import image_bytes

from centina_lab.hosts.cli.commands import centina
from centina_lab.hosts.cli.statements import statements
from centina_lab.hosts.client import skills

CARD = "<div layer-name='Card' style='width:50px;height:30px;background:#f00'></div>"


@pytest.fixture
def run(jupyter, folder):
    """Runs a command in this process, in the test's folder and on its `a.centina`."""

    def run(*arguments, input=None, status=0, document="a.centina"):
        named = ["--doc", document] if document else []
        result = CliRunner().invoke(centina, [*map(str, arguments), *named], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    with jupyter.machine.inhabited(), pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield run


def test_call(run, folder):
    [card] = json.loads(run("call", "write_html", "-", input=json.dumps({"html": CARD})).stdout)["ids"]
    node = json.dumps({"nodeId": card})
    assert run("call", "get_screenshot", node).stdout == "get_screenshot.png\n"
    assert Image.open(folder / "get_screenshot.png").convert("RGB").getpixel((9, 9)) == (255, 0, 0)
    assert run("call", "get_screenshot", node, "-o", "shots/a.png").stdout.strip().endswith("a.png")
    for _ in range(2):  # The second replaces the file.
        run("call", "export_png", json.dumps({"nodeId": card, "path": "card.png"}))
    assert "Card" in run("call", "get_tree_summary").stdout
    run("call", "undo")  # Every `centina call` is the same actor.
    assert json.loads(run("call", "ping").stdout)["nodes"] == 0

    for arguments, cause in [
        (("ping", "{ids: 1}"), "line 1, column 2"),
        (("ping", "[]"), "must be a JSON object"),
        (("pong",), "Did you mean ping?"),
        (("delete_nodes", '{"ids": ["nope"]}'), "nope"),
    ]:
        failed = run("call", *arguments, status=1)
        assert cause in failed.stderr and not failed.stdout


def test_call_keeps_the_document_that_it_opened(run):
    run("call", "open_document", '{"path": "opened.centina", "create": true}', document=None)
    assert json.loads(run("call", "ping", document=None).stdout)["document"].endswith("opened.centina")


def test_an_exported_picture_is_not_shrunk_as_one_in_a_reply_is(run, folder):
    run("call", "create_box", '{"css": {"width": 2000, "height": 10}}')
    run("export", "-o", "wide.png")
    assert Image.open(folder / "wide.png").size == (2000, 10)


def test_a_picture_has_the_size_of_its_box_unless_the_shadow_is_asked_for(run, folder):
    run("call", "write_html", json.dumps({"html": '<div style="width:40px;height:20px;box-shadow:0 0 0 5px #000">'}))
    run("export", "-o", "box.png")
    run("export", "-o", "painted.png", "--area", "painted")
    assert [Image.open(folder / name).size for name in ("box.png", "painted.png")] == [(40, 20), (50, 30)]


def test_an_svg_has_text_unless_outlines_are_asked_for(run, folder):
    run("call", "write_html", json.dumps({"html": "<p>Hello</p>"}))
    run("export", "-o", "text.svg")
    run("export", "-o", "paths.svg", "--outline-text")
    assert ["<text" in (folder / name).read_text() for name in ("text.svg", "paths.svg")] == [True, False]


def test_import_takes_a_fragment_for_tailwind_3_when_told(run, tmp_path):
    (file := tmp_path / "card.html").write_text("<p class='rounded-sm bg-blue-500 p-4'>Hi</p>")
    replies = [json.loads(run("import", file, *flags).stdout) for flags in ([], ["--tailwind-v3"])]
    assert [reply["tailwindVersion"] for reply in replies] == [4, 3]


def test_import_export_and_pack(run, folder, jupyter, tmp_path):
    (folder / "dot.png").write_bytes(image_bytes("blue"))
    (folder / "page.html").write_text(
        "<div layer-name='Logo' class='p-4'><img src='dot.png' style='display:block'></div>"
    )
    (outside := tmp_path / "old.html").write_bytes("<meta charset=windows-1252><p>café</p>".encode("cp1252"))
    assert json.loads(run("import", "page.html", "--tailwind").stdout)["worldRects"][0]["height"] == 38
    run("import", outside)

    run("export", "Logo", "-o", tmp_path / "logo.png", "--scale", 2)
    logo = Image.open(tmp_path / "logo.png").convert("RGB")
    assert (logo.size, logo.getpixel((40, 38))) == ((80, 76), (0, 0, 255))
    assert run("export", "-o", "all.png").stdout.split() == ["all-1.png", "all-2.png"]
    assert run("export", "Logo", "-o", "{name}/a.jpg", "--quality", 50).stdout.split() == ["logo/a.jpg"]
    assert Image.open(folder / "logo/a.jpg").format == "JPEG"
    run("export", "-o", "all.pdf")
    assert [page.extract_text().strip() for page in PdfReader(folder / "all.pdf").pages] == ["", "café"]
    run("export", "Logo", "-o", "Logo.jsx")
    assert "data:image/png" in (folder / "Logo.jsx").read_text()
    run("export", "Logo", "-o", tmp_path / "site")
    assert {".html", ".png"} <= {file.suffix for file in (tmp_path / "site").rglob("*")}
    run("export", "-o", tmp_path / "app", "--framework", "vue", "--styling", "tailwind", "--typescript")
    assert 'lang="ts"' in (tmp_path / "app/src/App.vue").read_text()
    assert "p-4" in (tmp_path / "app/src/screens/Logo.vue").read_text()
    assert "one node" in run("export", "-o", "a.html", status=1).stderr
    assert ".pdf" in run("export", "-o", "a.gif", status=1).stderr

    run("pack", "-o", tmp_path / "a.zip")
    assert any(name.endswith("index.html") for name in zipfile.ZipFile(tmp_path / "a.zip").namelist())
    remote = ("--url", f"{jupyter.url}lab/tree/x.ipynb", "--token", jupyter.agent_token())
    run("import", tmp_path / "a.zip", *remote, document=f"{folder.name}/restored.centina")
    run("export", "Logo", "-o", "again.png", "--scale", 2, document="restored.centina")
    assert Image.open(folder / "again.png").convert("RGB").tobytes() == logo.tobytes()


def test_a_remote_server_that_refuses_or_is_down(run, jupyter):
    assert "needs a token" in run("call", "ping", "--url", jupyter.url, status=1).stderr
    assert "refused the token" in run("list", "--url", jupyter.url, "--token", "wrong", status=1).stderr
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        assert f"Centina at {url} isn't running" in run("call", "ping", "--url", url, status=1).stderr


def test_another_version_is_mentioned_once(run, monkeypatch):
    monkeypatch.setattr("centina_lab.hosts.cli.version.__version__", "0.0.1")
    assert "This is centina 0.0.1" in run("call", "ping").stderr
    assert run("call", "ping").stderr == ""


def test_a_script_stops_at_its_first_failure(run, folder):
    def script(*names):
        return json.dumps([{"tool": "create_page", "args": {"name": name}} for name in names])

    (folder / "script.json").write_text(script("één"), encoding="utf-16")
    run("edit", "--script", "script.json")
    assert "Call 2 of 3" in run("edit", "--script", "-", input=script("two", {}, "never"), status=1).stderr
    assert "call 2" in run("edit", "--script", "-", input='[{"tool": "create_page"}, {"name": "x"}]', status=1).stderr
    odd = '[{"tool": "create_page"}, {"tool": "move_nodes", "args": {"moves": [{"x": NaN, "y": 1e999}]}}]'
    refusal = run("edit", "--script", "-", input=odd, status=1).stderr
    assert "call 2, moves[0].x: NaN is not" in refusal and "moves[0].y: Infinity is not" in refusal
    assert "too many digits" in run("edit", "--script", "-", input="9" * 5000, status=1).stderr
    assert [page["name"] for page in json.loads(run("call", "ping").stdout)["pages"]][1:] == ["één", "two"]


def test_a_piped_shell_goes_on_after_failures_and_names_their_lines(run, folder):
    script = f"""\ufeff# A card
        :open b.centina
        create_page {{"name": "Second"}}
        :page Second
        :watch on
        write_html {{
          "html": "{CARD}"  # red
        }}
        :watch off
        delete_nodes {{"ids": ["nope"]}}
        :undo
        :redo
        :nothing
        :pages
        :schema ping
        :save
        :quit
        create_page {{"name": "Never"}}
    """
    done = run("shell", input=re.sub(r"\n {8}", "\r\n", script), status=1)
    assert "Lines 10, 13 failed" in done.stderr and "centina>" not in done.stdout
    assert re.search(r"\* \w+  Second", done.stdout)
    assert Image.open(folder / "preview.png").size == (50, 30)
    saved = (folder / "b.centina").read_text()
    assert "Card" in saved and "Never" not in saved
    assert "Card" in run("call", "get_tree_summary", '{"page": "Second"}', document="b.centina").stdout


def test_an_unclosed_bracket_spoils_only_its_own_statement():
    lines = io.StringIO('a {"x": "}#",\n"y": [\ntrue ]}\n\nb {"x": [\nc\n:open #1.centina # note\n')
    found = [(each.line, each.word, each.rest) for each in statements(lambda _: lines.readline() or None)]
    assert found == [
        (1, "a", '{"x": "}#",\n"y": [\ntrue ]}'),
        (5, "b", '{"x": ['),
        (6, "c", ""),
        (7, ":open", "#1.centina"),
    ]


@pytest.mark.parametrize("skill", ["centina-tools", "centina-design"])
def test_a_skills_examples_run(run, skill):
    examples = "".join(re.findall(r"```centina\n(.*?)```", skills.load()[skill], re.DOTALL)).splitlines()
    assert len(examples) > 4
    named = {}

    def id_of(name):
        return json.dumps(named[name[1]])

    for example in examples:
        tool, arguments = re.sub(r'"<(\w+)>"', id_of, example).split(" ", 1)
        if tool == "select_nodes":  # The arguments are checked first.
            assert "No editor tab is open" in run("call", tool, arguments, status=1).stderr
            continue
        output = run("call", tool, arguments).stdout
        if tool == "write_html":
            assert not json.loads(output)["warnings"]
            named |= json.loads(output)["named"]


def test_list_schema_and_icons_need_no_server(machine):
    assert "write_html" in machine.run("--root", ".", "list").stdout
    assert json.loads(machine.run("schema", "get_basic_info").stdout)["name"] == "get_canvas_info"
    assert "Did you mean write_html?" in machine.run("schema", "write_htm", status=1).stderr
    assert machine.run("icons", "arrow", "right").stdout.startswith("arrow-right ")
    assert machine.announcements() == []


def test_serve_opens_lab_on_a_notebook_and_refuses_a_taken_port(machine):
    (machine.project / "my notes.ipynb").write_text("{}")
    port = free_port()
    arguments = ("serve", "my notes.ipynb", "--no-browser", "--ip", "127.0.0.1", "--port", port)
    quick = (
        "--IdentityProvider.token=t",
        "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",
    )
    server = machine.spawn(CENTINA, *arguments, *quick, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert next(line for line in server.stdout if line.strip()).split()[3:7] == ["claude", "mcp", "add", "centina"]
    eventually(machine.announcements)
    page = httpx2.get(f"http://127.0.0.1:{port}/?token=t", follow_redirects=True, trust_env=False, timeout=60)
    assert (page.url.path, "JupyterLab" in page.text) == ("/lab/tree/my notes.ipynb", True)
    assert f"Port {port} of 127.0.0.1 cannot be used" in machine.run(*arguments, status=1).stderr


def test_the_persons_command_line_reads_what_an_agent_may_not(run, folder, jupyter):
    (folder / "words.json").write_text(json.dumps({"greeting": {"value": "Hi"}}))
    call = ("call", "import_design_system", json.dumps({"path": str(folder / "words.json")}))
    assert json.loads(run(*call).stdout)["variables"] == 1
    as_agent = ("--url", jupyter.url, "--token", jupyter.agent_token())
    assert "is not a file of design" in run(*call, *as_agent, document=f"{folder.name}/a.centina", status=1).stderr


def test_export_names_a_wrong_flag_and_numbers_a_node_that_is_named_twice(run, folder):
    assert "--scale is for" in run("export", "-o", "a.pdf", "--scale", 2, status=2).stderr
    assert "--framework is for" in run("export", "-o", "a.png", "--framework", "react", status=2).stderr
    run("call", "write_html", json.dumps({"html": CARD}))
    assert "--quality: It is only for" in run("export", "-o", "a.png", "--quality", 5, status=1).stderr
    assert run("export", "Card", "Card", "-o", "t.png").stdout.split() == ["t-1.png", "t-2.png"]


def test_no_command_makes_a_folder_called_tilde(run, folder):
    [card] = json.loads(run("call", "write_html", json.dumps({"html": CARD})).stdout)["ids"]
    for command in (
        ("export", "-o", "~/a.png"),
        ("export", "-o", "~/a.jsx"),
        ("pack", "-o", "~ada/a.zip"),
        ("call", "export", json.dumps({"ids": [card], "path": "~"})),
        ("call", "pack_document", json.dumps({"path": "~/b.zip"})),
    ):
        assert "starts with ~" in run(*command, status=1).stderr
    assert not list(folder.glob("~*"))


def test_a_report_and_a_file_for_each_row(run, folder):
    lines = "<p>Line</p>" * 30
    html = f"<div layer-name='Letter' style='width:300px;height:400px'><h1 layer-name='Name'>Who</h1>{lines}</div>"
    run("call", "write_html", json.dumps({"html": html}))
    assert "cut off" in run("export", "Letter", "-o", "cut.pdf").stderr
    assert run("export", "Letter", "-o", "all.pdf", "--paginate").stderr == ""
    assert len(PdfReader(folder / "all.pdf").pages) == 3

    (folder / "people.csv").write_bytes("Name;Town\r\nZoë;Graz\r\nAl;Ely\r\n".encode("cp1252"))
    merge = ("export-rows", "Letter", "people.csv", "-o", "out/{Town}.pdf", "--paginate")
    assert "not in UTF-8" in run(*merge, status=1).stderr
    assert run(*merge, "--encoding", "cp1252").stderr == ""
    pages = PdfReader(folder / "out/Graz.pdf").pages
    assert len(pages) == 3 and pages[0].extract_text().startswith("Zoë")
    assert "exists" in run(*merge, "--encoding", "cp1252", status=1).stderr
