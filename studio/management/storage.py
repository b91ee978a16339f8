"""What commands share that work on an existing studio's database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.core import checks
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from studio.infra.database import applied_migrations, known_migrations

logger = logging.getLogger(__name__)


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


def warn_of_settings() -> None:
    """Django's other checks would import every page."""
    for warning in checks.run_checks(tags=["studio"], include_deployment_checks=False, databases=["default"]):
        logger.warning("%s %s", warning.msg, warning.hint)


def _explained(error: DatabaseError) -> CommandError:
    cause = " ".join(str(error).split()).rstrip(".?")
    where = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "GENUI_DATABASE_URL"
    return CommandError(f"The database cannot be used: {cause}. Check {where}.")
