import gzip
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from studio.backups.saving import save
from studio.database.errors import explaining_database_errors


class Command(BaseCommand):
    help = "Writes the whole database to a file, while the studio runs or not. The secret key is not in it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, compressed if its name ends in .gz; or - for stdout")

    def handle(self, *, file: str, **_: Any) -> None:
        try:
            with explaining_database_errors():
                rows = save(sys.stdout.buffer) if file == "-" else _save_as(Path(file))
        except OSError as error:
            raise CommandError(f"The backup cannot be written to {file}: {error.strerror}.") from None
        key = settings.SECRET_KEY_FILE or "GENUI_SECRET_KEY"
        self.stderr.write(f"Backed up {rows:,} rows. Their credentials need {key}: keep a copy.", style_func=str)


def _save_as(path: Path) -> int:
    """Writes the backup to a private temporary file, and renames that once it is complete."""
    if path.exists():
        raise CommandError(f"{path} exists, and is left as it is. Choose a new name.")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as partial:
        try:
            with gzip.GzipFile("", "wb", 6, partial) if path.suffix == ".gz" else nullcontext(partial) as file:
                rows = save(file)
            partial.flush()
            os.fsync(partial.fileno())
            Path(partial.name).rename(path)
        finally:
            Path(partial.name).unlink(missing_ok=True)
    return rows
