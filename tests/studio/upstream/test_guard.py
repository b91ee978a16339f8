"""No test here opens a socket to anything but its own loopback server: names and sockets are fakes."""

from ipaddress import ip_address, ip_network

import httpcore2
import httpx2
import pytest

from studio.upstream.guard import AddressPolicy, AddressRefusedError, GuardedNetwork, GuardedTransport
from tests.support.loopback import LoopbackServer

pytestmark = pytest.mark.anyio

PUBLIC = "93.184.216.34"
PRIVATE = ["127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "192.0.0.8", "::1", "fc00::1", "fec0::1"]
DISGUISED = ["::ffff:127.0.0.1", "64:ff9b::7f00:1", "2002:a00:1::", "::10.0.0.1"]
NEVER = ["169.254.10.10", "fe80::1", "::ffff:169.254.10.10", "64:ff9b::a9fe:a0a", "224.0.0.1", "0.0.0.0", "::"]


class FakeSockets(httpcore2.AsyncNetworkBackend):
    def __init__(self, *responses, down=()):
        self.opened = []
        self._responses = list(responses)
        self._down = down

    async def connect_tcp(self, host, port, *_):
        self.opened.append(host)
        if host in self._down:
            raise httpcore2.ConnectError
        head = self._responses.pop(0) if self._responses else "200 OK"
        return httpcore2.AsyncMockStream(
            [f"HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n".encode()]
        )


def guarded(answers, sockets, **policy):
    """A client whose resolver gives each of `answers` in turn."""
    remaining = iter(answers)

    async def resolve(host, port):
        return next(remaining)

    network = GuardedNetwork(AddressPolicy(**policy), resolve, sockets)
    return httpx2.AsyncClient(transport=GuardedTransport(network), follow_redirects=True, trust_env=False)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"::ffff:{PUBLIC}"])
def test_public_addresses_are_allowed(address):
    assert AddressPolicy().objection(ip_address(address)) is None


@pytest.mark.parametrize("address", PRIVATE + DISGUISED)
def test_private_addresses_need_an_operator(address):
    assert "private" in AddressPolicy().objection(ip_address(address))
    assert AddressPolicy(allow_private=True).objection(ip_address(address)) is None


@pytest.mark.parametrize("address", NEVER)
def test_link_local_and_reserved_addresses_are_never_allowed(address):
    widest = AddressPolicy(allow_private=True, allowed_networks=[ip_network("0.0.0.0/0"), ip_network("::/0")])
    assert "never allowed" in widest.objection(ip_address(address))


def test_an_allowed_network_admits_only_itself():
    policy = AddressPolicy(allowed_networks=[ip_network("10.1.0.0/16")])
    assert policy.objection(ip_address("10.1.2.3")) is None
    assert policy.objection(ip_address("10.2.0.1"))


async def test_the_socket_goes_to_the_address_that_was_checked():
    sockets = FakeSockets()
    async with guarded([[PUBLIC], ["10.0.0.1"]], sockets) as client:
        assert (await client.get("http://shop.test/")).status_code == 200
        with pytest.raises(AddressRefusedError, match=r"shop\.test is a private address"):
            await client.get("http://shop.test/")
    assert sockets.opened == [PUBLIC]


async def test_one_private_answer_refuses_the_name():
    sockets = FakeSockets()
    async with guarded([[PUBLIC, "10.0.0.1"]], sockets) as client:
        with pytest.raises(AddressRefusedError):
            await client.get("http://shop.test/")
    assert sockets.opened == []


async def test_a_redirect_is_checked_too():
    sockets = FakeSockets("307 Moved\r\nLocation: http://inner.test/")
    async with guarded([[PUBLIC], ["169.254.10.10"]], sockets, allow_private=True) as client:
        with pytest.raises(AddressRefusedError, match=r"inner\.test is a link-local address"):
            await client.get("http://shop.test/")
    assert sockets.opened == [PUBLIC]


async def test_the_next_address_is_tried_when_one_is_down():
    sockets = FakeSockets(down=["2606:2800:220:1::1"])
    async with guarded([["2606:2800:220:1::1", PUBLIC]], sockets) as client:
        assert (await client.get("http://shop.test/")).status_code == 200


async def test_an_unknown_name_is_named():
    async with guarded([[]], FakeSockets()) as client:
        with pytest.raises(AddressRefusedError, match=r"shpo\.test was not found"):
            await client.get("http://shpo.test/")


async def test_a_real_request_keeps_its_host_name():
    with LoopbackServer(lambda request: (200, request.headers["host"])) as server:
        async with guarded([["127.0.0.1"]], None, allow_private=True) as client:
            assert (await client.get(f"http://shop.test:{server.port}/")).text == f"shop.test:{server.port}"
