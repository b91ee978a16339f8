"""The endpoint in this process, on a real port, so that a test can change its rows between requests."""

import importlib
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client

from studio.actions import endpoints
from tests.support import tracker as issue_tracker
from tests.support.clients import MODES, mcp_client
from tests.support.jobs import work
from tests.support.product import Visitor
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


@pytest.fixture
def _worker():
    done = threading.Event()

    def run():
        while not done.wait(0.05):
            work()
        connection.close()

    (thread := threading.Thread(target=run)).start()
    yield
    done.set()
    thread.join()


@pytest.fixture
def tracker(upstream, register, people, endpoint):
    """An issue tracker behind an endpoint that offers the `_ui_*` tools, and serves the latest versions."""
    upstream.tools, upstream.on_call = issue_tracker.TOOLS, issue_tracker.answer
    register(upstream)
    endpoints.configure_endpoint(people.owner, endpoint, policy="latest", offers_ui_tools=True)
    return upstream


@pytest.fixture
def editing_token(people, endpoint):
    return endpoints.create_token(people.owner, endpoint, "Editing", may_edit=True)


@pytest.fixture(params=MODES)
def connect(request, url, token):
    return lambda **options: mcp_client(url, token, request.param, **options)


@pytest.fixture
def browse(origin, settings):
    """An HTTP client that is signed in to the studio, and leaves redirects to the test."""
    with ExitStack() as stack:

        def browse(user):
            (signing_in := Client()).force_login(user)
            visitor = stack.enter_context(Visitor(SimpleNamespace(origin=origin)))
            visitor.follow_redirects = False
            visitor.cookies[settings.SESSION_COOKIE_NAME] = signing_in.session.session_key
            visitor.get("/accounts/")
            return visitor

        yield browse
