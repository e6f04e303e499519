"""`centina install`, in a temporary home folder."""

import json
import os
import random
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from centina_lab.hosts.cli import jsonc
from centina_lab.hosts.cli.commands import centina
from centina_lab.hosts.client import setups
from centina_lab.hosts.server.extension import Centina

COMMENTED = """// My servers
{
\t"servers": {
\t\t"other": {"url": "https://example.org/a//b", "args": ["}", "\\""]}, // keep me
\t\t/* and me */
\t},
\t"inputs": []
}
"""
TOML = """# My settings
model = "x"  # inline

[mcp_servers.centina]
command = "old"

[mcp_servers.centina.env]
A = "1"

# About the other one
[mcp_servers.other]
command = "other"
"""


@pytest.fixture
def files(machine, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR", "CENTINA_TOKEN", "APPDATA"):
        monkeypatch.delenv(name, raising=False)
    for name in [name for name in os.environ if name.startswith("GEMINI_CLI_")]:
        monkeypatch.delenv(name)
    files = {client.id: client.user_file for client in setups.clients()}
    assert all(file.is_relative_to(machine.home) for file in files.values())
    return files


def install(*arguments, status=0):
    result = CliRunner().invoke(centina, ["install", *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def put(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())


def entry(file):
    text = file.read_text(encoding="utf-8-sig")
    [servers] = (tomllib.loads(text) if file.suffix == ".toml" else json.loads(text)).values()
    return servers["centina"]


def test_it_finds_each_client_and_installing_again_replaces_the_entry(machine, files):
    assert "No MCP client" in install(status=1)
    for folder in (machine.home / ".claude", *(file.parent for file in files.values())):
        folder.mkdir(parents=True, exist_ok=True)
    assert install("--dry-run").count("would set") == 6
    assert not any(file.exists() for file in files.values())

    install()
    for file in files.values():
        command = Path(entry(file)["command"])
        assert command.is_absolute() and command.exists() and entry(file)["args"] == ["mcp"]
    assert entry(files["vscode"])["type"] == "stdio"
    assert install().count("already set up") == 6

    install("--url", "https://hub.example/user/ada/lab/tree/a.ipynb", "--token", "secret")
    url, header = "https://hub.example/user/ada/centina/mcp", {"Authorization": "Bearer secret"}
    assert entry(files["claude-code"]) == entry(files["vscode"]) == {"type": "http", "url": url, "headers": header}
    assert entry(files["cursor"]) == {"url": url, "headers": header}
    assert entry(files["gemini"]) == {"httpUrl": url, "headers": header}
    assert entry(files["codex"]) == {"url": url, "http_headers": header, "tool_timeout_sec": 600}
    assert entry(files["claude-desktop"])["args"] == ["mcp", "--url", url]
    assert entry(files["claude-desktop"])["env"] == {"CENTINA_TOKEN": "secret"}
    assert sys.platform == "win32" or files["cursor"].stat().st_mode & 0o077 == 0

    install("--uninstall")
    assert not any("centina" in file.read_text() for file in files.values())


@pytest.mark.parametrize("text", [COMMENTED, "\ufeff" + COMMENTED.replace("\n", "\r\n")])
def test_comments_and_other_entries_stay_byte_for_byte(files, text):
    put(file := files["vscode"], text)
    install("--client", "vscode", "--tools", "all")
    changed = file.read_bytes().decode()
    assert jsonc.loads(changed)["servers"]["centina"]["args"] == ["mcp", "--tools", "all"]
    assert changed.count("\r\n") in (0, changed.count("\n"))
    assert file.with_name("mcp.json.backup-1").read_bytes().decode() == text
    install("--client", "vscode", "--uninstall")
    assert file.read_bytes().decode() == text


@pytest.mark.parametrize("option", ["--skills", "--uninstall"])
def test_toml_keeps_its_comments(files, option):
    put(file := files["codex"], TOML)
    install("--client", "codex", option)
    text = file.read_text()
    assert text.startswith('# My settings\nmodel = "x"  # inline\n')
    assert text.endswith('# About the other one\n[mcp_servers.other]\ncommand = "other"\n')
    ours = tomllib.loads(text)["mcp_servers"].get("centina")
    assert (
        ours is None if option == "--uninstall" else ours.keys() == {"command", "args", "env_vars", "tool_timeout_sec"}
    )


@pytest.mark.parametrize(
    ("client", "content"),
    [
        ("cursor", b'{"a": '),
        ("cursor", b"[]"),
        ("cursor", b'{"mcpServers": 1}'),
        ("cursor", b"\xff\xfe{\0}\0"),
        ("codex", b"a = "),
    ],
)
def test_an_unreadable_file_is_left_alone_and_the_others_are_set_up(files, client, content):
    put(files[client], content)
    assert "left alone" in install("--client", client, "--client", "gemini", status=1)
    assert files[client].read_bytes() == content
    assert entry(files["gemini"])["args"] == ["mcp"]


def test_a_client_that_passes_on_no_environment_is_given_what_finds_the_server(machine, files, monkeypatch):
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", "/opt/browsers")
    monkeypatch.setenv("CENTINA_CHAT_KEY", "made-up-key")
    install(*(f"--client={id}" for id in files))
    settings = {f"CENTINA_{name.upper()}" for name in Centina.class_own_traits(config=True)}
    assert set(entry(files["codex"])["env_vars"]) >= {"JUPYTER_RUNTIME_DIR", "PLAYWRIGHT_BROWSERS_PATH", *settings}
    kept = {"JUPYTER_RUNTIME_DIR": str(machine.runtime), "PLAYWRIGHT_BROWSERS_PATH": "/opt/browsers"}
    for app in ("claude-desktop", "cursor", "vscode"):
        assert entry(files[app])["env"].items() >= kept.items()
    assert not any("made-up-key" in file.read_text() for file in files.values())


@pytest.mark.parametrize("scope", ["user", "project"])
def test_a_key_in_a_command_or_an_address_is_not_written(machine, files, monkeypatch, scope):
    arguments = ["--scope", scope, *(f"--client={id}" for id in files)]
    monkeypatch.setenv("CENTINA_CHAT", "my-agent --key made-up-key")
    monkeypatch.setenv("CENTINA_DEVTOOLS_URL", "ws://127.0.0.1:3000/?token=made-up-key")
    install(*arguments)
    cursor = files["cursor"] if scope == "user" else machine.project / ".cursor/mcp.json"
    assert "made-up-key" not in cursor.read_text()
    assert "set the entry" not in install(*arguments)

    monkeypatch.setenv("CENTINA_CHAT", "claude-code")
    install(*arguments)
    assert entry(cursor)["env"]["CENTINA_CHAT"] == "claude-code"


def test_claude_desktop_on_windows_gets_the_file_that_its_build_reads(machine, monkeypatch):
    def found():
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            [desktop] = (each for each in setups.clients() if each.id == "claude-desktop")
        return desktop.is_installed and desktop.user_file

    monkeypatch.setenv("APPDATA", str(machine.home / "Roaming"))
    monkeypatch.setenv("LOCALAPPDATA", str(machine.home / "Local"))
    usual = machine.home / "Roaming/Claude/claude_desktop_config.json"
    package = machine.home / "Local/Packages/Claude_abc123"
    private = package / "LocalCache/Roaming/Claude/claude_desktop_config.json"
    assert not found()
    package.mkdir(parents=True)
    assert found() == private
    put(usual, "{}")
    assert found() == usual
    put(private, "{}")
    assert found() == private


def test_it_says_when_gemini_does_not_trust_the_folder(machine, files, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(machine.home / "elsewhere"))
    folder = machine.home / "elsewhere/.gemini"
    for rules, is_trusted in [
        ({}, False),
        ({machine.home: "TRUST_FOLDER"}, True),
        ({machine.home / "sibling": "TRUST_PARENT"}, True),
        ({machine.home: "TRUST_FOLDER", machine.project: "DO_NOT_TRUST"}, False),
    ]:
        put(folder / "trustedFolders.json", json.dumps({str(path): level for path, level in rules.items()}))
        assert (f"does not trust {machine.project}" in install("--client", "gemini")) != is_trusted
    put(folder / "settings.json", '{"security": {"folderTrust": {"enabled": false}}} // Mine')
    assert "trust" not in install("--client", "gemini").replace(str(machine.home), "")


def test_the_line_for_claude_code_is_quoted_for_cmd_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert setups.claude_line([r"C:\My Apps\centina.exe", "mcp"]).endswith(r'-- "C:\My Apps\centina.exe" mcp')


def test_project_scope_and_skills(machine, files):
    install("--client", "claude-code", "--scope", "project", "--skills", "--doc", "a.centina")
    assert entry(machine.project / ".mcp.json")["args"] == ["mcp", "--doc", str(machine.project / "a.centina")]
    skills = machine.project / ".claude/skills"
    assert sorted(file.parent.name for file in skills.glob("*/SKILL.md")) == ["centina-design", "centina-tools"]
    install("--client", "claude-code", "--scope", "project", "--skills", "--uninstall")
    assert list(skills.iterdir()) == []
    assert not files["claude-code"].exists()


def test_setting_and_removing_an_entry_changes_nothing_else_in_any_layout():
    chance = random.Random(5)
    for _ in range(400):
        names = chance.sample(["a", "centina", 'b"//', "{"], chance.randint(0, 4))
        servers = {name: chance.choice([1, "}", [], {"centina": [{}, None]}]) for name in names}
        data = dict(chance.sample([("x", {"s": {}}), ("s", servers), ("y", "/*")], chance.randint(0, 3)))
        gaps = ["", " ", "\n", "/* c, */", ' // "c\n']
        pieces = [token[0] + chance.choice(gaps) for token in jsonc._TOKEN.finditer(json.dumps(data))]
        text = "".join(pieces)
        for value in ({"command": "c"}, None):
            changed = jsonc.with_entry(text, "s", "centina", value)
            rest = {name: each for name, each in data.get("s", {}).items() if name != "centina"}
            expected = (
                {**data, "s": {**rest, "centina": value}} if value else {**data, **({"s": rest} if "s" in data else {})}
            )
            assert jsonc.loads(changed) == expected, text
            if "centina" not in data.get("s", {}):
                assert changed.count("c, */") == text.count("c, */") and changed.count('// "c') == text.count('// "c')
