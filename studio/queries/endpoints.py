from django.db.models import QuerySet

from studio.models import AccessToken, Endpoint, EndpointTool, Tool, ToolDefinition, Version
from studio.queries.tools import POINTED_TO
from studio.queries.versions import servable


def find_endpoint(address: str) -> Endpoint | None:
    team, _, slug = address.partition("/")
    return Endpoint.objects.select_related("team").filter(team__slug=team, slug=slug).first()


def entries_of(endpoint: Endpoint) -> QuerySet[EndpointTool]:
    """Every tool that the endpoint has ever listed, removed ones too, since their views stay readable."""
    entries = endpoint.entries.select_related(*(f"tool__{related}" for related in POINTED_TO))
    entries = entries.defer("tool__approved__report__checks", "tool__latest__report__checks")
    # Many tools share a server, which a join would read again for each.
    return entries.prefetch_related("tool__server__team").order_by("tool__server_id", "tool__position")


def definitions_with_views(endpoint: Endpoint) -> QuerySet[ToolDefinition]:
    """Those of its tools' definitions, past and present, that may link to a view of the upstream's own."""
    return ToolDefinition.objects.filter(tool__entries__endpoint=endpoint, body__contains="ui://")


def live_version(endpoint: Endpoint, tool: Tool) -> Version | None:
    """The one rule for what an endpoint serves. None means the standard view."""
    return servable(tool.approved if endpoint.policy == Endpoint.Policy.APPROVED else tool.latest, endpoint.team)


def valid_tokens(endpoint_id: int) -> QuerySet[AccessToken]:
    return AccessToken.objects.filter(endpoint_id=endpoint_id, revoked_at=None).select_related("created_by")
