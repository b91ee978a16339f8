"""Signs in to an upstream with the SDK's OAuth client. All of that client's requests pass the address guard."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from mcp.client.oauth import (
    InMemoryOAuthStore,
    OAuthApp,
    OAuthError,
    OAuthStore,
    PreRegistrationRequiredError,
    RegisteredClient,
    ServerSettings,
    UserAuth,
    client_credentials,
)

from studio.upstream.connection import connect
from studio.upstream.diagnosis import diagnose
from studio.upstream.errors import UpstreamError
from studio.upstream.failure_context import FailureContext
from studio.upstream.guard import guarded_async_client
from studio.upstream.listing import Listing
from studio.upstream.target import HttpTarget, OAuthSettings, Target

_PROBE_ACCOUNT = "trial"
CALLBACK_PATH = "/connections/{issuer_hash}/callback/"
# By issuer. Google gives a refresh token only with these, and a connection without one lasts an hour.
AUTHORIZATION_PARAMS = {"https://accounts.google.com": {"access_type": "offline", "prompt": "consent"}}


def auth_for(target: HttpTarget, store: OAuthStore, account: str, origin: str = "") -> UserAuth:
    """The authentication for an account. `origin` is the redirect URI's origin, which only signing in needs."""
    app = OAuthApp(
        "GenUI Studio",
        store=store,
        redirect_uri=origin + CALLBACK_PATH if origin else None,
        server_settings={target.url: _settings_of(target)},
        http_client_factory=partial(guarded_async_client, target.allow_private),
    )
    return app.auth(target.url, user_id=account)


async def try_out(target: Target) -> tuple[Target, Listing | None]:
    """Probes a server. Returns the target to store, and its listing, which is None if a person must sign in first."""
    if not (isinstance(target, HttpTarget) and target.oauth):
        async with connect(target) as connection:
            return target, await connection.discover()
    without_client = OAuthSettings("team", allow_issuer_mismatch=target.oauth.allow_issuer_mismatch)
    with explain_oauth_errors(target):
        found = await auth_for(replace(target, oauth=without_client), InMemoryOAuthStore(), _PROBE_ACCOUNT).discover()
    issuer = (target.oauth.issuer or found.authorization_server.issuer) if target.oauth.client_id else ""
    settled = replace(target, oauth=replace(target.oauth, issuer=issuer))
    if target.oauth.holder != "machine":
        return settled, None
    async with connect(settled, partial(auth_for, settled, InMemoryOAuthStore(), _PROBE_ACCOUNT)) as connection:
        return settled, await connection.discover()


@contextmanager
def explain_oauth_errors(target: HttpTarget) -> Iterator[None]:
    try:
        yield
    except PreRegistrationRequiredError as error:
        raise UpstreamError(
            f"{error.issuer} has no dynamic client registration. Register a client there with the redirect URI "
            f"{error.redirect_uri}, and enter its ID and secret under Edit."
        ) from None
    except OAuthError as error:
        raise diagnose(target, error, FailureContext()) from None


def _settings_of(target: HttpTarget) -> ServerSettings:
    if (oauth := target.oauth) is None:
        return ServerSettings()
    client = None
    if oauth.client_id:
        client = RegisteredClient(
            issuer=oauth.issuer, client_id=oauth.client_id, client_secret=oauth.client_secret or None
        )
    common = ServerSettings(client=client, skip_issuer_metadata_validation=oauth.allow_issuer_mismatch)
    if oauth.holder == "machine":
        return replace(common, grant=client_credentials, scopes=oauth.scopes.split())
    params = AUTHORIZATION_PARAMS.get(oauth.issuer.removesuffix("/"), {})
    return replace(common, scopes=oauth.scopes.split() or None, authorization_params=params)
