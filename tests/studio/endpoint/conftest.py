"""The endpoint in this process, on a real port, so that a test can change its rows between requests."""

import importlib

import pytest

from studio.actions import endpoints
from tests.support.clients import MODES, mcp_client
from tests.support.upstreams import serve_asgi


@pytest.fixture
def origin():
    application = importlib.reload(importlib.import_module("studio.config.asgi")).application
    with serve_asgi(application, lifespan="off", interface="asgi3", proxy_headers=False) as running:
        yield running


@pytest.fixture
def endpoint(team):
    return team.endpoints.get()


@pytest.fixture
def url(origin, endpoint):
    return f"{origin}/mcp/{endpoint.address}"


@pytest.fixture
def token(people, endpoint):
    return endpoints.create_token(people.owner, endpoint, "Test")


@pytest.fixture(params=MODES)
def connect(request, url, token):
    return lambda: mcp_client(url, token, request.param)
