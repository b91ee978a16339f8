"""Encryption of stored credentials, and the making and hashing of tokens."""

import base64
import hashlib
import secrets

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac


class UnreadableSecretError(Exception):
    """The text was encrypted under another secret key."""


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(ciphertext: str) -> str:
    try:
        return _cipher().decrypt(ciphertext).decode()
    except InvalidToken:
        raise UnreadableSecretError from None


def new_token(prefix: str = "") -> str:
    return prefix + secrets.token_urlsafe(32)


def token_digest(token: str) -> str:
    # 256 random bits need neither a salt nor a slow hash, and with no key the digest outlives a change of key.
    return hashlib.sha256(token.encode()).hexdigest()


def _cipher() -> Fernet:
    key = salted_hmac("studio.credentials", "fernet", settings.SECRET_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
