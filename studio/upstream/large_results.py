"""Carries large tool results around the SDK's HTTP transports, which take four times as long to parse one.

The transport reads a short stand-in, and the result takes its place again in the stream of parsed messages.
"""

import asyncio
import secrets
from contextlib import suppress
from typing import NamedTuple

from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCResponse
from pydantic_core import from_json, to_json

from studio.upstream.events import data_of_plain_event
from studio.upstream.listing import Json
from studio.upstream.output_limits import MAX_MESSAGE_BYTES

LARGE_BYTES = 32 * 1024
# The transport passes a stand-in on at once, unless it refuses the message or its request is cancelled just then.
KEEP_SECONDS = 300

_KEY = "genui-studio/set-aside"


class _Kept(NamedTuple):
    result: Json
    size: int
    expiry: asyncio.TimerHandle


class LargeResults:
    """It holds no more than the largest message. What does not fit goes through the SDK, which is only slower."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}

    def set_aside(self, sent: bytes) -> bytes:
        """A JSON body or a run of events, with a stand-in if it begins with a large tool result."""
        if len(sent) < LARGE_BYTES or len(sent) + sum(kept.size for kept in self._kept.values()) > MAX_MESSAGE_BYTES:
            return sent
        data = data_of_plain_event(sent) or slice(0, len(sent))
        with suppress(ValueError):
            match message := from_json(sent[data]):
                case {"result": {"content": list()} as result}:
                    key = secrets.token_hex(8)
                    expiry = asyncio.get_running_loop().call_later(KEEP_SECONDS, self._kept.pop, key)
                    self._kept[key] = _Kept(result, len(sent), expiry)
                    return sent[: data.start] + to_json(message | {"result": {_KEY: key}}) + sent[data.stop :]
        return sent

    def restore(self, item: object) -> None:
        if isinstance(item, SessionMessage) and isinstance(item.message, JSONRPCResponse):
            key = item.message.result.get(_KEY)
            if isinstance(key, str) and key in self._kept:
                item.message.result = self._take(key)

    def close(self) -> None:
        for key in list(self._kept):
            self._take(key)

    def _take(self, key: str) -> Json:
        kept = self._kept.pop(key)
        kept.expiry.cancel()
        return kept.result
