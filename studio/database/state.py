from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]
"""Its app and its name."""


def release_connection() -> None:
    """Before a long wait. The pool is small, and a connection that is held does not outlast a restart of the server."""
    if not connection.in_atomic_block:
        connection.close()


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


@cache
def known_migrations() -> frozenset[Migration]:
    """Those of this release."""
    return frozenset(MigrationLoader(None).disk_migrations)
