"""The `centina` command."""

import io
import os
import sys

_OPTIONS_WITH_VALUES = {
    "--root": "root",
    "--doc": "document",
    "--project": "document",
    "--url": "url",
    "--token": "token",
}


def main() -> None:
    arguments = _command_first(sys.argv[1:])
    # An MCP client waits for this launch, and click alone would double it.
    options = _plain_mcp_options(arguments[1:]) if arguments[:1] == ["mcp"] else None
    if options is not None:
        from centina_lab.hosts.cli.relay import Relay

        try:
            relay = Relay(options.pop("tools", ""), {**options, "private": "private" in options})
        except ValueError:
            pass  # Click reports it.
        else:
            relay.run()
            return

    from centina_lab.hosts.cli.commands import centina

    _print_any_character()
    centina(arguments, prog_name="centina")


def _print_any_character() -> None:
    """Pipes and files get UTF-8, where Windows would use an old code page. An encoding that was chosen gets escapes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or bool(os.environ.get("PYTHONIOENCODING"))
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="backslashreplace")


def _command_first(arguments: list[str]) -> list[str]:
    """Move the command to the front, since the options that every command takes may come before it."""
    at = 0
    while at < len(arguments) and arguments[at].partition("=")[0] in (*_OPTIONS_WITH_VALUES, "--offline"):
        at += 2 if arguments[at] in _OPTIONS_WITH_VALUES else 1
    return [*arguments[at : at + 1], *arguments[:at], *arguments[at + 1 :]]


def _plain_mcp_options(arguments: list[str]) -> dict[str, str] | None:
    """The options of `centina mcp`, or None if one of them needs click."""
    options, rest = {}, iter(arguments)
    for argument in rest:
        flag, equals, value = argument.partition("=")
        if argument == "--offline":
            options["private"] = "yes"
        elif flag in (*_OPTIONS_WITH_VALUES, "--tools") and (value := value if equals else next(rest, "")):
            options[_OPTIONS_WITH_VALUES.get(flag, "tools")] = value
        elif argument != "--stdio":
            return None
    return options
