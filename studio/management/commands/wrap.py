import hashlib
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from filelock import FileLock, Timeout

from studio.actions.endpoints import configure_endpoint, open_on_loopback
from studio.actions.servers import add_server, change_target, request_discovery, set_paused, set_trusted
from studio.actions.teams import DEFAULT_ENDPOINT, create_team
from studio.management import launch
from studio.models import Endpoint, Job, Server, Team
from studio.queries.access import System
from studio.upstream.target import HttpTarget, InvalidTargetError, StdioTarget, Target, parse_command, parse_url

WRAP = System("wrap")
TEAM = "local"


class Command(BaseCommand):
    help = "Serves one MCP server, with a view for each tool, at an endpoint that is open on loopback."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        upstream = parser.add_mutually_exclusive_group(required=True)
        upstream.add_argument("--upstream", metavar="COMMAND", help="the command line of a stdio server")
        upstream.add_argument("--upstream-url", metavar="URL", help="the URL of a Streamable HTTP server")
        parser.add_argument(
            "--port",
            type=launch.port_number,
            help=f"port to listen on (default: {launch.DEFAULT_PORT}, or a free one when stdout is piped)",
        )

    def handle(self, *, upstream: str | None, upstream_url: str | None, port: int | None, **_: Any) -> None:
        target = _read_target(upstream, upstream_url)
        if not settings.WRAPPED_ENDPOINT:
            _start_over_in(settings.DATA_DIR / "wrap" / _identity(target))
        if port is None:
            port = launch.DEFAULT_PORT if sys.stdout.isatty() else 0
        try:
            lock = FileLock(settings.DATA_DIR / "wrap.lock").acquire(blocking=False)
        except Timeout:
            raise CommandError(f"Another wrap of {target.address} is running. Use its URL, or stop it.") from None

        with lock, launch.listen(launch.LOOPBACK, port) as listener:
            launch.prepare_storage()
            server = _register(target)
            discovery = server.jobs.filter(kind=Job.Kind.DISCOVER).latest("pk")
            awaited = server.jobs.filter(kind=Job.Kind.DESIGN) | Job.objects.filter(pk=discovery.pk)
            with launch.running(listener) as supervisor:
                supervisor.run_until(lambda: not awaited.filter(status__in=Job.OPEN).exists())
                self._report(Server.objects.get(pk=server.pk))
                self.stderr.write(launch.greeting(listener), style_func=str)
                self.stdout.write(f"{launch.studio_url(listener)}/mcp")
                self.stdout.flush()
                supervisor.run_forever()

    def _report(self, server: Server) -> None:
        if server.error and not server.discovered_at:
            raise CommandError(server.error)
        if server.error:
            self.stderr.write(f"{server.error}\nThe tools from the last run are served meanwhile.")
        for problem in server.problems:
            self.stderr.write(problem)


def _read_target(command: str | None, url: str | None) -> Target:
    try:
        if command is not None:
            return replace(parse_command(command), directory=str(Path.cwd()))
        return HttpTarget("http", parse_url(url or ""))
    except InvalidTargetError as error:
        raise CommandError(error) from None


def _identity(target: Target) -> str:
    """Variables may change between runs. The folder counts, since `npm start` is another server in each."""
    parts = [target.directory, target.command, *target.arguments] if isinstance(target, StdioTarget) else [target.url]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _start_over_in(folder: Path) -> NoReturn:
    """Django has read its settings by now, so moving to the upstream's own folder takes a new process image."""
    own_settings = {
        "GENUI_DATA_DIR": str(folder),
        "GENUI_WRAPPED_ENDPOINT": f"{TEAM}/{DEFAULT_ENDPOINT}",
        # Empty rather than absent, so that .env cannot point this studio at another one's services.
        "GENUI_DATABASE_URL": "",
        "GENUI_REDIS_URL": "",
        "GENUI_PUBLIC_URL": "",
    }
    os.execve(sys.executable, [sys.executable, "-P", "-m", "studio", *sys.argv[1:]], os.environ | own_settings)  # noqa: S606


@transaction.atomic
def _register(target: Target) -> Server:
    """The wrapped server, with a discovery queued."""
    if server := Server.objects.first():
        change_target(WRAP, server, target)
        if server.is_paused:
            set_paused(WRAP, server, paused=False)
        else:
            request_discovery(WRAP, server)
        return server
    server = add_server(WRAP, Team.objects.filter(slug=TEAM).first() or _create_team(), "Upstream", target)
    set_trusted(WRAP, server, trusted=True)
    return server


def _create_team() -> Team:
    team = create_team(WRAP, TEAM.capitalize())
    endpoint = team.endpoints.get()
    configure_endpoint(WRAP, endpoint, policy=Endpoint.Policy.LATEST, generates_on_demand=True, offers_ui_tools=True)
    open_on_loopback(WRAP, endpoint)
    return team
