"""The team, endpoint and server that `wrap` keeps in its folder."""

import time

from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction

from studio.actions.accents import set_team_accent
from studio.actions.curation import share_servers
from studio.actions.endpoints import configure_endpoint
from studio.actions.llm import set_authoring
from studio.actions.servers import add_server, change_target, request_discovery, set_paused, set_trusted
from studio.actions.teams import create_team
from studio.launch.preparation import greeting
from studio.models import Endpoint, Job, Server, Team
from studio.queries.access import System
from studio.wrap.options import Options

WRAP = System("wrap")
POLL_SECONDS = 0.05


class Wrapped:
    """The wrapped server. Creating an instance registers the upstream and queues its discovery."""

    def __init__(self, options: Options, style_guide: str) -> None:
        self._server = server = _register(options, style_guide)
        discovery = server.jobs.filter(kind=Job.Kind.DISCOVER).latest("pk")
        self._awaited = server.jobs.filter(kind=Job.Kind.DESIGN) | Job.objects.filter(pk=discovery.pk)

    def greeting_once_ready(self) -> str:
        """Waits for the tools and their designs. Raises CommandError if there is nothing to serve."""
        while self._awaited.filter(status__in=Job.OPEN).exists():
            time.sleep(POLL_SECONDS)
        public = ["It has a public URL, so clients must sign in, or send a token."] if settings.EXTERNAL_URL else []
        return "\n".join([*self._warnings(), *public, greeting()])

    def _warnings(self) -> list[str]:
        server = Server.objects.get(pk=self._server.pk)
        if server.error and not server.discovered_at:
            raise CommandError(server.error)
        stale = [f"{server.error}\nThe tools from the last run are served meanwhile."] if server.error else []
        return [*stale, *server.problems]


@transaction.atomic
def _register(options: Options, style_guide: str) -> Server:
    target, (team_slug, _, endpoint_slug) = options.target(), settings.WRAPPED_ENDPOINT.partition("/")
    team = Team.objects.filter(slug=team_slug).first() or _create_team(team_slug)
    endpoint = team.endpoints.filter(slug=endpoint_slug).first()
    if endpoint is None:
        raise CommandError(f"The wrapped endpoint was removed. To start afresh, delete {settings.DATA_DIR}.")
    # A tunnel also connects from loopback, and may not identify itself, so a public URL needs sign-in.
    access = Endpoint.Access.OAUTH if settings.EXTERNAL_URL else Endpoint.Access.LOOPBACK
    configure_endpoint(WRAP, endpoint, access=access, keeps_names=True)
    dialect = Endpoint.Dialect(options.standard)
    configure_endpoint(WRAP, endpoint, dialect=dialect, design_system=options.design_system_file())
    if options.accent is not None:
        set_team_accent(WRAP, team, options.accent)
        configure_endpoint(WRAP, endpoint, accent="")  # The endpoint's own colour would hide the team's.
    if options.builder_tools:
        configure_endpoint(WRAP, endpoint, offers_builder_tools=True)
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


def _create_team(slug: str) -> Team:
    team = create_team(WRAP, slug.capitalize())
    configure_endpoint(
        WRAP,
        team.endpoints.get(),
        policy=Endpoint.Policy.LATEST,
        generates_on_demand=True,
        offers_ui_tools=True,
        requests_per_minute=None,
    )
    return team
