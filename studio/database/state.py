"""The database's connection and migration state."""

from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]
"""A migration's app label and name."""


def release_connection() -> None:
    """Returns the connection before a long wait. The pool is small, and a database restart would break it."""
    if not connection.in_atomic_block:
        connection.close()


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


@cache
def known_migrations() -> frozenset[Migration]:
    """The migrations that this release ships."""
    return frozenset(MigrationLoader(None).disk_migrations)
