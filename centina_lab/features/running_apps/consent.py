"""The private addresses that the person has allowed, and the tools with which they say so."""

from __future__ import annotations

import asyncio
from pathlib import Path

from filelock import FileLock
from jupyter_core.paths import jupyter_runtime_dir
from pydantic import Field
from typing_extensions import TypedDict

from centina_lab.core.model.values import brief
from centina_lab.core.store.file import replace_file
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.addresses import Address, AddressRule, Verdict, resolve
from centina_lab.plugins import Args, Call, Effect, NoArgs, State, ToolError, tool

_named_addresses: State[set[Address]] = State(set)
"""What each cell or command has opened by name."""


class AllowedAddresses(TypedDict):
    """The private addresses that running pages may reach."""

    addresses: list[str]
    """Those that the person allowed, each as HOST:PORT."""
    bySetting: list[str]
    """Those in the server's allowed_hosts setting."""


class OneAddress(Args):
    address: str = Field(description="HOST:PORT, or a URL.", max_length=8000)


@tool("handoff", Effect.OUTSIDE, needs_document=False)
async def allow_address(call: Call, args: OneAddress) -> AllowedAddresses:
    """Let every caller capture pages from a private address. Only the person can, in a cell, command or editor."""
    address = _address_to_change(call, args.address)
    try:
        found = await resolve(address.host)
    except OSError:
        found = []  # Its network may be down. Each visit checks it again.
    verdict = AddressRule(call.settings, [address]).judge(address, found)
    if verdict is not Verdict.ALLOWED:
        raise ToolError(messages.REFUSALS[verdict](address=str(address)), path="address")
    await asyncio.to_thread(_record, address, allowed=True)
    return _listing(call)


@tool("handoff", Effect.OUTSIDE, needs_document=False)
async def revoke_address(call: Call, args: OneAddress) -> AllowedAddresses:
    """Take back the consent to a private address. Only the person can."""
    address = _address_to_change(call, args.address)
    if address not in allowed_addresses():
        raise ToolError(messages.WAS_NOT_ALLOWED(address=str(address)), path="address")
    await asyncio.to_thread(_record, address, allowed=False)
    return _listing(call)


@tool("handoff", Effect.READ, needs_document=False)
async def list_allowed_addresses(call: Call, args: NoArgs) -> AllowedAddresses:
    """The private addresses, such as localhost:5173, from which the person lets pages be captured."""
    return _listing(call)


def is_person(call: Call) -> bool:
    """Whether a call comes from an editor, a cell or a command. Its token shows that, whatever actor it names."""
    return call.caller.may_read_files


def rule_for(call: Call, opened: Address | None, *, is_stored: bool) -> AddressRule:
    """The rule for one visit. A cell or a command allows the address that it names, for itself alone.

    An address that a design has stored may be anyone's, and so may one that is pasted in the editor.
    """
    allowed = allowed_addresses()
    if opened and is_person(call) and call.caller.view is None:
        named = _named_addresses[call.caller.session]
        if not is_stored:
            named.add(opened)
        if opened in named:
            allowed.append(opened)
    return AddressRule(call.settings, allowed)


def allowed_addresses() -> list[Address]:
    """What the person has allowed, for all of their servers on this machine."""
    try:
        lines = _file().read_text(encoding="utf-8", errors="replace").split()
    except FileNotFoundError:
        return []
    return list(filter(None, map(Address.parse, lines)))


def _file() -> Path:
    # No tool reaches a name that starts with a dot, even where the root holds this folder.
    return Path(jupyter_runtime_dir()) / ".centina-allowed-addresses"


def _record(address: Address, *, allowed: bool) -> None:
    file = _file()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(f"{file}.lock"):
        others = set(allowed_addresses()) - {address}
        addresses = others | {address} if allowed else others
        replace_file(file, "".join(f"{each}\n" for each in sorted(addresses)).encode())


def _address_to_change(call: Call, text: str) -> Address:
    address = Address.of("localhost", int(text)) if _is_port(text) else Address.parse(text)
    if address is None:
        raise ToolError(messages.NOT_A_HOST(given=brief(text)), path="address")
    if not is_person(call):
        raise ToolError(messages.ONLY_THE_PERSON(address=str(address)))
    return address


def _is_port(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 5 and 0 < int(text) < 65536


def _listing(call: Call) -> AllowedAddresses:
    return {"addresses": list(map(str, allowed_addresses())), "bySetting": list(call.settings.allowed_hosts)}
