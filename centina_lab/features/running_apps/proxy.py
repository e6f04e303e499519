"""A SOCKS5 proxy (RFC 1928) that carries all of a page's connections, and makes only those that the rule allows.

Redirects, frames, workers and WebSockets all need a connection, so nothing has to know of them one by one.
"""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from ipaddress import ip_address

from centina_lab.core.model.messages import Message
from centina_lab.features.running_apps import messages
from centina_lab.features.running_apps.addresses import Address, AddressRule, IpAddress, Verdict
from centina_lab.plugins import ToolError

MAX_PAGE_BYTES = 256_000_000

_CONNECT_SECONDS = 4
_CHUNK_BYTES = 1 << 16
_NO_AUTHENTICATION = b"\x05\x00"
_CONNECT, _BY_NAME = 1, 3
_IP_BYTES = {1: 4, 4: 16}
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)

_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Proxy:
    """The proxy of one visit."""

    def __init__(self, rule: AddressRule, fail: Callable[[ToolError], None]) -> None:
        self._rule, self._fail = rule, fail
        self.blocked: dict[Address, Verdict] = {}
        """What the rule refused."""
        self.unreachable: dict[Address, Message] = {}
        """Why an address that is allowed gave no connection."""
        self._bytes = 0
        self._connections: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        """Listen on loopback, and give the proxy's URL. Every connection ends with the block."""
        server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        try:
            yield f"socks5://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            server.close()
            for connection in self._connections:
                connection.cancel()

    def why_not(self, address: Address | None) -> Message | None:
        """Why the proxy made no connection to an address, if it was asked for one."""
        if address in self.blocked:
            return messages.REFUSALS[self.blocked[address]](address=str(address))
        return self.unreachable.get(address) if address else None

    async def permitted(self, host: str, port: int) -> list[IpAddress]:
        """The IP addresses at which a host may be reached. If there is none, the reason is recorded."""
        address = Address.of(host, port)
        try:
            verdict, found = await self._rule.check(host, port)
        except socket.gaierror:
            self.unreachable[address] = messages.UNKNOWN_HOST(host=address.host)
            return []
        if verdict is not Verdict.ALLOWED:
            self.blocked[address] = verdict
            return []
        return found

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, ValueError, KeyError):
            remote = await self._connect(*await _read_request(reader, writer))
            writer.write(_GRANTED if remote else _REFUSED)
            if remote:
                with closing(remote[1]):
                    await asyncio.gather(self._pass_on(reader, remote[1]), self._pass_on(remote[0], writer))

    async def _connect(self, host: str, port: int) -> _Streams | None:
        address = Address.of(host, port)
        for ip in await self.permitted(host, port):
            try:
                async with asyncio.timeout(_CONNECT_SECONDS):
                    streams = await asyncio.open_connection(str(ip), port)
            except OSError as error:
                is_closed = isinstance(error, ConnectionRefusedError) or ip.is_loopback
                why = messages.NOTHING_LISTENS if is_closed else messages.UNREACHABLE
                self.unreachable[address] = why(address=str(address))
            else:
                self.unreachable.pop(address, None)
                return streams
        return None

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            while chunk := await reader.read(_CHUNK_BYTES):
                self._bytes += len(chunk)
                if self._bytes > MAX_PAGE_BYTES:
                    self._fail(ToolError(messages.TOO_MANY_BYTES(limit=MAX_PAGE_BYTES // 1_000_000)))
                    return
                writer.write(chunk)
                await writer.drain()


async def _read_request(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[str, int]:
    """Greet the browser, and read the host and the port that it asks for."""
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(_NO_AUTHENTICATION)
    _, command, _, form = await reader.readexactly(4)
    if command != _CONNECT:
        raise ValueError("Only TCP connections are made.")
    if form == _BY_NAME:
        [length] = await reader.readexactly(1)
        host = (await reader.readexactly(length)).decode("ascii")
    else:
        host = str(ip_address(await reader.readexactly(_IP_BYTES[form])))
    return host, int.from_bytes(await reader.readexactly(2))
