"""The settings of django-oauth-toolkit, by which clients get tokens for endpoints."""

from typing import Any

_STRICT = "IMPLICIT_GRANT PASSWORD_GRANT PKCE_METHOD ACCESS_TOKEN_TRANSPORT AUTHZ_RESPONSE_ISS TOKEN_STORAGE"


def provider_settings(external_url: str) -> dict[str, Any]:
    return {
        **{f"COMPLIANT_BCP_RFC9700_{rule}": True for rule in _STRICT.split()},
        "OIDC_ISS_ENDPOINT": external_url,
        "SCOPES": {"mcp": "Use the endpoint's tools", "offline_access": "Stay signed in"},
        "DEFAULT_SCOPES": ["mcp"],
        "ACCESS_TOKEN_EXPIRE_SECONDS": 60 * 60,
        "REFRESH_TOKEN_EXPIRE_SECONDS": 30 * 24 * 60 * 60,
        "REFRESH_TOKEN_REUSE_PROTECTION": True,
        "OAUTH2_VALIDATOR_CLASS": "studio.endpoint.oauth.refreshing.GracefulValidator",
        "OAUTH2_GRANT_TYPES_SUPPORTED": ["authorization_code", "refresh_token"],
        "OAUTH2_TOKEN_ENDPOINT_AUTH_METHODS_SUPPORTED": ["none", "client_secret_post", "client_secret_basic"],
        "ALLOWED_REDIRECT_URI_SCHEMES": ["https", "http", "cursor", "vscode", "vscode-insiders"],
        "ALLOW_LOCALHOST_LOOPBACK": True,
        "DCR_ENABLED": True,
        "DCR_REGISTRATION_PERMISSION_CLASSES": ["oauth2_provider.dcr.AllowAllDCRPermission"],
        "CIMD_ENABLED": True,
        "CIMD_METADATA_FETCHER": "studio.endpoint.oauth.clients.GuardedFetcher",
    }
