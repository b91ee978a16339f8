"""Encryption of stored credentials.

A column that holds the output of `encrypt` is named `encrypted_…`, by which key rotation and backups find it.
"""

import base64
from collections.abc import Sequence
from functools import lru_cache

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac

COLUMN_PREFIX = "encrypted_"


class UnreadableSecretError(Exception):
    """The text was encrypted under another secret key."""


def encrypt(text: str, key: str = "") -> str:
    return _cipher(key or settings.SECRET_KEY).encrypt(text.encode()).decode()


def decrypt(ciphertext: str, keys: Sequence[str] = ()) -> str:
    """Decrypts with the given keys, or else with the secret key and its fallback. Raises UnreadableSecretError."""
    try:
        return _cipher(*keys or (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)).decrypt(ciphertext).decode()
    except InvalidToken:
        raise UnreadableSecretError from None


def is_readable(ciphertext: str, keys: Sequence[str] = ()) -> bool:
    try:
        decrypt(ciphertext, keys)
    except UnreadableSecretError:
        return False
    return True


def key_fingerprint() -> str:
    return salted_hmac("studio.fingerprint", "key", algorithm="sha256").hexdigest()[:16]


@lru_cache(maxsize=8)
def _cipher(*secret_keys: str) -> MultiFernet:
    keys = (salted_hmac("studio.credentials", "fernet", each, algorithm="sha256").digest() for each in secret_keys)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in keys])
