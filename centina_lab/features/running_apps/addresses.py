"""The rule that says which addresses a running page may reach."""

from __future__ import annotations

import asyncio
import re
import socket
from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import Enum, auto
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import httpx2
import psutil

from centina_lab.core.workspace.settings import Settings
from centina_lab.features.assets.fetch import is_public
from centina_lab.features.running_apps.jupyter_servers import jupyter_ports

IpAddress = IPv4Address | IPv6Address

LOCALHOST = "localhost"
_LOOPBACK = (ip_address("127.0.0.1"), ip_address("::1"))
_NAMES_OF_LOCALHOST = frozenset({LOCALHOST, "127.0.0.1", "::1", "0.0.0.0", "::"})
_DEFAULT_PORTS = {"http": 80, "ws": 80, "https": 443, "wss": 443}
_NAT64 = ip_network("64:ff9b::/96")
_METADATA = (ip_address("fd00:ec2::254"), ip_address("fd20:ce::254"), ip_address("100.100.100.200"))
"""Where some clouds hand out a machine's keys. The others do that at a link-local address."""
_HOST = re.compile(r"[\w.:-]+")


class Address(NamedTuple):
    """A host and a port. All the names of this machine's loopback are one host."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @classmethod
    def of(cls, host: str, port: int) -> Address:
        """Make an address, with its host in one spelling."""
        host = host.lower().strip("[]").removesuffix(".")
        with suppress(ValueError):
            host = str(ip_address(host))
        is_localhost = host in _NAMES_OF_LOCALHOST or host.endswith(f".{LOCALHOST}")
        return cls(LOCALHOST if is_localhost else host, port)

    @classmethod
    def parse(cls, text: str) -> Address | None:
        """Read `HOST:PORT` or a URL. With no port, it is that of the scheme, or of http."""
        try:
            url = httpx2.URL(text.strip() if "://" in text else f"http://{text.strip()}")
            host = url.raw_host.decode("ascii")
        except (httpx2.InvalidURL, UnicodeError):
            return None
        if url.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host):
            return None
        port = _DEFAULT_PORTS[url.scheme] if url.port is None else url.port
        return cls.of(host, port) if 0 < port < 65536 else None


class Verdict(Enum):
    """What the rule says of an address."""

    ALLOWED = auto()
    PRIVATE = auto()
    """The person has not allowed it, but could."""
    OWN_PORT = auto()
    LINK_LOCAL = auto()
    OFFLINE = auto()


class AddressRule:
    """Public addresses, and private ones that the person allowed. Never Jupyter's ports or link-local ones."""

    def __init__(self, settings: Settings, allowed: Iterable[Address] = ()) -> None:
        self._is_offline = settings.offline
        self._allowed = set(allowed)
        self._allowed_hosts: set[str] = set()
        for entry in settings.allowed_hosts:
            if address := Address.parse(f"[{entry}]" if entry.count(":") > 1 and "[" not in entry else entry):
                self._allow_setting(entry, address)
        own = filter(None, map(Address.parse, filter(None, (settings.url, settings.devtools_url))))
        self._own_ports = {address.port for address in own} | jupyter_ports()
        self._found: dict[str, asyncio.Future[list[IpAddress]]] = {}

    def _allow_setting(self, entry: str, address: Address) -> None:
        """An entry with no port allows every port of its host, as it does for the fetcher."""
        if "://" in entry or (entry.endswith(f":{address.port}") and ("]" in entry or entry.count(":") == 1)):
            self._allowed.add(address)
        else:
            self._allowed_hosts.add(address.host)

    def judge(self, address: Address, found: Collection[IpAddress]) -> Verdict:
        """Judge an address by all that its name resolves to."""
        ips = [_unwrapped(ip) for ip in found]
        if any(ip.is_link_local or ip.is_multicast or ip in _METADATA for ip in ips):
            return Verdict.LINK_LOCAL
        if address.port in self._own_ports and any(map(_is_this_machine, ips)):
            return Verdict.OWN_PORT
        if all(map(is_public, found)) or address in self._allowed or address.host in self._allowed_hosts:
            return Verdict.ALLOWED
        return Verdict.PRIVATE

    async def check(self, host: str, port: int) -> tuple[Verdict, list[IpAddress]]:
        """Judge a host, and give the only IP addresses to connect to. Raises `OSError` for an unknown name.

        A name is resolved once, so it cannot turn private while a page is open.
        """
        if self._is_offline:
            return Verdict.OFFLINE, []
        if host not in self._found:
            self._found[host] = asyncio.ensure_future(resolve(host))
        found = await asyncio.shield(self._found[host])
        return self.judge(Address.of(host, port), found), found


async def resolve(host: str) -> list[IpAddress]:
    """The IP addresses of a host. Loopback has both, since a dev server often listens on only one."""
    if Address.of(host, 0).host == LOCALHOST:
        return list(reversed(_LOOPBACK) if ":" in host else _LOOPBACK)
    try:
        entries = await asyncio.get_running_loop().getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except UnicodeError as error:
        raise socket.gaierror(str(error)) from error
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in entries))


def _unwrapped(ip: IpAddress) -> IpAddress:
    """An IPv4 address inside an IPv6 one, or else the address itself."""
    if isinstance(ip, IPv4Address):
        return ip
    return IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip


def _is_this_machine(ip: IpAddress) -> bool:
    own = (each.address.partition("%")[0] for interface in psutil.net_if_addrs().values() for each in interface)
    return ip.is_loopback or ip.is_unspecified or str(ip) in own
