"""Records the tool calls among the requests that an endpoint does not admit."""

from contextlib import suppress

from pydantic_core import from_json
from starlette.requests import Request

from studio.gateway import activity
from studio.gateway.admission import HttpError, read_body
from studio.gateway.caller import SCOPE_KEY
from studio.gateway.rate_limiter import RateLimiter
from studio.gateway.snapshot import Snapshot

# Anyone can be refused, so only this many of an endpoint's refused requests are read, for each HTTP status.
MAX_READ_PER_MINUTE = 60


class RefusedCalls:
    def __init__(self) -> None:
        self._rates = RateLimiter()

    async def record(self, request: Request, snapshot: Snapshot, error: HttpError) -> None:
        endpoint = snapshot.endpoint
        if request.method != "POST" or self._rates.wait_for(endpoint.pk, str(error.status), MAX_READ_PER_MINUTE):
            return
        with suppress(HttpError, ValueError):
            match from_json(await read_body(request)):
                case {"method": "tools/call", "params": {"name": str(name)}}:
                    caller = request.scope.get(SCOPE_KEY)
                    # A stranger's own words must not appear on the team's pages.
                    tool = name if name in snapshot.tools or name in snapshot.builders else "(unknown tool)"
                    activity.record_refusal(endpoint, tool, caller.label if caller else "Not signed in", error.message)
