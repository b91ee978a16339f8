"""Ends a run of the agent when its caller loses access, since a run can go on for many minutes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import anyio
from django.db import DatabaseError
from starlette.requests import Request

from studio.actions.errors import RefusedError
from studio.background import spawn
from studio.gateway.admission import Admission
from studio.gateway.caller import Caller
from studio.gateway.snapshot import Snapshot


class RunAccess:
    def __init__(self, admission: Admission, request: Request, snapshot: Snapshot, caller: Caller) -> None:
        self._admission, self._request, self.caller = admission, request, caller
        self._confirmed = snapshot

    async def confirm(self) -> None:
        """Checks the caller again if the endpoint has changed. Raises RefusedError if the run must end."""
        try:
            snapshot = await self._admission.snapshots.get(self._confirmed.endpoint.address)
            if snapshot is self._confirmed:
                return
            if snapshot is None:
                raise RefusedError("This endpoint has been removed.")
            if not await self._admission.still_admits_to_agent(self._request, snapshot, self.caller):
                raise RefusedError("Your access to this endpoint has ended or been reduced, so the run was stopped.")
        except DatabaseError:
            raise RefusedError("The studio's database cannot confirm your access, so the run was stopped.") from None
        self._confirmed = snapshot

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Interrupts its block with a RefusedError as soon as the access ends."""
        refusals: list[RefusedError] = []

        async def watch() -> None:
            try:
                while True:
                    with suppress(DatabaseError):  # `confirm` meets the error too, and explains it.
                        await self._admission.snapshots.successor(self._confirmed)
                    await self.confirm()
            except RefusedError as refusal:
                refusals.append(refusal)
                scope.cancel()

        with anyio.CancelScope() as scope:
            watcher = spawn(watch())
            try:
                yield
            finally:
                watcher.cancel()
        if scope.cancelled_caught:
            raise refusals[0]
