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
    """Warnings for the server's page, such as the reason for each item that was left out."""
    offers: dict[str, list[Json]] = field(default_factory=dict)
    """The server's "resources", "resourceTemplates" and "prompts". A list that could not be read is missing."""
    manifests: dict[str, str] = field(default_factory=dict)
    """The manifest of each component pack that the server publishes, by URI."""
