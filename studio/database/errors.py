"""Turns a database that is unreachable or not migrated into a command's error message."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from studio.database.state import applied_migrations, known_migrations


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        connection.ensure_connection()
    except DatabaseError as error:  # Also an unknown option in the URL, or a file that is no database.
        raise _explained(error) from None
    try:
        yield
    except OperationalError as error:
        raise _explained(error) from None


def require_migrated() -> None:
    if known_migrations() - applied_migrations():
        raise CommandError(
            "No studio of this release was found. Use the settings that it runs with, or run: genui-studio prepare"
        )


def _explained(error: DatabaseError) -> CommandError:
    cause = " ".join(str(error).split()).rstrip(".?")
    where = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "GENUI_DATABASE_URL"
    return CommandError(f"The database cannot be used: {cause}. Check {where}.")
