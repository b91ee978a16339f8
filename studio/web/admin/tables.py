"""The tables that the admin only shows, and the actions on their rows."""

from collections.abc import Sequence
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib import admin
from django.db.models import Model
from django.template.defaultfilters import filesizeformat
from django.utils.timesince import timesince
from oauth2_provider.models import Application

from studio import models
from studio.actions.cache import invalidate
from studio.actions.retries import regenerate, retry
from studio.actions.servers import request_discovery
from studio.database.tables import Process, Submission
from studio.web.admin.base import AdminAction, ReadOnlyAdmin, for_each_row, site

INVALIDATE = for_each_row("invalidate", "Invalidate the cache", invalidate)


def show(
    model: type[Model],
    columns: str,
    filters: str,
    search: str,
    *,
    joins: str = "",
    hide: str = "",
    actions: Sequence[AdminAction] = (),
) -> None:
    """Registers a read-only table. `joins` names nullable relations, which the admin does not join by itself."""
    options: dict[str, Any] = {
        "list_select_related": joins.split() or True,
        "exclude": hide.split(),
        "actions": actions,
    }
    site.register(
        model,
        ReadOnlyAdmin,
        list_display=columns.split(),
        list_filter=filters.split(),
        search_fields=search.split(),
        **options,
    )


_TEAM_OF_TOOL, _TEAM_OF_VERSION, _BY_TOOL = "tool__server__team", "version__tool__server__team", "version__tool__name"

show(
    models.Server,
    "name team transport address is_paused trusted failed_refreshes discovered_at",
    "team transport is_paused is_shared trusted captures_samples",
    "name address error",
    actions=[INVALIDATE, for_each_row("refresh", "Refresh the tools", request_discovery)],
)
show(
    models.Tool,
    "name server approved latest failed_generations changed_at removed_at",
    "server__team server",
    "name uid",
    joins="server approved__tool latest__tool",
    actions=[INVALIDATE, for_each_row("regenerate", "Regenerate the view", regenerate)],
)
show(
    models.Pack,
    "namespace number team server state decided_by created_at",
    "team state",
    "namespace",
    joins="team server",
)
show(models.ToolDefinition, "tool created_at", f"{_TEAM_OF_TOOL} created_at", "tool__name")
show(
    models.Sample,
    "name tool is_captured is_outdated created_by created_at",
    f"{_TEAM_OF_TOOL} is_captured",
    "name tool__name",
    joins="tool created_by",
)
show(
    models.Version,
    "tool number source author model input_tokens output_tokens created_at",
    f"{_TEAM_OF_TOOL} source created_at",
    "tool__name instruction digest",
    joins="tool author",
)
show(models.Standing, "version state is_announced", f"{_TEAM_OF_VERSION} state", _BY_TOOL)
show(models.Review, "version decision reviewer created_at", f"{_TEAM_OF_VERSION} decision", f"{_BY_TOOL} comment")
show(models.CheckReport, "version outcome ran_in_browser checked_at", f"{_TEAM_OF_VERSION} outcome", _BY_TOOL)
show(models.Screenshot, "version name", f"{_TEAM_OF_VERSION} name", _BY_TOOL)
show(models.ModelAccount, "team provider name updated_at", "provider", "team__name name", hide="base_url")
show(models.TokenUsage, "team month input_tokens output_tokens", "team month", "team__name")
show(models.Endpoint, "slug team access policy first_used_at", "team access policy", "slug team__name")
show(
    models.EndpointTool,
    "name endpoint tool is_included visibility view",
    "endpoint__team is_included",
    "name tool__name",
    hide="fixed_arguments",
)
show(models.CallRecord, "called_at endpoint tool caller outcome milliseconds", "endpoint__team outcome", "tool caller")
show(models.Offering, "server", "server__team", "server__name")
show(models.UpstreamAccount, "server connected_by connected_at needs_reconnecting", "server__team", "server__name")
show(models.UpstreamSecret, "server account expires_at", "server__team", "server__name")
show(Application, "name client_id registration_source created", "registration_source", "name", hide="client_secret")
show(models.RetiredTool, "name endpoint", "endpoint__team", "name")
show(
    models.AccessToken,
    "name endpoint may_edit created_by revoked_at",
    "endpoint__team may_edit revoked_at",
    "name hint",
    joins="endpoint__team created_by",
)
show(
    models.Job,
    "id kind status server tool attempts error created_at",
    "team kind status",
    "tool__name server__name error",
    joins="server tool",
    actions=[for_each_row("retry", "Retry", retry)],
)
show(models.Invitation, "invitee team role created_by expires_at", "team role", "invitee")
show(models.Webhook, "team host error", "allow_private", "team__name host")
show(models.AuditEntry, "created_at team actor action subject", "team action created_at", "actor subject")
show(models.SetupLink, "expires_at", "expires_at", "expires_at", hide="digest")
show(models.Event, "id group created_at", "created_at", "group")
show(models.QueuedMessage, "id queue", "queue", "queue")
show(Process, "name role release seen_at", "role release", "name", hide="metrics")
show(SocialAccount, "user provider uid last_login", "provider", "user__username uid", hide="extra_data")


@admin.register(models.CacheEntry, site=site)
class CacheAdmin(ReadOnlyAdmin):
    list_display = ["tool", "server", "team", "shown_size", "age", "hits", "used_at"]
    list_filter = ["team", "tool__server"]
    search_fields = ["tool__name", "key"]
    actions = [
        INVALIDATE,
        for_each_row("regenerate", "Regenerate the view", lambda user, row: regenerate(user, row.tool)),
    ]

    @admin.display(ordering="tool__server__name")
    def server(self, entry: models.CacheEntry) -> models.Server:
        return entry.tool.server

    @admin.display(description="size", ordering="size")
    def shown_size(self, entry: models.CacheEntry) -> str:
        return filesizeformat(entry.size)

    @admin.display(ordering="-created_at")
    def age(self, entry: models.CacheEntry) -> str:
        return timesince(entry.created_at)


show(models.FormerMember, "user team", "team", "user__username user__email")
show(Submission, "id created_at", "created_at", "id", hide="key sealed_response")
