"""The file with the generated secret key. During a rotation, the former key is kept in a file beside it."""

import os
import secrets
from datetime import UTC, datetime
from pathlib import Path


def new_key() -> str:
    return secrets.token_urlsafe(48)


def fallback_of(file: Path) -> str:
    return _fallback(file).read_text().strip() if _fallback(file).exists() else ""


def begin_replacing(file: Path) -> tuple[str, str]:
    """Starts a rotation, and returns the new and the former key. After an interruption, it returns the same two."""
    if fallback_of(file) in ("", key := file.read_text().strip()):
        _write(_fallback(file), key)
        _write(file, key := new_key())
    return key, fallback_of(file)


def finish_replacing(file: Path) -> Path:
    """Ends a rotation, and returns the file that now holds the former key, which earlier backups need."""
    return _fallback(file).rename(file.with_suffix(f".until-{datetime.now(UTC):%Y%m%dT%H%M%S}"))


def _fallback(file: Path) -> Path:
    return file.with_suffix(".fallback")


def _write(file: Path, key: str) -> None:
    (partial := file.with_suffix(".partial")).touch(mode=0o600)
    with partial.open("w") as opened:
        opened.write(key)
        opened.flush()
        os.fsync(opened.fileno())
    partial.replace(file)
