"""Keeps addresses that users supply away from the networks behind the studio.

The check runs as each socket opens, and the socket goes to the very address that was checked. So it covers redirects,
every spelling of an address, and a name that resolves differently the second time.
"""

import socket
import ssl
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

import anyio
import httpcore2
import httpx2
from django.conf import settings

from studio.upstream.httpx_internals import AsyncPoolTransport, PoolTransport
from studio.upstream.output_limits import MeteredTransport

Address = IPv4Address | IPv6Address
Resolver = Callable[[str, int], Awaitable[Sequence[str]]]
SyncResolver = Callable[[str, int], Sequence[str]]

CONNECT_SECONDS = 10
# Less than the 5 s after which many servers close an idle socket, maybe just as a request is sent on it.
KEEP_ALIVE_SECONDS = 4

_NAT64 = IPv6Network("64:ff9b::/96")
# Besides link-local: the private addresses at which two clouds hand out a machine's credentials.
_NEVER = [ip_network(network) for network in ("0.0.0.0/8", "100.100.100.200/32", "fd00:ec2::/32")]
# Ranges that `is_global` wrongly accepts on some Python releases.
_NOT_PUBLIC = [ip_network(network) for network in ("192.0.0.0/24", "fec0::/10")]


class AddressRefusedError(httpx2.ConnectError):
    pass


@dataclass(frozen=True)
class AddressPolicy:
    allow_private: bool = False
    allowed_networks: Sequence[IPv4Network | IPv6Network] = ()

    def objection(self, address: Address) -> str | None:
        """Why the address may not be reached, or None if it may."""
        address = _unwrap(address)
        if address.is_link_local:
            return "a link-local address, which is never allowed"
        if address.is_multicast or address.is_unspecified or any(address in network for network in _NEVER):
            return "a reserved address, which is never allowed"
        is_public = address.is_global and not address.is_reserved and not any(address in n for n in _NOT_PUBLIC)
        if is_public or self.allow_private or any(address in network for network in self.allowed_networks):
            return None
        return "a private address. Ask an operator to add this server, or to list it in GENUI_ALLOWED_NETWORKS"


def _unwrap(address: Address) -> Address:
    """The IPv4 address that an IPv6 one would be delivered to, if it carries one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


async def resolve(host: str, port: int) -> list[str]:
    answers = await anyio.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


def resolve_sync(host: str, port: int) -> list[str]:
    answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


def _checked(host: str, addresses: Sequence[str], policy: AddressPolicy) -> Sequence[str]:
    if not addresses:
        raise AddressRefusedError(f"The host name {host} was not found. Check its spelling.")
    for address in addresses:
        if objection := policy.objection(ip_address(address)):
            raise AddressRefusedError(f"{host} is {objection}.")
    return addresses


class GuardedNetwork(httpcore2.AsyncNetworkBackend):
    def __init__(
        self, policy: AddressPolicy, resolver: Resolver = resolve, sockets: httpcore2.AsyncNetworkBackend | None = None
    ) -> None:
        self._policy = policy
        self._resolve = resolver
        self._sockets = sockets or httpcore2.AnyIOBackend()

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,  # noqa: ASYNC109 - httpcore's signature
        local_address: str | None = None,
        socket_options: Iterable[httpcore2.SOCKET_OPTION] | None = None,
    ) -> httpcore2.AsyncNetworkStream:
        *first_choices, last_choice = await self.checked_addresses(host, port)
        for address in first_choices:
            try:
                return await self._sockets.connect_tcp(address, port, timeout, local_address, socket_options)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return await self._sockets.connect_tcp(last_choice, port, timeout, local_address, socket_options)

    async def checked_addresses(self, host: str, port: int) -> Sequence[str]:
        try:
            addresses = await self._resolve(host, port)
        except (OSError, UnicodeError):
            addresses = []
        return _checked(host, addresses, self._policy)


class SyncGuardedNetwork(httpcore2.NetworkBackend):
    def __init__(
        self,
        policy: AddressPolicy,
        resolver: SyncResolver = resolve_sync,
        sockets: httpcore2.NetworkBackend | None = None,
    ) -> None:
        self._policy = policy
        self._resolve = resolver
        self._sockets = sockets or httpcore2.SyncBackend()

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore2.SOCKET_OPTION] | None = None,
    ) -> httpcore2.NetworkStream:
        *first_choices, last_choice = self._checked_addresses(host, port)
        for address in first_choices:
            try:
                return self._sockets.connect_tcp(address, port, timeout, local_address, socket_options)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return self._sockets.connect_tcp(last_choice, port, timeout, local_address, socket_options)

    def _checked_addresses(self, host: str, port: int) -> Sequence[str]:
        try:
            addresses = self._resolve(host, port)
        except (OSError, UnicodeError):
            addresses = []
        return _checked(host, addresses, self._policy)


class GuardedTransport(AsyncPoolTransport):
    def __init__(self, network: GuardedNetwork) -> None:
        pool = httpcore2.AsyncConnectionPool(
            ssl_context=ssl_context(), max_connections=256, keepalive_expiry=KEEP_ALIVE_SECONDS, network_backend=network
        )
        super().__init__(pool)


class SyncGuardedTransport(PoolTransport):
    def __init__(self, network: SyncGuardedNetwork) -> None:
        pool = httpcore2.ConnectionPool(ssl_context(), keepalive_expiry=KEEP_ALIVE_SECONDS, network_backend=network)
        super().__init__(pool)


def guarded_client(allow_private: bool) -> httpx2.Client:
    network = SyncGuardedNetwork(AddressPolicy(allow_private, settings.ALLOWED_NETWORKS))
    # A proxy from the environment would open the sockets, out of the guard's sight.
    return httpx2.Client(transport=SyncGuardedTransport(network), trust_env=False)


def guarded_network(allow_private: bool) -> GuardedNetwork:
    return GuardedNetwork(AddressPolicy(allow_private, settings.ALLOWED_NETWORKS))


def guarded_async_client(
    allow_private: bool,
    *,
    guarded: GuardedTransport | None = None,
    shorten: Callable[[bytes], bytes] = bytes,
    **options: Any,
) -> httpx2.AsyncClient:
    transport = MeteredTransport(guarded or GuardedTransport(guarded_network(allow_private)), shorten)
    return httpx2.AsyncClient(transport=transport, trust_env=False, **options)


@cache
def ssl_context() -> ssl.SSLContext:
    """The TLS context that all connections share, because building one takes longer than a whole call."""
    return httpx2.create_ssl_context()
