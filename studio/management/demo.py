"""Registers the bundled demo server, with a few samples and one draft that waits for approval."""

import asyncio
import json
import sys
from importlib.resources import files

from django.core.management import CommandError
from django.db import transaction

from studio.actions.samples import save_sample
from studio.actions.servers import add_server, change_target, request_discovery
from studio.actions.teams import create_team
from studio.actions.versions import save_edit
from studio.models import Server, Team
from studio.queries.access import System
from studio.upstream.connection import connect
from studio.upstream.errors import UpstreamError
from studio.upstream.listing import Json, Listing
from studio.upstream.target import StdioTarget

DEMO = System("demo")
TARGET = StdioTarget(sys.executable, ["-P", "-m", "studio.demo"])
SAMPLE_CALLS: dict[str, Json] = {
    "list_orders": {},
    "get_order": {"number": "A-2120"},
    "daily_sales": {},
    "list_transactions": {},
    "geocode": {"query": "Lisbon"},
}


def install_demo() -> None:
    if server := Server.objects.filter(address__endswith=" ".join(TARGET.arguments)).first():
        change_target(DEMO, server, TARGET)  # Python may have moved since.
        if not server.is_paused:
            request_discovery(DEMO, server)
        return
    try:
        listing, results = asyncio.run(_try_out())
    except UpstreamError as error:
        raise CommandError(f"The demo server does not start. {error}") from None
    with transaction.atomic():
        server = add_server(DEMO, Team.objects.first() or create_team(DEMO, "Demo"), "Demo", TARGET, listing)
        for name, result in results.items():
            save_sample(DEMO, server.tools.get(name=name), "Example", SAMPLE_CALLS[name], result)
        save_edit(
            DEMO,
            server.tools.get(name="list_transactions"),
            json.loads(files("studio.demo").joinpath("transactions.json").read_text()),
            parent=None,
            seen_latest_id=None,
            note="Add the total, and a button that shows the merchant on a map",
        )


async def _try_out() -> tuple[Listing, dict[str, Json]]:
    async with connect(TARGET) as connection:
        return await connection.discover(), {
            name: await connection.request("tools/call", {"name": name, "arguments": arguments})
            for name, arguments in SAMPLE_CALLS.items()
        }
