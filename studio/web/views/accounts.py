"""A user's own account pages. Only the django-allauth pages that the studio needs are routed."""

from allauth.account import views as passwords
from allauth.core import ratelimit
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers.openid_connect import views as openid
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.views.decorators.http import require_http_methods, require_POST
from requests import RequestException

from studio.actions.accounts import set_email
from studio.queries.access import teams_of
from studio.web.forms.people import EmailForm
from studio.web.pages import SignedInRequest, status_of
from studio.web.sign_in import refusal


@require_http_methods(["GET", "POST"])
def account(request: SignedInRequest) -> HttpResponse:
    if request.POST and not ratelimit.consume(request, action="change_password"):  # Either form tests a password.
        return render(request, "429.html", status=429)
    form = EmailForm(request.POST or None, user=request.user)
    if form.is_valid():
        set_email(request.user, form.cleaned_data["email"])
        messages.success(request, "Your e-mail address is saved.")
        return redirect("account")
    context = {
        "form": form,
        "teams": teams_of(request.user),
        "memberships": request.user.memberships.select_related("team").order_by("team_id"),
        "is_linked": SocialAccount.objects.filter(user=request.user).exists(),
    }
    return render(request, "account/overview.html", context, status=status_of(form))


def change_password(request: SignedInRequest) -> HttpResponse:
    """Changes the password. A user who signed up by single sign-on has none, and cannot set one."""
    return passwords.password_change(request) if request.user.has_usable_password() else redirect("account")


@login_not_required
@require_POST
def go_to_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = openid.login(request, provider_id)
    except RequestException:
        return refusal(request, "The identity provider cannot be reached. An operator can check GENUI_OIDC_URL.", 502)
    if url := response.get("Location"):
        # Not a redirect, since the pages' Content Security Policy lets forms lead only to the studio.
        response = render(request, "account/leaving.html", {"url": url})
        response["Refresh"] = f"0; url={url}"
    return response


patterns = [
    path("", account, name="account"),
    path("login/", passwords.login, name="login"),
    path("login/", passwords.login, name="account_login"),
    path("logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("password/change/", change_password, name="account_change_password"),
    path("password/reset/", passwords.password_reset, name="account_reset_password"),
    path("password/reset/sent/", passwords.password_reset_done, name="account_reset_password_done"),
    path("password/reset/done/", passwords.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        passwords.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("oidc/<slug:provider_id>/login/", go_to_provider, name="openid_connect_login"),
    path("oidc/<slug:provider_id>/login/callback/", openid.callback, name="openid_connect_callback"),
]
