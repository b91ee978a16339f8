"""The only use of private parts of channels-redis. tests/studio/test_private_names.py lists them."""

from typing import Any

from channels_redis.pubsub import RedisPubSubLoopLayer
from django.conf import settings


def redis_channel_of(group: str) -> str:
    """The Redis channel of the group's messages. The layer itself would name it only inside an event loop."""
    return str(RedisPubSubLoopLayer(**settings.CHANNEL_LAYERS["default"]["CONFIG"])._get_group_channel_name(group))


def encode_message(layer: Any, message: dict[str, Any]) -> bytes:
    return bytes(layer.serialize(message))


def decode_message(layer: Any, data: bytes) -> dict[str, Any]:
    return dict(layer.deserialize(data))
