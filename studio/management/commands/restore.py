import shutil
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DataError

from studio.backups import restoring
from studio.database.errors import explaining_database_errors
from studio.wrap import folders


class Command(BaseCommand):
    help = "Fills a new database from a backup, of this release or an earlier one, on either engine."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="what `backup` wrote, or - for stdin")
        parser.add_argument(
            "--without-key",
            action="store_true",
            help="go on without the credentials, if their key is lost",
        )

    def handle(self, *, file: str, without_key: bool, **_: Any) -> None:
        if file != "-":
            self._restore(Path(file), without_key)
            return
        with NamedTemporaryFile() as copy:  # The backup is read twice, and stdin cannot be.
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            self._restore(Path(copy.name), without_key)

    def _restore(self, path: Path, without_key: bool) -> None:
        contents = restoring.inspect(path)
        if contents.wrap_folder and contents.wrap_folder != settings.DATA_DIR.name:
            folder = folders.folder_named(contents.wrap_folder, settings.DATA_DIR)
            self.stderr.write(f"This is a backup of wrap, so it goes into {folder}.", style_func=str)
            if not folders.run_in(folder, "restore", str(path.absolute()), *(["--without-key"] if without_key else [])):
                raise CommandError("Nothing was restored.")
            return
        if contents.unreadable_secrets and not without_key:
            copy = f", or copy its secret-key file to {settings.SECRET_KEY_FILE}" if settings.SECRET_KEY_FILE else ""
            raise CommandError(
                f"This secret key cannot read {contents.unreadable_secrets} of the backup's credentials. Set "
                f"GENUI_SECRET_KEY to the key of the studio that made it{copy}. If that is lost, pass --without-key."
            )
        with explaining_database_errors():
            try:
                restoring.restore(path, contents)
            except DataError as error:
                raise CommandError(f"This database refuses a value, so nothing was restored: {error}") from None
        self.stdout.write(f"Restored {contents.rows:,} rows of release {contents.release}, as of {contents.made_at}.")
