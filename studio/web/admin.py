"""Shows every model to operators. What it can change, it changes through actions; it never shows a secret."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import Model, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from studio import models
from studio.actions import teams


class OperatorSite(admin.AdminSite):
    site_header = site_title = "GenUI Studio admin"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser


site = OperatorSite()


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    list_select_related = True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def show(model: type[Model], columns: str, *, filters: str = "", search: str = "", hide: str = "") -> None:
    site.register(
        model,
        ReadOnlyAdmin,
        list_display=columns.split(),
        list_filter=filters.split(),
        search_fields=search.split(),
        exclude=hide.split(),
    )


show(models.Server, "name team transport address trusted discovered_at", filters="transport team", search="name")
show(models.Tool, "name server approved latest removed_at", filters="server", search="name")
show(models.ToolDefinition, "tool created_at", search="tool__name")
show(models.Sample, "name tool created_by created_at", search="name tool__name")
show(models.Version, "tool number source author model created_at", filters="source", search="tool__name instruction")
show(models.CheckReport, "version outcome ran_in_browser checked_at", filters="outcome", search="version__tool__name")
show(models.Screenshot, "version name", search="version__tool__name")
show(models.CacheEntry, "tool team key size hits created_at used_at", filters="team", search="tool__name key")
show(models.ModelAccount, "team provider name updated_at", filters="provider")
show(models.TokenUsage, "team month input_tokens output_tokens", filters="team")
show(models.Review, "version decision reviewer created_at", search="version__tool__name")
show(models.Endpoint, "slug team access policy street_tiles", filters="access policy")
show(models.EndpointTool, "name endpoint tool", search="name")
show(models.AccessToken, "name endpoint hint created_by revoked_at", search="name")
show(models.Job, "id kind status server tool attempts created_at", filters="kind status")
show(models.AuditEntry, "created_at team actor action subject", filters="action team", search="actor subject")
show(models.SetupLink, "expires_at", hide="digest")
show(models.Event, "id group created_at")
show(models.QueuedMessage, "id queue")


@admin.register(models.User, site=site)
class PersonAdmin(UserAdmin[models.User]):
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    fieldsets = [(None, {"fields": ["username", "password", "email", "is_active", "is_superuser"]})]

    def save_model(self, request: HttpRequest, obj: models.User, form: ModelForm[Any], change: bool) -> None:
        obj.is_staff = obj.is_superuser  # The admin's sign-in form asks for it.
        super().save_model(request, obj, form, change)

    def has_delete_permission(self, request: HttpRequest, obj: models.User | None = None) -> bool:
        return False  # History names people, so they are deactivated instead.


@admin.register(models.Team, site=site)
class TeamAdmin(ReadOnlyAdmin):
    list_display = ["name", "slug", "created_at"]
    fields = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def save_model(self, request: Any, obj: models.Team, form: ModelForm[Any], change: bool) -> None:
        obj.pk = teams.create_team(request.user, obj.name).pk


@admin.register(models.Membership, site=site)
class MembershipAdmin(admin.ModelAdmin[models.Membership]):
    list_display = ["user", "team", "role"]
    list_filter = ["team", "role"]

    def get_readonly_fields(self, request: HttpRequest, obj: models.Membership | None = None) -> list[str]:
        return ["team", "user"] if obj else []

    def save_model(self, request: Any, obj: models.Membership, form: ModelForm[Any], change: bool) -> None:
        obj.pk = teams.set_role(request.user, obj.team, obj.user, models.Role(obj.role)).pk

    def delete_model(self, request: Any, obj: models.Membership) -> None:
        teams.remove_member(request.user, obj)

    def delete_queryset(self, request: Any, queryset: QuerySet[models.Membership]) -> None:
        for membership in queryset:
            teams.remove_member(request.user, membership)
