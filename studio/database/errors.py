"""Explains a database that is unreachable, full or not migrated, to operators and to everyone else."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from studio.database.disk import means_full_disk
from studio.database.state import applied_migrations, known_migrations


@dataclass(frozen=True)
class PublicExplanation:
    """Why a request failed, in words that name no host or path."""

    title: str
    message: str
    status: int


DISK_FULL = PublicExplanation(
    "Out of disk space",
    "The studio's disk is full, so nothing can be saved. Try again once an operator has freed some space.",
    507,
)
# Not 503, which tells a proxy that nothing was done and that it may send the request again.
UNAVAILABLE = PublicExplanation(
    "The database is unavailable", "The studio's database cannot be reached. Try again shortly.", 500
)


def public_explanation(error: BaseException | None) -> PublicExplanation | None:
    if means_full_disk(error):
        return DISK_FULL
    return UNAVAILABLE if isinstance(error, OperationalError) else None


def full_disk_advice() -> str:
    disk = f"The disk of {settings.DATA_DIR}" if connection.vendor == "sqlite" else "The database server's disk"
    return f"{disk} is full, so nothing can be saved. Free some space."


def explain_to_operator(error: DatabaseError) -> str:
    return full_disk_advice() if means_full_disk(error) else " ".join(str(error).split())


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
    if means_full_disk(error):
        return CommandError(full_disk_advice())
    cause = " ".join(str(error).split()).rstrip(".?")
    where = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "GENUI_DATABASE_URL"
    return CommandError(f"The database cannot be used: {cause}. Check {where}.")
