"""The parts of Django's settings that follow from the mail server and the identity provider."""

from typing import Any
from urllib.parse import unquote, urlsplit

from studio.config.environment import Environment

SINGLE_SIGN_ON = "sso"
"""The provider's id, which is part of its callback URL."""


def mail_settings(environment: Environment) -> dict[str, Any]:
    """Django's e-mail settings. TLS is required unless the server is on this machine."""
    server = urlsplit(environment.email_url)
    is_implicit_tls, is_local = server.scheme == "smtps", server.hostname in ("localhost", "127.0.0.1", "::1")
    return {
        "DEFAULT_FROM_EMAIL": environment.email_from,
        "EMAIL_HOST": server.hostname or "",
        "EMAIL_PORT": server.port or (465 if is_implicit_tls else 25 if is_local else 587),
        "EMAIL_HOST_USER": unquote(server.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(server.password or ""),
        "EMAIL_USE_SSL": is_implicit_tls,
        "EMAIL_USE_TLS": not (is_implicit_tls or is_local),
        "EMAIL_TIMEOUT": 10,
    }


def identity_providers(environment: Environment) -> dict[str, Any]:
    app = {
        "provider_id": SINGLE_SIGN_ON,
        "name": environment.oidc_name,
        "client_id": environment.oidc_client_id,
        "secret": environment.oidc_client_secret,
        "settings": {"server_url": environment.oidc_url, "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [app]}} if environment.oidc_url else {}
