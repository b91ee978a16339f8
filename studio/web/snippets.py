"""The setup instructions that connect each kind of client to an endpoint."""

import json
import shlex
from dataclasses import dataclass

from studio.models import Endpoint


@dataclass(frozen=True)
class Snippet:
    client: str
    how: str
    text: str
    obstacle: str = ""


def snippets_for(endpoint: Endpoint, url: str, token: str) -> list[Snippet]:
    name = endpoint.address.removesuffix("/default").replace("/", "-")
    header = f"Bearer {token}" if token else ""
    entry = {"url": url} | ({"headers": {"Authorization": header}} if header else {})
    command = ["claude", "mcp", "add", "--transport", "http", name, url]
    command += ["--header", f"Authorization: {header}"] if header else []
    obstacle = _obstacle_to_connectors(endpoint, url)
    return [
        Snippet("Claude", "In its settings, add a custom connector with this URL.", url, obstacle),
        Snippet("ChatGPT", "With developer mode on, create an app with this URL.", url, obstacle),
        Snippet("Claude Code", "Run this in a terminal.", shlex.join(command)),
        Snippet("VS Code", "Put this in .vscode/mcp.json.", _json({"servers": {name: {"type": "http"} | entry}})),
        Snippet("Cursor", "Put this in .cursor/mcp.json.", _json({"mcpServers": {name: entry}})),
    ]


def _obstacle_to_connectors(endpoint: Endpoint, url: str) -> str:
    obstacles = {
        "This client calls from the internet, so the studio needs an https URL in GENUI_PUBLIC_URL.": url.startswith(
            "http:"
        ),
        "This client cannot send a token, so an owner must turn on OAuth under Settings.": endpoint.access
        not in (Endpoint.Access.OAUTH, Endpoint.Access.OPEN),
    }
    return " ".join(obstacle for obstacle, applies in obstacles.items() if applies)


def _json(value: object) -> str:
    return json.dumps(value, indent=2)
