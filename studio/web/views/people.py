"""A team's members, and how others become one."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studio.actions import invitations, teams
from studio.actions.errors import RefusedError
from studio.models import Invitation, Membership, Role, User
from studio.web.forms.people import USERNAME_TAKEN, InvitationForm, NewAccountForm, RoleForm
from studio.web.pages import INVALID, SignedInRequest, Visit, origin_of, reporting, status_of, visit_team


@require_safe
def listing(request: SignedInRequest, team: str) -> HttpResponse:
    return _page(visit_team(request, team))


@require_POST
def invite(request: SignedInRequest, team: str) -> HttpResponse:
    visit, form = visit_team(request, team, Role.OWNER), InvitationForm(request.POST)
    if not form.is_valid():
        return _page(visit, INVALID, form=form)
    token = invitations.invite(visit.user, visit.team, **form.cleaned_data)
    # No redirect: that would have to store the link somewhere on the way.
    return _page(visit, link=origin_of(request) + reverse("join", args=[token]))


@require_POST
def revoke(request: SignedInRequest, team: str, invitation: int) -> HttpResponse:
    found = get_object_or_404(visit_team(request, team).team.invitations, pk=invitation)
    with reporting(request, f"The invitation for {found} is revoked."):
        invitations.revoke_invitation(request.user, found)
    return redirect("people", team)


@require_POST
def set_role(request: SignedInRequest, team: str, member: int) -> HttpResponse:
    visit, form = visit_team(request, team), RoleForm(request.POST)
    found = get_object_or_404(visit.team.memberships, pk=member)
    if not form.is_valid():
        raise BadRequest("There is no such role.")
    role: Role = form.cleaned_data["role"]
    with reporting(request, f"{found.user} now has the {role.label.lower()} role."):
        teams.set_role(visit.user, visit.team, found.user, role)
    return redirect("home") if (found.user, role) == (visit.user, Role.CALLER) else redirect("people", team)


@require_POST
def remove(request: SignedInRequest, team: str, member: int) -> HttpResponse:
    found = get_object_or_404(visit_team(request, team, Role.OWNER).team.memberships, pk=member)
    _remove(request, found)
    return redirect("account") if found.user == request.user else redirect("people", team)


@require_POST
def leave(request: SignedInRequest, membership: int) -> HttpResponse:
    """Leaves a team. The route is outside the team's pages, which a caller cannot open."""
    _remove(request, get_object_or_404(request.user.memberships, pk=membership))
    return redirect("account")


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    form = NewAccountForm(request.POST or None)
    invitation = invitations.find_invitation(token)
    try:
        if invitation is None:
            raise RefusedError(invitations.NO_LONGER_VALID)
        if isinstance(request.user, User) and request.method == "POST":
            membership = invitations.accept_invitation(request.user, token)
        elif form.is_valid():
            membership = invitations.join_with_new_account(token, **form.cleaned_data)
            login(request, membership.user)
        else:
            return _join_page(request, invitation, form)
    except invitations.UsernameTakenError:
        form.add_error("username", USERNAME_TAKEN)
        return _join_page(request, invitation, form)
    except RefusedError as refusal:
        return render(request, "account/join.html", {"refusal": refusal}, status=410)
    messages.success(request, f"Welcome to {membership.team}.")
    return redirect(membership.team if membership.role >= Role.VIEWER else "home")


def _join_page(request: HttpRequest, invitation: Invitation | None, form: NewAccountForm) -> HttpResponse:
    return render(request, "account/join.html", {"invitation": invitation, "form": form}, status=status_of(form))


def _remove(request: SignedInRequest, membership: Membership) -> None:
    with reporting(request, f"{membership.user} is no longer in {membership.team}."):
        teams.remove_member(request.user, membership)


def _page(visit: Visit, status: int = 200, **extra: Any) -> HttpResponse:
    context = {
        "page": visit.page_of(visit.team.memberships.select_related("user").order_by("-role", "user__username")),
        "roles": Role.choices,
        "invitations": visit.team.invitations.filter(expires_at__gt=timezone.now()),
        "form": InvitationForm(),
    }
    return visit.render("team/people.html", context | extra, status)
