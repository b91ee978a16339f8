import gzip
import os
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from studio.backups.saving import save
from studio.database.errors import explaining_database_errors
from studio.database.state import applied_migrations
from studio.models import Server
from studio.wrap import folders


class Command(BaseCommand):
    help = "Writes the database to a file, and each folder of wrap to a file beside it. Secret keys are left out."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a new file, compressed if its name ends in .gz; or - for stdout")

    def handle(self, *, file: str, **_: Any) -> None:
        wrapped = folders.folders_in(settings.DATA_DIR)
        with explaining_database_errors():
            is_wrap_only = bool(wrapped) and not applied_migrations()
            if not is_wrap_only:
                self._back_up(file)
        failed = []
        for folder in wrapped:
            if is_wrap_only and folder == wrapped[0]:
                destination = file
            elif file == "-":
                self.stderr.write(f"Left out {folder}, a folder of wrap. Give a file name to back it up too.")
                continue
            else:
                destination = re.sub(r"(\.jsonl)?(\.gz)?$", rf".wrap-{folder.name}\g<0>", file, count=1)
            if not folders.run_in(folder, "backup", "--", destination):
                failed.append(str(folder))
        if failed:
            raise CommandError(f"Not backed up: {', '.join(failed)}.")

    def _back_up(self, file: str) -> None:
        try:
            rows = save(sys.stdout.buffer) if file == "-" else _save_as(Path(file))
        except OSError as error:
            raise CommandError(f"The backup cannot be written to {file}: {error.strerror}.") from None
        source, destination = "the studio", "stdout" if file == "-" else file
        if settings.WRAPPED_ENDPOINT:
            source = f"the wrap of {Server.objects.values_list('address', flat=True).first()}, in {settings.DATA_DIR},"
        key = settings.SECRET_KEY_FILE or "GENUI_SECRET_KEY"
        report = f"Backed up {rows:,} rows of {source} to {destination}. Their credentials need {key}: keep a copy."
        self.stderr.write(report, style_func=str)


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
