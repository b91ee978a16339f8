"""Names and sockets are fakes, so nothing here connects."""

import httpcore2
import httpx2
import pytest

from studio.upstream.guard import AddressPolicy, AddressRefusedError, SyncGuardedNetwork, SyncGuardedTransport

PUBLIC, DOWN = "93.184.216.34", "2606:2800:220:1::1"


class FakeSockets(httpcore2.NetworkBackend):
    def __init__(self):
        self.opened = []

    def connect_tcp(self, host, port, *_):
        self.opened.append(host)
        if host == DOWN:
            raise httpcore2.ConnectError
        return httpcore2.MockStream([b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"])


@pytest.mark.parametrize(("later", "cause"), [([PUBLIC, "10.0.0.1"], "is a private address"), ([], "was not found")])
def test_each_socket_goes_to_an_address_that_was_just_checked(later, cause):
    answers, sockets = iter([[DOWN, PUBLIC], later]), FakeSockets()
    network = SyncGuardedNetwork(AddressPolicy(), lambda *_: next(answers), sockets)
    with httpx2.Client(transport=SyncGuardedTransport(network), trust_env=False) as client:
        assert client.get("http://llm.test/").status_code == 200
        with pytest.raises(AddressRefusedError, match=cause):
            client.get("http://llm.test/")
    assert sockets.opened == [DOWN, PUBLIC]
