from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from studio.backups import archive, schema
from studio.database.creation import create_tables
from studio.database.state import Migration, applied_migrations
from studio.database.tables import Process
from studio.models import Team, User
from studio.observability import processes
from studio.secrets.encryption import COLUMN_PREFIX, is_readable

_BATCH = 200


@dataclass(frozen=True)
class Contents:
    release: str
    made_at: str
    migrations: list[Migration]
    rows: int
    unreadable_secrets: int
    wrap_folder: str
    """The name of the folder of `wrap` that the backup was made from, if any."""


def inspect(path: Path) -> Contents:
    """Validates and summarizes the whole backup, without touching the database."""
    lines, rows, unreadable = archive.read(path), 0, 0
    header = next(lines)
    for _, columns, batch in _batches(lines):
        rows += len(batch)
        secret = [index for index, name in enumerate(columns) if name.startswith(COLUMN_PREFIX)]
        unreadable += sum(not is_readable(row[index]) for row in batch for index in secret if row[index])
    migrations = [(app, name) for app, name in header["migrations"]]
    schema.require_known(migrations, "The backup")
    return Contents(header["release"], header["made_at"], migrations, rows, unreadable, header.get("wrap_folder", ""))


def restore(path: Path, contents: Contents) -> None:
    """Builds the tables as they were, fills them in one transaction, and migrates them to this release."""
    _drop_unused_tables()
    create_tables(contents.migrations)
    models, lines = schema.models_at(contents.migrations), archive.read(path)
    with transaction.atomic(), connection.cursor() as cursor:
        for label, columns, batch in _batches(islice(lines, 1, None)):
            _insert(models[label], columns, batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _batches(lines: Iterator[Any]) -> Iterator[tuple[str, list[str], list[list[Any]]]]:
    """Yields batches of rows, each with its table's label and columns."""
    label, columns, batch = "", list[str](), list[list[Any]]()
    for line in lines:
        if batch and (isinstance(line, dict) or len(batch) == _BATCH):
            yield label, columns, batch
            batch = []
        if isinstance(line, dict):
            label, columns = line["table"], line["columns"]
        else:
            batch.append(line)
    if batch:
        yield label, columns, batch


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """Inserts with raw SQL, since the model would set new timestamps and hash secrets again."""
    by_name, quote = {field.attname: field for field in model._meta.fields}, connection.ops.quote_name
    fields = [by_name[name] for name in columns]
    names, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})",  # noqa: S608
            [[_stored(field, value) for field, value in zip(fields, row, strict=True)] for row in rows],
        )


def _stored(field: Field[Any, Any], value: Any) -> Any:
    return None if value is None and field.null else field.get_db_prep_save(field.to_python(value), connection)


def _drop_unused_tables() -> None:
    """Drops the tables of a studio that was started but never used. They may be newer than the backup's."""
    applied = applied_migrations()
    schema.require_known(applied, "The database")
    existing = set(connection.introspection.table_names())
    if any(model._meta.db_table in existing and model._base_manager.exists() for model in (Team, User)):
        raise CommandError("This database is in use, and is left as it is. Restore into a new, empty one.")
    if Process._meta.db_table in existing and (process := processes.running().first()):
        raise CommandError(f"Stop the studio first: its {process.role} process {process} is running.")
    ours = {model._meta.db_table for model in schema.models_at(schema.last_of_each_app(applied)).values()}
    ours |= {MigrationRecorder.Migration._meta.db_table, str(settings.CACHES["default"]["LOCATION"])}
    with connection.schema_editor() as editor:
        for table in ours & existing:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
