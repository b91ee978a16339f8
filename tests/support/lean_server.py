"""The product's ASGI application for Daphne to serve, with a switch between the lean path and the SDK's.

The header `Test-Path: sdk` makes the lean path decline a request, and `Test-Path: lean` fails a request that it
declines. A POST to /new-endpoint makes a team with one upstream, and sets the timeouts that the test wants.
"""

import uuid

from channels.db import database_sync_to_async
from daphne import http_protocol
from django.core.management import call_command
from starlette.requests import Request
from starlette.responses import JSONResponse

from studio.config import asgi  # isort: split

from studio.actions import endpoints, servers, teams
from studio.endpoint import lean, transport
from studio.models import User
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget

ACCEPT, KEEP_ALIVE_SECONDS, IDLE_SECONDS = lean.accept, lean.KEEP_ALIVE_SECONDS, transport.SESSION_IDLE_SECONDS


def accept(server, http, *rest):
    path = http.headers.get("test-path")
    accepted = None if path == "sdk" else ACCEPT(server, http, *rest)
    assert accepted or path != "lean", "The lean path declined the request."
    return accepted


@database_sync_to_async
def new_endpoint(upstream, tools, keep_alive_seconds=KEEP_ALIVE_SECONDS, idle_seconds=IDLE_SECONDS):
    lean.KEEP_ALIVE_SECONDS, transport.SESSION_IDLE_SECONDS = keep_alive_seconds, idle_seconds
    owner = User.objects.create_superuser(uuid.uuid4().hex)
    team = teams.create_team(owner, owner.username)
    servers.add_server(owner, team, "Shop", HttpTarget("http", upstream), Listing(tools))
    endpoint = team.endpoints.get()
    tokens = {
        name: endpoints.create_token(owner, endpoint, name, is_read_only=name == "reader")
        for name in ("usual", "other", "reader")
    }
    return {"address": endpoint.address, "tokens": tokens, "request_class": http_protocol.WebRequest.__module__}


async def application(scope, receive, send):
    is_setup = scope["path"] == "/new-endpoint"
    app = JSONResponse(await new_endpoint(**await Request(scope, receive).json())) if is_setup else asgi.application
    await app(scope, receive, send)


lean.accept = accept
call_command("migrate", verbosity=0)
