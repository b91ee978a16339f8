"""Random tokens, and the digests that are stored in their place."""

import hashlib
import secrets

WRAP_SECRET_PREFIX = "wrap_"  # noqa: S105


def new_token(prefix: str = "") -> str:
    return prefix + secrets.token_urlsafe(32)


def token_digest(token: str) -> str:
    # 256 random bits need neither a salt nor a slow hash, and with no key the digest outlives a change of key.
    return hashlib.sha256(token.encode()).hexdigest()
