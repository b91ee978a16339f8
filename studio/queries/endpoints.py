from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from studio.models import (
    Acceptance,
    AccessToken,
    Endpoint,
    EndpointTool,
    Membership,
    Offering,
    Server,
    Team,
    Tool,
    ToolDefinition,
    Version,
)
from studio.models.server import APPS_SLUG
from studio.queries.acceptance import holding_endpoints_of
from studio.queries.tools import SERVING_RELATIONS
from studio.queries.versions import servable
from studio.upstream.listing import Json


def find_endpoint(address: str) -> Endpoint | None:
    team, _, slug = address.partition("/")
    return Endpoint.objects.select_related("team").filter(team__slug=team, slug=slug).first()


def endpoints_serving(tool: Tool) -> QuerySet[Endpoint]:
    return Endpoint.objects.filter(entries__tool=tool, entries__is_included=True).select_related("team")


def included_entries_in(team: Team) -> QuerySet[EndpointTool]:
    """The entries of the offered tools that the team's endpoints include."""
    return EndpointTool.objects.filter(
        endpoint__team=team, is_included=True, tool__removed_at=None, tool__server__is_paused=False
    )


def withheld_in(team: Team) -> Q:
    """`EndpointTool.is_withheld` as a condition on the team's entries."""
    was_accepted = Q(tool__acceptance=Acceptance.ACCEPTED) | ~Q(tool__held={})
    return ~was_accepted & Q(endpoint__in=holding_endpoints_of(team))


def listed_entries_in(team: Team) -> QuerySet[EndpointTool]:
    """The entries of the tools that the team's endpoints list, without the apps that have no version for them yet."""
    follows_approvals = Q(endpoint__policy=Endpoint.Policy.APPROVED)
    lacks_version = (follows_approvals & Q(tool__approved=None)) | (~follows_approvals & Q(tool__latest=None))
    entries = included_entries_in(team).exclude(withheld_in(team))
    return entries.exclude(lacks_version, tool__server__slug=APPS_SLUG, pinned=None)


def entries_of(endpoint: Endpoint) -> QuerySet[EndpointTool]:
    """Every tool that the endpoint has ever listed, removed ones too, since their views stay readable."""
    entries = endpoint.entries.select_related(*(f"tool__{related}" for related in SERVING_RELATIONS))
    entries = entries.defer("tool__search_text", "tool__approved__report__checks", "tool__latest__report__checks")
    # Many tools share a server, and few have a pin, so neither is joined.
    entries = entries.prefetch_related("tool__server__team", "pinned__report", "pinned__standing")
    return entries.order_by("tool__server_id", "tool__position")


def servers_behind(endpoint: Endpoint) -> QuerySet[Server]:
    with_tools = Q(pk__in=endpoint.entries.filter(is_included=True).values("tool__server"))
    shared = Q(pk__in=endpoint.shared_servers.values("pk"))
    return endpoint.team.servers.filter(with_tools | shared, is_paused=False)


def offerings_of(endpoint: Endpoint) -> list[tuple[Server, Json]]:
    """The servers whose resources and prompts the endpoint serves, each with the lists that it passes on."""
    shared = endpoint.shared_servers.filter(is_paused=False)
    offerings = Offering.objects.filter(server__in=shared).select_related("server__team").order_by("server_id")
    if endpoint.needs_acceptance:
        return [(each.server, each.accepted_lists) for each in offerings if each.accepted]
    return [(each.server, each.lists) for each in offerings]


def definitions_with_views(endpoint: Endpoint) -> QuerySet[ToolDefinition]:
    """The past and present definitions of the endpoint's tools that may link to an upstream's own view."""
    return ToolDefinition.objects.filter(tool__entries__endpoint=endpoint, body__contains="ui://")


def live_version(endpoint: Endpoint, tool: Tool, pinned: Version | None = None) -> Version | None:
    """The version that the endpoint serves: the pinned one, or else its policy's. None is the standard view."""
    needs_review = endpoint.policy == Endpoint.Policy.APPROVED
    if pinned and servable(pinned, endpoint.team) and (pinned.standing.is_approved or not needs_review):
        return pinned
    return servable(tool.approved if needs_review else tool.latest, endpoint.team)


def is_served(entry: EndpointTool) -> bool:
    """Whether the endpoint lists the tool now. An app has no standard view to fall back on, so it needs a version."""
    return entry.is_listed and not (
        entry.tool.is_app and live_version(entry.endpoint, entry.tool, entry.pinned) is None
    )


def valid_tokens(endpoint_id: int) -> QuerySet[AccessToken]:
    """The tokens that work. A token stops working when its creator leaves the team, since they may have a copy."""
    is_member = Exists(Membership.objects.filter(team=OuterRef("endpoint__team"), user=OuterRef("created_by")))
    is_vouched_for = Q(created_by=None) | Q(is_member | Q(created_by__is_superuser=True), created_by__is_active=True)
    tokens = AccessToken.objects.filter(is_vouched_for, endpoint_id=endpoint_id, revoked_at=None)
    return tokens.exclude(expires_at__lte=timezone.now()).select_related("created_by")
