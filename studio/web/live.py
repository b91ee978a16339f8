"""Tells open pages which topics changed. A page then fetches what it shows, with the usual checks."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.urls import path

from studio.messaging import events
from studio.queries.access import teams_of


class PageUpdates(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        team_id = await _visible_team_id(self.scope)
        if team_id is None:
            await self.close()
            return
        self.groups = [events.pages_of(team_id)]  # Channels leaves these groups on disconnect.
        await self.channel_layer.group_add(events.pages_of(team_id), self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **_: Any) -> None:
        """Pages only listen."""

    async def changed(self, event: dict[str, Any]) -> None:
        if event["topic"] == events.MEMBERS_TOPIC and await _visible_team_id(self.scope) is None:
            await self.close()
        else:
            await self.send_json({"topic": event["topic"]})


@database_sync_to_async
def _visible_team_id(scope: Any) -> int | None:
    user, slug = scope["user"], scope["url_route"]["kwargs"]["team"]
    return teams_of(user).filter(slug=slug).values_list("pk", flat=True).first() if user.is_authenticated else None


_consumer: Any = PageUpdates.as_asgi()
routes: list[Any] = [path("t/<slug:team>/live/", _consumer, name="live")]
websockets = AllowedHostsOriginValidator(AuthMiddlewareStack(URLRouter(routes)))
