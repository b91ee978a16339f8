"""Finds the server behind each resource and prompt that an endpoint passes on."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from mcp.shared.uri_template import InvalidUriTemplate, UriTemplate

from studio.actions.naming import free_tool_name
from studio.gateway.upstream_views import OUR_PREFIX
from studio.models import Server
from studio.upstream.listing import Json


class ResourceIndex:
    """The resources and prompts of an endpoint's servers. If two servers list the same URI, the older one wins."""

    def __init__(self, offerings: Iterable[tuple[Server, Json]]) -> None:
        self.servers: list[Server] = []
        self.resources: list[Json] = []
        self.templates: list[Json] = []
        self.prompts: list[Json] = []
        self.prompt_origins: dict[str, tuple[Server, str]] = {}
        """Maps a prompt's name on the endpoint to its server and its name on that server."""
        self._owners: dict[str, Server] = {}
        self._patterns: list[tuple[UriTemplate, Server]] = []
        for server, lists in offerings:
            self._add(server, lists)

    def owners_of(self, uri: str) -> list[Server]:
        """The servers to ask for a resource. A result may link to an unlisted resource, so there may be several."""
        if owner := self._owners.get(uri) or next(
            (s for each, s in self._patterns if each.match(uri) is not None), None
        ):
            return [owner] if may_serve(owner, uri) else []
        scheme = uri.partition(":")[0] + ":"
        familiar = {server for known, server in self._owners.items() if known.startswith(scheme)}
        likely = [each for each in self.servers if each in familiar or each.is_personal] or self.servers
        return [server for server in likely if may_serve(server, uri)]

    def _add(self, server: Server, lists: Json) -> None:
        self.servers.append(server)
        self.resources += self._claim(server, lists.get("resources", ()), "uri")
        for template in self._claim(server, lists.get("resourceTemplates", ()), "uriTemplate"):
            self.templates.append(template)
            with suppress(InvalidUriTemplate):
                self._patterns.append((UriTemplate.parse(template["uriTemplate"]), server))
        for prompt in lists.get("prompts", ()):
            name = free_tool_name(server.slug, prompt["name"], self.prompt_origins, keep=True)
            self.prompt_origins[name] = server, prompt["name"]
            self.prompts.append({**prompt, "name": name})

    def _claim(self, server: Server, items: Iterable[Json], key: str) -> Iterator[Json]:
        for item in items:
            if may_serve(server, item[key]) and item[key] not in self._owners:
                self._owners[item[key]] = server
                yield item


def may_serve(server: Server, uri: str) -> bool:
    """Whether a server's resource may be served. Its own views are unreviewed, so the server must be trusted."""
    return not uri.lower().startswith("ui:") or (server.trusted and not uri.startswith(OUR_PREFIX))
