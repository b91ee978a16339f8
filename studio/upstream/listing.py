from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Listing:
    """What a server answered to `tools/list`, all pages together."""

    tools: list[Json]
    problems: list[str] = field(default_factory=list)
    """For each tool that was left out, why."""
