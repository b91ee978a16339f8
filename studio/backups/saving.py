import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from studio.backups import archive, schema
from studio.database.state import applied_migrations
from studio.database.tables import Process, Submission
from studio.models import Event, QueuedMessage

# A session's key would sign in whoever read the file. The other tables only matter to running processes.
_LEFT_OUT = {"sessions.session", *(model._meta.label_lower for model in (Event, Process, QueuedMessage, Submission))}


def save(file: IO[bytes] | gzip.GzipFile) -> int:
    """Writes a consistent snapshot of the database without blocking writers. Returns the number of rows."""
    rows = 0

    def lines(models: dict[str, type[Model]]) -> Iterator[archive.Line]:
        nonlocal rows
        for label, model in models.items():
            columns = [field.attname for field in model._meta.fields]
            if label not in _LEFT_OUT:
                yield {"table": label, "columns": columns}
                for row in model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=100):
                    rows += 1
                    yield list(row)

    with _read_snapshot():
        if not (applied := applied_migrations()):
            raise CommandError("No studio was found in this database. Use the settings that it runs with.")
        schema.require_known(applied, "The database")
        migrations = schema.last_of_each_app(applied)
        header = {"release": settings.VERSION, "made_at": timezone.now(), "migrations": migrations}
        if settings.WRAPPED_ENDPOINT:
            header["wrap_folder"] = settings.DATA_DIR.name
        archive.write(file, header, lines(schema.models_at(migrations)))
    return rows


@contextmanager
def _read_snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # Django's own transaction would take the lock that writers need.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
