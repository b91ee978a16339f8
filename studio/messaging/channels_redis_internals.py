"""The only use of private parts of channels-redis. tests/studio/test_private_names.py lists them."""

from typing import Any


def redis_channel_of(layer: Any, group: str) -> str:
    """The Redis channel on which the layer publishes the group's messages."""
    return str(layer._get_group_channel_name(group))


def decode_message(layer: Any, data: bytes) -> dict[str, Any]:
    return dict(layer.deserialize(data))
