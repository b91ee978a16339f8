"""Lets a client repeat a refresh for a short while. Hosts refresh in parallel, once for each call that got a 401.

The toolkit's own grace period needs tokens stored as plain text. Here a refresh derives the new tokens from the old
refresh token and the secret key, so a repeat gets the same tokens, none is stored, and a sign-in never forks.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from oauth2_provider.models import RefreshToken
from oauth2_provider.oauth2_validators import OAuth2Validator
from oauthlib.oauth2 import InvalidGrantError

from studio.secrets.tokens import token_digest

GRACE = timedelta(minutes=2)


@dataclass(frozen=True)
class _Tokens:
    row: RefreshToken
    refresh_token: str
    access_token: str | None = None
    """It is known only if these tokens replaced the ones that the client presented."""

    def derive(self, kind: str) -> str:
        """The next token of this kind. The row's time is included, so that the secret key alone is not enough."""
        seed = f"{self.refresh_token} {self.row.created.isoformat()}"
        return salted_hmac(f"genui.oauth.{kind}", seed, algorithm="sha256").hexdigest()


class GracefulValidator(OAuth2Validator):
    def validate_refresh_token(self, refresh_token: str, client: Any, request: Any, *args: Any, **kwargs: Any) -> bool:
        with transaction.atomic():
            newest = _lock_newest(refresh_token)
            current = newest.refresh_token if newest else refresh_token
            is_valid: bool = super().validate_refresh_token(current, client, request, *args, **kwargs)
        request.refresh_token = refresh_token
        return is_valid

    def save_bearer_token(self, token: dict[str, Any], request: Any, *args: Any, **kwargs: Any) -> None:
        if request.grant_type != "refresh_token":
            super().save_bearer_token(token, request, *args, **kwargs)
            return
        with transaction.atomic():  # Since the validation, another request may have refreshed or ended the sign-in.
            newest = _lock_newest(request.refresh_token)
            if newest is None or (stored := newest.row.access_token) is None:
                raise InvalidGrantError(request=request)
            if newest.access_token:
                seconds = int((stored.expires - timezone.now()).total_seconds())
                token.update(access_token=newest.access_token, refresh_token=newest.refresh_token)
                token.update(expires_in=seconds, scope=stored.scope)
            else:
                token.update(access_token=newest.derive("access"), refresh_token=newest.derive("refresh"))
                super().save_bearer_token(token, request, *args, **kwargs)

    def revoke_token(self, token: str, token_type_hint: str, request: Any, *args: Any, **kwargs: Any) -> None:
        """A refresh token that can still be repeated stands for its successor, so revoking it revokes that one."""
        with transaction.atomic():
            newest = _lock_newest(token)
            super().revoke_token(newest.refresh_token if newest else token, token_type_hint, request, *args, **kwargs)


def _lock_newest(refresh_token: str) -> _Tokens | None:
    """The live tokens that this refresh token is, or has led to within the grace period."""
    tokens = _lock(refresh_token)
    while tokens and tokens.row.revoked:
        if tokens.row.revoked <= timezone.now() - GRACE:
            return None
        tokens = _lock(tokens.derive("refresh"), tokens.derive("access"))
    return tokens


def _lock(refresh_token: str, access_token: str | None = None) -> _Tokens | None:
    row = RefreshToken.objects.select_for_update().filter(token_checksum=token_digest(refresh_token)).first()
    return _Tokens(row, refresh_token, access_token) if row else None
