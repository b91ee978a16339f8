# ruff: noqa: E402 - the imports below need Django set up first.
import asyncio
import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.config.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

from studio.database.tables import Process
from studio.endpoint.app import EndpointApp
from studio.gateway import activity
from studio.gateway.admission import Admission
from studio.gateway.snapshot_cache import SnapshotCache
from studio.gateway.wrap_secret import WrapSecretMiddleware
from studio.jobs.discovery import serve_discovery_jobs
from studio.jobs.sweeper import clean_up_forever, sweep_forever
from studio.observability.processes import heartbeats
from studio.playground.routes import routes as playground_routes
from studio.upstream.pool import pool
from studio.web.live import websockets
from studio.web.sandbox import SandboxOrigin
from studio.webserver.daphne_internals import tune_daphne
from studio.webserver.draining import Drain
from studio.webserver.lifespan import WithBackgroundLoops, under_daphne
from studio.webserver.requests import RequestMiddleware

snapshots = SnapshotCache()
admission = Admission(snapshots)
endpoints: Any = EndpointApp(admission)  # The stubs of `re_path` know only Django views.

routes: list[Any] = [
    re_path(r"^mcp/(?P<address>[-\w]+/[-\w]+)/?$", endpoints),
    re_path(r"^mcp/(?P<address>[-\w]+/[-\w]+)/elements/?$", endpoints, {"part": "elements"}),
]
if settings.WRAPPED_ENDPOINT:
    routes.append(re_path(r"^mcp/?$", endpoints, {"address": settings.WRAPPED_ENDPOINT}))
    routes.append(re_path(r"^mcp/elements/?$", endpoints, {"address": settings.WRAPPED_ENDPOINT, "part": "elements"}))
routes += playground_routes(admission)
if settings.WRAPPED_ENDPOINT:  # A mistyped secret is refused as a missing one is, and not with a page.
    routes.append(re_path(r"^mcp/", endpoints, {"address": ""}))
routes.append(re_path(r"", pages))  # type: ignore[arg-type]

drain = Drain(settings.DRAIN_SECONDS, has_proxy=settings.PROXY_COUNT > 0)
http: Any = RequestMiddleware(URLRouter(routes), drain)
if settings.WRAPPED_ENDPOINT:
    http = WrapSecretMiddleware(http)
heartbeat = heartbeats[Process.Role.WEB]
under_daphne(drain.await_sigterm)
under_daphne(lambda _: heartbeat.start())


async def wind_down() -> None:
    await asyncio.to_thread(heartbeat.stop)
    await pool.aclose()  # A stdio server need not end just because its stdin closes.
    await activity.flush()


application = WithBackgroundLoops(
    SandboxOrigin(ProtocolTypeRouter({"http": http, "websocket": websockets})),
    loops=[snapshots.follow_changes, serve_discovery_jobs, sweep_forever, clean_up_forever, activity.flush_forever],
    on_shutdown=wind_down,
)
tune_daphne()
