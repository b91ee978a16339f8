from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

MAX_NAME_LENGTH = 200
MAX_ITEMS = 5000


@dataclass(frozen=True)
class Listing:
    """What a server lists, all pages together."""

    tools: list[Json]
    problems: list[str] = field(default_factory=list)
    """For each thing that was left out, why."""
    offers: dict[str, list[Json]] = field(default_factory=dict)
    """Its "resources", "resourceTemplates" and "prompts". A list that could not be had is missing."""
    manifests: dict[str, str] = field(default_factory=dict)
    """The text of each component pack that it publishes, by URI."""
