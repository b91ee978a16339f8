"""Registers the bundled demo servers, with a few samples, a component pack, and drafts of a view and two apps."""

import asyncio
import json
import sys
from importlib.resources import files

from django.core.management import CommandError
from django.db import transaction

from studio.actions.apps import create_app_with_view
from studio.actions.naming import free_tool_name
from studio.actions.packs import approve_pack
from studio.actions.samples import save_sample
from studio.actions.servers import add_server, change_target, request_discovery, set_shared
from studio.actions.teams import create_team
from studio.actions.versions import save_edit
from studio.models import EndpointTool, Pack, Server, Team
from studio.queries.access import System
from studio.queries.apps import apps_of
from studio.upstream.connection import connect
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json, Listing
from studio.upstream.target import StdioTarget

DEMO = System("demo")
SHOP = StdioTarget(sys.executable, ["-P", "-m", "studio.demo"])
MAPS = StdioTarget(sys.executable, ["-P", "-m", "studio.demo.maps"])
SHOP_CALLS: dict[str, Json] = {
    "list_issues": {},
    "get_issue": {"number": 248},
    "list_comments": {"number": 248},
    "list_milestones": {},
    "list_orders": {},
    "get_order": {"number": "A-2120"},
    "daily_sales": {},
    "list_transactions": {},
    "geocode": {"query": "Lisbon"},
}
MAPS_CALLS: dict[str, Json] = {"geocode_merchant": {"name": "Olaria do Tejo"}, "list_parcels": {}}
APPS = {
    "triage": "Opens the website's issues, for the user to filter, read, comment on, close and reopen.",
    "shop_overview": "Opens a dashboard of the shop: its sales, parcels on the road, urgent issues and milestones.",
}

_Trial = tuple[Listing, dict[str, Json]]


def install_demo() -> None:
    if _installed(SHOP):
        for target in (SHOP, MAPS):
            if server := _installed(target):
                change_target(DEMO, server, target)  # Python may have moved since.
                if not server.is_paused:
                    request_discovery(DEMO, server)
        return
    try:
        of_shop, of_maps = asyncio.run(_try_out_both())
    except UpstreamError as error:
        raise CommandError(f"A demo server does not start. {error}") from None
    with transaction.atomic():
        team = Team.objects.first() or create_team(DEMO, "Demo")
        shop = _add(team, "Demo", SHOP, SHOP_CALLS, of_shop)
        maps = _installed(MAPS, team) or _add(team, "Maps", MAPS, MAPS_CALLS, of_maps)
        # If another pack of the team has the namespace, the draft uses the built-in map instead.
        for pack in maps.packs.filter(state=Pack.State.WAITING, number=1):
            approve_pack(DEMO, pack, digest=pack.digest, seen_state=pack.state, seen_approved_id=None)
        spec = _spec_text("transactions", shop, maps)
        if not maps.packs.filter(state=Pack.State.APPROVED).exists():
            spec = spec.replace("maps:MapView", "map")
        save_edit(
            DEMO,
            shop.tools.get(name="list_transactions"),
            json.loads(spec),
            parent=None,
            seen_latest_id=None,
            note="Add the total, and a button that shows the merchant on a map",
        )
        taken = {
            *EndpointTool.objects.filter(endpoint__team=team).values_list("name", flat=True),
            *(app.name for app in apps_of(team)),
        }
        for name, description in APPS.items():
            app_spec = json.loads(_spec_text(name, shop, maps))
            create_app_with_view(
                DEMO, team, free_tool_name("demo", name, taken), description, app_spec, note="The demo's app"
            )


def _spec_text(name: str, shop: Server, maps: Server) -> str:
    """A bundled spec, with the slugs that the demo's servers have in this team."""
    text = files("studio.demo").joinpath(f"{name}.json").read_text(encoding="utf-8")
    return text.replace('"demo/', f'"{shop.slug}/').replace('"maps/', f'"{maps.slug}/')


def _installed(target: StdioTarget, team: Team | None = None) -> Server | None:
    return (team.servers if team else Server.objects).filter(address__endswith=" ".join(target.arguments)).first()


def _add(team: Team, name: str, target: StdioTarget, calls: dict[str, Json], trial: _Trial) -> Server:
    listing, results = trial
    server = add_server(DEMO, team, name, target, listing)
    set_shared(DEMO, server, shared=True)  # Its invented data lives in its process, and everyone should see the same.
    for tool, result in results.items():
        save_sample(DEMO, server.tools.get(name=tool), "Example", calls[tool], result)
    return server


async def _try_out_both() -> tuple[_Trial, _Trial]:
    return await asyncio.gather(_try_out(SHOP, SHOP_CALLS), _try_out(MAPS, MAPS_CALLS))


async def _try_out(target: StdioTarget, calls: dict[str, Json]) -> _Trial:
    async with connect(target) as connection:
        return await connection.discover(), {
            name: await connection.request("tools/call", {"name": name, "arguments": arguments})
            for name, arguments in calls.items()
        }
