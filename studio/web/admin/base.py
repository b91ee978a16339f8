from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from studio.actions.errors import RefusedError
from studio.models import User

AdminAction = Callable[[admin.ModelAdmin[Any], Any, QuerySet[Any]], None]
_MAX_REFUSALS_SHOWN = 10


class OperatorSite(admin.AdminSite):
    site_header = site_title = "GenUI Studio admin"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Redirects to the studio's sign-in page, since the admin's own form has no rate limit."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise PermissionDenied("Only an operator may open the admin.")
        return redirect("admin:index")


site = OperatorSite()


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    list_select_related = True
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def for_each_row(name: str, description: str, action: Callable[[User, Any], object]) -> AdminAction:
    """Wraps a studio action as an admin action. A refused row does not stop the others."""

    def run(model_admin: admin.ModelAdmin[Any], request: Any, rows: QuerySet[Any]) -> None:
        refusals = []
        for row in rows:
            try:
                action(request.user, row)
            except RefusedError as refusal:
                refusals.append(f"{row}: {refusal}")
        for told in refusals[:_MAX_REFUSALS_SHOWN]:
            messages.error(request, told)
        report = messages.warning if refusals else messages.success
        report(request, f"{description}: done for {len(rows) - len(refusals)} of {len(rows)}.")

    run.__name__ = name
    return admin.action(description=description)(run)
