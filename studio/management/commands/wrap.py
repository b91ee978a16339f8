import asyncio
import hashlib
import json
import os
import socket
import sys
import threading
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from filelock import FileLock, Timeout

from studio.actions.curation import share_servers
from studio.actions.endpoints import configure_endpoint
from studio.actions.llm import set_authoring
from studio.actions.servers import add_server, change_target, request_discovery, set_paused, set_trusted
from studio.actions.teams import DEFAULT_ENDPOINT, create_team
from studio.management import launch
from studio.management.wrap_options import Options, add_options, drain_stdin, url_from_stdin
from studio.models import Endpoint, Job, Server, Team
from studio.queries.access import System
from studio.upstream.target import StdioTarget, Target

WRAP = System("wrap")
TEAM = "local"
# What a process image that starts over cannot read a second time.
_PIPED_URL, _STYLE_GUIDE = "GENUI_WRAP_PIPED_URL", "GENUI_WRAP_STYLE_GUIDE"


class Command(BaseCommand):
    help = "Serves one MCP server, with a view for each tool, at an endpoint that is open on loopback."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_options(parser)

    def handle(self, **given: Any) -> None:
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        if is_piped := options.upstream is None and options.upstream_url is None:
            if options.stdio or sys.stdin.isatty():
                raise CommandError("Name the upstream with --upstream or --upstream-url.")
            options = replace(options, upstream_url=os.environ.pop(_PIPED_URL, "") or url_from_stdin())
        if not settings.WRAPPED_ENDPOINT:
            _start_over(options, {_PIPED_URL: options.upstream_url or ""} if is_piped else {})
        if is_piped:
            drain_stdin()
        try:
            lock = FileLock(settings.DATA_DIR / "wrap.lock").acquire(blocking=False)
        except Timeout:
            if options.stdio:  # Hosts start one for each window, maybe with other credentials, and end each alone.
                identity, _, number = settings.DATA_DIR.name.partition("-")
                _execute({"GENUI_DATA_DIR": str(settings.DATA_DIR.with_name(f"{identity}-{int(number or 1) + 1}"))})
            raise CommandError(
                f"Another wrap of {options.target().address} is running. Use its URL, or stop it."
            ) from None
        with lock:
            self._serve(options)

    def _serve(self, options: Options) -> None:
        with _listen(options.port) as listener:
            launch.prepare_storage()
            server = _register(options.target(), os.environ.pop(_STYLE_GUIDE, ""))
            discovery = server.jobs.filter(kind=Job.Kind.DISCOVER).latest("pk")
            awaited = server.jobs.filter(kind=Job.Kind.DESIGN) | Job.objects.filter(pk=discovery.pk)
            with launch.running(listener) as supervisor:
                supervisor.run_until(lambda: not awaited.filter(status__in=Job.OPEN).exists())
                self._report(Server.objects.get(pk=server.pk))
                self.stderr.write(launch.greeting(listener), style_func=str)
                url = f"{launch.studio_url(listener)}/mcp"
                if options.stdio:
                    (bridge := threading.Thread(target=_bridge, args=[url], daemon=True)).start()
                    supervisor.run_until(lambda: not bridge.is_alive())
                else:
                    self.stdout.write(url)
                    self.stdout.flush()
                    supervisor.run_forever()

    def _report(self, server: Server) -> None:
        if server.error and not server.discovered_at:
            raise CommandError(server.error)
        if server.error:
            self.stderr.write(f"{server.error}\nThe tools from the last run are served meanwhile.")
        for problem in server.problems:
            self.stderr.write(problem)
        if settings.EXTERNAL_URL:
            self.stderr.write("It has a public URL, so clients must sign in, or send a token.", style_func=str)


def _listen(port: int | None) -> socket.socket:
    """A free port is the last one again if it can be, since a `wrap` behind this one keeps its versions by the URL."""
    if port is not None or sys.stdout.isatty() or settings.EXTERNAL_URL:
        return launch.listen(launch.LOOPBACK, launch.DEFAULT_PORT if port is None else port)
    last = settings.DATA_DIR / "wrap.port"
    with suppress(OSError, ValueError, CommandError):
        return launch.listen(launch.LOOPBACK, int(last.read_text()))
    listener = launch.listen(launch.LOOPBACK, 0)
    last.write_text(str(listener.getsockname()[1]))
    return listener


def _bridge(url: str) -> None:
    from studio.management.stdio_bridge import bridge  # The MCP client takes a second to import.

    asyncio.run(bridge(url))


def _identity(target: Target) -> str:
    """Variables may change between runs. The folder counts, since `npm start` is another server in each."""
    parts = [target.directory, target.command, *target.arguments] if isinstance(target, StdioTarget) else [target.url]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _start_over(options: Options, carried: dict[str, str]) -> NoReturn:
    """Django has read its settings by now, so moving to the upstream's own folder takes a new process image."""
    root = options.cache_dir.expanduser().absolute() if options.cache_dir else settings.DATA_DIR
    own_settings = {
        "GENUI_DATA_DIR": str(root / "wrap" / _identity(options.target())),
        "GENUI_WRAPPED_ENDPOINT": f"{TEAM}/{DEFAULT_ENDPOINT}",
        # Empty rather than absent, so that .env cannot point this studio at another one's services.
        "GENUI_DATABASE_URL": "",
        "GENUI_REDIS_URL": "",
        "GENUI_PUBLIC_URL": "" if options.stdio else os.environ.get("GENUI_PUBLIC_URL", ""),
        _STYLE_GUIDE: options.style_guide(),
    }
    if settings.PUBLIC_URL and not (own_settings["GENUI_PUBLIC_URL"] or options.stdio):
        print("GENUI_PUBLIC_URL in .env is ignored. Set it in the environment before you expose this.", file=sys.stderr)
    _execute(own_settings | options.model_variables() | carried)


def _execute(variables: dict[str, str]) -> NoReturn:
    os.execve(sys.executable, [sys.executable, "-P", "-m", "studio", *sys.argv[1:]], os.environ | variables)  # noqa: S606


@transaction.atomic
def _register(target: Target, style_guide: str) -> Server:
    """The wrapped server, with a discovery queued."""
    team = Team.objects.filter(slug=TEAM).first() or _create_team()
    endpoint = team.endpoints.filter(slug=DEFAULT_ENDPOINT).first()
    if endpoint is None:
        raise CommandError(f"Its endpoint was removed. To start afresh, delete {settings.DATA_DIR}.")
    # A tunnel connects from loopback too, and need not say so.
    access = Endpoint.Access.OAUTH if settings.EXTERNAL_URL else Endpoint.Access.LOOPBACK
    configure_endpoint(WRAP, endpoint, access=access, keeps_names=True)
    if style_guide and style_guide != team.style_guide:
        set_authoring(WRAP, team, style_guide=style_guide, allows_custom_code=team.allows_custom_code)
    if server := team.servers.first():
        change_target(WRAP, server, target)
        if server.is_paused:
            set_paused(WRAP, server, paused=False)
        else:
            request_discovery(WRAP, server)
    else:
        server = add_server(WRAP, team, "Upstream", target)
        set_trusted(WRAP, server, trusted=True)
    share_servers(WRAP, endpoint, [server, *endpoint.shared_servers.all()])
    return server


def _create_team() -> Team:
    team = create_team(WRAP, TEAM.capitalize())
    configure_endpoint(
        WRAP,
        team.endpoints.get(),
        policy=Endpoint.Policy.LATEST,
        generates_on_demand=True,
        offers_ui_tools=True,
        requests_per_minute=None,
    )
    return team
