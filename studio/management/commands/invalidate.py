from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import QuerySet

from studio.actions.cache import invalidate
from studio.database.errors import explaining_database_errors, require_migrated
from studio.models import CacheEntry, Server, Team, Tool
from studio.queries.access import System


class Command(BaseCommand):
    help = "Drops cached generations and gives views new URIs, in every running process."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("team", help="the team's slug, as in its URLs")
        parser.add_argument("--server", metavar="SLUG", help="only this server's tools")
        parser.add_argument("--tool", metavar="NAME", help="only the tools of this name")
        parser.add_argument("--entry", metavar="KEY", help="only the entries whose key starts with KEY")

    def handle(self, *, team: str, server: str | None, tool: str | None, entry: str | None, **_: Any) -> None:
        with explaining_database_errors():
            require_migrated()
            for subject in _subjects(team, server, tool, entry):
                dropped = invalidate(System("command"), subject)
                self.stdout.write(f"Invalidated {subject}. Cache entries dropped: {dropped}.")


def _subjects(
    slug: str, server: str | None, tool: str | None, key: str | None
) -> list[CacheEntry | Tool | Server | Team]:
    if (team := Team.objects.filter(slug=slug).first()) is None:
        raise CommandError(f"There is no team {slug}. The teams are: {', '.join(t.slug for t in Team.objects.all())}.")
    servers = Server.with_apps.filter(team=team, **({} if server is None else {"slug": server}))
    tools = Tool.objects.filter(server__in=servers, **({} if tool is None else {"name": tool}))
    entries = team.cache_entries.filter(tool__in=tools, key__startswith=key or "")
    subjects: list[CacheEntry | Tool | Server | Team] = [team]
    narrowings: list[tuple[str, str | None, QuerySet[Any]]] = [
        ("server", server, servers),
        ("tool", tool, tools),
        ("cache entry", key, entries),
    ]
    for kind, wanted, found in narrowings:
        if wanted is not None and not (subjects := list(found)):
            raise CommandError(f"{team} has no {kind} {wanted} there.")
    return subjects
