"""The folder that holds the generated secrets and, with no database URL, the SQLite database."""

from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from studio.secrets.key_file import new_key
from studio.secrets.tokens import WRAP_SECRET_PREFIX, new_token

KEY_FILE = "secret-key"
WRAP_SECRET_FILE = "url-secret"  # noqa: S105


def prepare(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be created: {error.strerror}. Set GENUI_DATA_DIR to another one."
        ) from None
    return folder


def generated_secret(folder: Path) -> str:
    """The folder's secret key."""
    return _kept(folder / KEY_FILE, new_key, "secret key")


def wrap_secret(folder: Path) -> str:
    """The secret in the URL of the `wrap` that uses this folder."""
    return _kept(folder / WRAP_SECRET_FILE, lambda: new_token(WRAP_SECRET_PREFIX), "URL's secret")


def _kept(file: Path, generate: Callable[[], str], name: str) -> str:
    """The secret in the file, which is made on first use. Processes that start together get the same one."""
    try:
        with FileLock(file.with_suffix(".lock")):
            if not file.exists() or not file.read_text().strip():
                file.touch(mode=0o600)
                file.write_text(generate())
            return file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"The {name} in {file.parent} cannot be used: {error.strerror}.") from None
