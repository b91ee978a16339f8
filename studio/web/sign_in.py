"""The studio's rules for django-allauth. Signing up needs an invitation or an allowed e-mail domain."""

import logging
from typing import Any, NoReturn
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import filter_users_by_email
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse

from studio.actions.invitations import find_invitation
from studio.actions.teams import admit_by_domain
from studio.models import User
from studio.queries.access import teams_admitting

logger = logging.getLogger(__name__)


def sign_in_context(request: HttpRequest) -> dict[str, Any]:
    apps = settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect", {}).get("APPS", [])
    provider = {key: apps[0][key] for key in ("provider_id", "name")} if apps else None
    return {"identity_provider": provider, "sends_mail": bool(settings.EMAIL_HOST)}


def refusal(request: HttpRequest, reason: str, status: int = 403) -> HttpResponse:
    return render(request, "account/refused.html", {"reason": reason}, status=status)


class PasswordRules(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Overrides a private method, whose key includes the Host header: varying the port would reset the count."""
        return str(credentials.get("username") or credentials.get("email", "")).upper()  # As `iexact` compares.

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        if login := (options.get("signal_kwargs") or {}).get("sociallogin"):
            admit_by_domain(user, _verified_emails(login))
        response: HttpResponse = super().post_login(request, user, **options)
        return response

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        return refusal(request, "This account is deactivated. An operator can activate it again.")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        url: str = super().get_reset_password_from_key_url(key)
        return settings.PUBLIC_URL + urlsplit(url).path if settings.PUBLIC_URL else url

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """Skips single sign-on users, whom a password would let in after their provider has disabled them."""
        if user.has_usable_password() and settings.EMAIL_HOST:
            try:
                super().send_password_reset_mail(user, email, context)
            except OSError as error:  # An error page would tell that the account exists.
                logger.error("The mail server in GENUI_EMAIL_URL did not take a password reset: %s", error)


class SingleSignOnRules(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        # A matching address never links an account, since the studio does not verify its users' addresses.
        if (email := sociallogin.user.email) and filter_users_by_email(email.lower()):
            _refuse(request, f"An account with {email} exists. Sign in with its password, and link it under Account.")
        if not (teams_admitting(_verified_emails(sociallogin)) or _is_invited(sociallogin)):
            why = (
                "No team allows your e-mail domain" if _verified_emails(sociallogin) else "Your address is not verified"
            )
            _refuse(request, f"{why}. Ask a team's owner for an invitation.")
        return True

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("account")

    def on_authentication_error(self, request: HttpRequest, provider: object, **details: Any) -> NoReturn:
        if details.get("exception"):
            logger.warning("Single sign-on failed: %s", details["exception"])
        _refuse(request, "The identity provider did not confirm who you are, or the attempt has expired.")


def _verified_emails(login: SocialLogin) -> list[str]:
    return [address.email for address in login.email_addresses if address.verified]


def _is_invited(login: SocialLogin) -> bool:
    """Whether the sign-in began on the page of a valid invitation."""
    try:
        page = resolve(login.state.get("next") or "/")
    except Resolver404:
        return False
    return page.url_name == "join" and find_invitation(page.kwargs["token"]) is not None


def _refuse(request: HttpRequest, reason: str) -> NoReturn:
    raise ImmediateHttpResponse(refusal(request, reason))
