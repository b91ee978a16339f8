from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from studio import models
from studio.actions import teams
from studio.actions.accounts import apply_account_status, require_another_operator, set_email
from studio.actions.errors import RefusedError
from studio.web.admin.base import ReadOnlyAdmin, site
from studio.web.admin.tables import INVALIDATE

_STATUS_FIELDS = {"is_active", "is_superuser"}


class PersonForm(UserChangeForm[models.User]):
    def clean(self) -> dict[str, Any] | None:
        if not all(self.cleaned_data.get(name) for name in _STATUS_FIELDS):
            try:
                require_another_operator(self.instance)
            except RefusedError as refusal:
                raise ValidationError(str(refusal)) from None
        return super().clean()


@admin.register(models.User, site=site)
class PersonAdmin(UserAdmin[models.User]):
    form = PersonForm
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    fieldsets = [(None, {"fields": ["username", "password", "email", "is_active", "is_superuser"]})]

    def save_model(self, request: HttpRequest, obj: models.User, form: ModelForm[Any], change: bool) -> None:
        super().save_model(request, obj, form, change)
        set_email(obj, obj.email)
        if _STATUS_FIELDS.intersection(form.changed_data):
            apply_account_status(obj)

    def has_delete_permission(self, request: HttpRequest, obj: models.User | None = None) -> bool:
        return False  # History names people, so they are deactivated instead.


@admin.register(models.Team, site=site)
class TeamAdmin(ReadOnlyAdmin):
    list_display = ["name", "slug", "requires_second_person", "allows_custom_code", "created_at"]
    list_filter = ["requires_second_person", "allows_custom_code"]
    search_fields = ["name", "slug"]
    fields = ["name"]
    actions = [INVALIDATE]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def save_model(self, request: Any, obj: models.Team, form: ModelForm[Any], change: bool) -> None:
        obj.pk = teams.create_team(request.user, obj.name).pk


@admin.register(models.Membership, site=site)
class MembershipAdmin(admin.ModelAdmin[models.Membership]):
    list_display = ["user", "team", "role"]
    list_filter = ["team", "role"]
    search_fields = ["user__username", "user__email"]

    def get_readonly_fields(self, request: HttpRequest, obj: models.Membership | None = None) -> list[str]:
        return ["team", "user"] if obj else []

    def save_model(self, request: Any, obj: models.Membership, form: ModelForm[Any], change: bool) -> None:
        obj.pk = teams.set_role(request.user, obj.team, obj.user, models.Role(obj.role)).pk

    def delete_model(self, request: Any, obj: models.Membership) -> None:
        teams.remove_member(request.user, obj)

    def delete_queryset(self, request: Any, queryset: QuerySet[models.Membership]) -> None:
        for membership in queryset:
            teams.remove_member(request.user, membership)
