"""The folder that holds the generated secret and, with no database URL, the SQLite database."""

from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from studio.secrets.key_file import new_key

KEY_FILE = "secret-key"


def prepare(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be created: {error.strerror}. Set GENUI_DATA_DIR to another one."
        ) from None
    return folder


def generated_secret(folder: Path) -> str:
    """The folder's secret key, made on first use. Processes that start together get the same one."""
    file = folder / KEY_FILE
    try:
        with FileLock(folder / "secret-key.lock"):
            if not file.exists() or not file.stat().st_size:
                file.touch(mode=0o600)
                file.write_text(new_key())
            return file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key in {folder} cannot be used: {error.strerror}.") from None
